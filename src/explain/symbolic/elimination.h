#pragma once

#include "explain/symbolic/formula.h"

namespace theriac::symbolic {

// Whether no integers for the atoms, each within its range, keep all of the sums from being negative. False
// also means that this could not be shown.
bool are_contradictory(std::span<const Formula> sums);

}  // namespace theriac::symbolic
