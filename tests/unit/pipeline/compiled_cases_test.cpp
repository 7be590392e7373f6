// Each program in tests/cases/compile exits with 0 if it is compiled rightly.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <regex>
#include <string>
#include <vector>

#include "support/scratch_folder.h"

namespace theriac {
namespace {

std::vector<std::string> case_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(repository_path("tests/cases/compile")))
    names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

class CompiledCase : public ScratchFolder, public ::testing::WithParamInterface<std::string> {
 protected:
  void expect_success_at(const std::string& level) const {
    const std::string source = "\"$root/tests/cases/compile/" + GetParam() + "\"";
    const std::string driver = GetParam().ends_with(".cpp") ? "c++" : "cc";
    const ProcessResult built = shell("\"$0\" " + driver + " " + level + " -w $(sed -n 's|^// FLAGS:||p' " +
                                      source + ") " + source + " -lm");
    ASSERT_EQ(built.status, 0) << built.errors;
    // A note would say that clang's optimizer has done the work.
    EXPECT_EQ(built.errors, "");
    EXPECT_EQ(shell("ulimit -s 8192; timeout 20 ./a.out").status, 0) << "at " << level;
  }
};

TEST_P(CompiledCase, ExitsWithZero) {
  expect_success_at("-O2");
  // Inlining on request is the one thing that must happen at every level.
  if (GetParam().starts_with("always-inline")) {
    expect_success_at("-O0");
    expect_success_at("-O1");
  }
}

INSTANTIATE_TEST_SUITE_P(Cases, CompiledCase, ::testing::ValuesIn(case_names()),
                         [](const ::testing::TestParamInfo<std::string>& info) {
                           return std::regex_replace(info.param, std::regex("\\W"), "_");
                         });

}  // namespace
}  // namespace theriac
