// What linear arithmetic needs to be told of the operations that it takes for unknown functions.
#pragma once

#include "refine/encode/value.h"

namespace theriac::refine {

// A condition that holds for all values, about the products, divisions, shifts and masks in the formula.
Term lemmas_for(Term formula);

}  // namespace theriac::refine
