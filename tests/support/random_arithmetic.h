#pragma once

#include <string>

#include "support/random.h"

namespace theriac {

// A function `@f` of three `i4` arguments that a Tracer can run: arithmetic with random flags, in nested
// branches, switches and loops. Four-bit numbers wrap all the time, and comparisons of them often hold.
std::string random_arithmetic(testing::Random& random);

}  // namespace theriac
