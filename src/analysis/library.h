// When a module may rely on the catalogue of library functions in ir/library.h.
#pragma once

#include "ir/call.h"
#include "ir/library.h"

namespace theriac {

// By the callee's name and type, unless `nobuiltin` or `-fno-builtin` forbids relying on them. A function
// that the module defines is the user's own, whatever its name.
Library library_function(const Function& fn, InstId call);

// Whether it is `pow(x, 2)` or `powf(x, 2)`.
bool is_square_by_pow(const Function& fn, InstId call);

// Whether a pass may make the function call this one, itself or through an intrinsic, where the program did
// not. A module that defines `memset` may be implementing it with the very loop that would become the call.
bool may_call_library(const Function& caller, Library id);
// The same for `memcpy`, `memmove` or `memset` on these pointers. The library's functions reach only the
// default address space, and the code generator gives up on an intrinsic that needs another.
bool may_call_library(const Function& caller, Library id, std::initializer_list<Value> pointers);

// Declares the plainest function with this id, for a new call in `caller`. None if the module has another
// use for the name, or the caller may not assume the library. Safe during a parallel round.
GlobalId declare_library_function(const Function& caller, Library id);

// Gives each declaration of a known function the attributes that describe it. Analyses read only those.
void infer_library_attributes(Module& module);

}  // namespace theriac
