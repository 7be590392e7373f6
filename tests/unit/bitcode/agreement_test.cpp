// The text path is the oracle for bitcode, and LLVM's tools translate between the two.
#include <gtest/gtest.h>

#include "support/scratch_folder.h"

namespace theriac {
namespace {

class Bitcode : public ScratchFolder {
 protected:
  static bool has_llvm(const std::string& version) { return find_on_path("llvm-as-" + version).has_value(); }

  // Runs with no LLVM tool on its PATH.
  static std::string opt(const std::string& arguments) { return "PATH= \"$0\" opt " + arguments; }

  std::string disassembled(const std::string& version, const std::string& script) const {
    return output_of(script + " | llvm-dis-" + version + " | sed 's/ *; preds = .*//; /^source_filename/d'");
  }
  std::string canonical(const std::string& version, const std::string& script) const {
    return disassembled(version, script + " | llvm-as-" + version);
  }

  void expect_agreement(const std::string& name, const std::string& version) const {
    SCOPED_TRACE(name + " under LLVM " + version);
    output_of("cp \"$root/tests/cases/bitcode/" + name + "\" in.ll");
    const std::string options = "--llvm=" + version;
    const std::string expected = canonical(version, opt(options + " in.ll"));
    ASSERT_TRUE(mentions(expected, "define"));
    output_of("llvm-as-" + version + " in.ll -o theirs.bc && " + opt(options + " in.ll -o ours.bc"));
    EXPECT_EQ(canonical(version, opt(options + " theirs.bc")), expected) << "the reader differs";
    EXPECT_EQ(disassembled(version, "cat ours.bc"), expected) << "the writer differs";
    EXPECT_EQ(canonical(version, opt(options + " ours.bc")), expected) << "the two together differ";
  }
};

TEST_F(Bitcode, ReaderAndWriterAgreeWithText) {
  if (!has_llvm("15") || !has_llvm("22")) GTEST_SKIP() << "needs LLVM 15 and 22";
  for (const char* version : {"15", "22"}) {
    expect_agreement("code.ll", version);
    expect_agreement("debug.ll", version);
  }
  expect_agreement("recent.ll", "22");
}

// The file was made from the text by clang 23.1.3, with `-cc1 -disable-llvm-passes -emit-llvm-bc`.
TEST_F(Bitcode, ReadsAndWritesWhatLlvm23Added) {
  output_of("cp \"$root\"/tests/cases/bitcode/llvm23.* .");
  const std::string theirs = output_of(opt("llvm23.bc"));
  // Text keeps the numbers of its nodes, so both sides go through bitcode.
  EXPECT_EQ(output_of(opt("llvm23.ll -o ours.bc") + " && " + opt("ours.bc")), theirs);
  const std::string text = output_of(opt("llvm23.ll"));
  const std::string code = text.substr(0, text.find("!llvm.dbg.cu"));
  EXPECT_EQ(theirs.substr(0, code.size()), code);
  EXPECT_TRUE(mentions(theirs, "DW_LLVM_LANG_DIALECT_tile") && mentions(theirs, "line: 77") &&
              mentions(theirs, "line: 78"));
}

TEST_F(Bitcode, TypedPointersAndOldFormsAreUpgraded) {
  if (!has_llvm("15") || !has_llvm("22")) GTEST_SKIP() << "needs LLVM 15 and 22";
  output_of("cp \"$root/tests/cases/bitcode/typed.ll\" . && llvm-as-15 -opaque-pointers=0 typed.ll");
  const std::string upgraded = canonical("22", opt("--llvm=22 typed.bc"));
  EXPECT_EQ(upgraded, canonical("22", opt("--llvm=22 typed.ll")));
  EXPECT_TRUE(mentions(upgraded, "@llvm.lifetime.start.p0(ptr %slot)")) << upgraded;
  EXPECT_TRUE(mentions(upgraded, "= icmp ult i64 ptrtoint")) << upgraded;
}

TEST_F(Bitcode, TheOutputIsForTheVersionOfTheInput) {
  output_of(opt("--llvm=16 \"$root/tests/cases/bitcode/debug.ll\" -o 16.bc"));
  EXPECT_TRUE(mentions(output_of(opt("-O1 16.bc")), "call void @llvm.dbg.value"));
  EXPECT_TRUE(mentions(output_of(opt("-O1 --llvm=19 16.bc")), "#dbg_value"));
  write("kernel.ll", "!n = !{!DISubroutineType(cc: DW_CC_LLVM_DeviceKernel, types: null)}");
  EXPECT_TRUE(mentions(output_of(opt("--llvm=16 kernel.ll -o kernel.bc") + " && " + opt("kernel.bc")),
                       "DW_CC_LLVM_OpenCLKernel"));
}

TEST_F(Bitcode, AProgramRunsFromBitcodeToBitcodeWithAnyNumberOfThreads) {
  const std::optional<std::string> clang = find_llvm_tool("clang++");
  if (!clang) GTEST_SKIP() << "needs clang++";
  output_of(*clang +
            " -w -g -O2 -Xclang -disable-llvm-passes -c -emit-llvm \"$root/tests/programs/exceptions.cc\" -o "
            "in.bc");
  output_of(opt("-O2 -j1 in.bc -o one.bc") + " && " + opt("-O2 -j4 in.bc -o four.bc"));
  EXPECT_EQ(contents("one.bc"), contents("four.bc"));
  const ProcessResult actual = shell(*clang + " one.bc && ./a.out");
  EXPECT_EQ(actual.errors, "");
  EXPECT_NE(actual.output, "");
  EXPECT_EQ(actual.output, output_of(*clang + " in.bc && ./a.out"));
}

TEST_F(Bitcode, IsFoundInWrappersAndObjects) {
  const std::optional<std::string> clang = find_llvm_tool("clang");
  if (!clang) GTEST_SKIP() << "needs clang";
  write("a.c", "int answer(void) { return 42; }");
  // Bitcode for Apple's systems has the wrapper.
  for (const std::string options :
       {"--target=arm64-apple-macos -emit-llvm", "--target=arm64-apple-macos -fembed-bitcode",
        "--target=x86_64-linux -fembed-bitcode", "--target=powerpc-linux -fembed-bitcode",
        "--target=x86_64-windows-msvc -fembed-bitcode", "--target=thumbv7-windows -fembed-bitcode",
        "--target=arm64_32-apple-watchos -fembed-bitcode", "--target=wasm32 -fembed-bitcode"}) {
    EXPECT_TRUE(mentions(output_of(*clang + " -c a.c -o a.o " + options + " && " + opt("a.o")), "ret i32 42"))
        << options;
  }
  EXPECT_TRUE(mentions(shell(*clang + " -c a.c && " + opt("a.o")).errors, "no '.llvmbc' section"));
  EXPECT_TRUE(
      mentions(shell(*clang + " -c a.c -fembed-bitcode=marker && " + opt("a.o")).errors, "only a marker"));
  write("a.rlib", "!<arch>\n");
  EXPECT_TRUE(mentions(shell(opt("a.rlib")).errors, "'ar x'"));
}

TEST_F(Bitcode, ReportsNameTheFunctionAndTheInstruction) {
  write("a.ll", R"(
define internal i32 @half(i32 %x) {
  %q = sdiv i32 1, %x
  ret i32 %q
}
define i32 @main() {
  %r = call i32 @half(i32 0)
  %a = ptrtoaddr ptr @main to i64
  ret i32 %r
})");
  output_of(opt("a.ll -o a.bc"));
  const auto expect_place = [](const ProcessResult& result, const char* function, const char* instruction) {
    EXPECT_TRUE(result.errors.starts_with("a.bc: byte ") && mentions(result.errors, function) &&
                mentions(result.errors, instruction))
        << result.errors;
  };
  expect_place(shell("theriac run a.bc"), ", in @half: undefined behavior", "%q = sdiv i32 1, %x");
  EXPECT_TRUE(mentions(shell("theriac run a.bc").errors, ", in @half\n  at a.bc: byte "));
  expect_place(shell(opt("--llvm=15 a.bc")), ", in @main: error: 'ptrtoaddr'",
               "\n  %a = ptrtoaddr ptr @main to i64\n");
  expect_place(shell(opt("-O2 -pass-remarks=inline a.bc")), ", in @main at ",
               "'%r = call i32 @half(i32 0)': remark");
}

TEST_F(Bitcode, WhatHasNoCodeIsRefusedAndNothingIsWritten) {
  for (const auto& [text, message] :
       {std::pair{"declare void @f() #0\nattributes #0 = { novel }",
                  "a.ll:2:19: error: the attribute 'novel'"},
        {"declare novelcc void @f()", "a.ll:1:9: error: the calling convention 'novelcc'"},
        {"!n = !{!0}\n!0 = !DIBasicType(encoding: DW_ATE_novel)",
         "a.ll:2:6: error: a field of this '!DIBasicType'"}}) {
    write("a.ll", text);
    const ProcessResult result = shell(opt("a.ll -o a.bc") + "; ls");
    EXPECT_TRUE(mentions(result.errors, message)) << result.errors;
    EXPECT_EQ(result.output, "a.ll\n");
  }
}

}  // namespace
}  // namespace theriac
