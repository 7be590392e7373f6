// How the floating-point unit that a function is compiled for departs from IEEE 754.
#pragma once

#include "ir/function.h"

namespace theriac {

// Whether merely loading and storing a float or double may change its bits. An x87 makes a signaling NaN
// quiet.
bool moving_may_change_floats(const Function& fn);

// What arithmetic reads a subnormal input of the type as, by the function's "denormal-fp-math".
enum class SubnormalInput : uint8_t { kItself, kSignedZero, kPositiveZero };
SubnormalInput subnormal_input(const Function& fn, TypeId scalar);
// Whether arithmetic on the type is known to take subnormal inputs as they are, and whether it also gives
// subnormal results.
bool reads_subnormals(const Function& fn, TypeId type);
bool keeps_subnormals(const Function& fn, TypeId type);

}  // namespace theriac
