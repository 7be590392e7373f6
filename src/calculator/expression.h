// What `theriac eval` reads: instructions on integers and bytes as in IR, or infix formulas as in C, whose
// constants may be written bit by bit.
#pragma once

#include <string_view>
#include <vector>

#include "semantics/poison/numbers.h"

namespace theriac::calculator {

// A constant or an instruction. Its operands come before it in the expression.
struct Node {
  semantics::Operation operation;  // no opcode for a constant
  std::vector<size_t> operands;
  semantics::MaskedNumber constant;
  WideInt undef;         // the bits of a constant that are
  bool is_byte = false;  // its type is `bN`, which has poison bit by bit under every semantics

  bool is_constant() const { return operation.op == Opcode::kNone; }
  uint32_t width() const { return operation.result.width; }
};

// The value is that of the last node.
using Expression = std::vector<Node>;

// Throws InputError.
Expression parse_expression(std::string_view text);

}  // namespace theriac::calculator
