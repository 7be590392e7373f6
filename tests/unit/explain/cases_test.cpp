// The questions in tests/cases/explain. Each `RUN:` line of a file gives the arguments that come before its
// name. What that prints must have the text of each following `SAYS:` line, in their order, and that of no
// `NEVER:` line. A run of spaces counts as one, and `$` stands for the end of a line.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <regex>

#include "support/scratch_folder.h"

namespace theriac {
namespace {

std::vector<std::string> question_files() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(repository_path("tests/cases/explain")))
    names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

class Questions : public ScratchFolder, public ::testing::WithParamInterface<std::string> {};

TEST_P(Questions, GetTheirAnswers) {
  const std::string& name = GetParam();
  // The iterators of older standard libraries are built in other ways.
  if (name.ends_with(".rs") && shell("rustc --version | grep -E ' 1[.](9[0-9]|[0-9]{3})[.]'").status != 0)
    GTEST_SKIP() << "this needs rustc 1.90";
  const std::string source = repository_path("tests/cases/explain/" + name);
  std::filesystem::copy_file(source, path(name));
  const std::regex directive("(?://|;) (RUN|SAYS|NEVER): (.*)");
  std::ifstream lines(source);
  std::string answer;
  size_t position = 0;
  unsigned checks = 0;
  for (std::string line; std::getline(lines, line);) {
    std::smatch match;
    if (!std::regex_search(line, match, directive)) continue;
    const std::string text = match[2];
    if (match[1] == "RUN") {
      answer = output_of("theriac " + text + " " + name +
                         " >answer 2>&1; s=$?; tr -s ' ' <answer | tr '\\n' '$'; exit $s");
      position = 0;
      continue;
    }
    ++checks;
    if (match[1] == "NEVER") {
      EXPECT_FALSE(mentions(answer, text)) << text << "\nis in\n" << contents("answer");
    } else {
      position = answer.find(text, position);
      ASSERT_NE(position, std::string::npos) << text << "\nis not next in\n" << contents("answer");
      position += text.size() - 1;
    }
  }
  EXPECT_GT(checks, 0U);
}

INSTANTIATE_TEST_SUITE_P(explain, Questions, ::testing::ValuesIn(question_files()), [](const auto& each) {
  return std::regex_replace(each.param, std::regex("\\W"), "_");
});

}  // namespace
}  // namespace theriac
