#include "cli/front_ends.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/subprocess.h"

namespace theriac {
namespace {

std::vector<std::string> clang_command(Promises promises) {
  const std::optional<std::string> clang = find_llvm_tool("clang");
  if (!clang) throw SystemError("cannot compile C or C++: clang is not on the PATH");
  std::vector<std::string> command = {*clang, "-S", "-emit-llvm", "-fno-discard-value-names"};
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

bool is_source_program(std::string_view path) {
  constexpr std::array kExtensions = {".c", ".cpp", ".cc", ".cxx", ".rs"};
  return std::ranges::any_of(kExtensions, [&](const char* extension) { return path.ends_with(extension); });
}

SourceFile compile_to_ir(const std::string& path, Promises promises) {
  std::vector<std::string> command =
      path.ends_with(".rs") ? rustc_command(path, promises) : clang_command(promises);
  command.insert(command.end(), {"-g", "-o", "-", "--", path});
  const ProcessResult result = run_process(command);
  if (result.status != 0)
    throw SystemError("cannot compile '" + path + "':\n" +
                      result.errors.substr(0, result.errors.find_last_not_of('\n') + 1));
  return {path + " (as IR)", result.output};
}

}  // namespace theriac
