#pragma once

#include <optional>
#include <string>

namespace theriac::driver {

// A private folder, which is TMPDIR while this lives and is then removed with all in it. A signal that would
// end the process waits until then. There can be only one at a time.
class Workspace {
 public:
  // Throws SystemError.
  Workspace();
  ~Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  std::string file(std::string_view name) const { return (folder_ + "/").append(name); }
  static bool is_interrupted();

 private:
  std::string folder_;
  std::optional<std::string> outer_folder_;
};

}  // namespace theriac::driver
