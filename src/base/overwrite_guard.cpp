#include "base/overwrite_guard.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <optional>

#include "base/error.h"
#include "base/output_file.h"

namespace theriac {
namespace {

namespace fs = std::filesystem;

// A text that is equal for all names of one regular file, whether or not that exists yet.
std::optional<std::string> identity_of(const std::string& path, int stream) {
  struct stat status{};
  if ((path == "-" ? fstat(stream, &status) : stat(path.c_str(), &status)) == 0) {
    if (!S_ISREG(status.st_mode)) return std::nullopt;
    return fmt::format("{}:{}", status.st_dev, status.st_ino);
  }
  std::error_code ignored;
  fs::path target = fs::absolute(path, ignored);
  for (int links = 0; links < kMaxLinks && fs::is_symlink(target, ignored); ++links)
    target = target.parent_path() / fs::read_symlink(target, ignored);
  if (path == "-" || stat(target.parent_path().c_str(), &status) != 0) return std::nullopt;
  return fmt::format("{}:{}/{}", status.st_dev, status.st_ino, target.filename().string());
}

bool is_standard_output(const std::string& path) { return path == "-" || path == "/dev/stdout"; }

std::string described(const std::string& path, bool is_input) {
  if (path == "-") return is_input ? "standard input" : "standard output";
  return fmt::format("the {} '{}'", is_input ? "input" : "output", path);
}

}  // namespace

void OverwriteGuard::add(const std::string& path, bool is_input) {
  if (is_input && path != "-" && access(path.c_str(), F_OK) != 0) return;
  const std::optional<std::string> identity = identity_of(path, is_input ? STDIN_FILENO : STDOUT_FILENO);
  if (!identity) return;
  const Use use{path, is_input};
  const auto [entry, is_new] = uses_.try_emplace(*identity, use);
  const Use& earlier = entry->second;
  if (is_new || (is_input && earlier.is_input)) return;
  // Texts for standard output follow one another.
  if (!is_input && !earlier.is_input && is_standard_output(path) && is_standard_output(earlier.path)) return;
  const Use& writer = is_input ? earlier : use;
  const Use& victim = is_input ? use : earlier;
  throw SystemError(described(writer.path, false) + " would overwrite " +
                    described(victim.path, victim.is_input) + "; give it another name");
}

}  // namespace theriac
