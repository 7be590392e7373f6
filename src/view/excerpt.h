// The lines of the source program that a function was compiled from.
#pragma once

#include "view/history.h"

namespace theriac::view {

// The line of the function itself that the instruction stems from: for inlined code, that of the call. Zero
// if unknown.
uint32_t own_line(const Function& fn, InstId id);

// Without lines if there is no debug information, or the file cannot be read.
Excerpt excerpt_for(const Function& fn);

}  // namespace theriac::view
