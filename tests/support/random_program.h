#pragma once

#include <cstdint>
#include <string>

namespace theriac {

// A module in the style of unoptimized front-end output: functions with variables in allocas, nested
// counted loops, branches, calls, and arrays that are reached through pointers which may overlap. Its
// `main` prints what they compute. The functions also leave by `longjmp` and exceptions, call `noalias` and
// `byval` functions that get inlined, reuse memory as another type, and copy unions in and out. Some more are
// those of random_loops.h. The module has no undefined behavior, and its flags are all true.
std::string random_program(uint32_t seed);

}  // namespace theriac
