#pragma once

#include "refine/encode/world.h"

namespace theriac::refine {

// Whether two functions of two modules have the same attributes and instructions, and refer to twins. Names
// and debug information do not count.
bool are_identical(const Pair& pair);

}  // namespace theriac::refine
