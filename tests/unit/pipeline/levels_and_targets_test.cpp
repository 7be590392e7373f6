// The programs in tests/programs must print what they print when clang compiles them without optimization.
#include <gtest/gtest.h>

#include "support/scratch_folder.h"

namespace theriac {
namespace {

std::string clang() { return find_llvm_tool("clang").value_or("clang"); }

// Clang prints the bare name of a library that it cannot find.
bool has_aarch64_library() {
  return run_process({clang(), "--target=aarch64-linux-gnu", "-print-file-name=libc.a"})
      .output.starts_with('/');
}

class CompiledPrograms : public ScratchFolder, public ::testing::WithParamInterface<std::string> {
 protected:
  std::string arguments() const { return " -w -pthread \"$root/tests/programs/" + GetParam() + ".c\" -lm"; }

  std::string expected() const { return output_of(clang() + arguments() + " && ./a.out"); }

  std::string printed(const std::string& options, const std::string& emulator = "") const {
    const ProcessResult built = shell("\"$0\" cc " + options + arguments());
    // A note would say that clang's optimizer has done the work.
    EXPECT_EQ(built.errors, "") << options;
    return built.status == 0 ? output_of("timeout 60 " + emulator + " ./a.out") : "";
  }
};

TEST_P(CompiledPrograms, PrintTheSameAtEachLevel) {
  const std::string reference = expected();
  for (const char* level : {"-O0", "-O1", "-O2", "-O3", "-Os"}) EXPECT_EQ(printed(level), reference) << level;
}

TEST_P(CompiledPrograms, PrintTheSameOnAArch64) {
  if (!find_on_path("qemu-aarch64") || !has_aarch64_library())
    GTEST_SKIP() << "needs qemu-user, and a C library for AArch64";
  const std::string reference = expected();
  for (const std::string level : {"-O2", "-O3"})
    EXPECT_EQ(printed(level + " --target=aarch64-linux-gnu -fuse-ld=lld -static", "qemu-aarch64"), reference)
        << level;
}

INSTANTIATE_TEST_SUITE_P(Cases, CompiledPrograms, ::testing::Values("atomics", "idioms", "vector_loops"),
                         [](const ::testing::TestParamInfo<std::string>& info) { return info.param; });

using VectorLoops = ScratchFolder;

// Otherwise the tests above would say nothing about the vectorizers.
TEST_F(VectorLoops, AreVectorizedForEachTarget) {
  if (!has_aarch64_library()) GTEST_SKIP() << "needs a C library for AArch64";
  for (const std::string target : {"", "--target=aarch64-linux-gnu"}) {
    output_of("\"$0\" cc -O2 -c -Rpass=vectorize " + target +
              " \"$root/tests/programs/vector_loops.c\" 2> remarks");
    EXPECT_GE(std::stoi(output_of("grep -c 'Rpass=loop-vectorize' remarks")), 12) << target;
    EXPECT_GE(std::stoi(output_of("grep -c 'Rpass=slp-vectorizer' remarks")), 2) << target;
  }
}

}  // namespace
}  // namespace theriac
