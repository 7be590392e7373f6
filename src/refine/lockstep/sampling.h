#pragma once

#include <span>

#include "refine/smt/term.h"

namespace theriac::refine::lockstep {

// Looks for values under which all the conditions hold, by a seeded local search: it changes a variable of a
// condition that fails, and keeps the change unless more then fail. Most lemmas that are tried are false,
// and this finds that out some ten times sooner than a solver. A variable without a start begins small.
bool finds_solution(std::span<const smt::Term> conditions, const smt::TermMap<uint64_t>& start);

}  // namespace theriac::refine::lockstep
