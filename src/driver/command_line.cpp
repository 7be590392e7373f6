#include "driver/command_line.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <utility>

#include "base/source.h"

namespace theriac::driver {
namespace {

// The options of clang's driver and of its compiler proper whose value is the next word. Those whose values
// are numbers or keywords need no entry, since such a value never looks like an option.
// clang-format off
constexpr auto kTakeValues = std::to_array<std::string_view>({
    "-B", "-D", "-F", "-I", "-L", "-MF", "-MJ", "-MQ", "-MT", "-T", "-U", "-e", "-l", "-o", "-u", "-x", "-z",
    "--config", "--define-macro", "--for-linker", "--include", "--include-directory", "--output", "--param",
    "--serialize-diagnostics", "--sysroot", "-add-plugin", "-analyzer-config", "-as-secure-log-file",
    "-aux-target-feature", "-c-isystem", "-coverage-data-file", "-coverage-notes-file", "-cxx-isystem",
    "-default-function-attr", "-dependency-dot", "-dependency-file", "-diagnostic-log-file", "-dumpdir",
    "-dwarf-debug-flags", "-fdebug-compilation-dir", "-fmodules-user-build-path", "-framework",
    "-gen-cdb-fragment-path", "-header-include-file", "-idirafter", "-iframework", "-imacros", "-include",
    "-include-pch", "-install_name", "-internal-externc-isystem", "-internal-iframework", "-internal-isystem",
    "-iprefix", "-iquote", "-isysroot", "-isystem", "-ivfsoverlay", "-iwithprefix", "-iwithprefixbefore",
    "-iwithsysroot", "-load", "-main-file-name", "-mlink-bitcode-file", "-mlink-builtin-bitcode", "-mllvm",
    "-mmlir", "-module-dependency-dir", "-opt-record-file", "-opt-record-passes", "-plugin",
    "-record-command-line", "-resource-dir", "-rpath", "-serialize-diagnostic-file", "-serialize-diagnostics",
    "-split-dwarf-file", "-split-dwarf-output", "-stack-usage-file", "-target", "-target-feature", "-triple",
    "-vfsoverlay", "-working-directory"});
// clang-format on

bool takes_value(std::string_view name) {
  const bool passes_word_on = name.starts_with("-X") && name != "-X" && !name.starts_with("-Xclang=");
  return passes_word_on || name.starts_with("-plugin-arg-") || std::ranges::count(kTakeValues, name) != 0;
}

// Quotes of both kinds hold a word together, and a backslash escapes the next letter everywhere.
Words split_words(std::string_view text) {
  Words words;
  std::string word;
  char quote = '\0';
  for (size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\\' && at + 1 < text.size()) {
      word += text[++at];
    } else if (quote != '\0' ? letter == quote : letter == '"' || letter == '\'') {
      quote = quote != '\0' ? '\0' : letter;
    } else if (quote != '\0' || std::isspace(static_cast<unsigned char>(letter)) == 0) {
      word += letter;
    } else if (!word.empty()) {
      words.push_back(std::exchange(word, {}));
    }
  }
  if (!word.empty()) words.push_back(word);
  return words;
}

// The words of a response file. Nothing for a pipe, which can be read only once and must be left to clang.
std::optional<Words> words_in(const std::string& path) {
  std::error_code ignored;
  if (path == "-" || !std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
  try {
    return split_words(SourceFile::open(path).text());
  } catch (const SystemError&) {
    return std::nullopt;
  }
}

// `open` holds the files that are being expanded, since one may name itself.
void expand_into(Words& result, const Words& words, Words& open) {
  for (const std::string& word : words) {
    const bool is_file = word.starts_with('@') && std::ranges::count(open, word) == 0;
    if (const std::optional<Words> inner = is_file ? words_in(word.substr(1)) : std::nullopt) {
      open.push_back(word);
      expand_into(result, *inner, open);
      open.pop_back();
    } else {
      result.push_back(word);
    }
  }
}

}  // namespace

CommandLine CommandLine::expand(const Words& words) {
  CommandLine result;
  Words open;
  expand_into(result.words, words, open);
  return result;
}

std::vector<Option> CommandLine::options() const {
  std::vector<Option> options;
  for (Option rest = words; !rest.empty(); rest = rest.subspan(options.back().size()))
    options.push_back(rest.first(rest.size() > 1 && takes_value(rest[0]) ? 2 : 1));
  return options;
}

bool CommandLine::has(std::string_view name) const {
  return std::ranges::any_of(options(), [&](Option option) { return option[0] == name; });
}

std::optional<std::string_view> CommandLine::joined_value(std::string_view prefix) const {
  std::optional<std::string_view> last;
  for (const Option option : options()) {
    if (option[0].starts_with(prefix)) last = std::string_view(option[0]).substr(prefix.size());
  }
  return last;
}

std::optional<std::string_view> CommandLine::value(std::string_view name) const {
  std::optional<std::string_view> last;
  for (const Option option : options()) {
    if (option[0] == name && option.size() > 1) last = option[1];
  }
  return last;
}

}  // namespace theriac::driver
