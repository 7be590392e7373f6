#pragma once

#include "ir/function.h"

namespace theriac {

// Checks what the Editor promises and no text can break: links, counts and both ends of each edge.
void verify_internals(const Function& fn);

}  // namespace theriac
