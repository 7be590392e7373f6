// A function, decoded into register code.
//
// Every value has registers of its own, one for each cell. Each instruction becomes one Op, except that phis
// become moves on the edges that lead to them:
//
//   loop:                                     3: kAdd     r4 = r2, r7
//     %i = phi i32 [0, %entry], [%n, %loop]   4: kUlt     r5 = r4, r0
//     %n = add i32 %i, 1                      5: kBranch  r5 ? 6 : 8
//     %c = icmp ult i32 %n, %limit            6: kMove    r2 = r4
//     br i1 %c, label %loop, label %done      7: kJump    3
#pragma once

#include <vector>

#include "interp/promises/terms.h"
#include "ir/function.h"

namespace theriac::interp {

// A fast way to run an instruction on single cells. When an operand is unknown or a check fails, the
// instruction runs again as kGeneral, so only that path makes poison or reports anything.
//
// `Op::a`, `b` and `c` are the registers of the first three operands, except where the comments differ.
// clang-format off
enum class Shortcut : uint8_t {
  kGeneral,  // c: for a call, its index in Code::sites; for an alloca or an access, as for its shortcut
  kMove,
  kJump,     // b: the target
  kBranch,   // b, c: the targets
  kSwitch,   // number: how many successors
  kCall,     // c: its index in Code::sites
  kReturn,   // number: how many cells
  kSelect,
  kAdd, kSub, kMul, kUDiv, kSDiv, kURem, kSRem, kShl, kLShr, kAShr, kAnd, kOr, kXor,  // in the order of Opcode
  kEq, kNe, kUlt, kUle, kSlt, kSle,  // the other predicates exchange a and b
  kComparePointers,                  // number: the shortcut that compares their addresses
  kZExt, kSExt, kTrunc,              // number: the mask of the result's bits
  kOffset,                           // a getelementptr that adds `number`
  kIndex,                            // a getelementptr that adds b times `number`; spare_bits: of b
  kLoad1, kLoad2, kLoad4, kLoad8, kLoadPointer,  // number: the address bits that the alignment makes zero;
  kStore1, kStore2, kStore4, kStore8,            //   c: its index in Code::accesses; result: the probe of a store
  kFloat, kDouble,                   // number: the opcode, which is kCall for `fmuladd`; c: the predicate of an fcmp
  kAlloca,                           // number: the size; c: its SlotTraits
  kLifetimeStart, kLifetimeEnd,      // b: the slot
};
// clang-format on

enum SlotTraits : uint32_t {
  kStartsDead = 1,  // until a `lifetime.start`
  kPrivateSlot = 2,
};

struct Op {
  Shortcut shortcut = Shortcut::kGeneral;
  uint8_t spare_bits = 0;  // the bits of a cell above the width of the first operand
  uint16_t type_key = 0;   // a copy of AccessTerms::type_key
  Flags flags = Flags::kNone;
  uint32_t result = 0;  // the first register of the result
  uint32_t a = 0;
  uint32_t b = 0;
  uint32_t c = 0;
  uint32_t list = 0;  // in Code::lists: the registers of all operands, then the targets of all successors
  InstId inst;        // none for the moves and jumps that stand for phis
  uint64_t number = 0;
};

// What the attributes of a parameter or result promise about its value.
struct Promise {
  uint32_t index = 0;                 // of the parameter
  const AttributeSet* set = nullptr;  // null if they promise nothing
  ValueTerms value;
};

// The attributes of a function or a call, without the parameters that need no check.
struct Contract {
  std::vector<Promise> parameters;
  Promise result;
  const AttributeSet* function = nullptr;
};

// A call or an invoke.
struct Site {
  struct Argument {
    uint32_t from = 0;  // the first register in the frame of the caller
    uint32_t to = 0;    // and in that of the callee
    uint32_t cells = 0;
    TypeId type;
  };

  void add_argument(uint32_t from, uint32_t cells, TypeId type) {
    arguments.push_back({from, argument_cells, cells, type});
    argument_cells += cells;
  }

  std::vector<Argument> arguments;
  uint32_t argument_cells = 0;
  uint32_t result_cells = 0;
  TypeId function_type;
  const Contract* contract = nullptr;
  const Function* fn = nullptr;  // null if the runtime makes the call
  InstId inst;
  uint32_t access = 0;                       // in Code::accesses
  mutable const CallTerms* terms = nullptr;  // for the latest callee
};

// The registers of a frame are the arguments, the other instructions, and then the constants.
struct Code {
  size_t register_count() const { return first_constant + constants.size(); }

  const Function* fn = nullptr;
  const Contract* contract = nullptr;
  std::vector<Op> ops;
  std::vector<uint32_t> lists;
  std::vector<Site> sites;
  std::vector<AccessTerms> accesses{1};  // the first promises nothing
  std::vector<Cell> constants;
  // The constants that depend on the thread, with their registers.
  std::vector<std::pair<uint32_t, Value>> thread_constants;
  IdVector<InstId, uint32_t> registers;  // the first of each argument and instruction
  uint32_t first_constant = 0;
  // The index of its outermost frame, if it has any and no other thread has called it since.
  mutable size_t outermost_frame = 0;
};

class AccessTermsReader;
class Constants;
class Contracts;
class Layouts;

// Without `use_shortcuts`, all but jumps, branches, calls and returns take the general path.
Code decode(const Function& fn, Layouts& layouts, Constants& constants, Contracts& contracts,
            AccessTermsReader& accesses, bool use_shortcuts);

}  // namespace theriac::interp
