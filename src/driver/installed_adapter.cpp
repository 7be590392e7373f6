#include "driver/installed_adapter.h"

#include <filesystem>

#include "base/subprocess.h"

namespace theriac::driver {

// The adapter depends on how LLVM was configured and compiled, so the version alone does not make it fit.
std::optional<std::string> adapter_for(const std::string& clang) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const std::string path = clang.find('/') == std::string::npos ? find_on_path(clang).value_or("") : clang;
  if (!fs::equivalent(path, THERIAC_ADAPTED_CLANG, ignored)) return std::nullopt;
  const fs::path programs = fs::read_symlink("/proc/self/exe", ignored).parent_path();
  // The first place is that in an installation, and the second that in a build folder.
  for (const fs::path& folder : {programs / THERIAC_ADAPTER_FOLDER, programs}) {
    fs::path adapter = (folder / THERIAC_ADAPTER_NAME).lexically_normal();
    if (fs::is_regular_file(adapter, ignored)) return adapter;
  }
  return std::nullopt;
}

Words with_adapter(Words words, const std::string& adapter) {
  // A command that only links or assembles would warn of the option.
  words.insert(words.begin() + 1,
               {"--start-no-unused-arguments", "-fpass-plugin=" + adapter, "--end-no-unused-arguments"});
  return words;
}

}  // namespace theriac::driver
