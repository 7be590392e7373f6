// What clang would do for a command line, as `clang -###` tells it. Asking clang keeps every option, default
// and file name exactly as they are without theriac.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace theriac::driver {

using Words = std::vector<std::string>;

// One run of the compiler proper, the assembler or the linker.
struct Job {
  bool is_compiler() const { return words.size() > 1 && words[1] == "-cc1"; }
  bool has(std::string_view option) const;
  // What follows the prefix in the last option that has it.
  std::optional<std::string_view> joined_value(std::string_view prefix) const;
  // The word after the option.
  std::optional<std::string_view> value(std::string_view option) const;
  // As `clang -v` shows it.
  std::string text() const;

  Words words;
};

struct Schedule {
  // From the standard error of `clang -###`.
  static Schedule parse(std::string_view listing);

  std::string banner;    // the version and the search for a toolchain
  std::string messages;  // the driver's own warnings
  std::vector<Job> jobs;
};

}  // namespace theriac::driver
