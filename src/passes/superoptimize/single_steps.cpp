#include "passes/superoptimize/single_steps.h"

#include <algorithm>

namespace theriac::superoptimize {
namespace {

// The code generator turns a product with such a factor back into shifts and sums where those are faster.
constexpr int64_t kMaxCheapFactor = 255;

// Two numbers are equal, or ordered without and with sign, which makes five outcomes.
struct Relation {
  Predicate predicate;
  unsigned outcomes;
};
constexpr std::array<Relation, 5> kRelations = {{{Predicate::kEq, 0b10000},
                                                 {Predicate::kUlt, 0b01010},
                                                 {Predicate::kUgt, 0b00101},
                                                 {Predicate::kSlt, 0b01100},
                                                 {Predicate::kSgt, 0b00011}}};

unsigned outcome_of(uint64_t a, uint64_t b, uint64_t sign) {
  return a == b ? 0b10000 : 1U << ((a < b ? 1 : 0) + ((a ^ sign) < (b ^ sign) ? 2 : 0));
}

uint64_t sign_of(uint32_t width) { return uint64_t{1} << (width - 1); }

Step make_comparison(Predicate predicate, Operand a, Operand b) {
  Step step = make_step(Opcode::kICmp, 1, {a, b});
  step.predicate = predicate;
  return step;
}

// The least and the greatest of some numbers. It is empty at first.
struct Hull {
  void add(uint64_t number) {
    low = std::min(low, number);
    high = std::max(high, number);
  }
  bool is_below(const Hull& other) const { return high < other.low; }
  bool is_apart_from(const Hull& other) const { return is_below(other) || other.is_below(*this); }
  bool has_two_numbers() const { return low < high; }

  uint64_t low = UINT64_MAX;
  uint64_t high = 0;
};

bool find_bound(const Goal& goal, Operand left, const Column& values, StepConsumer consume) {
  const uint64_t sign = sign_of(left.width);
  // By the wanted truth. The signed hulls hold the numbers with their sign bits flipped.
  std::array<Hull, 2> plain;
  std::array<Hull, 2> flipped;
  for (const Goal::Case& one : goal) {
    plain[one.wanted].add(values[one.sample]);
    flipped[one.wanted].add(values[one.sample] ^ sign);
    if (plain[0].has_two_numbers() && plain[1].has_two_numbers() && !plain[0].is_apart_from(plain[1]) &&
        !flipped[0].is_apart_from(flipped[1]))
      return false;
  }
  if (plain[0].low > plain[0].high || plain[1].low > plain[1].high) return false;
  const auto offer = [&](Predicate predicate, uint64_t bound) {
    return consume(make_comparison(predicate, left, Operand::constant(left.width, bound)));
  };
  for (const bool truth : {true, false}) {
    const uint64_t only = plain[truth].low;
    if (!plain[truth].has_two_numbers() &&
        goal.is_met_by([&](size_t i) { return (values[i] == only) == truth; }) &&
        offer(truth ? Predicate::kEq : Predicate::kNe, only))
      return true;
  }
  if (plain[1].is_below(plain[0]) && offer(Predicate::kUlt, plain[0].low)) return true;
  if (plain[0].is_below(plain[1]) && offer(Predicate::kUgt, plain[0].high)) return true;
  if (flipped[1].is_below(flipped[0]) && offer(Predicate::kSlt, flipped[0].low ^ sign)) return true;
  return flipped[0].is_below(flipped[1]) && offer(Predicate::kSgt, flipped[0].high ^ sign);
}

bool find_relation(const Goal& goal, Operand left, const Column& a, Operand right, const Column& b,
                   StepConsumer consume) {
  std::array<unsigned, 2> seen = {};
  for (const Goal::Case& one : goal) {
    seen[one.wanted] |= outcome_of(a[one.sample], b[one.sample], sign_of(left.width));
    if ((seen[0] & seen[1]) != 0) return false;
  }
  for (const auto& [predicate, outcomes] : kRelations) {
    for (const bool truth : {true, false}) {
      if ((seen[truth] & ~outcomes) == 0 && (seen[!truth] & outcomes) == 0 &&
          consume(make_comparison(truth ? predicate : inverse(predicate), left, right)))
        return true;
    }
  }
  return false;
}

// Each step of Newton's iteration doubles the number of right bits, of which there are three at first.
uint64_t inverse_of_odd(uint64_t number) {
  uint64_t inverse = number;
  for (unsigned right_bits = 3; right_bits < kMaxWidth; right_bits *= 2) inverse *= 2 - number * inverse;
  return inverse;
}

// Calls the function with each intrinsic that picks or limits a number, and with its meaning.
template <typename Visit>
bool any_limiting_intrinsic(uint32_t width, Visit visit) {
  using enum Intrinsic;
  const uint64_t mask = low_mask(width);
  const uint64_t sign = sign_of(width);
  const auto unless_negative = [=](uint64_t overflow, uint64_t a, uint64_t result) {
    return (overflow & sign) == 0 ? result : (a & sign) != 0 ? sign : sign - 1;
  };
  return visit(kUMin, [](uint64_t a, uint64_t b) { return std::min(a, b); }) ||
         visit(kUMax, [](uint64_t a, uint64_t b) { return std::max(a, b); }) ||
         visit(kSMin, [=](uint64_t a, uint64_t b) { return std::min(a ^ sign, b ^ sign) ^ sign; }) ||
         visit(kSMax, [=](uint64_t a, uint64_t b) { return std::max(a ^ sign, b ^ sign) ^ sign; }) ||
         visit(kUAddSat, [=](uint64_t a, uint64_t b) { return a > mask - b ? mask : a + b; }) ||
         visit(kUSubSat, [](uint64_t a, uint64_t b) { return a < b ? 0 : a - b; }) ||
         visit(kSAddSat,
               [=](uint64_t a, uint64_t b) { return unless_negative(~(a ^ b) & (a ^ (a + b)), a, a + b); }) ||
         visit(kSSubSat,
               [=](uint64_t a, uint64_t b) { return unless_negative((a ^ b) & (a ^ (a - b)), a, a - b); });
}

template <typename Visit>
bool any_shift(uint32_t width, Visit visit) {
  return visit(Opcode::kShl, [](uint64_t a, uint64_t b) { return a << b % kMaxWidth; }) ||
         visit(Opcode::kLShr, [](uint64_t a, uint64_t b) { return a >> b % kMaxWidth; }) ||
         visit(Opcode::kAShr, [=](uint64_t a, uint64_t b) { return sign_extend(a, width) >> b % kMaxWidth; });
}

}  // namespace

Step make_step(Opcode op, uint32_t width, std::initializer_list<Operand> operands) {
  Step step = {
      .op = op, .width = static_cast<uint8_t>(width), .arity = static_cast<uint8_t>(operands.size())};
  std::ranges::copy(operands, step.slots.begin());
  return step;
}

Step make_step(Intrinsic intrinsic, uint32_t width, std::initializer_list<Operand> operands) {
  Step step = make_step(Opcode::kCall, width, operands);
  step.intrinsic = intrinsic;
  return step;
}

Goal restricted(const Goal& goal, const Column& condition, bool truth) {
  Goal result(goal.width());
  for (const Goal::Case& one : goal) {
    if ((condition[one.sample] != 0) == truth) result.add(one.sample, one.wanted, one.bits);
  }
  return result;
}

SingleSteps::SingleSteps(const Formula& formula, const Samples& samples)
    : formula_(formula), samples_(samples) {
  for (size_t i = 0; i < formula.terms.size(); ++i) {
    const Step& step = formula.terms[i].step;
    if (formula.terms[i].is_reusable && i != formula.root()) sound_terms_ |= 1U << i;
    has_variable_shift_ |= is_shift(step.op) && !step.slots[1].is_constant();
    has_product_ |= step.op == Opcode::kMul && !step.slots[1].is_constant();
    has_bit_count_ |= step.intrinsic >= Intrinsic::kCtPop && step.intrinsic <= Intrinsic::kCttz;
  }
}

TermSet SingleSteps::usable(Footprint used) const {
  TermSet result = 0;
  for (TermSet rest = sound_terms_; rest != 0; rest &= rest - 1) {
    const TermSet below = formula_.terms[static_cast<size_t>(std::countr_zero(rest))].below;
    if ((below & used.kept & formula_.undef_inputs) == 0 && formula_.freed(used.kept | below) > used.steps)
      result |= rest & -rest;
  }
  return result;
}

TermSet SingleSteps::of_width(uint32_t width) const {
  TermSet result = 0;
  for (size_t i = 0; i < formula_.root(); ++i) result |= formula_.terms[i].step.width == width ? 1U << i : 0;
  return result;
}

bool SingleSteps::find_operand(const Goal& goal, Footprint used, FunctionRef<bool(Operand)> consume) const {
  const uint64_t number = goal.empty() ? 0 : goal.begin()->wanted;
  if (goal.is_met_by([&](size_t) { return number; }) && consume(Operand::constant(goal.width(), number)))
    return true;
  return any_term(formula_, usable(used) & of_width(goal.width()), [&](Operand a) {
    return goal.is_met_by([&](size_t i) { return samples_[a.term][i]; }) && consume(a);
  });
}

bool SingleSteps::find_step(const Goal& goal, Footprint used, StepConsumer consume) const {
  if (goal.empty()) return false;
  const TermSet same_width = of_width(goal.width());
  return any_term(formula_, usable(used), [&](Operand a) {
    const Footprint with_a = with(used, a);
    if (reads_all_it_needs(with_a) && find_unary(goal, a, consume)) return true;
    if (goal.width() == 1 && a.width > 1) return find_comparison(goal, with_a, a, samples_[a.term], consume);
    if (a.width == 1 && find_select(goal, with_a, a, consume)) return true;
    if (a.width > 1 && find_three_way(goal, with_a, a, consume)) return true;
    return a.width == goal.width() && any_term(formula_, usable(with_a) & same_width, [&](Operand b) {
             return reads_all_it_needs(with(with_a, b)) && find_binary(goal, a, b, consume);
           });
  });
}

bool SingleSteps::find_comparison(const Goal& goal, Footprint used, Operand left, const Column& values,
                                  StepConsumer consume) const {
  if (reads_all_it_needs(used) && find_bound(goal, left, values, consume)) return true;
  return any_term(formula_, usable(used) & of_width(left.width), [&](Operand right) {
    return right.term < left.term && reads_all_it_needs(with(used, right)) &&
           find_relation(goal, left, values, right, samples_[right.term], consume);
  });
}

bool SingleSteps::find_unary(const Goal& goal, Operand a, StepConsumer consume) const {
  const Column& x = samples_[a.term];
  const uint32_t width = goal.width();
  if (a.width != width) {
    if (goal.is_met_by([&](size_t i) { return x[i]; }) &&
        consume(make_step(a.width < width ? Opcode::kZExt : Opcode::kTrunc, width, {a})))
      return true;
    return a.width < width && goal.is_met_by([&](size_t i) { return x.signed_at(i); }) &&
           consume(make_step(Opcode::kSExt, width, {a}));
  }
  if (find_with_constant(goal, a, consume)) return true;
  if (width == 1) return false;
  const auto offer = [&](Intrinsic intrinsic, auto meaning) {
    if (!goal.is_met_by(meaning)) return false;
    return consume(intrinsic == Intrinsic::kCtPop
                       ? make_step(intrinsic, width, {a})
                       : make_step(intrinsic, width, {a, Operand::constant(1, 0)}));
  };
  if (offer(Intrinsic::kAbs, [&](size_t i) { return x.signed_at(i) < 0 ? 0 - x[i] : x[i]; })) return true;
  if (find_shift_with_constant(goal, a, consume) || find_limit(goal, a, consume)) return true;
  return has_bit_count_ &&
         (offer(Intrinsic::kCtPop, [&](size_t i) { return std::popcount(x[i]); }) ||
          offer(Intrinsic::kCtlz, [&](size_t i) { return width - std::bit_width(x[i]); }) ||
          offer(Intrinsic::kCttz, [&](size_t i) { return x[i] == 0 ? width : std::countr_zero(x[i]); }));
}

bool SingleSteps::find_with_constant(const Goal& goal, Operand a, StepConsumer consume) const {
  const Column& x = samples_[a.term];
  const uint32_t width = goal.width();
  const auto offer = [&](Opcode op, uint64_t number, auto meaning) {
    return goal.is_met_by([&](size_t i) { return meaning(x[i], number); }) &&
           consume(make_step(op, width, {a, Operand::constant(width, number)}));
  };
  // Each case tells some bits of a mask.
  uint64_t flipped = 0;
  uint64_t cleared = 0;
  uint64_t set = 0;
  uint64_t unchanged = 0;
  for (const Goal::Case& one : goal) {
    const uint64_t changed = (x[one.sample] ^ one.wanted) & one.bits;
    flipped |= changed;
    cleared |= changed & ~one.wanted;
    set |= changed & one.wanted;
    unchanged |= one.bits & ~changed;
    if (cleared != 0 && set != 0 && (flipped & unchanged) != 0) break;
  }
  if (flipped == 0) return false;
  if ((flipped & unchanged) == 0 && offer(Opcode::kXor, flipped, std::bit_xor())) return true;
  if (set == 0 && offer(Opcode::kAnd, ~cleared, std::bit_and())) return true;
  if (cleared == 0 && offer(Opcode::kOr, set, std::bit_or())) return true;
  if (width == 1) return false;

  const Goal::Case& first = *goal.begin();
  if (offer(Opcode::kAdd, first.wanted - x[first.sample], std::plus())) return true;
  const uint64_t minuend = first.wanted + x[first.sample];
  if (goal.is_met_by([&](size_t i) { return minuend - x[i]; }) &&
      consume(make_step(Opcode::kSub, width, {Operand::constant(width, minuend), a})))
    return true;
  const Goal::Case* odd = goal.find([&](const Goal::Case& one) { return x[one.sample] % 2 != 0; });
  const int64_t factor =
      odd != nullptr ? sign_extend(odd->wanted * inverse_of_odd(x[odd->sample]), width) : 0;
  // A power of two is found as a shift.
  return factor >= -kMaxCheapFactor && factor <= kMaxCheapFactor && factor != 0 &&
         !std::has_single_bit(static_cast<uint64_t>(factor)) &&
         offer(Opcode::kMul, static_cast<uint64_t>(factor), std::multiplies());
}

bool SingleSteps::find_shift_with_constant(const Goal& goal, Operand a, StepConsumer consume) const {
  const Column& x = samples_[a.term];
  const uint32_t width = goal.width();
  const Goal::Case* telling =
      goal.find([&](const Goal::Case& one) { return one.wanted != 0 && one.wanted != one.bits; });
  const auto amount_for = [&](Opcode op) -> uint32_t {
    if (telling == nullptr) return width - 1;
    const WideInt before(width, x[telling->sample]);
    const WideInt after(width, telling->wanted);
    if (op == Opcode::kShl) return after.trailing_zeros() - before.trailing_zeros();
    return op == Opcode::kLShr ? after.leading_zeros() - before.leading_zeros()
                               : after.sign_bits() - before.sign_bits();
  };
  const Goal::Case* unshifted =
      has_variable_shift_ ? goal.find([&](const Goal::Case& one) { return x[one.sample] == 0; }) : nullptr;
  return any_shift(width, [&](Opcode op, auto meaning) {
    const uint32_t amount = amount_for(op);
    if (amount < width && goal.is_met_by([&](size_t i) { return meaning(x[i], amount); }) &&
        consume(make_step(op, width, {a, Operand::constant(width, amount)})))
      return true;
    return unshifted != nullptr &&
           goal.is_met_by([&](size_t i) { return meaning(unshifted->wanted, x[i]); }) &&
           consume(make_step(op, width, {Operand::constant(width, unshifted->wanted), a}));
  });
}

bool SingleSteps::find_limit(const Goal& goal, Operand a, StepConsumer consume) const {
  const Column& x = samples_[a.term];
  const uint32_t width = goal.width();
  const uint64_t sign = sign_of(width);
  const Goal::Case* limited = goal.find([&](const Goal::Case& one) { return one.wanted != x[one.sample]; });
  const Goal::Case* unsaturated =
      goal.find([&](const Goal::Case& one) { return ((one.wanted + 1) & goal.mask() & ~sign) > 1; });
  return any_limiting_intrinsic(width, [&](Intrinsic intrinsic, auto meaning) {
    const Goal::Case* telling = is_integer_min_max(intrinsic) ? limited : unsaturated;
    if (telling == nullptr || intrinsic == Intrinsic::kSSubSat) return false;
    const uint64_t step = telling->wanted - x[telling->sample];
    const Operand b = Operand::constant(width, is_integer_min_max(intrinsic)      ? telling->wanted
                                               : intrinsic == Intrinsic::kUSubSat ? 0 - step
                                                                                  : step);
    return goal.is_met_by([&](size_t i) { return meaning(x[i], b.number); }) &&
           consume(make_step(intrinsic, width, {a, b}));
  });
}

bool SingleSteps::find_binary(const Goal& goal, Operand a, Operand b, StepConsumer consume) const {
  const Column& x = samples_[a.term];
  const Column& y = samples_[b.term];
  const auto offer = [&](auto op, auto meaning) {
    return (a.term < b.term || !is_commutative(op)) &&
           goal.is_met_by([&](size_t i) { return meaning(x[i], y[i]); }) &&
           consume(make_step(op, goal.width(), {a, b}));
  };
  if (offer(Opcode::kAnd, std::bit_and()) || offer(Opcode::kOr, std::bit_or()) ||
      offer(Opcode::kXor, std::bit_xor()))
    return true;
  if (goal.width() == 1) return false;
  return offer(Opcode::kAdd, std::plus()) || offer(Opcode::kSub, std::minus()) ||
         (has_product_ && offer(Opcode::kMul, std::multiplies())) ||
         (has_variable_shift_ && any_shift(goal.width(), offer)) ||
         any_limiting_intrinsic(goal.width(), offer);
}

bool SingleSteps::find_three_way(const Goal& goal, Footprint used, Operand a, StepConsumer consume) const {
  if (goal.find([&](const Goal::Case& one) { return one.wanted > 1 && one.wanted != goal.mask(); }) !=
      nullptr)
    return false;
  const Column& x = samples_[a.term];
  const auto offer = [&](Operand b) {
    for (const uint64_t sign : {sign_of(a.width), uint64_t{0}}) {
      const auto order = [&](size_t i) {
        const uint64_t other = samples_.at(b, i);
        return x[i] == other ? 0 : (x[i] ^ sign) < (other ^ sign) ? -1 : 1;
      };
      if (goal.is_met_by(order) &&
          consume(make_step(sign != 0 ? Intrinsic::kSCmp : Intrinsic::kUCmp, goal.width(), {a, b})))
        return true;
    }
    return false;
  };
  // With only two results, an extended comparison is cheaper.
  const auto case_of = [&](uint64_t wanted) {
    return goal.find([&](const Goal::Case& one) { return one.wanted == wanted; });
  };
  if (case_of(0) == nullptr || case_of(1) == nullptr || case_of(goal.mask()) == nullptr) return false;
  return offer(Operand::constant(a.width, x[case_of(0)->sample])) ||
         any_term(formula_, usable(used) & of_width(a.width), offer);
}

bool SingleSteps::find_select(const Goal& goal, Footprint used, Operand condition,
                              StepConsumer consume) const {
  const Column& bits = samples_[condition.term];
  return find_operand(restricted(goal, bits, true), used, [&](Operand if_true) {
    return find_operand(restricted(goal, bits, false), with(used, if_true), [&](Operand if_false) {
      return if_true != if_false &&
             consume(make_step(Opcode::kSelect, goal.width(), {condition, if_true, if_false}));
    });
  });
}

}  // namespace theriac::superoptimize
