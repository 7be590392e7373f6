; What LLVM 23 has added.
source_filename = "llvm23.ll"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

module asm(target_features: "+avx", target_cpu: "skylake")
  "nop"
  "ret"
module asm "hlt"

@b = global b8 7
@w = global b128 -36893488147419103232
@v = global <2 x b16> <b16 1, b16 -2>
@s = global <2 x b16> splat (b16 3)
@a = global [2 x b8] [b8 1, b8 2]
@fs = global <2 x float> splat (float 1.0)
@z = global b32 0

declare void @d(ptr dead_on_return, ptr dead_on_return(8))
declare void @e() flatten
declare void @e1() noipa
declare void @e2() nooutline
declare void @e3() denormal_fpenv(preservesign|positivezero, float: dynamic|ieee)
declare void @e4() memory(target_mem1: read, argmem: write)
declare void @e5() denormal_fpenv(preservesign)

define void @f(ptr %p, i32 %x, <2 x float> %y) align 2 prefalign(32) {
  %a = uitofp nnan nneg i32 %x to float
  %b = sitofp nnan i32 %x to float
  %b2 = uitofp nneg i32 %x to float
  %c = atomicrmw fmaximumnum ptr %p, float %a monotonic
  %d = atomicrmw fminimumnum ptr %p, float %a monotonic
  %e = atomicrmw elementwise fadd ptr %p, <2 x float> %y monotonic
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, dialect: DW_LLVM_LANG_DIALECT_tile, retainedTypes: !{!2, !4})
!1 = !DIFile(filename: "a", directory: "")
!2 = !DIBasicType(name: "x", size: 8, file: !1, line: 77, scope: !0)
!4 = !DIFixedPointType(name: "x", size: 8, file: !1, line: 78, scope: !0, encoding: DW_ATE_signed_fixed, kind: Binary, factor: -4)
!3 = !{i32 2, !"Debug Info Version", i32 3}
