#include "cli/front_ends.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>

#include "base/subprocess.h"

namespace theriac {
namespace {

std::vector<std::string> clang_command(Promises promises, const PreprocessorOptions& preprocessor) {
  std::vector<std::string> command = {find_clang(), "-S", "-emit-llvm", "-fno-discard-value-names"};
  command.insert(command.end(), preprocessor.words.begin(), preprocessor.words.end());
  if (promises == Promises::kKept) command.insert(command.end(), {"-O2", "-Xclang", "-disable-llvm-passes"});
  return command;
}

std::vector<std::string> rustc_command(const std::string& path, Promises promises) {
  const bool has_main = SourceFile::open(path).text().find("fn main(") != std::string_view::npos;
  std::vector<std::string> command = {"rustc",
                                      "--edition=2021",
                                      "--emit=llvm-ir",
                                      "--crate-name=input",
                                      "-Ccodegen-units=1",
                                      has_main ? "--crate-type=bin" : "--crate-type=lib"};
  if (!has_main) command.emplace_back("-Clink-dead-code");
  if (promises == Promises::kKept)
    command.insert(command.end(), {"-Copt-level=2", "-Cno-prepopulate-passes"});
  return command;
}

}  // namespace

void PreprocessorOptions::add_to(OptionParser& parser) {
  parser.add_joinable(
      "-I DIR", "look for the headers of a C or C++ file in DIR too",
      [this](std::string_view folder) { words.insert(words.end(), {"-I", std::string(folder)}); });
  parser.add_joinable(
      "-D MACRO", "define a macro for it, as NAME or NAME=VALUE",
      [this](std::string_view macro) { words.insert(words.end(), {"-D", std::string(macro)}); });
}

std::string find_clang() {
  const char* chosen = std::getenv("THERIAC_CLANG");
  const std::optional<std::string> clang =
      chosen != nullptr && *chosen != '\0' ? chosen : find_llvm_tool("clang");
  if (!clang) throw SystemError("clang is not on the PATH; install it, or name it in THERIAC_CLANG");
  // It would call itself without end.
  const std::string path = clang->find('/') == std::string::npos ? find_on_path(*clang).value_or("") : *clang;
  std::error_code ignored;
  if (std::filesystem::equivalent(path, "/proc/self/exe", ignored))
    throw SystemError("'" + *clang + "' is theriac itself; name a real clang in THERIAC_CLANG");
  return *clang;
}

bool is_source_program(std::string_view path) {
  constexpr std::array kExtensions = {".c", ".cpp", ".cc", ".cxx", ".rs"};
  return std::ranges::any_of(kExtensions, [&](const char* extension) { return path.ends_with(extension); });
}

SourceFile compile_to_ir(const std::string& path, Promises promises,
                         const PreprocessorOptions& preprocessor) {
  std::vector<std::string> command =
      path.ends_with(".rs") ? rustc_command(path, promises) : clang_command(promises, preprocessor);
  command.insert(command.end(), {"-g", "-o", "-", "--", path});
  const ProcessResult result = run_process(command);
  if (result.status != 0)
    throw SystemError("cannot compile '" + path + "':\n" +
                      result.errors.substr(0, result.errors.find_last_not_of('\n') + 1));
  return {path + " (as IR)", result.output};
}

}  // namespace theriac
