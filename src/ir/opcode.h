// The operations, their flags and their predicates.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace theriac {

// The comments give the operands in order, then what `Inst::extra` holds. Successors are edges of
// the block, not operands. The groups are contiguous, which the tests below rely on.
enum class Opcode : uint8_t {
  kNone,
  kForward,   // replacement; what is left of a replaced instruction
  kArgument,  // extra: its position

  kRet,          // [value]
  kBr,           // [condition]; successors: true, false
  kSwitch,       // condition, cases; successor 0 is the default, and operand i selects successor i
  kIndirectBr,   // address
  kResume,       // exception
  kUnreachable,  //
  kCleanupRet,   // pad; successors: [unwind]
  kCatchRet,     // pad
  kCatchSwitch,  // parent pad; successors: handlers, [unwind]; extra: 1 if it has the unwind successor
  kCallBr,       // as call; successors: fallthrough, indirect targets
  kInvoke,       // as call; successors: normal, unwind
  kCall,         // callee, arguments, bundle operands; extra: CallInfo

  kAdd,
  kSub,
  kMul,
  kUDiv,
  kSDiv,
  kURem,
  kSRem,
  kShl,
  kLShr,
  kAShr,
  kAnd,
  kOr,
  kXor,
  kFAdd,
  kFSub,
  kFMul,
  kFDiv,
  kFRem,

  kTrunc,
  kZExt,
  kSExt,
  kFPTrunc,
  kFPExt,
  kFPToUI,
  kFPToSI,
  kUIToFP,
  kSIToFP,
  kPtrToInt,
  kPtrToAddr,
  kIntToPtr,
  kBitCast,
  kAddrSpaceCast,

  kFNeg,
  kICmp,            // left, right; extra: Predicate
  kFCmp,            // left, right; extra: Predicate
  kSelect,          // condition, if true, if false
  kGetElementPtr,   // base, indices; extra: the source element type
  kExtractElement,  // vector, index
  kInsertElement,   // vector, element, index
  kShuffleVector,   // first, second, constant mask
  kExtractValue,    // aggregate, indices as i32 constants
  kInsertValue,     // aggregate, element, indices as i32 constants
  kFreeze,

  kPhi,        // one per predecessor edge; extra: see Function::written_phi_order
  kAlloca,     // count; extra: AllocaInfo
  kLoad,       // address; extra: AccessInfo
  kStore,      // value, address; extra: AccessInfo
  kCmpXchg,    // address, expected, new; extra: AccessInfo
  kAtomicRmw,  // address, value; extra: AccessInfo
  kFence,      // extra: AccessInfo
  kVAArg,      // list

  kLandingPad,  // clauses (a filter has array type); extra: 1 if it is a cleanup
  kCatchPad,    // catchswitch, arguments
  kCleanupPad,  // parent pad, arguments
};
inline constexpr unsigned kOpcodeCount = static_cast<unsigned>(Opcode::kCleanupPad) + 1;

constexpr bool is_terminator(Opcode op) { return op >= Opcode::kRet && op <= Opcode::kInvoke; }
constexpr bool is_call_like(Opcode op) { return op >= Opcode::kCallBr && op <= Opcode::kCall; }
constexpr bool is_binary(Opcode op) { return op >= Opcode::kAdd && op <= Opcode::kFRem; }
constexpr bool is_integer_binary(Opcode op) { return op >= Opcode::kAdd && op <= Opcode::kXor; }
constexpr bool is_float_binary(Opcode op) { return op >= Opcode::kFAdd && op <= Opcode::kFRem; }
constexpr bool is_integer_division(Opcode op) { return op >= Opcode::kUDiv && op <= Opcode::kSRem; }
constexpr bool is_shift(Opcode op) { return op >= Opcode::kShl && op <= Opcode::kAShr; }
constexpr bool is_bitwise(Opcode op) { return op >= Opcode::kAnd && op <= Opcode::kXor; }
constexpr bool is_cast(Opcode op) { return op >= Opcode::kTrunc && op <= Opcode::kAddrSpaceCast; }
constexpr bool is_compare(Opcode op) { return op == Opcode::kICmp || op == Opcode::kFCmp; }
// Computes from its operands alone. Division is pure, but may be undefined behavior.
constexpr bool is_pure(Opcode op) { return op >= Opcode::kAdd && op <= Opcode::kFreeze; }
constexpr bool is_exception_pad(Opcode op) { return op >= Opcode::kLandingPad || op == Opcode::kCatchSwitch; }
constexpr bool is_commutative(Opcode op) {
  return op == Opcode::kAdd || op == Opcode::kMul || is_bitwise(op) || op == Opcode::kFAdd ||
         op == Opcode::kFMul;
}

std::string_view opcode_name(Opcode op);
std::optional<Opcode> opcode_named(std::string_view name);

// Every flag but `volatile` is a promise, so merging two instructions intersects them.
enum class Flags : uint32_t {
  kNone = 0,
  kNuw = 1 << 0,
  kNsw = 1 << 1,
  kExact = 1 << 2,
  kDisjoint = 1 << 3,
  kNonNeg = 1 << 4,
  kSameSign = 1 << 5,
  kInBounds = 1 << 6,  // always comes with kNusw
  kNusw = 1 << 7,
  kNoNans = 1 << 8,
  kNoInfs = 1 << 9,
  kNoSignedZeros = 1 << 10,
  kAllowReciprocal = 1 << 11,
  kContract = 1 << 12,
  kApproxFunc = 1 << 13,
  kReassoc = 1 << 14,
  kVolatile = 1 << 15,

  kFastMath = kNoNans | kNoInfs | kNoSignedZeros | kAllowReciprocal | kContract | kApproxFunc | kReassoc,
  kPoisonGenerating =
      kNuw | kNsw | kExact | kDisjoint | kNonNeg | kSameSign | kInBounds | kNusw | kNoNans | kNoInfs,
};
// How many flags an instruction has room for.
inline constexpr unsigned kFlagBits = 20;

constexpr Flags operator|(Flags a, Flags b) {
  return Flags(static_cast<uint32_t>(a) | static_cast<uint32_t>(b));
}
constexpr Flags operator&(Flags a, Flags b) {
  return Flags(static_cast<uint32_t>(a) & static_cast<uint32_t>(b));
}
constexpr Flags operator~(Flags a) { return Flags(~static_cast<uint32_t>(a) & ((1U << kFlagBits) - 1)); }
constexpr Flags& operator|=(Flags& a, Flags b) { return a = a | b; }
constexpr Flags& operator&=(Flags& a, Flags b) { return a = a & b; }
// Whether all of `wanted` are set.
constexpr bool has(Flags flags, Flags wanted) { return (flags & wanted) == wanted; }
constexpr bool has_any(Flags flags, Flags wanted) { return (flags & wanted) != Flags::kNone; }

// The flags that the opcode can carry. Fast-math flags also need a floating-point type.
Flags allowed_flags(Opcode op);

// A float predicate is the set of outcomes that make it true: 1 equal, 2 greater, 4 less, 8 unordered.
enum class Predicate : uint8_t {
  kFFalse,
  kFOeq,
  kFOgt,
  kFOge,
  kFOlt,
  kFOle,
  kFOne,
  kFOrd,
  kFUno,
  kFUeq,
  kFUgt,
  kFUge,
  kFUlt,
  kFUle,
  kFUne,
  kFTrue,

  kEq,
  kNe,
  kUgt,
  kUge,
  kUlt,
  kUle,
  kSgt,
  kSge,
  kSlt,
  kSle,
};
inline constexpr unsigned kPredicateCount = static_cast<unsigned>(Predicate::kSle) + 1;

constexpr bool is_float_predicate(Predicate p) { return p <= Predicate::kFTrue; }
constexpr bool is_equality(Predicate p) { return p == Predicate::kEq || p == Predicate::kNe; }
constexpr bool is_unsigned(Predicate p) { return p >= Predicate::kUgt && p <= Predicate::kUle; }
constexpr bool is_signed(Predicate p) { return p >= Predicate::kSgt; }

// True exactly when `p` is false.
Predicate inverse(Predicate p);
// The same test with the operands exchanged.
Predicate swapped(Predicate p);
// `slt` for `ult` and so on; equalities stay.
Predicate with_other_signedness(Predicate p);

std::string_view predicate_name(Predicate p);
std::optional<Predicate> predicate_named(Opcode compare, std::string_view name);

}  // namespace theriac
