#include "support/scratch_folder.h"

#include <unistd.h>

#include <filesystem>

#include "base/output_file.h"
#include "base/source.h"

namespace theriac {

ScratchFolder::ScratchFolder()
    : folder_(std::filesystem::temp_directory_path() / ("theriac-test-" + std::to_string(getpid()))) {
  std::filesystem::create_directories(folder_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string ScratchFolder::contents(std::string_view name) const {
  return std::string(SourceFile::open(path(name)).text());
}

std::string ScratchFolder::write(std::string_view name, std::string_view text) const {
  OutputFile file(path(name));
  file.write(text);
  file.commit();
  return path(name);
}

ProcessResult ScratchFolder::shell(const std::string& script) const {
  return run_process({"sh", "-c", R"(cd "$1" || exit; root=$2; PATH=${0%/*}:$PATH; )" + script,
                      THERIAC_BINARY, folder_, THERIAC_ROOT});
}

std::string ScratchFolder::output_of(const std::string& script) const {
  const ProcessResult result = shell(script);
  EXPECT_EQ(result.status, 0) << script << "\n" << result.errors;
  return result.output;
}

}  // namespace theriac
