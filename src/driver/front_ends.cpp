#include "driver/front_ends.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>

#include "base/subprocess.h"
#include "compat/llvm_tools.h"
#include "driver/workspace.h"

namespace theriac::driver {
namespace {

std::vector<std::string> clang_command(Hints hints, const Words& clang_options) {
  std::vector<std::string> command = {find_clang(), "-S", "-emit-llvm", "-fno-discard-value-names"};
  command.insert(command.end(), clang_options.begin(), clang_options.end());
  if (hints == Hints::kKept) command.insert(command.end(), {"-O2", "-Xclang", "-disable-llvm-passes"});
  return command;
}

std::vector<std::string> rustc_command(const std::string& path, Hints hints) {
  const bool has_main = SourceFile::open(path).text().find("fn main(") != std::string_view::npos;
  std::vector<std::string> command = {"rustc",
                                      "--edition=2021",
                                      "--emit=llvm-ir",
                                      "--crate-name=input",
                                      "-Ccodegen-units=1",
                                      has_main ? "--crate-type=bin" : "--crate-type=lib"};
  if (!has_main) command.emplace_back("-Clink-dead-code");
  if (hints == Hints::kKept) command.insert(command.end(), {"-Copt-level=2", "-Cno-prepopulate-passes"});
  return command;
}

// Returns the compiler's standard output.
std::string compile(std::vector<std::string> command, const std::string& path, const std::string& output) {
  command.insert(command.end(), {"-g", "-o", output, "--", path});
  ProcessResult result = run_process(command);
  if (result.status != 0)
    throw SystemError("cannot compile '" + path + "':\n" +
                      result.errors.substr(0, result.errors.find_last_not_of('\n') + 1));
  return std::move(result.output);
}

}  // namespace

std::string find_clang() {
  const char* chosen = std::getenv("THERIAC_CLANG");
  const std::optional<std::string> clang =
      chosen != nullptr && *chosen != '\0' ? chosen : find_llvm_tool("clang");
  if (!clang) throw SystemError("clang is not on the PATH; install it, or name it in THERIAC_CLANG");
  // If that clang were a link to theriac, the driver would call itself without end.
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

SourceFile compile_to_ir(const std::string& path, Hints hints, const Words& clang_options) {
  const std::string name = path + " (as IR)";
  if (!path.ends_with(".rs")) return {name, compile(clang_command(hints, clang_options), path, "-")};
  // An older rustc, such as Debian's, takes "-" for the name of a file.
  const Workspace workspace;
  const std::string output = workspace.file("input.ll");
  compile(rustc_command(path, hints), path, output);
  return {name, SourceFile::open(output).text()};
}

}  // namespace theriac::driver
