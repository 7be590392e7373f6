#include "refine/abstraction.h"

#include <algorithm>

namespace theriac::refine {

using smt::Op;
using smt::Term;

smt::TermSet common_terms(std::span<const Term> first, std::span<const Term> second) {
  const std::vector<Term> all = smt::subterms(first);
  const smt::TermSet in_first(all.begin(), all.end());
  smt::TermSet common;
  for (const Term term : smt::subterms(second)) {
    if (in_first.contains(term)) common.insert(term);
  }
  return common;
}

Term abstracted(Term formula, const smt::TermSet& common, unsigned levels) {
  const auto is_free = [&](Term term) {
    const bool is_connective = term.is(Op::kNot) || term.is(Op::kAnd) || term.is(Op::kIte);
    const bool only_moves_bits = term.is(Op::kExtract) || term.is(Op::kConcat) || term.is(Op::kSExt);
    return is_connective || only_moves_bits || term->operands.empty() || !common.contains(term);
  };
  smt::TermMap<unsigned> depths{{formula, 0}};
  smt::TermMap<Term> variables;
  const std::vector<Term> terms = smt::subterms({&formula, 1});
  for (size_t i = terms.size(); i-- > 0;) {
    const Term term = terms[i];
    const auto reached = depths.find(term);
    if (reached == depths.end()) continue;
    const unsigned depth = reached->second + (is_free(term) ? 0 : 1);
    if (depth > levels) {
      variables[term] = term->table->fresh("abstract", term.width());
      continue;
    }
    for (const Term operand : term->operands) {
      unsigned& known = depths.try_emplace(operand, depth).first->second;
      known = std::min(known, depth);
    }
  }
  smt::substitute({&formula, 1}, 0, variables);
  return formula;
}

}  // namespace theriac::refine
