// The words of a command for clang, read as options. A word that is another option's value means nothing
// by itself: `-target-feature -v` is not verbose.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace theriac::driver {

using Words = std::vector<std::string>;

// An option with its separate value, or a single word.
using Option = std::span<const std::string>;

struct CommandLine {
  // Replaces each `@FILE` with the words in it. One that cannot be read stays, for clang to report.
  static CommandLine expand(const Words& words);

  // In order, with the program and the inputs.
  std::vector<Option> options() const;
  bool has(std::string_view name) const;
  // What follows the prefix in the last option that has it.
  std::optional<std::string_view> joined_value(std::string_view prefix) const;
  // The word after the last option of that name.
  std::optional<std::string_view> value(std::string_view name) const;

  void append(Option option) { words.insert(words.end(), option.begin(), option.end()); }

  Words words;
};

}  // namespace theriac::driver
