#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/subprocess.h"
#include "cargo/installation.h"
#include "cargo/launch.h"
#include "user_rules/build.h"

namespace theriac::cargo {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

// Knows the options that may come before the command, those of `run`, and `--path` of `install`.
bool takes_next_word(std::string_view word) {
  if (!word.starts_with("--")) return word.starts_with('-') && word.find_first_of("CFZjp") == word.size() - 1;
  return is_one_of(word, {"--bin", "--color", "--config", "--example", "--features", "--jobs",
                          "--lockfile-path", "--manifest-path", "--message-format", "--package", "--path",
                          "--profile", "--target", "--target-dir"});
}

struct CargoRequest {
  std::string command;
  size_t after_command = 0;
  size_t own_count = 0;  // of the arguments that are not for the user's program
  std::vector<std::pair<std::string, std::string>> options;  // Cargo's own, with their values

  bool has(std::string_view name) const {
    return std::ranges::any_of(options, [&](const auto& option) { return option.first == name; });
  }
};

CargoRequest parse_request(const Words& arguments) {
  CargoRequest request;
  size_t i = 0;
  for (; i < arguments.size() && arguments[i] != "--"; ++i) {
    const std::string& word = arguments[i];
    if (takes_next_word(word)) {
      if (++i < arguments.size()) request.options.emplace_back(word, arguments[i]);
    } else if (word.starts_with('-')) {
      if (const size_t equals = word.find('='); equals != std::string::npos)
        request.options.emplace_back(word.substr(0, equals), word.substr(equals + 1));
    } else if (request.command.empty() && !word.starts_with('+')) {
      request.command = word;
      request.after_command = i + 1;
    } else if (is_one_of(request.command, {"run", "r"})) {
      break;  // The rest belongs to the user's program.
    }
  }
  request.own_count = std::min(i, arguments.size());
  return request;
}

// Where plain cargo would keep its artifacts. There is no such place outside of a package, or for one that
// `install` downloads.
std::optional<std::string> plain_target_folder(const Words& arguments, const CargoRequest& request) {
  const bool installs = request.command == "install";
  if (installs && !request.has("--path")) return std::nullopt;
  Words query = {"cargo"};
  if (!arguments.empty() && arguments[0].starts_with('+')) query.push_back(arguments[0]);
  query.insert(query.end(), {"metadata", "--no-deps", "--offline", "--format-version=1"});
  for (const auto& [name, value] : request.options) {
    if (name == "--manifest-path" || name == "--config") query.insert(query.end(), {name, value});
    if (installs && name == "--path") query.insert(query.end(), {"--manifest-path", value + "/Cargo.toml"});
  }
  const nlohmann::json answer = nlohmann::json::parse(run_process(query).output, nullptr, false);
  if (!answer.contains("target_directory")) return std::nullopt;
  return answer["target_directory"].get<std::string>();
}

bool is_theriac(const std::string& program) {
  std::error_code missing;
  const std::string path =
      program.find('/') != std::string::npos ? program : find_on_path(program).value_or("");
  return std::filesystem::canonical(path, missing).filename() == own_program().filename();
}

}  // namespace

Words take_rule_files(Words& arguments) {
  constexpr std::string_view kOption = "--rules=";
  const size_t own_count = parse_request(arguments).own_count;
  Words paths;
  Words rest;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (i < own_count && arguments[i].starts_with(kOption)) {
      paths.push_back(arguments[i].substr(kOption.size()));
    } else {
      rest.push_back(arguments[i]);
    }
  }
  arguments = std::move(rest);
  return paths;
}

Launch launch_cargo(const Words& arguments) {
  Launch launch{.command = {"cargo"}, .variables = {{"RUSTC_WRAPPER", own_program()}}};
  launch.command.insert(launch.command.end(), arguments.begin(), arguments.end());
  // Cargo would otherwise remember the wrapper's fingerprint, and so miss a change of the rules.
  if (!user_rules::paths_in_environment().empty())
    launch.variables.emplace_back("CARGO_CACHE_RUSTC_INFO", "0");
  // An empty RUSTC_WRAPPER overrides the other variable too.
  const std::string wrapper =
      variable(std::getenv("RUSTC_WRAPPER") != nullptr ? "RUSTC_WRAPPER" : "CARGO_BUILD_RUSTC_WRAPPER");
  if (!wrapper.empty() && !is_theriac(wrapper)) {
    // Cargo runs a wrapper in the folder of each package.
    const bool is_path = wrapper.find('/') != std::string::npos;
    launch.variables.emplace_back(kNextWrapperVariable,
                                  is_path ? std::filesystem::absolute(wrapper).string() : wrapper);
  }
  const CargoRequest request = parse_request(arguments);
  if (request.has("--target-dir")) return launch;
  const std::optional<std::string> folder = plain_target_folder(arguments, request);
  if (!folder) return launch;
  // The variable also reaches build scripts and tests. A cargo that one of them runs would wait forever for
  // the lock on the folder, so the variable is only for commands that may not know the option.
  if (is_one_of(request.command, {"b", "bench", "build", "c", "check", "clippy", "d", "doc", "fix", "install",
                                  "package", "publish", "r", "run", "rustc", "rustdoc", "t", "test"})) {
    launch.command.insert(launch.command.begin() + 1 + static_cast<std::ptrdiff_t>(request.after_command),
                          "--target-dir=" + *folder + "/theriac");
  } else {
    launch.variables.emplace_back("CARGO_TARGET_DIR", *folder + "/theriac");
  }
  return launch;
}

}  // namespace theriac::cargo
