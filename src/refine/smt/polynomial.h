// Bit-blasting cannot see that two ways to multiply out a product agree, even at 8 bits. Algebra can.
#pragma once

#include <optional>

#include "refine/smt/term.h"

namespace theriac::smt {

// The value of `a - b`, if it is the same whatever stands under their sums, products and left shifts.
std::optional<WideInt> constant_difference(Term a, Term b);

}  // namespace theriac::smt
