#include "refine/simulation/presburger/witness.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "refine/smt/model.h"

namespace theriac::presburger {
namespace {

constexpr uint32_t kMaxSize = 1 << 20;

Witness::Range range_of_arms(Term term) {
  if (term.is_constant()) return {term->value.low_word(), term->value.low_word()};
  if (term->leaves == 0) return {0, low_mask(std::max(term.width(), 1U))};
  const Witness::Range first = range_of_arms(term[1]);
  const Witness::Range second = range_of_arms(term[2]);
  return {std::min(first.least, second.least), std::max(first.most, second.most)};
}

}  // namespace

bool is_unknown(Term term) {
  using enum smt::Op;
  if (std::ranges::any_of(term->operands, [](Term operand) { return operand.width() > kMaxWidth; }))
    return true;
  switch (term->op) {
    case kMul: return !term[1].is_constant();
    case kUDiv:
    case kURem: return !term[1].is_constant() || term[1].is_zero();
    case kSDiv:
    case kSRem: return !term[1].is_constant() || term[1].is_zero() || term[1]->value.is_negative();
    case kIte: return term.width() != 0 && !term[0].is(kSymbol);
    case kBitXor: return !term[1].is_all_ones();
    case kConstant:
    case kNot:
    case kAnd:
    case kEqual:
    case kUlt:
    case kSlt:
    case kAdd:
    case kSub:
    case kExtract:
    case kConcat:
    case kSExt: return false;
    default: return true;
  }
}

Witness::Entry& Witness::entry(Term term) {
  if (term->id >= entries_.size()) entries_.resize(term->table->size());
  return entries_[term->id];
}

uint32_t Witness::variable_for(Term unknown) {
  uint32_t& variable = entry(unknown).variable;
  if (variable == UINT32_MAX) {
    variable = variables_.size();
    const Range range = range_of_arms(unknown);
    variables_.push_back({.range = range, .value = range.least, .unknown = unknown});
  }
  return variable;
}

uint32_t Witness::quotient(const Sum& dividend, Number divisor) {
  const auto [least, most] = range_of(dividend);
  const auto [known, is_new] =
      quotients_.try_emplace({dividend.addends, dividend.constant, divisor}, variables_.size());
  if (is_new) {
    variables_.push_back({.range = {floor_div(least, divisor), floor_div(most, divisor)},
                          .dividend = dividend,
                          .divisor = divisor});
  }
  return known->second;
}

uint32_t Witness::product(uint32_t a, uint32_t b) {
  const Range x = variables_[a].range;
  const Range y = variables_[b].range;
  const auto [least, most] = std::ranges::minmax(
      {times(x.least, y.least), times(x.least, y.most), times(x.most, y.least), times(x.most, y.most)});
  const auto [known, is_new] = products_.try_emplace(std::minmax(a, b), variables_.size());
  if (is_new) variables_.push_back({.range = {least, most}, .value = times(value(a), value(b))});
  return known->second;
}

Witness::Range Witness::range_of(const Sum& sum) const {
  Range range{sum.constant, sum.constant};
  for (const auto& [variable, factor] : sum.addends) {
    const auto [least, most] = variables_[variable].range;
    range = {plus(range.least, times(factor, factor > 0 ? least : most)),
             plus(range.most, times(factor, factor > 0 ? most : least))};
  }
  return range;
}

uint64_t Witness::value(Term term) {
  const Entry& known = entry(term);
  return known.is_current ? known.value : evaluate(term);
}

uint64_t Witness::evaluate(Term term) {
  uint32_t size = 1;
  uint64_t result = 0;
  if (is_unknown(term)) {
    result = variables_[variable_for(term)].value;
  } else {
    std::array<WideInt, 3> operands;
    for (size_t i = 0; i < term->operands.size(); ++i) {
      operands[i] = WideInt(std::max(term[i].width(), 1U), value(term[i]));
      size += entry(term[i]).size;
      if (entry(term).size == 0 && !term[i].is_constant()) entry(term[i]).users.push_back(term->id);
    }
    result = smt::compute(*term, {operands.data(), term->operands.size()}).low_word();
  }
  Entry& own = entry(term);
  own.size = std::min(size, kMaxSize);
  own.is_current = true;
  return own.value = result;
}

uint32_t Witness::size(Term term) {
  if (entry(term).size == 0) evaluate(term);
  return entry(term).size;
}

Number Witness::value(uint32_t variable) const {
  const Variable& own = variables_[variable];
  return own.divisor != 0 ? floor_div(value(own.dividend), own.divisor) : own.value;
}

Number Witness::value(const Sum& sum) const {
  Number total = sum.constant;
  for (const auto& [variable, factor] : sum.addends) total = plus(total, times(factor, value(variable)));
  return total;
}

void Witness::outdate(uint32_t id) {
  if (!std::exchange(entries_[id].is_current, false)) return;
  for (const uint32_t user : entries_[id].users) outdate(user);
}

void Witness::set(uint32_t variable, Number value) {
  Variable& own = variables_[variable];
  if (own.divisor != 0 || own.value == value) return;
  changes_.emplace_back(variable, std::exchange(own.value, value));
  if (own.unknown.exists()) outdate(own.unknown->id);
}

void Witness::undo() {
  const std::vector<std::pair<uint32_t, Number>> changes = std::exchange(changes_, {});
  for (const auto& [variable, old] : changes | std::views::reverse) set(variable, old);
  keep();
}

}  // namespace theriac::presburger
