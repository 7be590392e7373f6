// Where theriac's own files are, and what the environment says.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

namespace theriac::cargo {

// A wrapper of rustc that theriac runs in turn, since Cargo has room for only one.
inline constexpr const char* kNextWrapperVariable = "THERIAC_RUSTC_WRAPPER";

inline std::filesystem::path own_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

// Empty if it is not set.
inline std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace theriac::cargo
