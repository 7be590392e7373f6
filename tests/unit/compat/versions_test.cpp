#include <gtest/gtest.h>

#include "compat/version.h"
#include "support/run_theriac.h"

namespace theriac {
namespace {

struct Novelty {
  LlvmVersion since;
  std::string instruction;
  std::string declaration;
};

std::string module_with(const Novelty& novelty) {
  return "define void @f(ptr %p, <4 x float> %v, i64 %n) {\n" + novelty.instruction + "\nret void\n}\n" +
         novelty.declaration;
}

ProcessResult written_for(LlvmVersion version, const std::string& text) {
  return run_theriac({"opt", "--llvm=" + std::to_string(version)}, text);
}

// Silent if that version is not installed.
std::string complaint_of(LlvmVersion version, const std::string& text) {
  const std::optional<std::string> assembler = find_on_path("llvm-as-" + std::to_string(version));
  return assembler ? run_process({*assembler, "-o", "/dev/null"}, text).errors : "";
}

TEST(OlderVersions, RefuseWhatTheyLackAndTakeTheRest) {
  const std::vector<Novelty> novelties = {
      {19, "call i64 @llvm.readsteadycounter()", "declare i64 @llvm.readsteadycounter()"},
      {20, "call i1 @llvm.aarch64.sme.in.streaming.mode()",
       "declare i1 @llvm.aarch64.sme.in.streaming.mode()"},
      {18, "call i32 @llvm.riscv.orc.b.i32(i32 1)\ncall i32 @llvm.loongarch.lsx.bz.v(<16 x i8> poison)",
       "declare i32 @llvm.riscv.orc.b.i32(i32)\ndeclare i32 @llvm.loongarch.lsx.bz.v(<16 x i8>)"},
      {17, "call <8 x float> @llvm.vector.interleave2.v8f32(<4 x float> %v, <4 x float> %v)",
       "declare <8 x float> @llvm.vector.interleave2.v8f32(<4 x float>, <4 x float>)"},
      {19, "atomicrmw fadd ptr %p, <4 x float> %v seq_cst", ""},
      {22, "load atomic <2 x i32>, ptr %p seq_cst, align 8", ""},
      {22, "store atomic <4 x float> %v, ptr %p seq_cst, align 16", ""},
      {16, "call <8 x bfloat> @llvm.x86.avx512bf16.cvtne2ps2bf16.128(<4 x float> %v, <4 x float> %v)",
       "declare <8 x bfloat> @llvm.x86.avx512bf16.cvtne2ps2bf16.128(<4 x float>, <4 x float>)"},
      {22,
       "call <4 x i32> @llvm.x86.avx512.vpdpbusd.128(<4 x i32> poison, <16 x i8> poison, <16 x i8> poison)",
       "declare <4 x i32> @llvm.x86.avx512.vpdpbusd.128(<4 x i32>, <16 x i8>, <16 x i8>)"},
      {18, "call <4 x i64> @llvm.lrint.v4i64.v4f32(<4 x float> %v)",
       "declare <4 x i64> @llvm.lrint.v4i64.v4f32(<4 x float>)"},
      {20, "call <4 x i64> @llvm.lround.v4i64.v4f32(<4 x float> %v)",
       "declare <4 x i64> @llvm.lround.v4i64.v4f32(<4 x float>)"},
      {19, "call void @llvm.memcpy.inline.p0.p0.i64(ptr %p, ptr %p, i64 %n, i1 false)",
       "declare void @llvm.memcpy.inline.p0.p0.i64(ptr, ptr, i64, i1)"},
      {20, "call <1 x i64> @llvm.x86.sse.pshuf.w(<1 x i64> poison, i8 0)",
       "declare <1 x i64> @llvm.x86.sse.pshuf.w(<1 x i64>, i8)"},
      {23, "atomicrmw add ptr %p, <2 x i32> zeroinitializer seq_cst", ""},
      {23, "atomicrmw fminimumnum ptr %p, float 1.0 seq_cst", ""},
      {23, "call void @llvm.looptrap()", "declare void @llvm.looptrap()"},
      {23, "call void @llvm.aarch64.sme.ldr.zt.p0(i32 0, ptr %p)",
       "declare void @llvm.aarch64.sme.ldr.zt.p0(i32, ptr)"},
      {16, "ret void\nnowhere:\nphi i32", ""},
      {17, "alloca { <vscale x 2 x i32>, <vscale x 2 x i32> }", ""},
      {18, "alloca [2 x <vscale x 2 x i32>]", ""},
      {16, "call void %p() [\"kcfi\"(i32 1)]", ""},
  };
  for (const Novelty& novelty : novelties) {
    const ProcessResult refused = written_for(novelty.since - 1, module_with(novelty));
    EXPECT_EQ(refused.status, 1) << novelty.instruction;
    EXPECT_TRUE(mentions(refused.errors, "needs --llvm=" + std::to_string(novelty.since))) << refused.errors;
    const ProcessResult taken = written_for(novelty.since, module_with(novelty));
    EXPECT_EQ(taken.errors + complaint_of(novelty.since, taken.output), "") << novelty.instruction;
  }
}

TEST(OlderVersions, LoseTheAssumptionsThatTheyLack) {
  const std::string text =
      module_with({.instruction = "call void @llvm.assume(i1 true) [\"separate_storage\"(ptr %p, ptr %p)]\n"
                                  "call void @llvm.assume(i1 true) [\"dereferenceable\"(ptr %p, i64 %n)]"});
  const std::string oldest = written_for(kOldestLlvm, text).output;
  EXPECT_FALSE(mentions(oldest, "separate_storage") || mentions(oldest, "dereferenceable")) << oldest;
  EXPECT_EQ(complaint_of(kOldestLlvm, oldest), "");
  EXPECT_TRUE(mentions(written_for(16, text).output, "separate_storage"));
}

TEST(OlderVersions, WroteEmptyListsOfUsedGlobals) {
  const ProcessResult result = run_theriac({"opt"}, R"(
@llvm.used = appending global [0 x i8*] [], section "llvm.metadata"
@llvm.compiler.used = appending global [0 x i8*] zeroinitializer, section "llvm.metadata"
@llvm.global_ctors = appending global [0 x { i32, void ()* }] []
@kept = global i32 0)");
  EXPECT_TRUE(mentions(result.output, "@kept") && !mentions(result.output, "used")) << result.output;
  EXPECT_EQ(complaint_of(kDefaultLlvm, result.output), "");
}

}  // namespace
}  // namespace theriac
