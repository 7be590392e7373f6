// The flags that a command passes on to clang or rustc, when its input is a source file.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/enum_set.h"
#include "cli/options.h"

namespace theriac {

enum class SourceLanguage : uint8_t { kC, kCxx, kRust };
using SourceLanguages = EnumSet<SourceLanguage, 3>;

class FrontEndOptions {
 public:
  // An option of the command itself wins over a compiler's flag of the same spelling.
  void add_to(OptionParser& parser);

  // Throws UsageError if there is a flag that the compiler of none of these inputs takes.
  void check_against(std::span<const std::string> inputs) const;
  // The flags that are meant for this input's language, in the order in which they were given.
  std::vector<std::string> words_for(const std::string& input) const;

 private:
  struct Flag {
    std::vector<std::string> words;
    SourceLanguages languages;
    bool is_for_linker = false;
  };

  bool take(std::string_view argument, Arguments& rest);
  bool applies(const Flag& flag, const std::string& input) const;

  std::vector<Flag> flags_;
};

}  // namespace theriac
