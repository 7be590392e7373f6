// Most of what two versions of a function compute is the same term on both sides, and a proof seldom needs to
// know what such a term is. So it is first tried with variables in their place.
#pragma once

#include <span>

#include "refine/smt/term.h"

namespace theriac::refine {

smt::TermSet common_terms(std::span<const smt::Term> first, std::span<const smt::Term> second);

// Keeps so many levels of the common terms, not counting Boolean connectives. If the result is
// unsatisfiable then so is the formula.
smt::Term abstracted(smt::Term formula, const smt::TermSet& common, unsigned levels);

}  // namespace theriac::refine
