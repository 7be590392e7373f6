#include "driver/front_ends.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>

#include "base/subprocess.h"
#include "compat/llvm_tools.h"
#include "driver/temporary_folder.h"

namespace theriac::driver {
namespace {

std::vector<std::string> clang_command(Hints hints, const Words& flags) {
  std::vector<std::string> command = {find_clang(), "-S", "-emit-llvm", "-fno-discard-value-names"};
  command.insert(command.end(), flags.begin(), flags.end());
  if (hints != Hints::kOmitted) command.insert(command.end(), {"-O2", "-Xclang", "-disable-llvm-passes"});
  if (hints == Hints::kPlainLoops)
    command.insert(command.end(), {"-Xclang", "-disable-lifetime-markers", "-fstandalone-debug"});
  return command;
}

std::vector<std::string> rustc_command(const std::string& path, Hints hints, const Words& flags) {
  const bool has_main = SourceFile::open(path).text().find("fn main(") != std::string_view::npos;
  const auto is_given = [&](std::string_view setting) {
    return std::ranges::any_of(
        flags, [&](const std::string& word) { return word.find(setting) != std::string::npos; });
  };
  std::vector<std::string> command = {"rustc", "--emit=llvm-ir"};
  // Rustc refuses a second value for these.
  if (!is_given("--edition")) command.emplace_back("--edition=2021");
  if (!is_given("--crate-name")) command.emplace_back("--crate-name=input");
  if (!is_given("--crate-type")) command.emplace_back(has_main ? "--crate-type=bin" : "--crate-type=lib");
  if (!has_main) command.emplace_back("-Clink-dead-code");
  if (hints == Hints::kKept) command.emplace_back("-Copt-level=2");
  if (hints == Hints::kKept || is_given("opt-level=")) command.emplace_back("-Cno-prepopulate-passes");
  command.insert(command.end(), flags.begin(), flags.end());
  command.emplace_back("-Ccodegen-units=1");
  std::erase(command, "-g");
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

SourceFile compile_to_ir(const std::string& path, Hints hints, const Words& flags) {
  const std::string name = path + " (as IR)";
  if (!path.ends_with(".rs")) {
    std::string text = compile(clang_command(hints, flags), path, "-");
    if (text.empty()) throw SystemError("with these flags, clang writes no IR for '" + path + "'");
    return {name, text};
  }
  // An older rustc, such as Debian's, takes "-" for the name of a file.
  const TemporaryFolder folder;
  const std::string output = folder.file("input.ll");
  compile(rustc_command(path, hints, flags), path, output);
  return {name, SourceFile::open(output).text()};
}

}  // namespace theriac::driver
