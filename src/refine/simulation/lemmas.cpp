#include "refine/simulation/lemmas.h"

#include "refine/simulation/presburger/witness.h"
#include "refine/smt/domain.h"

namespace theriac::refine {
namespace {

// The test for overflow takes twice the width, and the factors of a product in an address are mostly half as
// wide.
Term small_factors_fit(Term a, Term b) {
  smt::TermDomain domain(*a->table);
  Term all = a->table->truth(true);
  for (const bool is_signed : {false, true}) {
    const Term limit = a.number(int64_t{1} << (a.width() - (is_signed ? 1 : 0)) / 2);
    all = all && implies(ult(a, limit) && ult(b, limit), !domain.product_overflows(a, b, is_signed));
  }
  return all;
}

// Optimizers make an operation unsigned where they know its operands not to be negative.
Term lemma_for(Term term) {
  using enum smt::Op;
  const Term a = term[0];
  const Term b = term[1];
  const auto is_natural = [](Term number) { return !bit(number, number.width() - 1); };
  const auto is_same_as = [&](smt::Op op) { return equal(term, binary(op, a, b)); };
  switch (term->op) {
    case kMul: return small_factors_fit(a, b);
    case kSDiv:
      return implies(is_natural(a) && is_natural(b) && !is_zero(b), is_same_as(kUDiv) && ule(term, a));
    case kSRem:
      return implies(is_natural(a) && is_natural(b) && !is_zero(b), is_same_as(kURem) && ult(term, b));
    case kUDiv: return implies(!is_zero(b), ule(term, a));
    case kURem: return implies(!is_zero(b), ult(term, b));
    case kAShr: return implies(is_natural(a), is_same_as(kLShr) && ule(term, a));
    case kLShr: return ule(term, a);
    case kBitAnd: return ule(term, a) && ule(term, b);
    default: return a->table->truth(true);
  }
}

}  // namespace

Term lemmas_for(Term formula) {
  Term all = formula->table->truth(true);
  for (const Term term : smt::subterms({&formula, 1})) {
    if (term->operands.size() == 2 && term.width() > 1 && term.width() <= presburger::kMaxWidth &&
        presburger::is_unknown(term) && !term.is(smt::Op::kSymbol) && !term.is(smt::Op::kFloat))
      all = all && lemma_for(term);
  }
  return all;
}

}  // namespace theriac::refine
