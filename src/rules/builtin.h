// The closed table of operators, constant functions and predicates. rules/meaning.h defines each exactly.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace theriac::rules {

// clang-format off
enum class Builtin : uint8_t {
  kNegate, kComplement, kMul, kSDiv, kSRem, kUDiv, kURem, kAdd, kSub, kShl, kAShr, kLShr, kAnd, kXor, kOr,
  kAbs, kSMax, kSMin, kUMax, kUMin, kZExt, kSExt, kTrunc,
  kWidth, kPrecision, kLog2, kLeadingZeros, kTrailingZeros, kPopCount,
  kSignBits, kKnownZeros, kKnownOnes,

  kNot, kBoth, kEither,
  kEq, kNe, kSlt, kSle, kSgt, kSge, kUlt, kUle, kUgt, kUge,
  kIsSignBit, kIsShiftedMask, kHasExactInverse, kIsNormal,
  kIsPowerOf2, kIsPowerOf2OrZero, kIsNonZero, kIsNonNegative, kIsNegative,
  kMaskedValueIsZero, kMaskedValueIsOnes, kHaveNoCommonBits, kHasSignBits,
  kNoSignedAddOverflow, kNoSignedSubOverflow, kNoSignedMulOverflow, kNoSignedShlOverflow,
  kNoUnsignedAddOverflow, kNoUnsignedSubOverflow, kNoUnsignedMulOverflow, kNoUnsignedShlOverflow,
  kIsKnownUlt, kIsKnownUle, kIsKnownSlt, kIsKnownSle, kIsKnownNe,
  kSameAddress, kHasInvalidNull, kKeepsSubnormals, kIsNotPoison, kIsNotUndefOrPoison,
  kHasOneUse, kIsNativeWidth, kIsLoopPhi, kIsConstant,
};
// clang-format on

// How the types of the arguments and the result relate.
enum class Signature : uint8_t {
  kArithmetic,   // integers of one type
  kWiden,        // to a wider integer
  kNarrow,       // to a narrower integer
  kCount,        // to any integer that can hold the argument's width
  kLogic,        // conditions to a condition
  kIntegerTest,  // integers of one type to a condition
  kFloatTest,    // a float to a condition
  kPointerTest,  // pointers to a condition
  kAnyTest,      // any value to a condition
};

// What a builtin can say about registers.
enum class Reach : uint8_t {
  kConstants,  // it takes none
  kType,       // it reads only the type
  kAnalysis,   // exact on constants; on registers it may know less than is true
  kProfit,     // it says nothing about values, so a rule must hold whichever way it answers
};

struct BuiltinInfo {
  Builtin builtin;
  std::string_view name;
  uint8_t arity;
  Signature signature;
  Reach reach;
  // C++ for the generated matcher, with $0 and $1 for the numbers of constant arguments and @0 and @1 for
  // the arguments as values. `$w` is the width of the result. Empty if the matcher cannot compute it.
  std::string_view code;
  // The same for when some argument is a register, if it differs.
  std::string_view register_code;
  bool is_commutative = false;

  bool is_condition() const { return signature >= Signature::kLogic; }
};

const BuiltinInfo& info(Builtin builtin);
std::optional<Builtin> builtin_named(std::string_view name, size_t arity);
bool is_builtin_name(std::string_view name);

}  // namespace theriac::rules
