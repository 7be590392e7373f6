#include "driver/rule_files.h"

#include <algorithm>
#include <filesystem>

#include "base/hash.h"
#include "base/output_file.h"
#include "user_rules/build.h"

namespace theriac::driver {
namespace {

constexpr std::string_view kRulesOption = "--rules=";

std::string line_directive(const std::string& path) {
  std::string text = "#line 1 \"";
  for (const char letter : path) {
    if (letter == '"' || letter == '\\') text += '\\';
    text += letter;
  }
  return text + "\"\n";
}

// A compiler cache hashes the preprocessor's output, and later watches the files that its line markers name.
// This header puts the digest of the rules into the first, and their paths among the second.
std::string marking_header(const Words& paths) {
  std::string text;
  for (const std::string& path : paths) text += line_directive(path);
  const std::string name =
      "theriac-rules-" + std::to_string(hash_bytes(text + user_rules::digest_of_rules())) + ".h";
  const std::filesystem::path folder = user_rules::default_cache_folder();
  if (folder.empty()) throw SystemError("-E with --rules needs a folder for caches; set XDG_CACHE_HOME");
  std::filesystem::create_directories(folder);
  const std::string header = folder / name;
  if (!std::filesystem::exists(header)) write_file(header, text);
  return header;
}

}  // namespace

Words take_rule_files(Words& words) {
  const CommandLine command{words};
  CommandLine rest;
  Words paths;
  for (const Option option : command.options()) {
    if (option[0].starts_with(kRulesOption)) {
      paths.push_back(option[0].substr(kRulesOption.size()));
    } else {
      rest.append(option);
    }
  }
  words = std::move(rest.words);
  return paths;
}

void depend_on_rule_files(Words& words, const Words& paths) {
  if (paths.empty()) return;
  const CommandLine command = CommandLine::expand(words);
  Words added = {"--start-no-unused-arguments"};
  for (const std::string& path : paths) added.insert(added.end(), {"-Xclang", "-fdepfile-entry=" + path});
  const auto is_given = [&](const char* name) { return command.has(name); };
  if (command.has("-E") && std::ranges::none_of(std::array{"-P", "-M", "-MM", "-MD", "-MMD"}, is_given))
    added.insert(added.end(), {"-Xclang", "-include", "-Xclang", marking_header(paths)});
  added.emplace_back("--end-no-unused-arguments");
  words.insert(words.begin() + 1, added.begin(), added.end());
}

}  // namespace theriac::driver
