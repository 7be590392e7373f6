// The files of tests/cases/verdicts. Each begins with `; EXPECT: valid` or `; EXPECT: invalid`, perhaps
// followed by `or undecided`, and that goes for each of its pairs. NAME.before.ll is compared with
// NAME.after.ll as a whole.
#include <gtest/gtest.h>

#include <filesystem>
#include <sstream>

#include "base/source.h"
#include "support/run_theriac.h"

namespace theriac {
namespace {

TEST(Verdicts, AreNeverWrong) {
  constexpr std::string_view kBefore = ".before.ll";
  size_t count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(repository_path("tests/cases/verdicts"))) {
    const std::string path = entry.path();
    if (path.ends_with(".after.ll")) continue;
    std::string expected;
    std::getline(std::istringstream(std::string(SourceFile::open(path).text())), expected);
    const bool is_valid = !mentions(expected, "invalid");
    const bool may_be_undecided = mentions(expected, "or undecided");
    std::vector<std::string> arguments = {"prove", "--timeout=60", path};
    if (path.ends_with(kBefore))
      arguments.push_back(path.substr(0, path.size() - kBefore.size()) + ".after.ll");
    const ProcessResult run = run_theriac(arguments);
    EXPECT_TRUE(run.status == (is_valid ? 0 : 1) || (may_be_undecided && run.status == 3))
        << path << "\n"
        << run.output << run.errors;
    EXPECT_FALSE(mentions(run.output, "crashed")) << path << "\n" << run.errors;
    if (!is_valid && !path.ends_with(kBefore))
      EXPECT_FALSE(mentions(run.output, ": proved") || mentions(run.output, ": holds")) << path << "\n"
                                                                                        << run.output;
    ++count;
  }
  EXPECT_GT(count, 60U);
}

}  // namespace
}  // namespace theriac
