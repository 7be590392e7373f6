#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "support/run_theriac.h"

namespace theriac {

// A test with an empty folder of its own.
class ScratchFolder : public ::testing::Test {
 protected:
  ScratchFolder();
  ~ScratchFolder() override;

  std::string path(std::string_view name) const { return (folder_ + "/").append(name); }
  std::string contents(std::string_view name) const;
  // Returns the path.
  std::string write(std::string_view name, std::string_view text) const;
  // Runs in the folder, with this build's programs first on the PATH. `$0` is theriac, and `$root` the
  // repository.
  ProcessResult shell(const std::string& script) const;
  // The same for a script that must succeed. Returns its standard output.
  std::string output_of(const std::string& script) const;

 private:
  std::string folder_;
};

}  // namespace theriac
