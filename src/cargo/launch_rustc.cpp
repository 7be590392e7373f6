#include <algorithm>

#include "base/hash.h"
#include "base/source.h"
#include "base/subprocess.h"
#include "cargo/installation.h"
#include "cargo/launch.h"
#include "cargo/protocol.h"
#include "cargo/rustc_options.h"
#include "compat/version.h"
#include "user_rules/build.h"

namespace theriac::cargo {
namespace {

// That of Rust 1.82. An older Cargo does not ask the wrapper for rustc's version, and so would not notice a
// new theriac.
constexpr LlvmVersion kOldestRustLlvm = 19;

// The words that start rustc come before its arguments. They may name a second wrapper, such as clippy's, or
// a toolchain.
Words::const_iterator first_argument(const Words& command) {
  return std::find_if_not(command.begin() + 1, command.end(), [](const std::string& word) {
    return word.starts_with('+') ||
           (!word.starts_with('-') && std::filesystem::path(word).filename() == "rustc");
  });
}

// In a build the hook is beside the program.
std::optional<std::string> find_hook_folder() {
  const std::filesystem::path folder = own_program().parent_path();
  for (const std::filesystem::path& candidate : {folder, folder.parent_path() / "lib/theriac"}) {
    if (exists(candidate / kHookFile)) return candidate;
  }
  return std::nullopt;
}

std::vector<std::pair<std::string, std::string>> hook_variables(const std::string& folder,
                                                                std::string_view options) {
  const auto prepended = [](const char* name, std::string item) {
    const std::string rest = variable(name);
    return std::pair<std::string, std::string>(name, rest.empty() ? item : item.append(":").append(rest));
  };
  // LD_PRELOAD cannot hold a path with a space.
  return {prepended("LD_LIBRARY_PATH", folder),
          prepended("LD_PRELOAD", std::string(kHookFile)),
          {kProgramVariable, own_program()},
          {kOptionsVariable, std::string(options)}};
}

// The hook is tried first, through all wrappers, so that the user learns if it cannot work.
std::optional<std::string> obstacle_in_compiler(const Words& compiler,
                                                const std::optional<std::string>& hook_folder) {
  if (!hook_folder) return std::string(kHookFile) + " is not installed";
  // The probe cannot show this, since sccache runs it outside of its server.
  if (std::filesystem::path(compiler[0]).filename() == "sccache") return "sccache drops LD_PRELOAD";
  Words probe = {"env"};
  for (auto& [name, value] : hook_variables(*hook_folder, kProbeOptions))
    probe.push_back(name.append("=").append(value));
  // `env` would take a path with an equals sign for one more variable.
  probe.insert(probe.end(), {"sh", "-c", R"(exec "$0" "$@" -vV)"});
  probe.insert(probe.end(), compiler.begin(), compiler.end());
  probe.emplace_back(kPlaceholder);
  const ProcessResult result = run_process(probe);

  constexpr std::string_view kLabel = "LLVM version: ";
  const size_t label = result.output.find(kLabel);
  if (label == std::string::npos) return "it names no version of LLVM";
  const unsigned long version = std::strtoul(&result.output[label + kLabel.size()], nullptr, 10);
  if (version < kOldestRustLlvm || version > kNewestLlvm) {
    return "its LLVM is version " + std::to_string(version) + ", and theriac needs " +
           std::to_string(kOldestRustLlvm) + " to " + std::to_string(kNewestLlvm);
  }
  if (result.errors.find(kHookIsReady) == std::string::npos) return "theriac's hook cannot reach its LLVM";
  return std::nullopt;
}

std::string unit_options(const RustcOptions& options) {
  // For "s" and "z", rustc has marked each function to be kept small.
  const bool is_for_size = options.level() == "s" || options.level() == "z";
  std::string text = "--level=" + std::string(is_for_size ? "2" : options.level());
  if (is_for_size || options.enables("-Cno-vectorize-loops")) text += " --without=loop-vectorize";
  if (options.level() != "3" || options.enables("-Cno-vectorize-slp")) text += " --without=slp-vectorizer";
  return text;
}

// One codegen unit is the least work, since no inline function is compiled twice and nothing is imported. But
// it uses one core. That suits a dependency, which Cargo builds beside others and marks by capping its lints.
// The user's own crates are often rebuilt alone.
bool prefers_one_unit(const RustcOptions& options) {
  return options.has("--cap-lints") && !options.has("-Ccodegen-units") && !options.has("-Cincremental");
}

}  // namespace

std::string fingerprint() {
  return std::to_string(hash_bytes(SourceFile::open(own_program()).text())) + user_rules::digest_of_rules();
}

Launch launch_rustc(const Words& command) {
  // Another theriac, further out in the chain of wrappers, has seen to everything.
  if (!variable(kProgramVariable).empty()) return {.command = command};
  Words compiler(command.begin(), first_argument(command));
  const Words arguments(first_argument(command), command.end());
  if (const std::string next = variable(kNextWrapperVariable); !next.empty()) {
    compiler.insert(compiler.begin(), next);
    // That wrapper may run theriac, which must not run it again.
    unsetenv(kNextWrapperVariable);
  }

  Launch launch{.command = compiler};
  if (const RustcOptions options(arguments); options.optimizes()) {
    const std::optional<std::string> hook_folder = find_hook_folder();
    std::optional<std::string> obstacle = options.obstacle();
    if (!obstacle) obstacle = obstacle_in_compiler(compiler, hook_folder);
    if (obstacle) {
      launch.note = "plain rustc compiles " + std::string(options.crate_name()) + ": " + *obstacle;
    } else if (hook_folder) {
      launch.variables = hook_variables(*hook_folder, unit_options(options));
      // A wrapper's cache, or rustc's incremental one, tells results apart by the options.
      launch.command.insert(launch.command.end(),
                            {std::string(kPlaceholder), "-Cmetadata=theriac-" + fingerprint()});
      if (prefers_one_unit(options)) launch.command.emplace_back("-Ccodegen-units=1");
    }
  }
  launch.command.insert(launch.command.end(), arguments.begin(), arguments.end());
  return launch;
}

}  // namespace theriac::cargo
