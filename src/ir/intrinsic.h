// The intrinsics whose meaning is known. Any other one is an ordinary call to an unknown function.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ir/attribute.h"
#include "ir/type.h"

namespace theriac {

// In the order of the table in intrinsic.cpp. The groups are contiguous.
// clang-format off
enum class Intrinsic : uint8_t {
  kNone,

  kAbs, kSMax, kSMin, kUMax, kUMin, kSCmp, kUCmp,
  kBitReverse, kByteSwap, kCtPop, kCtlz, kCttz, kFshl, kFshr,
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

// Each lane of the result depends only on the same lane of the vector operands.
constexpr bool is_lanewise(Intrinsic id) { return id >= Intrinsic::kAbs && id <= Intrinsic::kIsFPClass; }
constexpr bool is_integer_min_max(Intrinsic id) { return id >= Intrinsic::kSMax && id <= Intrinsic::kUMin; }
constexpr bool is_with_overflow(Intrinsic id) {
  return id >= Intrinsic::kSAddWithOverflow && id <= Intrinsic::kUMulWithOverflow;
}
constexpr bool is_reduction(Intrinsic id) {
  return id >= Intrinsic::kReduceAdd && id <= Intrinsic::kReduceFMin;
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

// Without "llvm." and type suffixes: "sadd.with.overflow".
std::string_view intrinsic_name(Intrinsic id);
// The intrinsic that a function of this name would be, whatever its type.
Intrinsic intrinsic_named(std::string_view function_name);
// The full name for a function type, or nothing if the intrinsic cannot have that type.
std::optional<std::string> mangled_name(const TypeTable& types, Intrinsic id, TypeId function_type);
AttributeListId intrinsic_attributes(AttributePool& pool, Intrinsic id);

}  // namespace theriac
