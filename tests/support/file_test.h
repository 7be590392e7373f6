// The format of the tests in tests/files, which docs/testing.md describes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace theriac {

struct FileTestResult {
  // The file with the expectations that this run would write. The test passes if nothing changed.
  std::string updated_text;
  // Failures that no update can mend: a wrong exit status, a crash, a rule that did not fire.
  std::vector<std::string> problems;
};

FileTestResult run_file_test(std::string_view text, bool must_fail);

// The `; OUT:` lines of a file, then its `; ERR:` lines. Where they stand in the file does not matter.
std::string expectations_of(std::string_view text);

// The arguments of each `; RUN:` line.
std::vector<std::string_view> commands_of(std::string_view text);
// What `-stats` prints for the commands of a file.
std::string statistics_of(std::string_view text);

// The changes for which the `--validate` lines of a file record no proof. An update may not add to them.
uint64_t unproved_changes_in(std::string_view text);

}  // namespace theriac
