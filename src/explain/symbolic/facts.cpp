#include "explain/symbolic/facts.h"

#include "explain/symbolic/elimination.h"

namespace theriac::symbolic {
namespace {

constexpr unsigned kMaxEliminationsPerProof = 100;
constexpr size_t kMaxSplits = 10;
constexpr Number kMaxShifts = 3;

// Searches the cases of some conditions for one that elimination cannot refute.
class Refutation {
 public:
  explicit Refutation(unsigned eliminations) : eliminations_left_(eliminations) {}

  unsigned eliminations_left() const { return eliminations_left_; }

  void assume(Formula condition) {
    switch (condition->kind) {
      case Kind::kNotNegative: return require(condition[0]);
      case Kind::kZero: return require_zero(condition[0]);
      case Kind::kNotZero:
        return splits_.push_back({{is_positive(condition[0])}, {is_positive(-condition[0])}});
      case Kind::kAll:
        for (const Formula part : condition->operands) assume(part);
        return;
      default:
        splits_.emplace_back();
        for (const Formula part : condition->operands) splits_.back().push_back({part});
    }
  }

  bool succeeds(size_t next_split = 0) {
    if (eliminations_left_ == 0) return false;
    --eliminations_left_;
    if (are_contradictory(sums_)) return true;
    if (next_split == std::min(splits_.size(), kMaxSplits)) return false;
    const auto sizes = std::tuple(sums_.size(), atoms_.size(), splits_.size());
    for (const auto& [condition, zero] : Split(splits_[next_split])) {
      if (condition) assume(condition);
      if (zero) require_zero(zero);
      if (!succeeds(next_split + 1)) return false;
      sums_.resize(std::get<0>(sizes));
      atoms_.resize(std::get<1>(sizes));
      splits_.resize(std::get<2>(sizes));
    }
    return true;
  }

 private:
  // The condition holds, and the other formula is zero. Either may be null. An equation that defines an atom
  // is not made a condition, since normalizing that would replace the very atom.
  struct Case {
    Formula condition;
    Formula zero;
  };
  using Split = SmallVector<Case, 3>;

  void require(Formula sum) {
    sums_.push_back(sum);
    for (const Term& term : sum->terms) {
      if (std::ranges::count(atoms_, term.atom) != 0) continue;
      atoms_.push_back(term.atom);
      define(term.atom);
    }
  }

  void require_zero(Formula sum) {
    require(sum);
    require(-sum);
  }

  void define(Formula atom) {
    using enum Kind;
    switch (atom->kind) {
      case kSymbol:
        if (atom->definition) assume(atom->definition);
        return;
      case kProduct: return define_product(atom);
      case kQuotient:
      case kTruncatedQuotient: return define_quotient(atom);
      case kWrap: return define_wrap(atom);
      case kMin:
      case kMax:
        splits_.push_back({{{}, atom - atom[0]}, {{}, atom - atom[1]}});
        for (const Formula side : atom->operands) require(atom->kind == kMin ? side - atom : atom - side);
        return;
      case kChoice:
        return splits_.push_back({{atom[0], atom - atom[1]}, {negation(atom[0]), atom - atom[2]}});
      case kBitAnd:
        for (const Formula side : atom->operands) {
          if (side->range.low >= 0) require(side - atom);
        }
        return;
      default: return;
    }
  }

  // If a factor is at least 0 or 1, then raising it moves the product the way of the other factor's sign.
  void define_product(Formula atom) {
    if (atom->operands.size() != 2) return;
    for (const auto& [bounded, other] : {std::pair(atom[0], atom[1]), std::pair(atom[1], atom[0])}) {
      if (bounded->range.low < 0) continue;
      const Formula excess = atom - other * std::min<Number>(bounded->range.low, 1);
      splits_.push_back({{both(is_not_negative(other), is_not_negative(excess))},
                         {both(is_positive(-other), is_not_negative(-excess))}});
    }
  }

  void define_quotient(Formula atom) {
    const Formula dividend = atom[0];
    const Formula divisor = atom[1];
    Split split;
    if (atom->kind == Kind::kTruncatedQuotient) {
      split = {{is_not_negative(dividend), atom - quotient(dividend, divisor)},
               {is_positive(-dividend), atom + quotient(-dividend, divisor)}};
    } else if (divisor->is_constant()) {
      require(dividend - atom * divisor);
      return require(atom * divisor + divisor - 1 - dividend);
    } else {
      split = {{both(is_positive(-dividend), is_positive(-atom))},
               {both(is_not_negative(dividend), is_positive(divisor - dividend)), atom},
               {both(at_most(divisor, dividend), both(is_positive(atom), at_most(atom, dividend)))}};
    }
    if (divisor->range.low < 1) split.push_back({negation(is_positive(divisor))});
    splits_.push_back(split);
  }

  void define_wrap(Formula atom) {
    const Interval window = atom->range;
    Split split;
    for (const Number shift : shifts_of(atom)) split.push_back({{}, atom - atom[0] + shift});
    if (!split.empty()) return splits_.push_back(split);
    require_zero(atom - atom[0] + quotient(atom[0] - window.low, window.size()) * window.size());
  }

  std::vector<Formula> sums_;  // none is negative
  std::vector<Formula> atoms_;
  std::vector<Split> splits_;
  unsigned eliminations_left_;
};

}  // namespace

SmallVector<Number, 4> shifts_of(Formula wrapped) {
  const Interval window = wrapped->range;
  const Interval range = wrapped[0]->range;
  const Number first = floor_quotient(range.low - window.low, window.size());
  const Number last = floor_quotient(range.high - window.low, window.size());
  SmallVector<Number, 4> shifts;
  if (!is_finite(range.low) || !is_finite(range.high) || last - first >= kMaxShifts) return shifts;
  for (Number i = first; i <= last; ++i) shifts.push_back(i * window.size());
  return shifts;
}

void Facts::add(Formula condition) {
  for (const Formula part : parts_of(condition, Kind::kAll)) facts_.push_back(part);
}

bool Facts::prove(Formula condition) {
  if (condition->is_true() || condition->is_false()) return condition->is_true();
  if (std::ranges::count(facts_, condition) != 0) return true;
  if (eliminations_left_ == 0) return false;
  const unsigned budget = std::min(eliminations_left_, kMaxEliminationsPerProof);
  Refutation refutation(budget);
  refutation.assume(negation(condition));
  // Only facts that are linked to the question by symbols can help. The nearest and newest are split first.
  std::vector<bool> is_used(facts_.size());
  for (uint64_t linked = condition->signature, before = 0; linked != before;) {
    before = linked;
    for (size_t i = facts_.size(); i-- > 0;) {
      if (is_used[i] || (facts_[i]->signature & before) == 0) continue;
      is_used[i] = true;
      linked |= facts_[i]->signature;
      refutation.assume(facts_[i]);
    }
  }
  const bool is_proved = refutation.succeeds();
  eliminations_left_ -= budget - refutation.eliminations_left();
  return is_proved;
}

}  // namespace theriac::symbolic
