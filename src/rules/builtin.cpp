#include "rules/builtin.h"

#include <algorithm>
#include <array>

namespace theriac::rules {
namespace {

using enum Builtin;
using enum Signature;
using enum Reach;

// clang-format off
constexpr auto kBuiltins = std::to_array<BuiltinInfo>({
    {kNegate,     "-",     1, kArithmetic, kConstants, "(-$0)"},
    {kComplement, "~",     1, kArithmetic, kConstants, "(~$0)"},
    {kMul,        "*",     2, kArithmetic, kConstants, "($0 * $1)"},
    {kSDiv,       "/",     2, kArithmetic, kConstants, "$0.sdiv($1)"},
    {kSRem,       "%",     2, kArithmetic, kConstants, "$0.srem($1)"},
    {kUDiv,       "/u",    2, kArithmetic, kConstants, "$0.udiv($1)"},
    {kURem,       "%u",    2, kArithmetic, kConstants, "$0.urem($1)"},
    {kAdd,        "+",     2, kArithmetic, kConstants, "($0 + $1)"},
    {kSub,        "-",     2, kArithmetic, kConstants, "($0 - $1)"},
    {kShl,        "<<",    2, kArithmetic, kConstants, "$0.shl($1.clamped($w))"},
    {kAShr,       ">>",    2, kArithmetic, kConstants, "$0.ashr($1.clamped($w))"},
    {kLShr,       "u>>",   2, kArithmetic, kConstants, "$0.lshr($1.clamped($w))"},
    {kAnd,        "&",     2, kArithmetic, kConstants, "($0 & $1)"},
    {kXor,        "^",     2, kArithmetic, kConstants, "($0 ^ $1)"},
    {kOr,         "|",     2, kArithmetic, kConstants, "($0 | $1)"},
    {kAbs,        "abs",   1, kArithmetic, kConstants, "$0.abs()"},
    {kSMax,       "max",   2, kArithmetic, kConstants, "($0.slt($1) ? $1 : $0)"},
    {kSMin,       "min",   2, kArithmetic, kConstants, "($0.slt($1) ? $0 : $1)"},
    {kUMax,       "umax",  2, kArithmetic, kConstants, "($0.ult($1) ? $1 : $0)"},
    {kUMin,       "umin",  2, kArithmetic, kConstants, "($0.ult($1) ? $0 : $1)"},
    {kZExt,       "zext",  1, kWiden,      kConstants, "$0.zext($w)"},
    {kSExt,       "sext",  1, kWiden,      kConstants, "$0.sext($w)"},
    {kTrunc,      "trunc", 1, kNarrow,     kConstants, "$0.trunc($w)"},

    {kWidth,         "width",                1, kCount,      kType,      "WideInt($w, m.width(@0))"},
    {kPrecision,     "precision",            1, kCount,      kType,      "WideInt($w, m.precision(@0))"},
    {kLog2,          "log2",                 1, kCount,      kConstants, "WideInt($w, $0.lshr(1).active_bits())"},
    {kLeadingZeros,  "countLeadingZeros",    1, kCount,      kConstants, "WideInt($w, $0.leading_zeros())"},
    {kTrailingZeros, "countTrailingZeros",   1, kCount,      kConstants, "WideInt($w, $0.trailing_zeros())"},
    {kPopCount,      "countOnes",            1, kCount,      kConstants, "WideInt($w, $0.popcount())"},
    {kSignBits,      "ComputeNumSignBits",   1, kCount,      kAnalysis,  "WideInt($w, m.facts().sign_bits(@0))"},
    {kKnownZeros,    "computeKnownZeroBits", 1, kArithmetic, kAnalysis,  "m.facts().known_bits(@0).zeros"},
    {kKnownOnes,     "computeKnownOneBits",  1, kArithmetic, kAnalysis,  "m.facts().known_bits(@0).ones"},

    {kNot,    "!",   1, kLogic,       kConstants, "!$0"},
    {kBoth,   "&&",  2, kLogic,       kConstants, "($0 && $1)"},
    {kEither, "||",  2, kLogic,       kConstants, "($0 || $1)"},
    {kEq,     "==",  2, kIntegerTest, kConstants, "($0 == $1)"},
    {kNe,     "!=",  2, kIntegerTest, kConstants, "($0 != $1)"},
    {kSlt,    "<",   2, kIntegerTest, kConstants, "$0.slt($1)"},
    {kSle,    "<=",  2, kIntegerTest, kConstants, "$0.sle($1)"},
    {kSgt,    ">",   2, kIntegerTest, kConstants, "$1.slt($0)"},
    {kSge,    ">=",  2, kIntegerTest, kConstants, "$1.sle($0)"},
    {kUlt,    "u<",  2, kIntegerTest, kConstants, "$0.ult($1)"},
    {kUle,    "u<=", 2, kIntegerTest, kConstants, "$0.ule($1)"},
    {kUgt,    "u>",  2, kIntegerTest, kConstants, "$1.ult($0)"},
    {kUge,    "u>=", 2, kIntegerTest, kConstants, "$1.ule($0)"},

    {kIsSignBit,         "isSignBit",         1, kIntegerTest, kConstants, "$0.is_signed_min()"},
    {kIsShiftedMask,     "isShiftedMask",     1, kIntegerTest, kConstants, "is_shifted_mask($0)"},
    {kHasExactInverse,   "hasExactInverse",   1, kFloatTest,   kConstants, "m.has_exact_inverse(@0)"},
    {kIsNormal,          "isNormal",          1, kFloatTest,   kConstants, "m.is_normal(@0)"},
    {kIsPowerOf2,        "isPowerOf2",        1, kIntegerTest, kAnalysis,  "$0.is_power_of_two()", "m.facts().is_power_of_two(@0)"},
    {kIsPowerOf2OrZero,  "isPowerOf2OrZero",  1, kIntegerTest, kAnalysis,  "($0.popcount() <= 1)", "m.facts().is_power_of_two_or_zero(@0)"},
    {kIsNonZero,         "isNonZero",         1, kIntegerTest, kAnalysis,  "!$0.is_zero()", "m.facts().is_non_zero(@0)"},
    {kIsNonNegative,     "isNonNegative",     1, kIntegerTest, kAnalysis,  "!$0.is_negative()", "m.facts().is_non_negative(@0)"},
    {kIsNegative,        "isNegative",        1, kIntegerTest, kAnalysis,  "$0.is_negative()", "m.facts().known_bits(@0).is_negative()"},
    {kMaskedValueIsZero, "MaskedValueIsZero", 2, kIntegerTest, kAnalysis,  "m.masked_is_zero(@0, $1)"},
    {kMaskedValueIsOnes, "MaskedValueIsOnes", 2, kIntegerTest, kAnalysis,  "m.masked_is_ones(@0, $1)"},
    {kHaveNoCommonBits,  "haveNoCommonBits",  2, kIntegerTest, kAnalysis,  "m.facts().have_no_common_bits(@0, @1)", "", true},
    {kHasSignBits,       "hasMoreSignBits",   2, kIntegerTest, kAnalysis,  "m.has_more_sign_bits(@0, $1)"},

    {kNoSignedAddOverflow,   "WillNotOverflowSignedAdd",   2, kIntegerTest, kAnalysis, "m.never_wraps(Opcode::kAdd, Flags::kNsw, @0, @1)", "", true},
    {kNoSignedSubOverflow,   "WillNotOverflowSignedSub",   2, kIntegerTest, kAnalysis, "m.never_wraps(Opcode::kSub, Flags::kNsw, @0, @1)"},
    {kNoSignedMulOverflow,   "WillNotOverflowSignedMul",   2, kIntegerTest, kAnalysis, "m.never_wraps(Opcode::kMul, Flags::kNsw, @0, @1)", "", true},
    {kNoSignedShlOverflow,   "WillNotOverflowSignedShl",   2, kIntegerTest, kAnalysis, "m.never_wraps(Opcode::kShl, Flags::kNsw, @0, @1)"},
    {kNoUnsignedAddOverflow, "WillNotOverflowUnsignedAdd", 2, kIntegerTest, kAnalysis, "m.never_wraps(Opcode::kAdd, Flags::kNuw, @0, @1)", "", true},
    {kNoUnsignedSubOverflow, "WillNotOverflowUnsignedSub", 2, kIntegerTest, kAnalysis, "m.never_wraps(Opcode::kSub, Flags::kNuw, @0, @1)"},
    {kNoUnsignedMulOverflow, "WillNotOverflowUnsignedMul", 2, kIntegerTest, kAnalysis, "m.never_wraps(Opcode::kMul, Flags::kNuw, @0, @1)", "", true},
    {kNoUnsignedShlOverflow, "WillNotOverflowUnsignedShl", 2, kIntegerTest, kAnalysis, "m.never_wraps(Opcode::kShl, Flags::kNuw, @0, @1)"},

    {kIsKnownUlt, "isKnownULT", 2, kIntegerTest, kAnalysis, "m.is_known(Predicate::kUlt, @0, @1)"},
    {kIsKnownUle, "isKnownULE", 2, kIntegerTest, kAnalysis, "m.is_known(Predicate::kUle, @0, @1)"},
    {kIsKnownSlt, "isKnownSLT", 2, kIntegerTest, kAnalysis, "m.is_known(Predicate::kSlt, @0, @1)"},
    {kIsKnownSle, "isKnownSLE", 2, kIntegerTest, kAnalysis, "m.is_known(Predicate::kSle, @0, @1)"},
    {kIsKnownNe,  "isKnownNE",  2, kIntegerTest, kAnalysis, "m.is_known(Predicate::kNe, @0, @1)", "", true},

    {kSameAddress,        "equivalentAddressValues", 2, kPointerTest, kAnalysis, ""},
    {kHasInvalidNull,     "hasInvalidNull",          1, kPointerTest, kType,     "m.has_invalid_null(@0)"},
    {kKeepsSubnormals,    "keepsSubnormals",         1, kFloatTest,   kType,     "m.keeps_subnormals(@0)"},
    {kIsNotPoison,        "isNotPoison",             1, kAnyTest,     kAnalysis, "m.facts().is_never_poison(@0)"},
    {kIsNotUndefOrPoison, "isNotUndefOrPoison",      1, kAnyTest,     kAnalysis, "m.facts().is_never_undef_or_poison(@0)"},
    {kHasOneUse,          "hasOneUse",               1, kAnyTest,     kProfit,   "m.has_one_use(@0)"},
    {kIsNativeWidth,      "isNativeWidth",           1, kAnyTest,     kProfit,   "m.is_native_width(@0)"},
    {kIsLoopPhi,          "isLoopPhi",               1, kAnyTest,     kProfit,   "m.is_loop_phi(@0)"},
    {kIsConstant,         "isConstant",              1, kAnyTest,     kProfit,   "!@0.is_local()"},
});
// clang-format on

constexpr bool is_in_enum_order() {
  size_t position = 0;
  return std::ranges::all_of(kBuiltins,
                             [&](const BuiltinInfo& row) { return row.builtin == Builtin(position++); });
}
static_assert(is_in_enum_order() && kBuiltins.back().builtin == kIsConstant);

}  // namespace

const BuiltinInfo& info(Builtin builtin) { return kBuiltins[static_cast<size_t>(builtin)]; }

std::optional<Builtin> builtin_named(std::string_view name, size_t arity) {
  if (name == "lshr") name = "u>>";
  if (name == "ashr") name = ">>";
  for (const BuiltinInfo& row : kBuiltins) {
    if (row.name == name && row.arity == arity) return row.builtin;
  }
  return std::nullopt;
}

bool is_builtin_name(std::string_view name) { return builtin_named(name, 1) || builtin_named(name, 2); }

}  // namespace theriac::rules
