#pragma once

#include <string>
#include <string_view>

namespace theriac::driver {

// A private folder, which is removed with all in it.
class TemporaryFolder {
 public:
  // Inside TMPDIR, or /tmp if that is unusable. Throws SystemError.
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::string& path() const { return path_; }
  std::string file(std::string_view name) const { return (path_ + "/").append(name); }

 private:
  std::string path_;
};

}  // namespace theriac::driver
