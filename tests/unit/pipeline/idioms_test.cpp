#include <gtest/gtest.h>

#include "support/run_theriac.h"

namespace theriac {
namespace {

TEST(Idioms, PrintTheSameOnceReplaced) {
  const ProcessResult compiled =
      run_process({find_llvm_tool("clang").value_or("clang"), "-O2", "-Xclang", "-disable-llvm-passes", "-S",
                   "-emit-llvm", "-o", "-", repository_path("tests/programs/idioms.c")});
  ASSERT_EQ(compiled.status, 0) << compiled.errors;
  const ProcessResult optimized = run_theriac({"opt", "-O2", "-verify-each", "-stats"}, compiled.output);
  for (const char* line :
       {" 4 crc-to-lookup", "exit values computed", "squares computed", "loops vectorized"})
    EXPECT_NE(optimized.errors.find(line), std::string::npos) << line << "\n" << optimized.errors;

  const ProcessResult before = run_theriac({"run", "-"}, compiled.output);
  const ProcessResult after = run_theriac({"run", "-"}, optimized.output);
  ASSERT_EQ(before.status, 0) << before.errors;
  EXPECT_EQ(after.status, 0) << after.errors;
  EXPECT_EQ(after.output, before.output);
}

}  // namespace
}  // namespace theriac
