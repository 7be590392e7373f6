; What LLVM 23 has added, as it is written back for that version and for older ones.
; RUN: opt
; RUN: opt --llvm=22
@rounded = global float 1.000000e-01
@above_a_tie = global float 1.00000017881393432617187501
@least = global float 1.0e-45
@hexadecimal = global float -0x1.fp13
@bits = global half f0x3555
@infinite = global bfloat -inf
@quiet = global double +qnan
@payload = global x86_fp80 +nan(0x1)
@signaling = global float -snan(0x1)
@extended = global x86_fp80 3.141592653589793238
@quad = global fp128 0.1
@pair = global ppc_fp128 0.1
@lanes = global <2 x float> <float 0.1, float f0x3F800001>
; OUT: @rounded = global float 1.000000e-01
; OUT: @above_a_tie = global float f0x3F800002
; OUT: @least = global float 1.401300e-45
; OUT: @hexadecimal = global float -1.587200e+04
; OUT: @bits = global half 3.332520e-01
; OUT: @infinite = global bfloat -inf
; OUT: @quiet = global double +qnan
; OUT: @payload = global x86_fp80 +nan(0x1)
; OUT: @signaling = global float -snan(0x1)
; OUT: @extended = global x86_fp80 f0x4000C90FDAA22168C233
; OUT: @quad = global fp128 1.000000e-01
; OUT: @pair = global ppc_fp128 f0xBC5999999999999A3FB999999999999A
; OUT: @lanes = global <2 x float> <float 1.000000e-01, float f0x3F800001>
; OUT: @rounded = global float 0x3FB99999A0000000
; OUT: @above_a_tie = global float 0x3FF0000040000000
; OUT: @least = global float 0x36A0000000000000
; OUT: @hexadecimal = global float -1.587200e+04
; OUT: @bits = global half 0xH3555
; OUT: @infinite = global bfloat 0xRFF80
; OUT: @quiet = global double 0x7FF8000000000000
; OUT: @payload = global x86_fp80 0xK7FFFC000000000000001
; OUT: @signaling = global float 0xFFF0000020000000
; OUT: @extended = global x86_fp80 0xK4000C90FDAA22168C233
; OUT: @quad = global fp128 0xL999999999999999A3FFB999999999999
; OUT: @pair = global ppc_fp128 0xM3FB999999999999ABC5999999999999A
; OUT: @lanes = global <2 x float> <float 0x3FB99999A0000000, float 0x3FF0000020000000>
; ---
module asm(target_features: "+sse2", target_cpu: "x86-64")
    "nop"
    "int3"
module asm "ret"

declare void @flushes() denormal_fpenv(preservesign)
declare void @flushes_floats() denormal_fpenv(float: positivezero|ieee)
declare void @both() denormal_fpenv(dynamic, float: ieee)
declare void @target_state() memory(read, target_mem: write)

define ptr @f(ptr dead_on_return(8) %p, i32 %n) flatten noipa nosync align 4 prefalign(64) {
  %signed = sitofp fast i32 %n to float
  %unsigned = uitofp nnan nneg i32 %n to float
  %loaded = load float, ptr %p, !nofpclass !{i32 3}
  call void @llvm.clear_cache.p0(ptr %p, ptr %p)
  %caller = call ptr @llvm.returnaddress.p0(i32 0)
  ret ptr %caller
}
declare void @llvm.clear_cache.p0(ptr, ptr)
declare ptr @llvm.returnaddress.p0(i32)
; OUT: module asm(target_features: "+sse2", target_cpu: "x86-64") "nop"
; OUT: module asm(target_features: "+sse2", target_cpu: "x86-64") "int3"
; OUT: module asm "ret"
; OUT: declare void @flushes() #0
; OUT: declare void @flushes_floats() #1
; OUT: declare void @both() #2
; OUT: declare void @target_state() #3
; OUT: define ptr @f(ptr dead_on_return(8) %p, i32 %n) #4 align 4 prefalign(64) {
; OUT:   %signed = sitofp fast i32 %n to float
; OUT:   %unsigned = uitofp nnan nneg i32 %n to float
; OUT:   %loaded = load float, ptr %p, align 4, !nofpclass !0
; OUT:   call void @llvm.clear_cache.p0(ptr %p, ptr %p)
; OUT:   %caller = call ptr @llvm.returnaddress.p0(i32 0)
; OUT:   ret ptr %caller
; OUT: }
; OUT: declare void @llvm.clear_cache.p0(ptr, ptr)
; OUT: declare ptr @llvm.returnaddress.p0(i32)
; OUT: attributes #0 = { denormal_fpenv(preservesign) }
; OUT: attributes #1 = { denormal_fpenv(float: positivezero|ieee) }
; OUT: attributes #2 = { denormal_fpenv(dynamic, float: ieee) }
; OUT: attributes #3 = { memory(read, target_mem0: write, target_mem1: write) }
; OUT: attributes #4 = { flatten noipa nosync }
; OUT: !0 = !{i32 3}
; OUT: module asm "nop"
; OUT: module asm "int3"
; OUT: module asm "ret"
; OUT: declare void @flushes() #0
; OUT: declare void @flushes_floats() #1
; OUT: declare void @both() #2
; OUT: declare void @target_state() #3
; OUT: define ptr @f(ptr %p, i32 %n) align 4 {
; OUT:   %signed = sitofp i32 %n to float
; OUT:   %unsigned = uitofp nneg i32 %n to float
; OUT:   %loaded = load float, ptr %p, align 4, !nofpclass !0
; OUT:   call void @llvm.clear_cache(ptr %p, ptr %p)
; OUT:   %caller = call ptr @llvm.returnaddress(i32 0)
; OUT:   ret ptr %caller
; OUT: }
; OUT: declare void @llvm.clear_cache(ptr, ptr)
; OUT: declare ptr @llvm.returnaddress(i32)
; OUT: attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" }
; OUT: attributes #1 = { "denormal-fp-math-f32"="positive-zero,ieee" }
; OUT: attributes #2 = { "denormal-fp-math"="dynamic,dynamic" "denormal-fp-math-f32"="ieee,ieee" }
; OUT: attributes #3 = { memory(read, target_mem0: write, target_mem1: write) }
; OUT: !0 = !{i32 3}
; ---
target triple = "x86_64-pc-linux-gnu"
define i64 @gather(i64 %x, i64 %mask) "target-features"="+bmi2" {
  %bits = call i64 @llvm.pext.i64(i64 %x, i64 %mask)
  ret i64 %bits
}
declare i64 @llvm.pext.i64(i64, i64)
; OUT: target triple = "x86_64-pc-linux-gnu"
; OUT: define i64 @gather(i64 %x, i64 %mask) #0 {
; OUT:   %bits = call i64 @llvm.pext.i64(i64 %x, i64 %mask)
; OUT:   ret i64 %bits
; OUT: }
; OUT: declare i64 @llvm.pext.i64(i64, i64) #1
; OUT: attributes #0 = { "target-features"="+bmi2" }
; OUT: attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; OUT: target triple = "x86_64-pc-linux-gnu"
; OUT: define i64 @gather(i64 %x, i64 %mask) #0 {
; OUT:   %bits = call i64 @llvm.x86.bmi.pext.64(i64 %x, i64 %mask)
; OUT:   ret i64 %bits
; OUT: }
; OUT: declare i64 @llvm.x86.bmi.pext.64(i64, i64) #1
; OUT: attributes #0 = { "target-features"="+bmi2" }
; OUT: attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ---
; Inside a function, older versions get vectors in place of byte types.
define ptr @moves(ptr %from, ptr %to, i1 %c) {
  %slot = alloca b32
  %bytes = load b64, ptr %from
  %address = bitcast ptr %to to b64
  %either = select i1 %c, b64 %bytes, b64 %address
  %frozen = freeze b64 %either
  %lanes = bitcast b64 %frozen to <8 x b8>
  %lane = extractelement <8 x b8> %lanes, i32 1
  %next = getelementptr b32, ptr %to, i64 1
  store b8 %lane, ptr %next
  store b32 258, ptr %slot
  %pointer = bitcast b64 %frozen to ptr
  ret ptr %pointer
}
; OUT: define ptr @moves(ptr %from, ptr %to, i1 %c) {
; OUT:   %slot = alloca b32, align 4
; OUT:   %bytes = load b64, ptr %from, align 4
; OUT:   %address = bitcast ptr %to to b64
; OUT:   %either = select i1 %c, b64 %bytes, b64 %address
; OUT:   %frozen = freeze b64 %either
; OUT:   %lanes = bitcast b64 %frozen to <8 x b8>
; OUT:   %lane = extractelement <8 x b8> %lanes, i32 1
; OUT:   %next = getelementptr b32, ptr %to, i64 1
; OUT:   store b8 %lane, ptr %next, align 1
; OUT:   store b32 258, ptr %slot, align 4
; OUT:   %pointer = bitcast b64 %frozen to ptr
; OUT:   ret ptr %pointer
; OUT: }
; OUT: define ptr @moves(ptr %from, ptr %to, i1 %c) {
; OUT:   %slot = alloca i32, align 4
; OUT:   %bytes = load <8 x i8>, ptr %from, align 4
; OUT:   %1 = ptrtoint ptr %to to i64
; OUT:   %address = bitcast i64 %1 to <8 x i8>
; OUT:   %either = select i1 %c, <8 x i8> %bytes, <8 x i8> %address
; OUT:   %frozen = freeze <8 x i8> %either
; OUT:   %lanes = bitcast <8 x i8> %frozen to <8 x i8>
; OUT:   %lane = extractelement <8 x i8> %lanes, i32 1
; OUT:   %next = getelementptr i32, ptr %to, i64 1
; OUT:   store i8 %lane, ptr %next, align 1
; OUT:   store <4 x i8> <i8 2, i8 1, i8 0, i8 0>, ptr %slot, align 4
; OUT:   %2 = bitcast <8 x i8> %frozen to i64
; OUT:   %pointer = inttoptr i64 %2 to ptr
; OUT:   ret ptr %pointer
; OUT: }
; ---
; A subprogram retains its static variables and enumerations, which the compile unit once listed.
@n = internal global i32 0, !dbg !5
define void @f() !dbg !3 {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, producer: "clang version 23.1.3", emissionKind: FullDebug, dialect: DW_LLVM_LANG_DIALECT_simt)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!5, !8})
!4 = !DISubroutineType(types: !{null})
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!6 = distinct !DIGlobalVariable(name: "n", scope: !3, file: !1, type: !7, isLocal: true, isDefinition: true)
!7 = !DIBasicType(name: "int", scope: !1, file: !1, line: 1, size: 32, encoding: DW_ATE_signed)
!8 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "e", scope: !3, baseType: !7, size: 32, elements: !{})
; OUT: @n = internal global i32 0, !dbg !5
; OUT: define void @f() !dbg !3 {
; OUT:   ret void
; OUT: }
; OUT: !llvm.dbg.cu = !{!0}
; OUT: !llvm.module.flags = !{!2}
; OUT: !0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, producer: "clang version 23.1.3", emissionKind: FullDebug, dialect: DW_LLVM_LANG_DIALECT_simt)
; OUT: !1 = !DIFile(filename: "a.c", directory: "/")
; OUT: !2 = !{i32 2, !"Debug Info Version", i32 3}
; OUT: !3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!5, !8})
; OUT: !4 = !DISubroutineType(types: !{null})
; OUT: !5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
; OUT: !6 = distinct !DIGlobalVariable(name: "n", scope: !3, file: !1, type: !7, isLocal: true, isDefinition: true)
; OUT: !7 = !DIBasicType(name: "int", scope: !1, file: !1, line: 1, size: 32, encoding: DW_ATE_signed)
; OUT: !8 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "e", scope: !3, baseType: !7, size: 32, elements: !{})
; OUT: @n = internal global i32 0, !dbg !5
; OUT: define void @f() !dbg !3 {
; OUT:   ret void
; OUT: }
; OUT: !llvm.dbg.cu = !{!0}
; OUT: !llvm.module.flags = !{!2}
; OUT: !0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, producer: "clang version 23.1.3", emissionKind: FullDebug, enums: !10, globals: !11)
; OUT: !1 = !DIFile(filename: "a.c", directory: "/")
; OUT: !2 = !{i32 2, !"Debug Info Version", i32 3}
; OUT: !3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !9)
; OUT: !4 = !DISubroutineType(types: !{null})
; OUT: !5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
; OUT: !6 = distinct !DIGlobalVariable(name: "n", scope: !3, file: !1, type: !7, isLocal: true, isDefinition: true)
; OUT: !7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
; OUT: !8 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "e", scope: !3, baseType: !7, size: 32, elements: !{})
; OUT: !9 = !{}
; OUT: !10 = !{!8}
; OUT: !11 = !{!5}
; ---
; RUN: opt
target datalayout = "e-ve-pz1:32:32"
@text = constant [2 x b8] c"a\FF"
@wide = global <2 x b128> <b128 u0xFF, b128 poison>
@address = global b64 bitcast (ptr @text to b64)

define signext b8 @f(b8 zeroext %b, ptr %p, <2 x i32> %v) {
  %lanes = load <4 x i32>, ptr %p
  %atomic = load atomic b32, ptr %p acquire, align 4
  %sum = atomicrmw add ptr %p, <2 x i32> %v monotonic
  %each = atomicrmw volatile elementwise xchg ptr %p, <2 x i32> %v acquire
  %most = atomicrmw fmaximumnum ptr %p, float 1.0 monotonic
  ret b8 %b
}
; OUT: target datalayout = "e-ve-pz1:32:32"
; OUT: @text = constant [2 x b8] [b8 97, b8 -1]
; OUT: @wide = global <2 x b128> <b128 255, b128 poison>
; OUT: @address = global b64 bitcast (ptr @text to b64)
; OUT: define signext b8 @f(b8 zeroext %b, ptr %p, <2 x i32> %v) {
; OUT:   %lanes = load <4 x i32>, ptr %p, align 4
; OUT:   %atomic = load atomic b32, ptr %p acquire, align 4
; OUT:   %sum = atomicrmw add ptr %p, <2 x i32> %v monotonic, align 8
; OUT:   %each = atomicrmw volatile elementwise xchg ptr %p, <2 x i32> %v acquire, align 8
; OUT:   %most = atomicrmw fmaximumnum ptr %p, float 1.000000e+00 monotonic, align 4
; OUT:   ret b8 %b
; OUT: }
; ---
; What an older module needs to mean the same to LLVM 23, and to pass its verifier.
; RUN: opt --llvm=23
@n = internal global float 0x3FB99999A0000000, !dbg !5
declare void @may_wait(ptr nofree) nofree
declare void @alone(ptr nofree) nofree nosync
define ptr @f(ptr %p) "denormal-fp-math"="preserve-sign,ieee" "denormal-fp-math-f32"="dynamic" !dbg !3 {
  call void @alone(ptr %p) "denormal-fp-math"="preserve-sign", !dbg !8
  %r = musttail call ptr @f(ptr %p), !dbg !8
  %same = bitcast ptr %r to ptr
  ret ptr %same
}
; OUT: @n = internal global float 1.000000e-01, !dbg !5
; OUT: declare void @may_wait(ptr)
; OUT: declare void @alone(ptr nofree) #0
; OUT: define ptr @f(ptr %p) #1 !dbg !3 {
; OUT:   call void @alone(ptr %p), !dbg !8
; OUT:   %r = musttail call ptr @f(ptr %p), !dbg !8
; OUT:   ret ptr %r
; OUT: }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, producer: "clang version 22.1.0", emissionKind: FullDebug, globals: !{!5}, enums: !{!4})
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "e", scope: !3, size: 32, elements: !{})
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!6 = distinct !DIGlobalVariable(name: "n", scope: !3, file: !1, type: !7, isLocal: true, isDefinition: true)
!7 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!8 = !DILocation(line: 1, scope: !3)
; OUT: attributes #0 = { nofree nosync }
; OUT: attributes #1 = { denormal_fpenv(preservesign|ieee, float: dynamic) }
; OUT: !llvm.dbg.cu = !{!0}
; OUT: !llvm.module.flags = !{!2}
; OUT: !0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, producer: "clang version 22.1.0", emissionKind: FullDebug, globals: !11, enums: !11)
; OUT: !1 = !DIFile(filename: "a.c", directory: "/")
; OUT: !2 = !{i32 2, !"Debug Info Version", i32 3}
; OUT: !3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !9, type: !10)
; OUT: !4 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "e", scope: !3, size: 32, elements: !{})
; OUT: !5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
; OUT: !6 = distinct !DIGlobalVariable(name: "n", scope: !3, file: !1, type: !7, isLocal: true, isDefinition: true)
; OUT: !7 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
; OUT: !8 = !DILocation(line: 1, scope: !3)
; OUT: !9 = !{!4, !5}
; OUT: !10 = !DISubroutineType(types: null)
; OUT: !11 = !{}
; ---
; A later producer does no harm while all that it writes is known.
; RUN: opt -O2
@x = global float 0.5
!llvm.ident = !{!0}
!0 = !{!"clang version 25.0.0"}
; OUT: @x = global float 5.000000e-01
; OUT: !llvm.ident = !{!0}
; OUT: !0 = !{!"clang version 25.0.0"}
; ---
; RUN: opt --llvm=22
@other_letter = global half 0xR3F80
define <2 x i8> @masked(<2 x i8> %a, <2 x i8> %b, <2 x i1> %mask) {
  %q = call <2 x i8> @llvm.masked.udiv.v2i8(<2 x i8> %a, <2 x i8> %b, <2 x i1> %mask)
  %r = call <2 x i8> @llvm.masked.srem.v2i8(<2 x i8> %q, <2 x i8> %b, <2 x i1> %mask)
  ret <2 x i8> %r
}
; OUT: @other_letter = global half 0xH3F80
; OUT: define <2 x i8> @masked(<2 x i8> %a, <2 x i8> %b, <2 x i1> %mask) {
; OUT:   %1 = freeze <2 x i1> %mask
; OUT:   %2 = select <2 x i1> %1, <2 x i8> %b, <2 x i8> splat (i8 1)
; OUT:   %3 = udiv <2 x i8> %a, %2
; OUT:   %4 = freeze <2 x i1> %mask
; OUT:   %5 = select <2 x i1> %4, <2 x i8> %b, <2 x i8> splat (i8 1)
; OUT:   %6 = srem <2 x i8> %3, %5
; OUT:   ret <2 x i8> %6
; OUT: }
declare <2 x i8> @llvm.masked.udiv.v2i8(<2 x i8>, <2 x i8>, <2 x i1>)
define float @sign_of_a_zero_result_counts(float %x, ptr %f) {
  %r = fmul nnan nsz float %x, %x
  call void %f(), !callee_type !0
  ret float %r
}
; OUT: define float @sign_of_a_zero_result_counts(float %x, ptr %f) {
; OUT:   %r = fmul nnan float %x, %x
; OUT:   call void %f()
; OUT:   ret float %r
; OUT: }
!0 = !{!1}
!1 = !{!"_ZTSFvvE.generalized"}
; ---
; RUN: opt --llvm=23
define ptr @packed_lanes(ptr %p, i64 %i, <2 x i64> %both) {
  %bit = getelementptr inbounds <8 x i1>, ptr %p, i64 1, i64 %i
  %inner = getelementptr { i8, <4 x i20> }, ptr %bit, i64 0, i32 1, <2 x i64> %both
  %whole_bytes = getelementptr <4 x i24>, ptr %bit, i64 0, i64 %i
  ret ptr %whole_bytes
}
; OUT: define ptr @packed_lanes(ptr %p, i64 %i, <2 x i64> %both) {
; OUT:   %1 = getelementptr inbounds <8 x i1>, ptr %p, i64 1
; OUT:   %bit = getelementptr inbounds [1 x i8], ptr %1, i64 %i
; OUT:   %2 = getelementptr { i8, <4 x i20> }, ptr %bit, i64 0, i32 1
; OUT:   %inner = getelementptr [3 x i8], ptr %2, <2 x i64> %both
; OUT:   %whole_bytes = getelementptr <4 x i24>, ptr %bit, i64 0, i64 %i
; OUT:   ret ptr %whole_bytes
; OUT: }
define void @hints(ptr %f) {
  call void @llvm.assume(i1 true) ["nofree"(ptr %f), "nonnull"(ptr %f), "cold"(ptr %f), "cold"()]
  call void %f(), !prof !0, !callee_type !2
  call void %f(), !prof !1
  ret void
}
; OUT: define void @hints(ptr %f) {
; OUT:   call void @llvm.assume(i1 true) [ "ignore"(ptr %f), "nonnull"(ptr %f), "ignore"(ptr %f), "cold"() ]
; OUT:   call void %f()
; OUT:   call void %f(), !prof !1
; OUT:   ret void
; OUT: }
!0 = !{!"VP", i32 0, i64 3, i64 7, i64 2, i64 7, i64 1}
!1 = !{!"VP", i32 0, i64 3, i64 7, i64 2, i64 2, i64 1}
!2 = !{!3}
!3 = !{i64 0, !"_ZTSFvvE.generalized"}
; OUT: declare void @llvm.assume(i1 noundef) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
; OUT: !1 = !{!"VP", i32 0, i64 3, i64 7, i64 2, i64 2, i64 1}
; ---
; A structured slot is part of the frame, so no call may become a tail call, and its function is not inlined.
; RUN: opt -O2 --llvm=23
declare void @use(ptr)
define internal void @structured() alwaysinline {
  %slot = call elementtype({ i8, i32 }) ptr @llvm.structured.alloca.p0()
  call void @llvm.lifetime.start.p0(ptr %slot)
  %field = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype({ i8, i32 }) %slot, i32 1)
  call void @use(ptr %field)
  ret void
}
; OUT: declare void @use(ptr)
; OUT: define internal void @structured() #0 {
; OUT:   %slot = call elementtype({ i8, i32 }) ptr @llvm.structured.alloca.p0()
; OUT:   call void @llvm.lifetime.start.p0(ptr %slot)
; OUT:   %field = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype({ i8, i32 }) %slot, i32 1)
; OUT:   call void @use(ptr %field)
; OUT:   ret void
; OUT: }
define i8 @caller(i8 %x) {
  call void @structured()
  %wide = call float @llvm.convert.from.arbitrary.fp.f32.i8(i8 %x, metadata !"Float8E5M2")
  %r = call i8 @llvm.convert.to.arbitrary.fp.i8.f32(float %wide, metadata !"Float8E4M3FN", metadata !"round.tonearest", i1 false)
  ret i8 %r
}
; OUT: define i8 @caller(i8 %x) {
; OUT:   tail call void @structured()
; OUT:   %wide = tail call float @llvm.convert.from.arbitrary.fp.f32.i8(i8 %x, metadata !"Float8E5M2")
; OUT:   %r = tail call i8 @llvm.convert.to.arbitrary.fp.i8.f32(float %wide, metadata !"Float8E4M3FN", metadata !"round.tonearest", i1 false)
; OUT:   ret i8 %r
; OUT: }
; OUT: declare void @llvm.lifetime.start.p0(ptr captures(none)) #1
; OUT: attributes #0 = { alwaysinline }
; OUT: attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
