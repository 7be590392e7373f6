; Every construct comes back as it was written. The unit tests also mutate this file.
; RUN: opt
source_filename = "everything.c"
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
module asm "nop"

%pair = type { i32, %"odd name" }
%"odd name" = type <{ i8, [2 x ptr] }>
%0 = type opaque
$group = comdat largest

@0 = private unnamed_addr constant [4 x i8] c"a\22\0A\00", align 1
@pair = linkonce_odr hidden global %pair { i32 -1, %"odd name" <{ i8 1, [2 x ptr] [ptr @0, ptr null] }> }, comdat($group)
@local = thread_local(initialexec) addrspace(1) global i128 170141183460469231731687303715884105727, section "s"
@outside = external global %0, !note !0
@floats = global { half, bfloat, float, double, x86_fp80, fp128 } { half 0xH3C00, bfloat 0xR3F80, float 0x3FB99999A0000000, double -2.5e3, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000003FFF000000000000 }
@distance = constant i64 sub (i64 ptrtoint (ptr getelementptr inbounds (%pair, ptr @pair, i64 0, i32 1) to i64), i64 ptrtoint (ptr @pair to i64))
@target = constant ptr blockaddress(@flow, %2)
@other = weak alias i32, ptr @pair
@chosen = ifunc void (), ptr @resolver

define ptr @resolver() {
  ret ptr null
}
; OUT: source_filename = "everything.c"
; OUT: target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: module asm "nop"
; OUT: %pair = type { i32, %"odd name" }
; OUT: %"odd name" = type <{ i8, [2 x ptr] }>
; OUT: %0 = type opaque
; OUT: $group = comdat largest
; OUT: @0 = private unnamed_addr constant [4 x i8] c"a\22\0A\00", align 1
; OUT: @pair = linkonce_odr hidden global %pair { i32 -1, %"odd name" <{ i8 1, [2 x ptr] [ptr @0, ptr null] }> }, comdat($group)
; OUT: @local = thread_local(initialexec) addrspace(1) global i128 170141183460469231731687303715884105727, section "s"
; OUT: @outside = external global %0, !note !0
; OUT: @floats = global { half, bfloat, float, double, x86_fp80, fp128 } { half 0xH3C00, bfloat 0xR3F80, float 0x3FB99999A0000000, double -2.500000e+03, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000003FFF000000000000 }
; OUT: @distance = constant i64 sub (i64 ptrtoint (ptr getelementptr inbounds (%pair, ptr @pair, i64 0, i32 1) to i64), i64 ptrtoint (ptr @pair to i64))
; OUT: @target = constant ptr blockaddress(@flow, %2)
; OUT: @other = weak alias i32, ptr @pair
; OUT: @chosen = ifunc void (), ptr @resolver
; OUT: define ptr @resolver() {
; OUT:   ret ptr null
; OUT: }

define <2 x i32> @compute(i32 signext range(i32 0, 9) %x, float nofpclass(nan ninf) %y, <2 x i32> %v, { i8, [1 x i1] } %s) #0 {
  %sum = add nuw nsw i32 %x, u0x10
  %mix = or disjoint i32 %sum, -1
  %byte = trunc nuw i32 %mix to i8
  %less = icmp samesign ult i8 %byte, 200
  %half = fmul nnan arcp float %y, 0.5
  %same = fcmp fast une float %half, %y
  %pick = select i1 %less, i1 %same, i1 undef
  %firm = freeze i1 %pick
  %both = insertvalue { i8, [1 x i1] } %s, i1 %firm, 1, 0
  %back = extractvalue { i8, [1 x i1] } %both, 0
  %lane = extractelement <2 x i32> %v, i8 %back
  %with = insertelement <2 x i32> splat (i32 7), i32 %lane, i64 1
  %swap = shufflevector <2 x i32> %with, <2 x i32> zeroinitializer, <2 x i32> <i32 1, i32 poison>
  ret <2 x i32> %swap
}
; OUT: define <2 x i32> @compute(i32 signext range(i32 0, 9) %x, float nofpclass(nan ninf) %y, <2 x i32> %v, { i8, [1 x i1] } %s) #0 {
; OUT:   %sum = add nuw nsw i32 %x, 16
; OUT:   %mix = or disjoint i32 %sum, -1
; OUT:   %byte = trunc nuw i32 %mix to i8
; OUT:   %less = icmp samesign ult i8 %byte, -56
; OUT:   %half = fmul nnan arcp float %y, 5.000000e-01
; OUT:   %same = fcmp fast une float %half, %y
; OUT:   %pick = select i1 %less, i1 %same, i1 undef
; OUT:   %firm = freeze i1 %pick
; OUT:   %both = insertvalue { i8, [1 x i1] } %s, i1 %firm, 1, 0
; OUT:   %back = extractvalue { i8, [1 x i1] } %both, 0
; OUT:   %lane = extractelement <2 x i32> %v, i8 %back
; OUT:   %with = insertelement <2 x i32> splat (i32 7), i32 %lane, i64 1
; OUT:   %swap = shufflevector <2 x i32> %with, <2 x i32> zeroinitializer, <2 x i32> <i32 1, i32 poison>
; OUT:   ret <2 x i32> %swap
; OUT: }

define internal preserve_mostcc void @memory(ptr byval(%pair) align 8 %p, ptr captures(address, ret: address, provenance) %q, ...) memory(read, argmem: readwrite) {
  %slot = alloca i64, i32 4, align 16
  %field = getelementptr inbounds nuw %pair, ptr %p, i64 0, i32 1
  %old = load atomic volatile i8, ptr %field syncscope("agent") acquire, align 1, !range !1
  store i8 %old, ptr %slot
  %tried = cmpxchg weak ptr %q, i32 0, i32 1 acq_rel monotonic
  %most = atomicrmw fmax ptr %q, float 1.0 seq_cst
  fence release
  %next = va_arg ptr %q, i32
  %low = tail call i32 @llvm.smin.i32(i32 %next, i32 0) [ "tag"(ptr %q) ]
  call void asm sideeffect "nop", "r"(i32 %low)
  ret void
}
; OUT: define internal preserve_mostcc void @memory(ptr byval(%pair) align 8 %p, ptr captures(address, ret: address, provenance) %q, ...) #1 {
; OUT:   %slot = alloca i64, i32 4, align 16
; OUT:   %field = getelementptr inbounds nuw %pair, ptr %p, i64 0, i32 1
; OUT:   %old = load atomic volatile i8, ptr %field syncscope("agent") acquire, align 1, !range !1
; OUT:   store i8 %old, ptr %slot, align 1
; OUT:   %tried = cmpxchg weak ptr %q, i32 0, i32 1 acq_rel monotonic, align 4
; OUT:   %most = atomicrmw fmax ptr %q, float 1.000000e+00 seq_cst, align 4
; OUT:   fence release
; OUT:   %next = va_arg ptr %q, i32
; OUT:   %low = tail call i32 @llvm.smin.i32(i32 %next, i32 0) [ "tag"(ptr %q) ]
; OUT:   call void asm sideeffect "nop", "r"(i32 %low)
; OUT:   ret void
; OUT: }

define i32 @flow(i32 %0) personality ptr @resolver !dbg !4 {
    #dbg_value(i32 %0, !6, !DIExpression(DW_OP_plus_uconst, 1), !7)
  switch i32 %0, label %join [ i32 1, label %join
                               i32 2, label %2 ]
2:
  %p = invoke ptr @resolver() to label %"goes on" unwind label %pad, !dbg !7
"goes on":
  indirectbr ptr %p, [label %2, label %join]
pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr @0 filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %caught
join:
  %r = phi i32 [ 5, %"goes on" ], [ %0, %1 ], [ %0, %1 ]
  ret i32 %r
}
; OUT: define i32 @flow(i32 %0) personality ptr @resolver !dbg !4 {
; OUT:     #dbg_value(i32 %0, !6, !DIExpression(DW_OP_plus_uconst, 1), !7)
; OUT:   switch i32 %0, label %join [
; OUT:     i32 1, label %join
; OUT:     i32 2, label %2
; OUT:   ]
; OUT: 2:
; OUT:   %p = invoke ptr @resolver()
; OUT:           to label %"goes on" unwind label %pad, !dbg !7
; OUT: "goes on":
; OUT:   indirectbr ptr %p, [label %2, label %join]
; OUT: pad:
; OUT:   %caught = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:           catch ptr @0
; OUT:           filter [0 x ptr] zeroinitializer
; OUT:   resume { ptr, i32 } %caught
; OUT: join:
; OUT:   %r = phi i32 [ 5, %"goes on" ], [ %0, %1 ], [ %0, %1 ]
; OUT:   ret i32 %r
; OUT: }

define void @funclets() personality ptr @resolver {
entry:
  callbr void asm "", "!i"() to label %try [label %done]
try:
  invoke void @funclets() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup
handler:
  %catch = catchpad within %switch [ptr null, i32 64]
  catchret from %catch to label %done
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  unreachable
}
; OUT: define void @funclets() personality ptr @resolver {
; OUT: entry:
; OUT:   callbr void asm "", "!i"()
; OUT:           to label %try [label %done]
; OUT: try:
; OUT:   invoke void @funclets()
; OUT:           to label %done unwind label %dispatch
; OUT: dispatch:
; OUT:   %switch = catchswitch within none [label %handler] unwind label %cleanup
; OUT: handler:
; OUT:   %catch = catchpad within %switch [ptr null, i32 64]
; OUT:   catchret from %catch to label %done
; OUT: cleanup:
; OUT:   %pad = cleanuppad within none []
; OUT:   cleanupret from %pad unwind to caller
; OUT: done:
; OUT:   unreachable
; OUT: }

declare i32 @llvm.smin.i32(i32, i32)

attributes #0 = { nounwind alignstack=16 uwtable(sync) "key"="value" }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!8}
!0 = distinct !{!0, !"text", null, ptr @0, !{}}
!1 = !{i8 0, i8 2}
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, emissionKind: FullDebug)
!3 = !DIFile(filename: "a (b).c", directory: "!9")
!4 = distinct !DISubprogram(name: "flow", file: !3, type: !5, spFlags: DISPFlagDefinition, unit: !2)
!5 = !DISubroutineType(types: !{})
!6 = !DILocalVariable(name: "x", scope: !4)
!7 = !DILocation(line: 3, column: 9, scope: !4)
!8 = !{i32 2, !"Debug Info Version", i32 3}
!9 = !{!"nothing refers to this"}
; OUT: declare i32 @llvm.smin.i32(i32, i32) #2
; OUT: attributes #0 = { nounwind alignstack=16 uwtable(sync) "key"="value" }
; OUT: attributes #1 = { memory(read, argmem: readwrite) }
; OUT: attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; OUT: !llvm.dbg.cu = !{!2}
; OUT: !llvm.module.flags = !{!8}
; OUT: !0 = distinct !{!0, !"text", null, ptr @0, !10}
; OUT: !1 = !{i8 0, i8 2}
; OUT: !2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, emissionKind: FullDebug)
; OUT: !3 = !DIFile(filename: "a (b).c", directory: "!9")
; OUT: !4 = distinct !DISubprogram(name: "flow", file: !3, type: !5, spFlags: DISPFlagDefinition, unit: !2)
; OUT: !5 = !DISubroutineType(types: !{})
; OUT: !6 = !DILocalVariable(name: "x", scope: !4)
; OUT: !7 = !DILocation(line: 3, column: 9, scope: !4)
; OUT: !8 = !{i32 2, !"Debug Info Version", i32 3}
; OUT: !10 = !{}
