// Where a pointer comes from and where it goes, as far as the instructions show.
#pragma once

#include <vector>

#include "ir/function.h"

namespace theriac::refine {

// The pointer, the base of its `getelementptr`, and so on.
std::vector<Value> bases_of(const Function& fn, Value pointer);

// The components of `Captures` that the body may capture of a parameter, other than by returning it.
uint8_t captured_components(const Function& fn, InstId parameter);

}  // namespace theriac::refine
