// What floating-point operations leave open: the bits of a NaN, the sign of a zero under `nsz`, the flushing
// of subnormal results, and the rewrites that fast-math flags allow.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compat/version.h"
#include "refine/encode/features.h"
#include "refine/encode/operations.h"
#include "semantics/evaluate.h"

namespace theriac::refine {
namespace {

constexpr Flags kRewriteFlags =
    Flags::kReassoc | Flags::kAllowReciprocal | Flags::kContract | Flags::kApproxFunc;

// Whether the result depends on no more of a NaN operand than that it is one.
bool ignores_nan_bits(const semantics::Operation& op) {
  if (op.op == Opcode::kCall)
    return op.intrinsic >= Intrinsic::kSqrt && op.intrinsic != Intrinsic::kIsFPClass;
  return op.op != Opcode::kFNeg;
}

// Whether the second operand is no float.
bool takes_an_integer(const semantics::Operation& op) {
  return op.intrinsic == Intrinsic::kPowI || op.intrinsic == Intrinsic::kLdexp ||
         op.intrinsic == Intrinsic::kIsFPClass;
}

// These only move bits, so the mode for subnormal numbers does not apply.
bool is_bit_operation(const semantics::Operation& op) {
  return op.op == Opcode::kFNeg || op.intrinsic == Intrinsic::kFAbs || op.intrinsic == Intrinsic::kCopySign ||
         op.intrinsic == Intrinsic::kIsFPClass;
}

// A mode is written "results,inputs", or as one word for both.
std::string_view part_of_mode(std::string_view mode, bool is_input) {
  const size_t comma = mode.find(',');
  if (comma == std::string_view::npos) return mode;
  return is_input ? mode.substr(comma + 1) : mode.substr(0, comma);
}

std::string_view denormal_mode_of(const Function& fn, FloatFormat format) {
  const AttributePool& pool = fn.module().attributes;
  const std::string_view general = pool.find(fn.attributes(), "denormal-fp-math").value_or("ieee");
  return format == FloatFormat::kSingle ? pool.find(fn.attributes(), "denormal-fp-math-f32").value_or(general)
                                        : general;
}

}  // namespace

// Inputs must be flushed, and results may be.
Term Operations::flushed(FloatFormat format, Term bits, bool is_input) {
  const std::string_view mode = part_of_mode(
      format == FloatFormat::kSingle ? surroundings.single_denormal_mode : surroundings.denormal_mode,
      is_input);
  if (mode == "ieee") return bits;
  Term keeps_sign = terms_.truth(mode == "preserve-sign");
  Term is_on = terms_.truth(true);
  if (mode == "dynamic") {
    const std::string subject =
        fmt::format("{} of format {}", is_input ? "inputs" : "results", static_cast<int>(format));
    is_on = world_.input({.name = "flushes " + subject}, 0);
    keeps_sign = world_.input({.name = "keeps the sign of " + subject}, 0);
    world_.circumstances.push_back({is_on, "the machine flushes subnormal numbers"});
  } else if (mode != "preserve-sign" && mode != "positive-zero") {
    throw Unsupported("this denormal mode");
  }
  const uint32_t fraction = float_precision(format) - 1;
  Term flushes =
      is_zero(extract(bits, fraction, bits.width() - 1 - fraction)) && !is_zero(extract(bits, 0, fraction));
  // An optimizer may take a dynamic mode to be the one that the source states, as it does when it inlines.
  if (mode == "dynamic" &&
      part_of_mode(denormal_mode_of(world_.function(Side::kSource), format), is_input) != mode)
    approximate(Direction::kStricter, flushes, "the dynamic mode for subnormal numbers");
  flushes = flushes && is_on;
  if (!is_input) flushes = flushes && world_.choice(side_, {Role::kFloatLiberty, "flush"}, 0);
  const Term sign = bits & terms_.constant(WideInt::signed_min(bits.width()));
  return ite(flushes, ite(keeps_sign, sign, sign.number(0)), bits);
}

// No formula says what a flag such as `reassoc` may do to a result, so each may change it by an unknown
// function of the exact one. The target can then use a flag only where the source has it on an equal value.
Term Operations::with_rewrites(Flags flags, Term exact, Term bits) {
  std::vector<std::string_view> licences = flag_names(flags & kRewriteFlags);
  if (!surroundings.accuracy.empty()) licences.emplace_back(surroundings.accuracy);
  if (licences.empty()) return bits;
  approximate(Direction::kStricter, terms_.truth(true), "the rewrites that fast-math flags or !fpmath allow");
  Term change = bits.number(0);
  for (const std::string_view licence : licences) {
    const std::string name(licence);
    change = ite(world_.choice(side_, {Role::kFloatLiberty, name}, 0),
                 world_.input({.name = "effect of " + name}, bits.width(), {&exact, 1}), change);
  }
  return *open_floats_.insert(bits ^ change).first;
}

// An operation that does not round can be rewritten to another value only together with an operand.
Flags Operations::flags_of_exact(Flags flags, std::span<const Lane> operands) {
  if (!has_any(flags, kRewriteFlags)) return flags;
  const auto is_open = [&](const Lane& lane) { return open_floats_.contains(lane.bits); };
  return std::ranges::any_of(operands, is_open) ? flags : flags & ~kRewriteFlags;
}

Term Operations::any_zero_sign(Term bits) {
  const Term size = extract(bits, 0, bits.width() - 1);
  return ite(is_zero(size),
             concat(world_.choice(side_, {Role::kFloatLiberty, "sign of zero"}, 1), size.number(0)), bits);
}

Lane Operations::with_float_flags(Flags flags, const LaneType& type, Lane lane) {
  if (!type.is_float()) return lane;
  if (has_any(flags, Flags::kNoNans | Flags::kNoInfs | Flags::kNoSignedZeros)) lane = lane.whole();
  lane.poison_if(semantics::breaks_fast_math(domain_, flags, type.format, lane.bits));
  const Term exact = lane.bits;
  if (has(flags, Flags::kNoSignedZeros)) lane.bits = any_zero_sign(lane.bits);
  lane.bits = with_rewrites(flags, exact, lane.bits);
  return lane;
}

Lane Operations::float_lane(const semantics::Operation& op, SmallVector<Lane, 3> in) {
  using enum Intrinsic;
  // Which NaN operand a result takes its payload from is a choice, which means the same on both sides in one
  // order.
  const bool commutes =
      op.op == Opcode::kFAdd || op.op == Opcode::kFMul || op.intrinsic == kFMulAdd || op.intrinsic == kFma;
  if (commutes && world_.guide() != nullptr && in[0].bits->id > in[1].bits->id) std::swap(in[0], in[1]);
  const SmallVector<Lane, 3> original = in;
  const bool has_free_zeros = has(op.flags, Flags::kNoSignedZeros) && op.op != Opcode::kFCmp;
  // Elsewhere the sign of a zero operand can change only that of a zero result.
  const bool spreads_zero_sign = op.op == Opcode::kFDiv || op.intrinsic == kCopySign;
  const bool frees_only_operands = own_version(module_) >= kSignedZeroResultsSince;
  const bool is_extreme = op.intrinsic >= kMinNum && op.intrinsic <= kMaximumNum;
  const bool frees_operands = frees_only_operands ? op.operand.is_float() && !is_extreme : spreads_zero_sign;
  Term is_signaling = terms_.truth(false);
  for (Lane& operand : in) {
    if (op.intrinsic == kMinNum || op.intrinsic == kMaxNum)
      is_signaling = is_signaling || is_in_float_class(op.operand.format, operand.bits, kSignalingNanClass);
    const auto plain = plain_floats_.find(operand.bits);
    if (plain != plain_floats_.end() && ignores_nan_bits(op)) operand.bits = plain->second;
    if (op.operand.is_float() && !is_bit_operation(op))
      operand.bits = flushed(op.operand.format, operand.bits, true);
    if (has_free_zeros && frees_operands && (&operand == &in[0] || !takes_an_integer(op)))
      operand.bits = any_zero_sign(operand.bits);
  }
  Lane result = evaluate(op, in);
  if (op.intrinsic == kFMulAdd) {
    const Term rounded_twice =
        domain_.fadd(op.result.format, domain_.fmul(op.result.format, in[0].bits, in[1].bits), in[2].bits);
    result.bits = ite(world_.choice(side_, {.name = "fusing"}, 0, rounded_twice), rounded_twice, result.bits);
  }
  if (!is_signaling.is_false()) {
    // A signaling operand may give a NaN, or be skipped like a quiet one.
    approximate(Direction::kStricter, is_signaling, "a signaling NaN in a minimum or maximum");
    const Term nan = terms_.constant(Float::from_double(NAN).convert(op.result.format).bits());
    result.bits =
        ite(is_signaling && world_.choice(side_, {Role::kFloatLiberty, "signal"}, 0), nan, result.bits);
  }
  const Term exact = result.bits;
  if (op.result.is_float() && !is_bit_operation(op))
    result.bits = flushed(op.result.format, result.bits, false);
  // An integer operand has no sign of zero to free, so a conversion frees that of its result in each version.
  const bool frees_result = !frees_only_operands || !op.operand.is_float();
  if (op.result.is_float() && has_free_zeros && frees_result) result.bits = any_zero_sign(result.bits);
  if (has_free_zeros && frees_only_operands && is_extreme) {
    // Of two zeros, either may be the result.
    const Term are_zeros = is_zero(extract(in[0].bits | in[1].bits, 0, op.operand.width - 1));
    result.bits = ite(are_zeros && !equal(in[0].bits, in[1].bits), any_zero_sign(result.bits), result.bits);
  }
  if (chooses_nan(op) && !has(op.flags, Flags::kNoNans))
    result.bits = with_any_nan(op, result.bits, original);
  const bool is_exact = is_bit_operation(op) || is_extreme || op.op == Opcode::kFCmp;
  result.bits = with_rewrites(is_exact ? flags_of_exact(op.flags, original) : op.flags, exact, result.bits);
  return result;
}

Term Operations::with_any_nan(const semantics::Operation& op, Term plain, std::span<const Lane> in) {
  const Term is_nan = semantics::is_nan(domain_, op.result.format, plain);
  if (is_nan.is_false()) return plain;
  const Term result = ite(is_nan, any_nan(op, plain, in), plain);
  plain_floats_[result] = plain;
  return result;
}

Term Operations::without_nan_choice(Term bits) const {
  const auto plain = plain_floats_.find(bits);
  return plain == plain_floats_.end() ? bits : plain->second;
}

// A NaN result has either sign. Its payload is the preferred one, or the payload of a NaN operand, as it is
// or made quiet.
Term Operations::any_nan(const semantics::Operation& op, Term plain, std::span<const Lane> in) {
  const uint32_t width = float_precision(op.result.format) - 1;
  const uint32_t operand_width = float_precision(op.operand.format) - 1;
  const Term quiet = terms_.constant(WideInt::one_bit(width, width - 1));
  const Term choice = world_.choice(side_, {Role::kNan, std::to_string(plain->id)}, 4);
  Term payload = quiet;
  for (size_t i = 0; i < in.size(); ++i) {
    const Term own = extract(in[i].bits, 0, operand_width);
    const Term resized = width > operand_width ? concat(own, terms_.number(width - operand_width, 0))
                                               : extract(own, operand_width - width, width);
    const Term is_chosen = equal(extract(choice, 0, 2), terms_.number(2, i + 1)) &&
                           semantics::is_nan(domain_, op.operand.format, in[i].bits);
    payload = ite(is_chosen, ite(bit(choice, 2) && !is_zero(resized), resized, resized | quiet), payload);
  }
  return concat(extract(choice, 3, 1), concat(~terms_.number(op.result.width - 1 - width, 0), payload));
}

Term Operations::is_in_float_class(FloatFormat format, Term bits, unsigned mask) {
  if (format == FloatFormat::kX87) {
    constexpr uint32_t kLeadingBit = 63;
    const Term has_no_exponent = is_zero(extract(bits, kLeadingBit + 1, bits.width() - kLeadingBit - 2));
    approximate(Direction::kStricter, equal(bit(bits, kLeadingBit), has_no_exponent),
                "the class of an invalid x86_fp80");
  }
  return semantics::is_in_class(domain_, format, bits, terms_.number(32, mask));
}

}  // namespace theriac::refine
