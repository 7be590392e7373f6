// Runs the unit tests, and each file in tests/files as one more test.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "base/output_file.h"
#include "base/source.h"
#include "support/file_test.h"
#include "support/run_theriac.h"

namespace theriac {
namespace {

namespace fs = std::filesystem;

class FileTest : public testing::Test {
 public:
  FileTest(fs::path path, bool update) : path_(std::move(path)), update_(update) {}

  void TestBody() override {
    const std::string text(SourceFile::open(path_).text());
    const FileTestResult result = run_file_test(text, path_.filename().string().starts_with("fail_"));
    for (const std::string& problem : result.problems) ADD_FAILURE_AT(path_.c_str(), 1) << problem;
    if (!update_) {
      EXPECT_EQ(expectations_of(text), expectations_of(result.updated_text))
          << "If the new output is right, run ./dev test --update";
    } else if (unproved_changes_in(result.updated_text) > unproved_changes_in(text)) {
      ADD_FAILURE_AT(path_.c_str(), 1)
          << "A change is no longer proved. If that cannot be helped, edit the line by hand:\n"
          << expectations_of(result.updated_text);
    } else if (result.problems.empty() && result.updated_text != text) {
      OutputFile file(path_);
      file.write(result.updated_text);
      file.commit();
    }
  }

 private:
  fs::path path_;
  bool update_;
};

// tests/files/gvn/loads.ll becomes the test files/gvn.loads.
void register_file_tests(bool update) {
  const fs::path tests = repository_path("tests");
  std::vector<fs::path> paths;
  for (const fs::path& path : fs::recursive_directory_iterator(tests / "files")) {
    if (path.extension() == ".ll") paths.push_back(path);
  }
  std::ranges::sort(paths);
  for (const fs::path& path : paths) {
    testing::RegisterTest(path.parent_path().lexically_relative(tests).c_str(), path.stem().c_str(), nullptr,
                          nullptr, path.c_str(), 1, [=] { return new FileTest(path, update); });
  }
}

}  // namespace
}  // namespace theriac

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  theriac::register_file_tests(std::find(argv, argv + argc, std::string_view("--update")) != argv + argc);
  const int status = RUN_ALL_TESTS();
  const bool must_not_skip = std::getenv("THERIAC_NO_SKIPS") != nullptr;
  return must_not_skip && testing::UnitTest::GetInstance()->skipped_test_count() > 0 ? EXIT_FAILURE : status;
}
