// What makes a counterexample easy to read.
#pragma once

#include <vector>

#include "refine/query.h"

namespace theriac::refine {

// Conditions on the inputs of the formula, the most wanted first: no poison, valid pointers into small
// objects at round addresses, and small numbers. They need not all hold together.
std::vector<Term> wishes_for_plain_inputs(Query& query, Term formula);

// The value that gives a global or a local its round address.
WideInt plain_address(const World& world, Term symbol);

}  // namespace theriac::refine
