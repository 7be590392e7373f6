// Optimizers write down what C says of its library, so a new attribute on such a declaration may be a fact.
#pragma once

#include "ir/module.h"

namespace theriac::refine {

// Gives the source's declarations of library functions the attributes of the catalogue, and those of the
// target's further ones that are known to be true.
void describe_library_functions(Module& source, const Module& target);

}  // namespace theriac::refine
