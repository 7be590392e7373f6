// Each command takes the arguments after its name and returns the exit status. It may throw UsageError,
// LocatedError and SystemError, which `main` reports.
#pragma once

#include "cli/options.h"

namespace theriac {

// A mistake in an input, whose message is complete with its place and its line.
class LocatedError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

int run_opt(Arguments arguments);
int run_cc(Arguments arguments);
int run_cxx(Arguments arguments);
// Becomes the "ar" or "ranlib" that goes with clang.
int run_archiver(std::string_view name, Arguments arguments);
int run_cargo(Arguments arguments);
int run_loops(Arguments arguments);
int run_memory(Arguments arguments);
int run_view(Arguments arguments);
int run_prove(Arguments arguments);
int run_interpreter(Arguments arguments);
int run_link(Arguments arguments);
int run_blame(Arguments arguments);
int run_eval(Arguments arguments);

// As Cargo's wrapper, theriac gets a whole command of rustc's in place of one of its own.
bool starts_rustc(Arguments arguments);
int run_rustc(Arguments command);

}  // namespace theriac
