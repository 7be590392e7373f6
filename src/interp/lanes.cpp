#include "interp/lanes.h"

#include <algorithm>

#include "base/small_vector.h"
#include "interp/poison_reasons.h"
#include "semantics/evaluate.h"
#include "semantics/poison/numbers.h"

namespace theriac::interp {
namespace {

using semantics::ConcreteLane;

// The fillings are numbered. The first four set the undef bits of two operands to zeros or ones, in every
// combination, which gives the unsigned extremes. The next four do the same for the signed extremes. One then
// copies the other operand, so that an equality can hold, and the rest are random.
constexpr unsigned kCombinations = 4;
constexpr unsigned kFirstSignedFilling = kCombinations;
constexpr unsigned kCopyingFilling = 2 * kCombinations;
constexpr unsigned kFillings = 3 * kCombinations;

bool has_wide_floats(const semantics::Operation& op) {
  return op.operand.is_float() && op.operand.width > kCellBits;
}

// Neither ppc_fp128 nor an invalid x86_fp80 has arithmetic here.
bool is_computable(const semantics::Operation& op, std::span<const ConcreteLane> in) {
  return !has_wide_floats(op) || std::ranges::all_of(in, [&](const ConcreteLane& lane) {
    return lane.bits.width() != op.operand.width || Float(op.operand.format, lane.bits).is_computable();
  });
}

// The reason why a division by this divisor is undefined behavior.
UndefinedBehavior division_by_zero(const Scalar& divisor) {
  if (divisor.has_poison()) return {"division by poison", divisor.origin};
  return {divisor.unknown.is_zero() ? "division by zero" : "division by undef"};
}

}  // namespace

// The bits of one operand, with the undef ones set as that filling says.
WideInt LaneEvaluator::filled(const semantics::Operation& op, Scalars in, size_t index, unsigned filling) {
  const Scalar& own = in[index];
  const uint32_t width = own.bits.width();
  const bool first_is_high = (filling & 1) != 0;
  const bool second_is_high = (filling & 2) != 0;
  const bool is_high = index % 2 == 0 ? first_is_high : second_is_high;
  WideInt bits = is_high ? WideInt::all_ones(width) : WideInt(width, 0);
  if (filling > kCopyingFilling) {
    bits = WideInt::from_signed(width, static_cast<int64_t>(choices_.random()));
  } else if (filling == kCopyingFilling) {
    bits = in[in.size() - 1 - index].bits.zext(width);
  } else if (filling >= kFirstSignedFilling) {
    bits = bits ^ WideInt::signed_min(width);
  }
  // Many patterns are no valid x86_fp80, so half of the fillings of a wide float use zeros, which always are.
  if (has_wide_floats(op) && first_is_high != second_is_high) bits = {width, 0};
  return (own.bits & ~own.unknown) | (bits & own.undef());
}

Scalar LaneEvaluator::compute_with_undef(const semantics::Operation& op, Scalars in) {
  std::optional<Scalar> result;
  SmallVector<ConcreteLane> storage(in.size());
  const std::span<ConcreteLane> lanes(storage.data(), storage.size());
  for (unsigned filling = 0; filling < kFillings; ++filling) {
    for (size_t i = 0; i < in.size(); ++i) lanes[i] = {filled(op, in, i, filling), false};
    if (!is_computable(op, lanes)) continue;
    const semantics::ConcreteOutcome outcome = semantics::evaluate(op, lanes);
    if (outcome.ub)
      throw UndefinedBehavior{"division with an undef operand, which may make it overflow or divide by zero"};
    if (outcome.poison)
      return Scalar::poisoned(op.result.width,
                              history_.create("for one value of its undef bits, " + why_poison(op, lanes)));
    if (!result) result = {outcome.bits, {op.result.width, 0}};
    result->unknown = result->unknown | (result->bits ^ outcome.bits);
  }
  return result.value_or(Scalar{{op.result.width, 0}, WideInt::all_ones(op.result.width)});
}

// For operands with poison. If they have undef too, a bit is poison only if every filling says so.
Scalar LaneEvaluator::compute_by_rival_definition(const semantics::Operation& op, Scalars in) {
  assert(in.size() == 1 || in.size() == 2);
  const Scalar& left = in.front();
  const Scalar& right = in.back();
  const unsigned fillings = left.undef().is_zero() && right.undef().is_zero() ? 1 : kFillings;
  Scalar result = Scalar::poisoned(op.result.width, left.has_poison() ? left.origin : right.origin);
  WideInt undef(op.result.width, 0);
  // What the definition leaves free is chosen once, so that only the undef bits differ between fillings.
  SmallVector<WideInt> chosen;
  for (unsigned filling = 0; filling < fillings; ++filling) {
    size_t used = 0;
    const auto choose = [&](const WideInt& free) {
      if (!free.is_zero()) choices_.note();
      if (used == chosen.size()) chosen.push_back(choices_.bits(free));
      return chosen[used++];
    };
    const WideInt x = filled(op, in, 0, filling);
    const WideInt y = in.size() == 1 ? x : filled(op, in, 1, filling);
    const auto value = semantics::apply(semantics_, op, {x, left.poison}, {y, right.poison}, choose);
    if (!value && y.is_zero()) throw division_by_zero(right);
    if (!value) throw UndefinedBehavior{"division overflows for some value of its poison", result.origin};
    // A bit takes its value from the first filling in which it is not poison.
    undef = undef | ((result.bits ^ value->bits) & ~result.poison & ~value->mask);
    result.bits = result.bits | (value->bits & result.poison);
    result.poison = result.poison & value->mask;
  }
  result.unknown = result.poison | undef;
  return result;
}

void LaneEvaluator::select_on_poison(const Cell& condition, const Cell* if_true, const Cell* if_false,
                                     uint32_t width, Cell* out) {
  assert(condition.has_poison());
  const auto masked = [&](const Cell* cells) {
    const Scalar arm = Scalar::read(cells, width);
    return semantics::MaskedNumber{arm.bits & ~arm.unknown, arm.poison};
  };
  const semantics::MaskedNumber poison_bit = {WideInt(1, 0), WideInt::all_ones(1)};
  const std::optional<bool> takes_true =
      semantics::selects_first(semantics_, poison_bit, masked(if_true), masked(if_false),
                               [&](const WideInt& free) { return choices_.bits(free); });
  if (!takes_true) return Scalar::poisoned(width, condition.origin).write(out);
  if (masked(if_true) != masked(if_false)) choices_.note();
  std::copy_n(*takes_true ? if_true : if_false, cells_for(width), out);
}

Scalar LaneEvaluator::compute_lane(const semantics::Operation& op, Scalars in, Definition definition) {
  SmallVector<ConcreteLane> storage;
  uint32_t origin = 0;  // of the first operand with poison
  bool has_unknown = false;
  for (const Scalar& scalar : in) {
    storage.push_back({scalar.bits, scalar.has_poison()});
    if (origin == 0) origin = scalar.origin;
    has_unknown |= !scalar.unknown.is_zero();
  }
  const bool has_poison = origin != 0;
  if (has_poison) {
    if (definition == Definition::kOfRun && !semantics_.is_default() && is_contested(op))
      return compute_by_rival_definition(op, in);
    // Only a division can turn poison into undefined behavior.
    if (!is_integer_division(op.op)) return Scalar::poisoned(op.result.width, origin);
    if (in.back().has_poison()) throw division_by_zero(in.back());
  } else if (has_unknown) {
    return compute_with_undef(op, in);
  }

  const std::span<const ConcreteLane> lanes(storage.data(), storage.size());
  if (!is_computable(op, lanes) ||
      (op.result.is_float() && op.result.format == FloatFormat::kPpcDoubleDouble))
    throw Failure{"cannot compute with ppc_fp128, or with an invalid x86_fp80"};
  semantics::ConcreteOutcome outcome = semantics::evaluate(op, lanes);
  if (outcome.ub) {
    assert(is_integer_division(op.op));
    if (in.back().bits.is_zero()) throw UndefinedBehavior{"division by zero"};
    const std::string dividend = has_poison ? "poison" : in.front().bits.to_signed_string();
    throw UndefinedBehavior{"division overflows: " + dividend + " / -1", origin};
  }
  if (has_poison) return Scalar::poisoned(op.result.width, origin);
  if (outcome.poison) return Scalar::poisoned(op.result.width, history_.create(why_poison(op, lanes)));
  return {std::move(outcome.bits), {op.result.width, 0}};
}

void LaneEvaluator::compute(semantics::Operation op, Operands in, TypeId type, Cell* out,
                            Definition definition) {
  op.operand = *semantics::lane_type(types_, in.front().type);
  op.result = *semantics::lane_type(types_, type);
  const uint64_t count = types_[type].is_vector() ? types_[type].count : 1;
  SmallVector<Scalar> scalars(in.size());
  for (uint64_t lane = 0; lane < count; ++lane) {
    for (size_t i = 0; i < in.size(); ++i) {
      const auto width = static_cast<uint32_t>(types_[types_.scalar(in[i].type)].bits);
      const uint64_t first_cell = types_[in[i].type].is_vector() ? lane * cells_for(width) : 0;
      scalars[i] = Scalar::read(in[i].cells + first_cell, width);
    }
    compute_lane(op, {scalars.data(), scalars.size()}, definition)
        .write(out + lane * cells_for(op.result.width));
  }
}

}  // namespace theriac::interp
