#pragma once

#include "ir/function.h"

namespace theriac {

// A subprogram, a loop id and an assignment id may each belong to only one function. This gives a function
// that is a copy of another its own, together with the scopes, variables and locations that lead to them.
void separate_metadata_of_clone(Function& clone);

}  // namespace theriac
