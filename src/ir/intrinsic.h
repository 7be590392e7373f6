// The catalogue of the intrinsics whose meaning is known. Any other one is an ordinary call to an unknown
// function. To add one, add an enumerator here and a row to intrinsic_catalogue.cpp.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ir/library.h"
#include "ir/signature.h"

namespace theriac {

inline constexpr std::string_view kIntrinsicPrefix = "llvm.";

// The families that the functions below test for are contiguous.
// clang-format off
enum class Intrinsic : uint8_t {
  kNone,

  kAbs, kSMax, kSMin, kUMax, kUMin, kSCmp, kUCmp,
  kBitReverse, kByteSwap, kCtPop, kCtlz, kCttz, kFshl, kFshr, kPDep, kPExt,
  kSAddSat, kUAddSat, kSSubSat, kUSubSat, kSShlSat, kUShlSat,

  kFAbs, kCopySign, kMinNum, kMaxNum, kMinimum, kMaximum, kMinimumNum, kMaximumNum,
  kSqrt, kFma, kFMulAdd, kFloor, kCeil, kTrunc, kRint, kNearbyInt, kRound, kRoundEven, kCanonicalize,
  kSin, kCos, kTan, kExp, kExp2, kExp10, kLog, kLog2, kLog10, kPow, kPowI, kLdexp,
  kLRound, kLLRound, kLRint, kLLRint, kFPToSISat, kFPToUISat, kIsFPClass,

  kSAddWithOverflow, kUAddWithOverflow, kSSubWithOverflow, kUSubWithOverflow, kSMulWithOverflow, kUMulWithOverflow,

  kReduceAdd, kReduceMul, kReduceAnd, kReduceOr, kReduceXor, kReduceSMax, kReduceSMin, kReduceUMax, kReduceUMin,
  kReduceFAdd, kReduceFMul, kReduceFMax, kReduceFMin,

  kMemCpy, kMemCpyInline, kMemMove, kMemSet, kMemSetInline,

  kPtrMask, kThreadLocalAddress, kVScale, kExpect, kExpectWithProbability, kIsConstant, kObjectSize,
  kLifetimeStart, kLifetimeEnd, kInvariantStart, kInvariantEnd, kLaunderInvariantGroup, kStripInvariantGroup,
  kAssume, kNoAliasScopeDecl, kSideEffect, kDoNothing, kTrap, kDebugTrap, kUbsanTrap, kPrefetch,
  kVAStart, kVAEnd, kVACopy, kStackSave, kStackRestore,
  kMaskedLoad, kMaskedStore, kEhTypeidFor,
};
// clang-format on
inline constexpr unsigned kIntrinsicCount = static_cast<unsigned>(Intrinsic::kEhTypeidFor) + 1;

// When an intrinsic that only computes gives poison, though no argument is poison and it has no fast-math
// flags.
enum class PoisonCause : uint8_t {
  kNone,
  kFlagAndLeastNumber,  // the flag is true, and the operand is the least signed number
  kFlagAndZero,         // the flag is true, and the operand is zero
  kShiftTooFar,
};
// The index of that flag among the arguments.
inline constexpr uint32_t kPoisonFlagArgument = 1;

struct IntrinsicInfo {
  Intrinsic id = Intrinsic::kNone;
  std::string_view name;  // without "llvm." and type suffixes: "sadd.with.overflow"
  Signature signature;
  FunctionBehavior behavior;
  // The result is one scalar or vector, whose every lane depends only on the same lane of the vector
  // operands.
  bool is_lanewise = false;
  bool first_two_commute = false;
  PoisonCause poison = PoisonCause::kNone;
  // The function of <math.h> that computes the same number. Unlike the intrinsic, it may set `errno`.
  Library library = Library::kNone;
};

extern const std::array<IntrinsicInfo, kIntrinsicCount> kIntrinsicCatalogue;

inline const IntrinsicInfo& info(Intrinsic id) { return kIntrinsicCatalogue[static_cast<unsigned>(id)]; }
inline bool is_lanewise(Intrinsic id) { return info(id).is_lanewise; }
// Whether it has exactly two arguments, and they may change places.
inline bool is_commutative(Intrinsic id) {
  return info(id).first_two_commute && info(id).signature.parameters().size() == 2;
}
constexpr bool is_integer_min_max(Intrinsic id) { return id >= Intrinsic::kSMax && id <= Intrinsic::kUMin; }
constexpr bool is_with_overflow(Intrinsic id) {
  return id >= Intrinsic::kSAddWithOverflow && id <= Intrinsic::kUMulWithOverflow;
}
constexpr bool is_reduction(Intrinsic id) {
  return id >= Intrinsic::kReduceAdd && id <= Intrinsic::kReduceFMin;
}
// Whether the result is arithmetic on the arguments: no pointers, no memory and no hints to the optimizer.
inline bool only_computes(Intrinsic id) {
  return is_lanewise(id) || is_with_overflow(id) || is_reduction(id);
}
// Arguments: destination, source, length, volatile.
constexpr bool is_memory_transfer(Intrinsic id) {
  return id >= Intrinsic::kMemCpy && id <= Intrinsic::kMemMove;
}
// Arguments: destination, byte, length, volatile.
constexpr bool is_memset(Intrinsic id) { return id == Intrinsic::kMemSet || id == Intrinsic::kMemSetInline; }
constexpr bool is_memory_intrinsic(Intrinsic id) { return is_memory_transfer(id) || is_memset(id); }
constexpr bool is_lifetime_marker(Intrinsic id) {
  return id == Intrinsic::kLifetimeStart || id == Intrinsic::kLifetimeEnd;
}

inline std::string_view intrinsic_name(Intrinsic id) { return info(id).name; }
// The intrinsic that computes the same number as a function of <math.h>, or kNone.
Intrinsic intrinsic_for(Library function);
// The intrinsic that a function of this name would be, whatever its type.
Intrinsic intrinsic_named(std::string_view function_name);
// A type as it is spelled at the end of an intrinsic's name: "v4f32".
std::string mangled_type(const TypeTable& types, TypeId id);
// The full name for a function type, or nothing if the intrinsic cannot have that type.
std::optional<std::string> mangled_name(const TypeTable& types, Intrinsic id, TypeId function_type);
AttributeListId intrinsic_attributes(AttributePool& pool, Intrinsic id);

}  // namespace theriac
