#include "driver/temporary_folder.h"

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "base/error.h"

namespace theriac::driver {

TemporaryFolder::TemporaryFolder() {
  const auto create_in = [&](const std::string& parent) {
    path_ = parent + "/theriac-XXXXXX";
    return !parent.empty() && mkdtemp(path_.data()) != nullptr;
  };
  const char* chosen = std::getenv("TMPDIR");
  if (!create_in(chosen != nullptr ? chosen : "") && !create_in("/tmp"))
    throw SystemError("cannot create a temporary folder", errno);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace theriac::driver
