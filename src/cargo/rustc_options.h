// What a command line of rustc's asks for, as far as the optimizer is concerned.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace theriac::cargo {

class RustcOptions {
 public:
  // Reads `@file` arguments too. Whatever is wrong with the command line is left for rustc to report.
  explicit RustcOptions(std::span<const std::string> arguments);

  // Whether LLVM would optimize anything.
  bool optimizes() const;
  // Why that must be left to LLVM, as a clause.
  std::optional<std::string> obstacle() const;
  // "0" to "3", "s" or "z".
  std::string_view level() const { return last("-Copt-level").value_or("0"); }
  std::string_view crate_name() const { return last("--crate-name").value_or("this crate"); }
  // The name is as in "--target" or "-Cno-vectorize-slp".
  bool has(std::string_view name) const { return last(name).has_value(); }
  // The same, unless the option is turned off, as by "=no".
  bool enables(std::string_view name) const;

 private:
  struct Option {
    std::string name;
    std::string value;
  };

  std::optional<std::string_view> last(std::string_view name) const;
  // The values of an option that takes lists and can be repeated, each without its "=path".
  std::vector<std::string_view> kinds(std::string_view name) const;
  bool makes_only_rlib() const;

  std::vector<Option> options_;
};

}  // namespace theriac::cargo
