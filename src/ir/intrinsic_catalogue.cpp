// One row for each intrinsic, in the order of the enumeration.
#include "ir/intrinsic.h"

namespace theriac {
namespace {

using enum Attribute;
using enum Intrinsic;
using enum TypePattern;

// Behaviors.

constexpr AttributeFlags kHarmless = {kNoCallback, kNoFree, kNoSync, kNoUnwind, kWillReturn};
constexpr MemoryEffects kArguments = MemoryEffects::only(MemoryRegion::kArgument, ModRef::kReadWrite);
constexpr MemoryEffects kHidden = MemoryEffects::only(MemoryRegion::kInaccessible, ModRef::kReadWrite);
constexpr MemoryEffects kReads = MemoryEffects::everywhere(ModRef::kRead);
constexpr MemoryEffects kWrites = MemoryEffects::everywhere(ModRef::kWrite);

constexpr FunctionBehavior kPure = {kHarmless | AttributeFlags{kSpeculatable}, MemoryEffects::none()};
constexpr FunctionBehavior kNoEffect = {kHarmless, MemoryEffects::none()};
constexpr FunctionBehavior kUsesArguments = {kHarmless, kArguments};
constexpr FunctionBehavior kUsesHiddenState = {kHarmless, kHidden};
constexpr FunctionBehavior kUsesAnyMemory = {kHarmless, {}};
// A copy or a fill may be volatile, and so may synchronize.
constexpr FunctionBehavior kCopies = {kHarmless - AttributeFlags{kNoSync}, kArguments};
constexpr FunctionBehavior kFills = {kCopies.flags, (kArguments & kWrites)};
constexpr FunctionBehavior kTraps = {{kCold, kNoReturn, kNoUnwind}, (kHidden & kWrites)};

// Parameters and signatures.

constexpr Parameter immediate(TypeId type) { return Parameter(type).with({kImmArg}); }
constexpr Parameter kAddress = Parameter(kAnyPointer).not_captured();
constexpr Parameter kSource = kAddress.with({kReadOnly});
constexpr Parameter kDestination = kAddress.with({kWriteOnly});

constexpr Signature kUnaryOnIntegers = {kAnyIntegers, {kLikeFirst}};
constexpr Signature kBinaryOnIntegers = {kAnyIntegers, {kLikeFirst, kLikeFirst}};
constexpr Signature kTernaryOnIntegers = {kAnyIntegers, {kLikeFirst, kLikeFirst, kLikeFirst}};
constexpr Signature kIntegersAndFlag = {kAnyIntegers, {kLikeFirst, immediate(kI1)}};
constexpr Signature kThreeWayComparison = {kAnyIntegers, {kAnyIntegers, kLikeSecond}};
constexpr Signature kWithOverflow = {kFirstAndMask, {kAnyIntegers, kLikeFirst}};
constexpr Signature kUnaryOnFloats = {kAnyFloats, {kLikeFirst}};
constexpr Signature kBinaryOnFloats = {kAnyFloats, {kLikeFirst, kLikeFirst}};
constexpr Signature kTernaryOnFloats = {kAnyFloats, {kLikeFirst, kLikeFirst, kLikeFirst}};
constexpr Signature kFloatsToIntegers = {kAnyIntegers, {kAnyFloats}};
constexpr Signature kReduction = {kLaneOfFirst, {kAnyVector}};
constexpr Signature kReductionFromStart = {kLaneOfFirst, {kLaneOfFirst, kAnyVector}};
constexpr Signature kDisjointCopy = {
    kVoid, {kDestination.with({kNoAlias}), kSource.with({kNoAlias}), kAnyInteger, immediate(kI1)}};
constexpr Signature kFill = {kVoid, {kDestination, kI8, kAnyInteger, immediate(kI1)}};

// Lets a row name only the properties that it has.
struct Row : IntrinsicInfo {
  constexpr Row commutative() {
    first_two_commute = true;
    return *this;
  }
  constexpr Row poison_if(PoisonCause cause) {
    poison = cause;
    return *this;
  }
  constexpr Row like(Library function) {
    library = function;
    return *this;
  }
};

constexpr Row row(Intrinsic id, std::string_view name, const Signature& signature,
                  FunctionBehavior behavior) {
  return {{id, name, signature, behavior}};
}

constexpr Row lanewise(Intrinsic id, std::string_view name, const Signature& signature) {
  return {{.id = id, .name = name, .signature = signature, .behavior = kPure, .is_lanewise = true}};
}

}  // namespace

// clang-format off
constexpr std::array<IntrinsicInfo, kIntrinsicCount> kIntrinsicCatalogue = {
    IntrinsicInfo{},

    lanewise(kAbs, "abs", kIntegersAndFlag).poison_if(PoisonCause::kFlagAndLeastNumber),
    lanewise(kSMax, "smax", kBinaryOnIntegers).commutative(),
    lanewise(kSMin, "smin", kBinaryOnIntegers).commutative(),
    lanewise(kUMax, "umax", kBinaryOnIntegers).commutative(),
    lanewise(kUMin, "umin", kBinaryOnIntegers).commutative(),
    lanewise(kSCmp, "scmp", kThreeWayComparison),
    lanewise(kUCmp, "ucmp", kThreeWayComparison),
    lanewise(kBitReverse, "bitreverse", kUnaryOnIntegers),
    lanewise(kByteSwap, "bswap", kUnaryOnIntegers),
    lanewise(kCtPop, "ctpop", kUnaryOnIntegers),
    lanewise(kCtlz, "ctlz", kIntegersAndFlag).poison_if(PoisonCause::kFlagAndZero),
    lanewise(kCttz, "cttz", kIntegersAndFlag).poison_if(PoisonCause::kFlagAndZero),
    lanewise(kFshl, "fshl", kTernaryOnIntegers),
    lanewise(kFshr, "fshr", kTernaryOnIntegers),
    lanewise(kPDep, "pdep", kBinaryOnIntegers),
    lanewise(kPExt, "pext", kBinaryOnIntegers),
    lanewise(kSAddSat, "sadd.sat", kBinaryOnIntegers).commutative(),
    lanewise(kUAddSat, "uadd.sat", kBinaryOnIntegers).commutative(),
    lanewise(kSSubSat, "ssub.sat", kBinaryOnIntegers),
    lanewise(kUSubSat, "usub.sat", kBinaryOnIntegers),
    lanewise(kSShlSat, "sshl.sat", kBinaryOnIntegers).poison_if(PoisonCause::kShiftTooFar),
    lanewise(kUShlSat, "ushl.sat", kBinaryOnIntegers).poison_if(PoisonCause::kShiftTooFar),

    lanewise(kFAbs, "fabs", kUnaryOnFloats).like(Library::kFAbs),
    lanewise(kCopySign, "copysign", kBinaryOnFloats).like(Library::kCopySign),
    lanewise(kMinNum, "minnum", kBinaryOnFloats),
    lanewise(kMaxNum, "maxnum", kBinaryOnFloats),
    lanewise(kMinimum, "minimum", kBinaryOnFloats),
    lanewise(kMaximum, "maximum", kBinaryOnFloats),
    lanewise(kMinimumNum, "minimumnum", kBinaryOnFloats),
    lanewise(kMaximumNum, "maximumnum", kBinaryOnFloats),
    lanewise(kSqrt, "sqrt", kUnaryOnFloats).like(Library::kSqrt),
    lanewise(kFma, "fma", kTernaryOnFloats).commutative(),
    lanewise(kFMulAdd, "fmuladd", kTernaryOnFloats).commutative(),
    lanewise(kFloor, "floor", kUnaryOnFloats).like(Library::kFloor),
    lanewise(kCeil, "ceil", kUnaryOnFloats).like(Library::kCeil),
    lanewise(kTrunc, "trunc", kUnaryOnFloats).like(Library::kTrunc),
    lanewise(kRint, "rint", kUnaryOnFloats).like(Library::kRint),
    lanewise(kNearbyInt, "nearbyint", kUnaryOnFloats).like(Library::kNearbyInt),
    lanewise(kRound, "round", kUnaryOnFloats).like(Library::kRound),
    lanewise(kRoundEven, "roundeven", kUnaryOnFloats),
    lanewise(kCanonicalize, "canonicalize", kUnaryOnFloats),
    lanewise(kSin, "sin", kUnaryOnFloats).like(Library::kSin),
    lanewise(kCos, "cos", kUnaryOnFloats).like(Library::kCos),
    lanewise(kTan, "tan", kUnaryOnFloats).like(Library::kTan),
    lanewise(kExp, "exp", kUnaryOnFloats).like(Library::kExp),
    lanewise(kExp2, "exp2", kUnaryOnFloats).like(Library::kExp2),
    lanewise(kExp10, "exp10", kUnaryOnFloats).like(Library::kExp10),
    lanewise(kLog, "log", kUnaryOnFloats).like(Library::kLog),
    lanewise(kLog2, "log2", kUnaryOnFloats).like(Library::kLog2),
    lanewise(kLog10, "log10", kUnaryOnFloats).like(Library::kLog10),
    lanewise(kPow, "pow", kBinaryOnFloats).like(Library::kPow),
    lanewise(kPowI, "powi", {kAnyFloats, {kLikeFirst, kAnyInteger}}),
    lanewise(kLdexp, "ldexp", {kAnyFloats, {kLikeFirst, kAnyIntegers}}).like(Library::kLdexp),
    lanewise(kLRound, "lround", kFloatsToIntegers).like(Library::kLRound),
    lanewise(kLLRound, "llround", kFloatsToIntegers).like(Library::kLLRound),
    lanewise(kLRint, "lrint", kFloatsToIntegers).like(Library::kLRint),
    lanewise(kLLRint, "llrint", kFloatsToIntegers).like(Library::kLLRint),
    lanewise(kFPToSISat, "fptosi.sat", kFloatsToIntegers),
    lanewise(kFPToUISat, "fptoui.sat", kFloatsToIntegers),
    lanewise(kIsFPClass, "is.fpclass", {kMaskForFirst, {kAnyFloats, immediate(kI32)}}),

    row(kSAddWithOverflow, "sadd.with.overflow", kWithOverflow, kPure).commutative(),
    row(kUAddWithOverflow, "uadd.with.overflow", kWithOverflow, kPure).commutative(),
    row(kSSubWithOverflow, "ssub.with.overflow", kWithOverflow, kPure),
    row(kUSubWithOverflow, "usub.with.overflow", kWithOverflow, kPure),
    row(kSMulWithOverflow, "smul.with.overflow", kWithOverflow, kPure).commutative(),
    row(kUMulWithOverflow, "umul.with.overflow", kWithOverflow, kPure).commutative(),

    row(kReduceAdd, "vector.reduce.add", kReduction, kPure),
    row(kReduceMul, "vector.reduce.mul", kReduction, kPure),
    row(kReduceAnd, "vector.reduce.and", kReduction, kPure),
    row(kReduceOr, "vector.reduce.or", kReduction, kPure),
    row(kReduceXor, "vector.reduce.xor", kReduction, kPure),
    row(kReduceSMax, "vector.reduce.smax", kReduction, kPure),
    row(kReduceSMin, "vector.reduce.smin", kReduction, kPure),
    row(kReduceUMax, "vector.reduce.umax", kReduction, kPure),
    row(kReduceUMin, "vector.reduce.umin", kReduction, kPure),
    row(kReduceFAdd, "vector.reduce.fadd", kReductionFromStart, kPure),
    row(kReduceFMul, "vector.reduce.fmul", kReductionFromStart, kPure),
    row(kReduceFMax, "vector.reduce.fmax", kReduction, kPure),
    row(kReduceFMin, "vector.reduce.fmin", kReduction, kPure),

    row(kMemCpy, "memcpy", kDisjointCopy, kCopies),
    row(kMemCpyInline, "memcpy.inline", kDisjointCopy, kCopies),
    row(kMemMove, "memmove", {kVoid, {kDestination, kSource, kAnyInteger, immediate(kI1)}}, kCopies),
    row(kMemSet, "memset", kFill, kFills),
    row(kMemSetInline, "memset.inline", kFill, kFills),

    row(kPtrMask, "ptrmask", {kAnyPointers, {kLikeFirst, kAnyIntegers}}, kPure),
    row(kThreadLocalAddress, "threadlocal.address", {kAnyPointer, {kLikeFirst}}, kPure),
    row(kVScale, "vscale", {kAnyInteger, {}}, kPure),
    row(kExpect, "expect", kBinaryOnIntegers, kNoEffect),
    row(kExpectWithProbability, "expect.with.probability",
        {kAnyIntegers, {kLikeFirst, kLikeFirst, immediate(kDouble)}}, kNoEffect),
    row(kIsConstant, "is.constant",
        {kI1, {kAnyType}}, {kHarmless | AttributeFlags{kConvergent}, MemoryEffects::none()}),
    row(kObjectSize, "objectsize",
        {kAnyInteger, {kAnyPointer, immediate(kI1), immediate(kI1), immediate(kI1)}}, kPure),
    row(kLifetimeStart, "lifetime.start", {kVoid, {kAddress}}, kUsesArguments),
    row(kLifetimeEnd, "lifetime.end", {kVoid, {kAddress}}, kUsesArguments),
    row(kInvariantStart, "invariant.start", {kPtr, {immediate(kI64), kAddress}}, kUsesArguments),
    row(kInvariantEnd, "invariant.end", {kVoid, {kPtr, immediate(kI64), kAddress}}, kUsesArguments),
    row(kLaunderInvariantGroup, "launder.invariant.group", {kAnyPointer, {kLikeFirst}}, {kPure.flags, kHidden}),
    row(kStripInvariantGroup, "strip.invariant.group", {kAnyPointer, {kLikeFirst}}, kPure),
    row(kAssume, "assume", {kVoid, {Parameter(kI1).with({kNoUndef})}}, {kHarmless, kHidden & kWrites}),
    row(kNoAliasScopeDecl, "experimental.noalias.scope.decl", {kVoid, {kMetadataType}}, kUsesHiddenState),
    row(kSideEffect, "sideeffect", {kVoid, {}}, kUsesHiddenState),
    row(kDoNothing, "donothing", {kVoid, {}}, kNoEffect),
    row(kTrap, "trap", {kVoid, {}}, kTraps),
    row(kDebugTrap, "debugtrap", {kVoid, {}}, {{kNoUnwind}, {}}),
    row(kUbsanTrap, "ubsantrap", {kVoid, {immediate(kI8)}}, kTraps),
    row(kPrefetch, "prefetch",
        {kVoid, {kSource, immediate(kI32), immediate(kI32), immediate(kI32)}}, {kHarmless, kArguments | kHidden}),
    row(kVAStart, "va_start", {kVoid, {kAnyPointer}}, kUsesAnyMemory),
    row(kVAEnd, "va_end", {kVoid, {kAnyPointer}}, kUsesAnyMemory),
    row(kVACopy, "va_copy", {kVoid, {kAnyPointer, kLikeFirst}}, kUsesAnyMemory),
    row(kStackSave, "stacksave", {kAnyPointer, {}}, kUsesAnyMemory),
    row(kStackRestore, "stackrestore", {kVoid, {kAnyPointer}}, kUsesAnyMemory),
    row(kMaskedLoad, "masked.load",
        {kAnyVector, {kAddress, kMaskForFirst, kLikeFirst}}, {kHarmless, kArguments & kReads}),
    row(kMaskedStore, "masked.store",
        {kVoid, {kAnyVector, kAddress, kMaskForFirst}}, {kHarmless, kArguments & kWrites}),
    row(kEhTypeidFor, "eh.typeid.for", {kI32, {kAnyPointer}}, {{kNoUnwind}, MemoryEffects::none()}),
};
// clang-format on

static_assert(
    [] {
      for (unsigned i = 0; i < kIntrinsicCount; ++i) {
        if (kIntrinsicCatalogue[i].id != Intrinsic(i)) return false;
      }
      return true;
    }(),
    "a row is missing, or out of the enumeration's order");

}  // namespace theriac
