#include "passes/superoptimize/checker.h"

namespace theriac::superoptimize {

// A diagram must remember the bits that lie between those that meet. That takes exponential room if a sum or
// a comparison sees a number together with one that is shifted far.
bool Checker::is_beyond_reach(const Formula& formula) {
  constexpr uint32_t kMaxShift = 5;
  constexpr uint32_t kMaxShiftedWidth = 16;
  TermSet shifted = 0;
  TermSet mixed = 0;
  for (size_t i = 0; i < formula.terms.size(); ++i) {
    const Term& term = formula.terms[i];
    const Step& step = term.step;
    const Operand a = step.slots[0];
    const Operand b = step.slots[1];
    if (is_shift(step.op)) {
      const bool is_far = !b.is_constant() || (b.number > kMaxShift && b.number + kMaxShift < step.width);
      shifted |= is_far && !a.is_constant() && step.width > kMaxShiftedWidth ? 1U << i : 0;
      continue;
    }
    if (step.op == Opcode::kSelect || step.arity < 2 || a.width == 1) continue;
    if (!a.is_constant() && !b.is_constant() && (term.below & shifted) != 0) mixed |= 1U << i;
    if (!is_bitwise(step.op) && (term.below & mixed) != 0) return true;
  }
  return false;
}

// Conditions and shift amounts choose between whole numbers, so they go above the other inputs.
void Checker::order_variables() {
  TermSet choosers = 0;
  for (size_t i = 0; i < formula_->terms.size(); ++i) {
    const Step& step = formula_->terms[i].step;
    const bool shifts =
        is_shift(step.op) || step.intrinsic == Intrinsic::kFshl || step.intrinsic == Intrinsic::kFshr;
    if (shifts && !step.operands().back().is_constant())
      choosers |= formula_->terms[step.operands().back().term].below;
    if (step.is_input() && step.width == 1) choosers |= 1U << i;
  }
  level_count_ = 1;
  for (const TermSet group : {formula_->inputs & ~choosers, formula_->inputs & choosers}) {
    for (uint32_t bit = 0; bit < kMaxWidth; ++bit) {
      for (TermSet rest = group; rest != 0; rest &= rest - 1) {
        const auto input = static_cast<size_t>(std::countr_zero(rest));
        if (bit < formula_->terms[input].step.width)
          levels_[input][bit] = static_cast<uint16_t>(level_count_++);
      }
    }
  }
}

void Checker::encode_formula() {
  bdd_.reset();
  order_variables();
  has_poison_input_ = BddDomain::truth(false);
  for (const Term& term : formula_->terms) {
    semantics::Lane<BddDomain> lane = {{}, BddDomain::truth(false)};
    if (term.step.is_input()) {
      for (uint32_t bit = 0; bit < term.step.width; ++bit)
        lane.bits.push_back(bdd_.variable(levels_[values_.size()][bit]));
      if (term.facts.may_be_poison) lane.poison = bdd_.variable(level_count_++);
      has_poison_input_ = bdd_.either(has_poison_input_, lane.poison);
    } else {
      lane = value_of<BddDomain>(bdd_, term.step, values_);
    }
    values_.push_back(std::move(lane));
  }
  matters_ = matters<BddDomain>(bdd_, *formula_, values_);
}

Checker::Verdict Checker::check(const Candidate& candidate) {
  if (values_.empty()) encode_formula();
  if (bdd_.is_exhausted()) return Verdict::kTooHard;
  values_.resize(formula_->terms.size());
  for (const Step& step : candidate.steps) values_.push_back(value_of<BddDomain>(bdd_, step, values_));
  const auto [bits, poison] = value_of<BddDomain>(bdd_, candidate.result, values_);
  const BddDomain::Bool differs =
      bdd_.both(matters_, semantics::differ(bdd_, bits, values_[formula_->root()].bits));
  difference_ = bdd_.both(differs, bdd_.negate(bdd_.either(poison, has_poison_input_)));
  const BddDomain::Bool fails = bdd_.either(differs, bdd_.both(matters_, poison));
  if (bdd_.is_exhausted()) return Verdict::kTooHard;
  if (BddDomain::is_satisfiable(difference_)) return Verdict::kDiffers;
  return BddDomain::is_satisfiable(fails) ? Verdict::kMorePoisonous : Verdict::kRefines;
}

Assignment Checker::counterexample(bool is_greatest) const {
  std::vector<bool> levels(level_count_, is_greatest);
  bdd_.satisfy(difference_, levels);
  Assignment numbers{};
  for (size_t i = 0; i < formula_->terms.size(); ++i) {
    const Step& step = formula_->terms[i].step;
    for (uint32_t bit = 0; step.is_input() && bit < step.width; ++bit)
      numbers[i] |= uint64_t{levels[levels_[i][bit]]} << bit;
  }
  return numbers;
}

}  // namespace theriac::superoptimize
