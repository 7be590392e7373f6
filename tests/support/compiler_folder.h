#pragma once

#include <cstdlib>

#include "support/scratch_folder.h"

namespace theriac {

// A scratch folder with a small C program, for tests of `theriac cc`.
class CompilerFolder : public ScratchFolder {
 protected:
  CompilerFolder() {
    write("twice.h", "int twice(int x);\n");
    write("twice.c",
          "#include \"twice.h\"\nstatic int add(int a, int b) { return a + b; }\n"
          "int twice(int x) { return add(x, x) + EXTRA; }\n");
    write("main.c",
          "#include <stdio.h>\n#include \"twice.h\"\nint main(void) { printf(\"%d\\n\", twice(20)); }\n");
    output_of("mkdir tmp");
  }
  ~CompilerFolder() override { unsetenv("THERIAC_CLANG"); }
  void TearDown() override { EXPECT_EQ(output_of("ls -A tmp"), ""); }

  ProcessResult ours(const std::string& arguments) const {
    return shell("TMPDIR=tmp theriac-cc " + arguments);
  }
  ProcessResult theirs(const std::string& arguments) const { return shell(clang_ + " " + arguments); }
  // The driver cannot tell which clang is behind a script, and so does without the adapter.
  void hide_clang() const {
    const std::string script = write("hidden-clang", "#!/bin/sh\nexec " + clang_ + " \"$@\"\n");
    output_of("chmod +x hidden-clang");
    setenv("THERIAC_CLANG", script.c_str(), 1);
  }
  bool has_adapter() const { return ours("--print-adapter").status == 0; }

  const std::string clang_ = find_llvm_tool("clang").value_or("clang");
};

}  // namespace theriac
