#pragma once

#include <cstdint>
#include <string>

namespace theriac {

// A function `i32 @name(ptr %p, ptr %q, ptr noalias %r, i32 %n)` with one loop of a kind that may be
// vectorized, for `random_program`. `%n` must be below 40, and each pointer must lead to 150 integers. The
// text defines the metadata node with the given number, and uses the array `@first`.
std::string random_loop_function(const std::string& name, int metadata_number, uint32_t seed);

}  // namespace theriac
