#include <gtest/gtest.h>

#include "support/scratch_folder.h"

namespace theriac {
namespace {

constexpr std::string_view kProgram = R"(volatile int sink;
struct Pair { int low, high; };
static int scale(int value, int factor) {
  struct Pair pair = {value, value * factor};
  sink = pair.high;
  return pair.low + pair.high;
}
int main(int count, char **words) {
  int total = 0;
  for (int i = 0; i < count + 2; i++) total += words[0][i] > 'a' ? i : 1;
  sink = total;
  sink = scale(count + 6, 3);
  return 0;
}
)";

std::string printed_by(std::string_view tool, std::vector<std::string> arguments, std::string_view input) {
  arguments.insert(arguments.begin(), find_llvm_tool(tool).value_or(std::string(tool)));
  const ProcessResult result = run_process(arguments, input);
  EXPECT_EQ(result.status, 0) << result.errors;
  return result.output;
}

std::string optimized(const char* debug_option) {
  const std::string ir = printed_by(
      "clang",
      {"-O2", debug_option, "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm", "-xc", "-", "-o", "-"},
      kProgram);
  return run_theriac({"opt", "-O2"}, ir).output;
}

std::string code_of(const std::string& ir) {
  const std::string stripped = printed_by("opt", {"-S", "-strip-debug", "-strip-named-metadata"}, ir);
  const size_t begin = stripped.find("define");
  return stripped.substr(begin, stripped.find("\n}", begin) - begin);
}

using DebugInfo = ScratchFolder;

TEST_F(DebugInfo, DoesNotChangeTheCode) {
  const std::string plain = code_of(optimized("-g0"));
  EXPECT_NE(plain.find("store volatile"), std::string::npos);
  EXPECT_EQ(code_of(optimized("-g")), plain);
}

TEST_F(DebugInfo, ShowsInlinedFramesAndVariablesInGdb) {
  const std::string program = path("program");
  const std::string assembly = printed_by("llc", {"-O2", "-relocation-model=pic"}, optimized("-gdwarf-4"));
  printed_by("clang", {"-xassembler", "-", "-o", program}, assembly);
  const ProcessResult session =
      run_process({"gdb", "-nx", "-batch", "-ex", "break scale", "-ex", "run", "-ex", "backtrace", program});
  if (session.errors.find("ptrace") != std::string::npos) GTEST_SKIP() << "debugging is not permitted here";
  EXPECT_NE(session.output.find("factor=3"), std::string::npos) << session.output;
  EXPECT_NE(session.output.find("value=7"), std::string::npos) << session.output;
  EXPECT_NE(session.output.find("#1  main"), std::string::npos) << session.output;
}

}  // namespace
}  // namespace theriac
