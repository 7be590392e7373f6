#include <nlohmann/json.hpp>

#include "base/subprocess.h"
#include "cargo/installation.h"
#include "cargo/launch.h"

namespace theriac::cargo {
namespace {

// Where plain cargo would put its artifacts. Outside of a package there is no such place.
std::optional<std::string> plain_target_folder(const Words& arguments) {
  Words query = {"cargo"};
  if (!arguments.empty() && arguments[0].starts_with('+')) query.push_back(arguments[0]);
  query.insert(query.end(), {"metadata", "--no-deps", "--offline", "--format-version=1"});
  for (size_t i = 0; i < arguments.size() && arguments[i] != "--"; ++i) {
    const std::string name = arguments[i].substr(0, arguments[i].find('='));
    if (name != "--manifest-path" && name != "--config") continue;
    query.push_back(arguments[i]);
    if (arguments[i] == name && i + 1 < arguments.size()) query.push_back(arguments[++i]);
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

Launch launch_cargo(const Words& arguments) {
  Launch launch{.command = {"cargo"}, .variables = {{"RUSTC_WRAPPER", own_program()}}};
  launch.command.insert(launch.command.end(), arguments.begin(), arguments.end());
  // An empty RUSTC_WRAPPER overrides the other variable too.
  const std::string wrapper =
      variable(std::getenv("RUSTC_WRAPPER") != nullptr ? "RUSTC_WRAPPER" : "CARGO_BUILD_RUSTC_WRAPPER");
  if (!wrapper.empty() && !is_theriac(wrapper)) {
    // Cargo runs a wrapper in the folder of each package.
    const bool is_path = wrapper.find('/') != std::string::npos;
    launch.variables.emplace_back(kNextWrapperVariable,
                                  is_path ? std::filesystem::absolute(wrapper).string() : wrapper);
  }
  if (const std::optional<std::string> folder = plain_target_folder(arguments))
    launch.variables.emplace_back("CARGO_TARGET_DIR", *folder + "/theriac");
  return launch;
}

}  // namespace theriac::cargo
