#pragma once

#include <cstdint>
#include <string>

namespace theriac {

// A module in the style of unoptimized front-end output: functions with variables in allocas, nested
// counted loops, branches, calls, and arrays that are reached through pointers which may overlap. Its
// `main` prints what they compute. It has no undefined behavior, and its flags are all true.
std::string random_program(uint32_t seed);

}  // namespace theriac
