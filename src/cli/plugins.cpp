#include "cli/plugins.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "base/error.h"
#include "base/subprocess.h"
#include "capi/registries.h"

namespace theriac {
namespace {

PythonLoader python_loader = nullptr;

bool is_python_file(const std::string& path) { return path.ends_with(".py"); }

}  // namespace

void set_python_loader(PythonLoader loader) { python_loader = loader; }

void run_in_python(std::string_view command, Arguments arguments) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::path programs = fs::read_symlink("/proc/self/exe", ignored).parent_path();
  const char* chosen = std::getenv("THERIAC_PYTHON");
  // The first place is that in an installation, and the second that in a build folder.
  for (const fs::path& folder : {programs / THERIAC_PYTHON_FOLDER, programs / "python"}) {
    const fs::path script = (folder / "run_command.py").lexically_normal();
    if (!fs::is_regular_file(script, ignored)) continue;
    std::vector<std::string> words = {chosen != nullptr && *chosen != '\0' ? chosen : "python3", script,
                                      std::string(command)};
    words.insert(words.end(), arguments.begin(), arguments.end());
    replace_process(words);
  }
  throw SystemError(
      "a plugin in Python needs theriac's Python package, which is not installed with this program");
}

void add_plugin_passes(PassRegistry& registry, std::span<const std::string> paths) {
  if (paths.empty()) return;
  if (python_loader == nullptr && std::ranges::any_of(paths, is_python_file)) throw NeedsPython();
  const auto load_all = [&](theriac_registry handle) {
    for (const std::string& path : paths) {
      const theriac_status status =
          (is_python_file(path) ? python_loader : theriac_load_plugin)(handle, path.c_str());
      if (status != THERIAC_OK) return status;
    }
    return THERIAC_OK;
  };
  for (Pass& pass : capi::passes_added_by(load_all)) registry.add(std::move(pass));
}

}  // namespace theriac
