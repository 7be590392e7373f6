#include "refine/opaque_floats.h"

#include <algorithm>
#include <array>

#include "refine/smt/domain.h"

namespace theriac::refine {
namespace {

// Facts about single points prove only what holds because an operand is known, and a few of them do for that.
constexpr unsigned kMaxCorrections = 8;

}  // namespace

std::optional<WideInt> true_value_in(const smt::Model& model, smt::Term operation) {
  std::vector<WideInt> operands;
  for (const smt::Term operand : operation->operands) operands.push_back(model.value(operand));
  return smt::opaque_value(operation, operands);
}

OpaqueFloats::OpaqueFloats(smt::Term violation)
    : violation_(violation),
      operations_(smt::subterms({&violation, 1}, smt::kFunction)),
      facts_(violation.number(1)) {
  std::erase_if(operations_, [](smt::Term symbol) { return !smt::is_opaque(symbol); });
}

bool OpaqueFloats::are_right(const smt::Model& model) const {
  return std::ranges::all_of(operations_,
                             [&](smt::Term one) { return true_value_in(model, one) == model.value(one); });
}

bool OpaqueFloats::correct(smt::Model& model, smt::Term formula) {
  if (are_right(model)) return false;
  smt::Model corrected;
  for (const smt::Term symbol : smt::symbols_in(std::array{formula, violation_})) {
    const std::optional<WideInt> value =
        smt::is_opaque(symbol) ? true_value_in(corrected, symbol) : std::nullopt;
    corrected.assign(symbol, value.value_or(model.value(symbol)));
  }
  if (corrected.holds(formula)) {
    model = std::move(corrected);
    return false;
  }
  if (++rounds_ > kMaxCorrections) return false;
  smt::Terms& terms = *formula->table;
  for (const smt::Term operation : operations_) {
    const std::optional<WideInt> value = true_value_in(model, operation);
    if (!value || operation.has(smt::kSourceChoice | smt::kProbe)) continue;
    smt::Term is_here = terms.truth(true);
    for (const smt::Term operand : operation->operands)
      is_here = is_here && equal(operand, terms.constant(model.value(operand)));
    facts_ = facts_ && implies(is_here, equal(operation, terms.constant(*value)));
  }
  return true;
}

}  // namespace theriac::refine
