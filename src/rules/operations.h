// The instructions, intrinsics, flags and types that a rule can name.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ir/intrinsic.h"
#include "ir/opcode.h"
#include "rules/rule.h"
#include "semantics/operation.h"

namespace theriac::rules {

// How the types of an intrinsic's arguments and result relate.
enum class Shape : uint8_t {
  kInteger,          // integers of one type
  kIntegerWithFlag,  // the same, but the last argument is true or false
  kBytes,            // an integer of an even number of bytes
  kOverflow,         // integers of one type, to a pair of that type and i1
  kThreeWay,         // integers of one type, to an integer of at least two bits
  kFloat,            // floats of one type
};

struct OperationInfo {
  std::string_view name;
  Intrinsic intrinsic{};
  uint8_t arity = 0;  // without the indices of getelementptr and extractvalue
  Shape shape{};      // of an intrinsic
  bool is_commutative = false;
  Opcode op = Opcode::kCall;
  Flags allowed_flags{};
};

std::optional<OperationInfo> operation_named(std::string_view name);
OperationInfo operation_of(const Node& instruction);
// Whether the node is a `with.overflow` call. Its type is that of the first half of its pair.
bool is_pair(const Node& node);

std::optional<Flags> flag_named(std::string_view name);
// i8, iN for any integer, half, float, double, ptr, or a variable that starts with Ty.
bool is_type_name(std::string_view word);
// As the IR spells it.
std::string type_name(const semantics::LaneType& type);

}  // namespace theriac::rules
