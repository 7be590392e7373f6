#pragma once

#include <cstdint>
#include <string>

namespace theriac {

// One function that is small enough for the prover: a loop with a branch in it, over bytes, through two
// pointers that may be equal. Its flags are random, so it often computes poison.
std::string random_function(uint32_t seed);

}  // namespace theriac
