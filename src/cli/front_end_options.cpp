#include "cli/front_end_options.h"

#include <algorithm>
#include <array>

#include "driver/front_ends.h"

namespace theriac {
namespace {

constexpr SourceLanguages kForClang = {SourceLanguage::kC, SourceLanguage::kCxx};
constexpr SourceLanguages kForRustc = {SourceLanguage::kRust};
constexpr SourceLanguages kForBoth = {SourceLanguage::kC, SourceLanguage::kCxx, SourceLanguage::kRust};

enum class FlagForm : uint8_t {
  kExact,    // `-pthread`
  kPrefix,   // `-fwrapv`
  kJoined,   // `-Iinclude` or `-I include`
  kAssigned  // `--edition=2021` or `--edition 2021`
};

struct FlagSpelling {
  std::string_view name;
  FlagForm form;
  SourceLanguages languages;
  // Nothing is linked, and under -Werror clang would refuse a flag for the linker as unused.
  bool is_for_linker = false;
};

// The first row that matches counts.
constexpr auto kFlagSpellings = std::to_array<FlagSpelling>({
    {"-I", FlagForm::kJoined, kForClang},
    {"-U", FlagForm::kJoined, kForClang},
    {"-D", FlagForm::kJoined, kForBoth},
    {"-x", FlagForm::kJoined, kForClang},
    {"-std", FlagForm::kAssigned, kForClang},
    {"--std", FlagForm::kAssigned, kForClang},
    {"-stdlib=", FlagForm::kPrefix, kForClang},
    {"-ansi", FlagForm::kExact, kForClang},
    {"-pedantic", FlagForm::kPrefix, kForClang},
    {"-pthread", FlagForm::kExact, kForClang},
    {"-nostdinc", FlagForm::kPrefix, kForClang},
    {"-w", FlagForm::kExact, kForClang},
    {"-include", FlagForm::kJoined, kForClang},
    {"-imacros", FlagForm::kJoined, kForClang},
    {"-isystem", FlagForm::kJoined, kForClang},
    {"-iquote", FlagForm::kJoined, kForClang},
    {"-idirafter", FlagForm::kJoined, kForClang},
    {"-isysroot", FlagForm::kJoined, kForClang},
    {"-target", FlagForm::kAssigned, kForClang},
    {"-Xclang", FlagForm::kAssigned, kForClang},
    {"-mllvm", FlagForm::kAssigned, kForClang},
    {"-m", FlagForm::kPrefix, kForClang},
    {"-f", FlagForm::kPrefix, kForClang},
    {"-gdwarf", FlagForm::kPrefix, kForClang},
    {"-ggdb", FlagForm::kPrefix, kForClang},
    {"-g3", FlagForm::kExact, kForClang},
    {"-g", FlagForm::kExact, kForBoth},
    {"-Wl,", FlagForm::kPrefix, kForClang, true},
    {"-W", FlagForm::kJoined, kForBoth},
    {"-l", FlagForm::kJoined, kForBoth, true},
    {"-L", FlagForm::kJoined, kForBoth, true},
    {"--target", FlagForm::kAssigned, kForBoth},
    {"--sysroot", FlagForm::kAssigned, kForBoth},
    {"-A", FlagForm::kJoined, kForRustc},
    {"-C", FlagForm::kJoined, kForRustc},
    {"-Z", FlagForm::kJoined, kForRustc},
    {"--edition", FlagForm::kAssigned, kForRustc},
    {"--cfg", FlagForm::kAssigned, kForRustc},
    {"--check-cfg", FlagForm::kAssigned, kForRustc},
    {"--codegen", FlagForm::kAssigned, kForRustc},
    {"--extern", FlagForm::kAssigned, kForRustc},
    {"--crate-type", FlagForm::kAssigned, kForRustc},
    {"--crate-name", FlagForm::kAssigned, kForRustc},
    {"--cap-lints", FlagForm::kAssigned, kForRustc},
    {"--allow", FlagForm::kAssigned, kForRustc},
    {"--warn", FlagForm::kAssigned, kForRustc},
    {"--deny", FlagForm::kAssigned, kForRustc},
});

bool spells(const FlagSpelling& spelling, std::string_view argument) {
  if (!argument.starts_with(spelling.name)) return false;
  const std::string_view rest = argument.substr(spelling.name.size());
  switch (spelling.form) {
    case FlagForm::kExact: return rest.empty();
    case FlagForm::kPrefix:
    case FlagForm::kJoined: return true;
    case FlagForm::kAssigned: return rest.empty() || rest.starts_with('=');
  }
  return false;
}

SourceLanguage language_of(std::string_view path) {
  if (path.ends_with(".rs")) return SourceLanguage::kRust;
  return path.ends_with(".c") ? SourceLanguage::kC : SourceLanguage::kCxx;
}

std::string_view describe_files(SourceLanguages languages) {
  if (languages == kForBoth) return "a C, C++ or Rust file";
  if (languages == kForClang) return "a C or C++ file";
  if (languages == kForRustc) return "a Rust file";
  return languages.has(SourceLanguage::kC) ? "a C file" : "a C++ file";
}

}  // namespace

void FrontEndOptions::add_to(OptionParser& parser) {
  parser.add_others("-std=, -I, -D, ...",
                    "flags for clang, also -U, -W, -f and -m; for rustc, --edition, --cfg, -C and the like",
                    [this](std::string_view argument, Arguments& rest) { return take(argument, rest); });
}

bool FrontEndOptions::take(std::string_view argument, Arguments& rest) {
  const auto* const spelling =
      std::ranges::find_if(kFlagSpellings, [&](const FlagSpelling& row) { return spells(row, argument); });
  if (spelling == kFlagSpellings.end()) return false;
  Flag flag{{std::string(argument)}, spelling->languages, spelling->is_for_linker};
  const bool takes_value = spelling->form == FlagForm::kJoined || spelling->form == FlagForm::kAssigned;
  if (takes_value && argument == spelling->name) {
    if (rest.empty()) throw UsageError(flag.words[0] + " needs a value");
    flag.words.emplace_back(rest[0]);
    rest = rest.subspan(1);
  }
  if (spelling->name.ends_with("-std")) {
    // A standard belongs to one language, and a program may have files in both.
    if (flag.words.size() == 2) flag.words = {"-std=" + flag.words[1]};
    flag.languages = {flag.words[0].find("++") == std::string::npos ? SourceLanguage::kC
                                                                    : SourceLanguage::kCxx};
  }
  flags_.push_back(std::move(flag));
  return true;
}

bool FrontEndOptions::applies(const Flag& flag, const std::string& input) const {
  if (!driver::is_source_program(input)) return false;
  const SourceLanguage language = language_of(input);
  const bool overrides_extension =
      std::ranges::any_of(flags_, [](const Flag& other) { return other.words[0].starts_with("-x"); });
  if (language != SourceLanguage::kRust && overrides_extension) return flag.languages != kForRustc;
  return flag.languages.has(language);
}

void FrontEndOptions::check_against(std::span<const std::string> inputs) const {
  for (const Flag& flag : flags_) {
    if (std::ranges::none_of(inputs, [&](const std::string& input) { return applies(flag, input); })) {
      throw UsageError("'" + flag.words[0] +
                       "' is no option of this command, and as a compiler's flag it applies only to " +
                       std::string(describe_files(flag.languages)));
    }
  }
}

std::vector<std::string> FrontEndOptions::words_for(const std::string& input) const {
  std::vector<std::string> words;
  for (const Flag& flag : flags_) {
    // Rustc needs `-L` to find other crates.
    if (!applies(flag, input) || (flag.is_for_linker && language_of(input) != SourceLanguage::kRust))
      continue;
    words.insert(words.end(), flag.words.begin(), flag.words.end());
  }
  return words;
}

}  // namespace theriac
