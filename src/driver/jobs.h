// What clang would do for a command line, as `clang -###` tells it. Asking clang keeps every option, default
// and file name exactly as they are without theriac.
#pragma once

#include "driver/command_line.h"

namespace theriac::driver {

// One run of the compiler proper, the assembler or the linker.
struct Job : CommandLine {
  bool is_compiler() const { return words.size() > 1 && words[1] == "-cc1"; }
  bool reads_standard_input() const;
  // As `clang -v` shows it.
  std::string text() const;
};

struct Schedule {
  // From the standard error of `clang -###`.
  static Schedule parse(std::string_view listing);

  std::string banner;    // the version and the search for a toolchain
  std::string messages;  // the driver's own warnings
  std::vector<Job> jobs;
};

}  // namespace theriac::driver
