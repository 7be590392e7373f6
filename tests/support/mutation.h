// Material for testing the prover against the interpreter: random functions, and ways to damage one.
#pragma once

#include <string>

#include "support/random.h"

namespace theriac::testing {

// A module that defines `i8 @f(ptr %p, ptr %q, i8 %a, i8 %b, i8 %n)`, with memory, calls, exceptions and a
// loop of
// `%n` iterations. It makes no promise that the interpreter cannot check.
std::string random_subject(Random& random);
// The same with so many statements that a change touches only a small part.
std::string random_long_subject(Random& random);

// The same signature with a loop over `%n` bytes of both pointers, in the shape that a front end gives it.
std::string random_array_subject(Random& random);
// As `with_harness`, for such a function: `%n` may be up to 47, and `%layout` is the distance of the
// pointers.
std::string with_array_harness(const std::string& module);

// Changes one attribute, flag, size, operand or clause of `@f`, or drops, repeats or moves one instruction.
// The result need not be valid IR.
std::string mutated(const std::string& module, Random& random);

// Adds bodies for the functions that `@f` calls, and `@trial(i8 %a, i8 %b, i8 %n, i8 %layout)`, which calls
// `@f` and returns all that it did as a vector of bytes.
std::string with_harness(const std::string& module);

}  // namespace theriac::testing
