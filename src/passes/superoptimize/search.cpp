// Trying all pairs of instructions would be too slow. So the outer one is chosen first, and undone on the
// samples, which leaves a goal for a single step. Only a comparison cannot be undone.
#include "passes/superoptimize/search.h"

#include "passes/superoptimize/single_steps.h"

namespace theriac::superoptimize {
namespace {

// The candidates that are checked for one formula.
constexpr unsigned kMaxChecks = 8;
// A mask or an interval can be fitted to any few samples, so there must be more.
constexpr unsigned kMinEvidence = 4;
constexpr Footprint kTwoSteps = {.steps = 2};

// One pass over the candidates, with fixed samples.
class Enumeration {
 public:
  using Consumer = FunctionRef<bool(const Candidate&)>;

  Enumeration(const Formula& formula, const Samples& samples, Consumer consume)
      : formula_(formula),
        samples_(samples),
        steps_(formula, samples),
        consume_(consume),
        width_(formula.terms.back().step.width),
        goal_(width_) {
    // Cases that want the same say little, so those that want zero alternate with the others.
    const Column& root = samples[formula.root()];
    const SampleSet zero = ColumnDomain::where([&](size_t i) { return root[i] == 0; });
    std::array<SampleSet, 2> rest = {samples.relevant() & ~zero, samples.relevant() & zero};
    while ((rest[0] | rest[1]) != 0) {
      for (SampleSet& set : rest) {
        if (set == 0) continue;
        const auto sample = static_cast<size_t>(std::bit_width(set) - 1);
        goal_.add(sample, root[sample], UINT64_MAX);
        set ^= SampleSet{1} << sample;
      }
    }
  }

  // Whether the consumer has ended it.
  bool run() const {
    if (steps_.find_operand(goal_, {}, [&](Operand result) { return consume_({{}, result}); })) return true;
    const auto alone = [&](const Step& step) { return consume_({{step}, inner(width_)}); };
    if (formula_.freed(0) > 1 && steps_.find_step(goal_, {.steps = 1}, alone)) return true;
    if (formula_.freed(0) <= 2 || goal_.empty()) return false;
    return end_in_cast() || end_in_binary() || end_in_select() || (width_ == 1 && end_in_comparison());
  }

 private:
  Operand inner(uint32_t width) const { return Operand::of_term(formula_.terms.size(), width); }
  bool offer(const Step& first, const Step& second) const {
    return consume_({{first, second}, Operand::of_term(formula_.terms.size() + 1, width_)});
  }
  bool complete(const Step& outer, const Goal& goal, Footprint used) const {
    return steps_.find_step(goal, used, [&](const Step& step) { return offer(step, outer); });
  }
  template <typename Test>
  bool always(Test test) const {
    return goal_.find([&](const Goal::Case& one) { return !test(one); }) == nullptr;
  }
  SmallVector<uint32_t> widths() const {
    SmallVector<uint32_t> result = {1};
    for (const Term& term : formula_.terms) {
      if (std::ranges::count(result, term.step.width) == 0) result.push_back(term.step.width);
    }
    return result;
  }

  bool end_in_cast() const {
    return std::ranges::any_of(widths(), [&](uint32_t width) {
      if (width == width_ || width_ == 1) return false;
      const auto fits_unsigned = [&](const Goal::Case& one) { return one.wanted <= low_mask(width); };
      const auto fits_signed = [&](const Goal::Case& one) {
        return sign_extend(one.wanted, width) == sign_extend(one.wanted, width_);
      };
      const Opcode op = width > width_          ? Opcode::kTrunc
                        : always(fits_unsigned) ? Opcode::kZExt
                                                : Opcode::kSExt;
      if (op == Opcode::kSExt && !always(fits_signed)) return false;
      Goal goal(width);
      for (const Goal::Case& one : goal_) goal.add(one.sample, one.wanted, one.bits);
      return complete(make_step(op, width_, {inner(width)}), goal, kTwoSteps);
    });
  }

  // The second operand is a term, a constant of the formula, or one that negates.
  bool end_in_binary() const {
    if (any_term(formula_, steps_.usable(kTwoSteps) & steps_.of_width(width_),
                 [&](Operand b) { return end_in_sum(b) || end_in_mask(b) || end_in_extreme(b); }))
      return true;
    const auto negation = [&](const Step& outer, uint64_t minuend) {
      return undo(outer, {}, [&](uint64_t wanted, uint64_t) { return minuend - wanted; });
    };
    if (negation(make_step(Opcode::kXor, width_, {inner(width_), Operand::constant(width_, UINT64_MAX)}),
                 UINT64_MAX))
      return true;
    if (width_ == 1) return false;
    if (negation(make_step(Opcode::kSub, width_, {Operand::constant(width_, 0), inner(width_)}), 0))
      return true;

    SmallVector<Operand> tried;
    for (const Term& term : formula_.terms) {
      const Operand last = term.step.is_input() ? Operand{} : term.step.operands().back();
      for (const Operand b : {term.step.slots[1], last}) {
        if (!b.is_constant() || b.width != width_ || is_shift(term.step.op) ||
            std::ranges::count(tried, b) != 0)
          continue;
        tried.push_back(b);
        const bool is_summand = term.step.op == Opcode::kAdd || term.step.op == Opcode::kXor;
        if ((is_summand && end_in_sum(b)) || end_in_mask(b) || end_in_extreme(b)) return true;
      }
    }
    return false;
  }

  // The function gives what the inner step must be, from the wanted result and the other operand.
  template <typename Undo>
  bool undo(const Step& outer, Operand b, Undo operand_for) const {
    Goal goal(width_);
    for (const Goal::Case& one : goal_)
      goal.add(one.sample, operand_for(one.wanted, samples_.at(b, one.sample)), one.bits);
    return complete(outer, goal, steps_.with(kTwoSteps, b));
  }

  bool end_in_sum(Operand b) const {
    const Operand a = inner(width_);
    if (undo(make_step(Opcode::kXor, width_, {a, b}), b, std::bit_xor())) return true;
    if (width_ == 1) return false;
    if (undo(make_step(Opcode::kAdd, width_, {a, b}), b, std::minus())) return true;
    return !b.is_constant() && (undo(make_step(Opcode::kSub, width_, {a, b}), b, std::plus()) ||
                                undo(make_step(Opcode::kSub, width_, {b, a}), b,
                                     [](uint64_t wanted, uint64_t other) { return other - wanted; }));
  }

  bool end_in_mask(Operand b) const {
    for (const Opcode op : {Opcode::kAnd, Opcode::kOr}) {
      // The bits in which the inner step shows.
      const auto open = [&](const Goal::Case& one) {
        return op == Opcode::kAnd ? samples_.at(b, one.sample) : ~samples_.at(b, one.sample);
      };
      if (!always([&](const Goal::Case& one) {
            return ((one.wanted ^ samples_.at(b, one.sample)) & one.bits & ~open(one)) == 0;
          }))
        continue;
      Goal goal(width_);
      for (const Goal::Case& one : goal_) goal.add(one.sample, one.wanted, open(one));
      if (complete(make_step(op, width_, {inner(width_), b}), goal, steps_.with(kTwoSteps, b))) return true;
    }
    return false;
  }

  bool end_in_extreme(Operand b) const {
    using enum Intrinsic;
    const auto is_other = [&](const Goal::Case& one) { return one.wanted == samples_.at(b, one.sample); };
    if (width_ == 1 || goal_.find(is_other) == nullptr) return false;
    for (const Intrinsic intrinsic : {kSMax, kSMin, kUMax, kUMin}) {
      // Flipping these bits makes the extreme an unsigned maximum.
      const uint64_t flip = (intrinsic == kSMax || intrinsic == kSMin ? uint64_t{1} << (width_ - 1) : 0) ^
                            (intrinsic == kSMin || intrinsic == kUMin ? goal_.mask() : 0);
      if (!always([&](const Goal::Case& one) {
            return (one.wanted ^ flip) >= (samples_.at(b, one.sample) ^ flip);
          }))
        continue;
      Goal goal(width_);
      for (const Goal::Case& one : goal_) goal.add(one.sample, one.wanted, is_other(one) ? 0 : one.bits);
      // Where the other operand wins, the goal says nothing about the inner step, so that is tested here.
      const auto loses_elsewhere = [&](const Step& step) {
        const Column values = samples_.result_of(step);
        return always(
            [&](const Goal::Case& one) { return (values[one.sample] ^ flip) <= (one.wanted ^ flip); });
      };
      if (steps_.find_step(goal, steps_.with(kTwoSteps, b), [&](const Step& step) {
            return loses_elsewhere(step) && offer(step, make_step(intrinsic, width_, {inner(width_), b}));
          }))
        return true;
    }
    return false;
  }

  bool end_in_select() const {
    const TermSet usable = steps_.usable(kTwoSteps);
    if (any_term(formula_, usable & steps_.of_width(1), [&](Operand condition) {
          return compute_arm(condition, true) || compute_arm(condition, false);
        }))
      return true;
    if (any_term(formula_, usable & steps_.of_width(width_),
                 [&](Operand arm) { return compute_condition(arm); }))
      return true;
    return width_ > 1 && compute_condition(Operand::constant(width_, goal_.begin()->wanted));
  }

  bool compute_arm(Operand condition, bool side) const {
    const Column& bits = samples_[condition.term];
    const Footprint used = steps_.with(kTwoSteps, condition);
    return steps_.find_operand(restricted(goal_, bits, !side), used, [&](Operand other) {
      const Operand a = inner(width_);
      return complete(make_step(Opcode::kSelect, width_, {condition, side ? a : other, side ? other : a}),
                      restricted(goal_, bits, side), steps_.with(used, other));
    });
  }

  bool compute_condition(Operand if_true) const {
    Goal rest(width_);
    for (const Goal::Case& one : goal_)
      rest.add(one.sample, one.wanted, one.wanted == samples_.at(if_true, one.sample) ? 0 : one.bits);
    const Footprint used = steps_.with(kTwoSteps, if_true);
    return !rest.empty() && steps_.find_operand(rest, used, [&](Operand if_false) {
      Goal goal(1);
      for (const Goal::Case& one : goal_) {
        const uint64_t first = samples_.at(if_true, one.sample);
        goal.add(one.sample, one.wanted == first ? 1 : 0, first != samples_.at(if_false, one.sample) ? 1 : 0);
      }
      return complete(make_step(Opcode::kSelect, width_, {inner(1), if_true, if_false}), goal,
                      steps_.with(used, if_false));
    });
  }

  bool end_in_comparison() const {
    return any_term(formula_, steps_.usable(kTwoSteps) & ~steps_.of_width(1), [&](Operand a) {
      const Footprint used = steps_.with(kTwoSteps, a);
      const TermSet others = steps_.usable(used);
      return (steps_.reads_all_it_needs(used) && (compare_offset(a, used) || compare_masked(a, used))) ||
             compare_resized(a, used, others) ||
             any_term(formula_, others & steps_.of_width(a.width),
                      [&](Operand b) { return compare_pair(a, b, steps_.with(used, b)); });
    });
  }

  bool compare(const Step& step, Footprint used) const {
    return steps_.find_comparison(goal_, used, inner(step.width), samples_.result_of(step),
                                  [&](const Step& test) { return offer(step, test); });
  }

  bool compare_pair(Operand a, Operand b, Footprint used) const {
    using enum Opcode;
    return std::ranges::any_of(std::array{kAnd, kOr, kXor, kAdd, kSub, kLShr}, [&](Opcode op) {
      if (is_commutative(op) ? a.term >= b.term : op == kLShr && !steps_.has_variable_shift()) return false;
      return compare(make_step(op, a.width, {a, b}), used);
    });
  }

  // To the width of another term, which it is then compared with.
  bool compare_resized(Operand a, Footprint used, TermSet others) const {
    return std::ranges::any_of(widths(), [&](uint32_t width) {
      if (width == 1 || width == a.width || (others & steps_.of_width(width)) == 0) return false;
      if (width < a.width) return compare(make_step(Opcode::kTrunc, width, {a}), used);
      return compare(make_step(Opcode::kZExt, width, {a}), used) ||
             compare(make_step(Opcode::kSExt, width, {a}), used);
    });
  }

  // An interval starts at the true case that is nearest above any false one.
  bool compare_offset(Operand a, Footprint used) const {
    const Column& x = samples_[a.term];
    const Goal::Case* outside = goal_.find([](const Goal::Case& one) { return one.wanted == 0; });
    if (outside == nullptr) return false;
    uint64_t distance = low_mask(a.width);
    for (const Goal::Case& one : goal_) {
      if (one.wanted != 0)
        distance = std::min(distance, (x[one.sample] - x[outside->sample]) & low_mask(a.width));
    }
    return compare(
        make_step(Opcode::kAdd, a.width, {a, Operand::constant(a.width, 0 - x[outside->sample] - distance)}),
        used);
  }

  // A mask has the bits that are the same in all cases of one truth.
  bool compare_masked(Operand a, Footprint used) const {
    const Column& x = samples_[a.term];
    for (const uint64_t truth : {1, 0}) {
      uint64_t ever_set = 0;
      uint64_t ever_clear = 0;
      unsigned count = 0;
      for (const Goal::Case& one : goal_) {
        if (one.wanted != truth) continue;
        ever_set |= x[one.sample];
        ever_clear |= ~x[one.sample];
        ++count;
      }
      const Operand mask = Operand::constant(a.width, ~(ever_set & ever_clear));
      if (count >= kMinEvidence && mask.number != 0 &&
          compare(make_step(Opcode::kAnd, a.width, {a, mask}), used))
        return true;
    }
    return false;
  }

  const Formula& formula_;
  const Samples& samples_;
  SingleSteps steps_;
  Consumer consume_;
  uint32_t width_;
  Goal goal_;
};

}  // namespace

std::optional<Candidate> find_shorter(const Formula& formula, Checker& checker) {
  using enum Checker::Verdict;
  if (Checker::is_beyond_reach(formula)) return std::nullopt;
  checker.start(formula);
  Samples samples(formula);
  std::optional<Candidate> result;
  Checker::Verdict verdict = kTooHard;
  unsigned checks = 0;
  const auto check = [&](const Candidate& candidate) {
    verdict = ++checks > kMaxChecks ? kTooHard : checker.check(candidate);
    if (verdict == kRefines) result = candidate;
    return verdict != kMorePoisonous;
  };
  while (Enumeration(formula, samples, check).run() && verdict == kDiffers)
    samples.add({checker.counterexample(false), checker.counterexample(true)});
  return result;
}

}  // namespace theriac::superoptimize
