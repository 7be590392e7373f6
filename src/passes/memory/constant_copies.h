#pragma once

#include <span>

#include "passes/pass.h"

namespace theriac {

// Replaces each stack slot that only ever holds a copy of a constant by that constant. The candidates are the
// destinations of these copies, of which some may be erased on return.
void read_constants_in_place(PassContext& context, std::span<const InstId> copies);

}  // namespace theriac
