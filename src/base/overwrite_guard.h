#pragma once

#include <map>
#include <string>

namespace theriac {

// Keeps the outputs of one command from replacing its inputs or one another, under whatever names they are
// given. "-" is standard input or output, which the shell may have connected to a file. Devices and pipes
// lose nothing when they are written, so they never clash.
class OverwriteGuard {
 public:
  // Each throws SystemError if an output turns out to be a file that was added before.
  void add_input(const std::string& path) { add(path, true); }
  void add_output(const std::string& path) { add(path, false); }

 private:
  struct Use {
    std::string path;
    bool is_input = false;
  };

  void add(const std::string& path, bool is_input);

  std::map<std::string, Use> uses_;  // by the identity of the file
};

}  // namespace theriac
