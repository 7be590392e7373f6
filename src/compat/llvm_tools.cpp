#include "compat/llvm_tools.h"

#include "base/subprocess.h"

namespace theriac {

std::optional<std::string> find_llvm_tool(std::string_view name, LlvmVersion version) {
  return find_on_path(std::string(name) + "-" + std::to_string(version));
}

std::optional<std::string> find_llvm_tool(std::string_view name) {
  std::optional<std::string> path = find_llvm_tool(name, kDefaultLlvm);
  for (LlvmVersion version = kLastLlvmSought; !path && version > kDefaultLlvm; --version)
    path = find_llvm_tool(name, version);
  if (!path) path = find_on_path(std::string(name));
  for (LlvmVersion version = kDefaultLlvm - 1; !path && version >= kOldestLlvm; --version)
    path = find_llvm_tool(name, version);
  return path;
}

}  // namespace theriac
