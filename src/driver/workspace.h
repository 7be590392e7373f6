#pragma once

#include <optional>
#include <string>

#include "driver/host.h"
#include "driver/temporary_folder.h"

namespace theriac::driver {

// A private folder, which is TMPDIR while this lives and is then removed with all in it. There can be only
// one at a time.
class Workspace {
 public:
  // Inside TMPDIR, or /tmp if that is unusable. Throws SystemError.
  Workspace();
  ~Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  std::string file(std::string_view name) const { return folder_.file(name); }

  // Reads all of standard input into a file, which takes its place and can be rewound. Throws SystemError.
  void keep_standard_input(const Host& host) const;
  static void rewind_standard_input();

 private:
  TemporaryFolder folder_;
  std::optional<std::string> outer_folder_;
};

}  // namespace theriac::driver
