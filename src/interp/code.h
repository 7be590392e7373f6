// A function, decoded into register code.
#pragma once

#include <span>
#include <vector>

#include "interp/cell.h"
#include "ir/function.h"

namespace theriac::interp {

// Where the cells of a value lie in memory.
struct Shape {
  struct Piece {
    uint64_t bit_offset = 0;
    uint32_t width = 0;
    uint32_t lane_width = 0;  // of the scalar that starts here; zero if the piece continues one
    bool is_pointer = false;
    bool is_packed = false;  // it shares bytes with the other lanes of a vector
  };

  uint32_t cells() const { return static_cast<uint32_t>(pieces.size()); }

  std::vector<Piece> pieces;
  uint64_t size = 0;
};

constexpr uint32_t cells_for(uint64_t width) { return static_cast<uint32_t>((width + 63) / 64); }

// A value in registers.
struct Operand {
  const Cell* cells = nullptr;
  TypeId type;
};

// A shortcut for an instruction on single cells. When an operand is unknown or a check fails, the
// instruction runs again as kGeneral, so only that path makes poison or reports anything.
// clang-format off
enum class Shortcut : uint8_t {
  kGeneral, kMove, kJump, kBranch, kSwitch, kCall, kReturn, kSelect,
  kAdd, kSub, kMul, kUDiv, kSDiv, kURem, kSRem, kShl, kLShr, kAShr, kAnd, kOr, kXor,
  kEq, kNe, kUlt, kUle, kSlt, kSle, kZExt, kSExt, kTrunc, kOffset, kIndex,
  kLoad1, kLoad2, kLoad4, kLoad8, kLoadPointer, kStore1, kStore2, kStore4, kStore8,
  kFloat, kDouble, kAlloca, kLifetimeStart, kLifetimeEnd,
};
// clang-format on

struct Op {
  Shortcut shortcut = Shortcut::kGeneral;
  uint8_t spare_bits = 0;  // 64 less the width of the first operand
  Flags flags = Flags::kNone;
  uint32_t result = 0;  // registers, or for a branch `b` and `c` are targets
  uint32_t a = 0;
  uint32_t b = 0;
  uint32_t c = 0;
  uint32_t list = 0;  // in Code::lists: the registers of all operands, then the targets of all successors
  uint64_t number = 0;
  InstId inst;  // none for the moves and jumps that stand for phis
};

// What the attributes of a parameter or result promise about its value.
struct Promise {
  uint32_t index = 0;
  const AttributeSet* set = nullptr;
  bool only_noundef = false;
};

struct Contract {
  std::vector<Promise> parameters;
  Promise result;
  const AttributeSet* function = nullptr;
};

struct Site {
  struct Argument {
    uint32_t from = 0;
    uint32_t to = 0;  // in the frame of the callee
    uint32_t cells = 0;
    TypeId type;
  };

  std::vector<Argument> arguments;
  uint32_t argument_cells = 0;
  uint32_t result_cells = 0;
  TypeId function_type;
  const Contract* contract = nullptr;
};

// The registers of a frame are the arguments, the other instructions, and then the constants.
struct Code {
  const Function* fn = nullptr;
  const Contract* contract = nullptr;
  std::vector<Op> ops;
  std::vector<uint32_t> lists;
  std::vector<Site> sites;
  std::vector<Cell> constants;
  uint32_t first_constant = 0;
};

class Machine;

Code decode(Machine& machine, const Function& fn);

}  // namespace theriac::interp
