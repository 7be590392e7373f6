// The explaining commands on real front ends' output.
#include <gtest/gtest.h>

#include "base/error.h"
#include "support/scratch_folder.h"

namespace theriac {
namespace {

class Programs : public ScratchFolder {
 protected:
  static std::string printed_by(const ProcessResult& result) {
    EXPECT_EQ(result.status, 0) << result.errors;
    return result.output;
  }

  static std::string clang() { return find_llvm_tool("clang").value(); }

  // Instruments C code, compiles it and runs it.
  ProcessResult run_counted(std::string_view code, std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"opt", "-passes=count-loops"});
    const std::string ir = printed_by(
        run_process({clang(), "-S", "-emit-llvm", "-fno-discard-value-names", "-xc", "-", "-o", "-"}, code));
    const std::string program = path("counted");
    printed_by(run_process({clang(), "-xir", "-", "-o", program}, printed_by(run_theriac(options, ir))));
    return run_process({program});
  }
};

TEST_F(Programs, CountsEntriesHeadersAndBodies) {
  const ProcessResult result =
      run_counted("int main() { for (int i = 0; i < 5; i++) { int j = 0; do j++; while (j < 3); } }");
  EXPECT_EQ(result.errors,
            "     entries  header runs    body runs  loop\n"
            "           1            6            5  main %for.cond\n"
            "           5           15           15  main %do.body\n");
}

TEST_F(Programs, CallsAHookInEachBody) {
  const ProcessResult result = run_counted(
      "int printf(const char*, ...);\n"
      "void seen(int number, const char* loop) { printf(\"%d %s\\n\", number, loop); }\n"
      "int main() { for (int i = 0; i < 2; i++); }",
      {"-loop-hook=seen"});
  EXPECT_EQ(result.output, "0 main %for.cond\n0 main %for.cond\n");
  EXPECT_EQ(result.errors, "");
}

TEST_F(Programs, FindsAFunctionByItsSourceName) {
  const std::string source =
      write("a.cpp", "namespace n { void spin(int) { for (;;); } } void other() { for (;;); }");
  const std::string report = printed_by(run_theriac({"loops", "--function", "spin", source}));
  EXPECT_TRUE(report.starts_with("function n::spin(int) (_ZN1n4spinEi)\n")) << report;
  EXPECT_EQ(report.find("other()"), std::string::npos);
  EXPECT_EQ(run_theriac({"loops", "--function", "missing", source}).status, 1);
}

TEST_F(Programs, SaysWhenThePassesRemovedAFunction) {
  const std::string source = write("a.c", "static int one(void) { return 1; } int f(void) { return one(); }");
  EXPECT_TRUE(mentions(run_theriac({"loops", "-O2", "--function", "one", source}).errors, "removed 'one'"));
  EXPECT_TRUE(
      mentions(run_theriac({"loops", "-O2", "--function", "two", source}).errors, "no function named"));
}

TEST_F(Programs, TakesIncludeFoldersMacrosAndAClang) {
  output_of("mkdir include && echo 'enum { kBase = 40 };' > include/base.h");
  write("a.c", "#include <base.h>\nint main(void) { return kBase + MORE; }");
  EXPECT_EQ(shell("theriac run -Iinclude -D MORE=2 a.c").status, 42);
  for (const std::string command : {"loops", "memory", "view -o a.html"}) {
    EXPECT_EQ(shell("theriac " + command + " -Os -I include -DMORE=2 a.c").status, 0) << command;
    EXPECT_TRUE(mentions(shell("THERIAC_CLANG=./absent theriac " + command + " a.c").errors, "'./absent'"));
  }
  EXPECT_TRUE(mentions(shell("theriac loops -DMORE a.ll").errors, "applies only to a C, C++ or Rust file"));
}

TEST_F(Programs, PassesOnTheCompilersMessage) {
  const ProcessResult result = run_theriac({"memory", write("bad.c", "int x = ;")});
  EXPECT_EQ(result.status, 1);
  EXPECT_NE(result.errors.find("bad.c:1:9: error"), std::string::npos) << result.errors;
}

TEST_F(Programs, CountsTheBodiesOfRustLoops) {
  try {
    run_process({"rustc", "--version"});
  } catch (const SystemError&) {
    GTEST_SKIP() << "rustc is not installed";
  }
  const std::string source = write("loops.rs", R"(#![no_std]
    #[no_mangle] pub fn a_for() -> i32 { let mut s = 0; for i in 0..5 { s += i; } s }
    #[no_mangle] pub fn a_while() { let mut i = 0; while i < 4 { i += 1; } }
    #[no_mangle] pub fn a_while_let() { let mut n = Some(2u8); while let Some(i) = n { n = i.checked_sub(1); } }
    #[no_mangle] pub fn a_loop() { let mut i = 0; loop { i += 1; if i == 2 { break; } } }
    #[panic_handler] fn panic(_: &core::panic::PanicInfo) -> ! { loop {} })");
  // An older rustc, such as Debian's, cannot write to standard output.
  const std::string ir = path("plain.ll");
  printed_by(run_process({"rustc", "--crate-type=lib", "--emit=llvm-ir", "-Cpanic=abort",
                          "-Cdebug-assertions=off", "-o", ir, source}));
  const std::string counted = write("loops.ll", printed_by(run_theriac({"opt", "-passes=count-loops", ir})));
  const std::string driver = write("main.c",
                                   "void a_for(), a_while(), a_while_let(), a_loop();\n"
                                   "int main() { a_for(); a_while(); a_while_let(); a_loop(); }");
  // The panics, which are never reached, stay unresolved.
  printed_by(run_process(
      {clang(), "-no-pie", "-Wl,--unresolved-symbols=ignore-all", counted, driver, "-o", path("counted")}));
  const std::string report = run_process({path("counted")}).errors;
  for (const char* row :
       {"1            6            5  a_for ", "1            5            4  a_while ",
        "1            4            3  a_while_let ", "1            2            2  a_loop "})
    EXPECT_NE(report.find(row), std::string::npos) << row << " is not in\n" << report;
}

}  // namespace
}  // namespace theriac
