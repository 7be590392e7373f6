; Each kind of global, type, constant, attribute and instruction that LLVM 15 already had.
source_filename = "code.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

module asm "nop"
module asm "\09ret"

%pair = type { i8, %0 }
%0 = type <{ i16, ptr addrspace(1) }>
%hidden = type opaque

$shared = comdat largest
$own = comdat any

@0 = private unnamed_addr constant [3 x i8] c"a\FF\00"
@own = linkonce_odr hidden global %pair { i8 -128, %0 <{ i16 7, ptr addrspace(1) null }> }, comdat, align 8, !note !0
@numbers = weak thread_local(initialexec) global { i64, i128, i1, [2 x i16], <2 x i3> } { i64 -9223372036854775808, i128 -18446744073709551617, i1 true, [2 x i16] [i16 -1, i16 2], <2 x i3> <i3 1, i3 poison> }, section "data", partition "part", comdat($shared)
@floats = protected global { half, bfloat, [2 x float], double, x86_fp80, fp128, ppc_fp128 } { half 0xH3C01, bfloat 0xR4001, [2 x float] [float 1.5, float -0.0], double 0x7FF4000000000001, x86_fp80 0xK4000C90FDAA22168C235, fp128 0xL00000000000000014000000000000000, ppc_fp128 0xM3FF00000000000003C90000000000000 }, no_sanitize_address
@outside = external dllimport addrspace(1) externally_initialized global %hidden #0
@addresses = global [5 x ptr] [ptr getelementptr inbounds (i8, ptr @0, i64 1), ptr addrspacecast (ptr addrspace(1) @outside to ptr), ptr blockaddress(@jumps, %far), ptr no_cfi @callee, ptr undef]
@distance = global i64 sub nsw (i64 ptrtoint (ptr @own to i64), i64 ptrtoint (ptr @0 to i64))
@other_name = internal alias i8, ptr getelementptr (i8, ptr @own, i64 2)
@chosen = ifunc void (), ptr @resolver

declare extern_weak x86_stdcallcc noalias align 16 dereferenceable_or_null(8) ptr @callee(ptr nocapture readonly byval(%pair), i32 signext, ...) #1
declare !note !0 cc77 ptr @allocate(i64, i64 allocalign) allocsize(0,1) allockind("alloc,zeroed") inaccessiblememonly
declare i32 @personality(...)
declare void @llvm.write_register.i64(metadata, i64)

define ptr @resolver() uwtable(sync) alignstack(16) vscale_range(1,4) gc "shadow-stack" prefix i32 1 prologue i8 -112 !note !1 {
  ret ptr blockaddress(@jumps, %near)
}

define <2 x float> @computes(i32 %x, <2 x float> %v, ptr %p) uwtable {
  %a = add nuw nsw i32 %x, 1
  %b = sdiv exact i32 %a, %x
  %c = icmp sle i32 %b, 100000000
  %d = fmul nnan arcp <2 x float> %v, <float 2.0, float 2.0>
  %e = fneg fast <2 x float> %d
  %f = fcmp ninf uno <2 x float> %e, zeroinitializer
  %g = select reassoc <2 x i1> %f, <2 x float> %d, <2 x float> %e
  %h = extractelement <2 x float> %g, i1 %c
  %i = insertelement <2 x float> poison, float %h, i64 0
  %j = shufflevector <2 x float> %i, <2 x float> %v, <3 x i32> <i32 0, i32 poison, i32 3>
  %k = fptoui float %h to i8
  %l = insertvalue %pair undef, i8 %k, 0
  %m = extractvalue %pair %l, 1, 0
  %n = freeze i16 %m
  %o = getelementptr inbounds %pair, ptr %p, <2 x i16> <i16 1, i16 2>, i32 1
  %q = va_arg ptr %p, i32
  %r = xor <vscale x 2 x i8> zeroinitializer, shufflevector (<vscale x 2 x i8> insertelement (<vscale x 2 x i8> poison, i8 3, i64 0), <vscale x 2 x i8> poison, <vscale x 2 x i32> zeroinitializer)
  ret <2 x float> %g
}

define void @accesses(ptr %p, i64 %n) {
  %slot = alloca inalloca i8, i64 %n, align 4294967296
  %far = alloca ptr, addrspace(3)
  %a = load volatile i32, ptr %p, align 2, !note !0, !other\20kind !1
  %b = load atomic i32, ptr %p syncscope("singlethread") acquire, align 4
  store atomic volatile i32 %a, ptr %slot syncscope("group") release, align 8
  %c = cmpxchg weak ptr %p, i32 %a, i32 %b acq_rel monotonic, align 16
  %d = atomicrmw volatile umin ptr %p, i32 %a seq_cst
  %e = atomicrmw fmax ptr %p, float 1.0 monotonic
  fence acquire
  store ptr dso_local_equivalent @callee, ptr %p
  call void @llvm.write_register.i64(metadata !2, i64 %n)
  ret void
}

define i32 @jumps(ptr %to, i32 %x) {
entry:
  switch i32 %x, label %near [
    i32 1, label %far
    i32 -2, label %far
  ]
user:
  %early = mul i32 %late, %late
  callbr void asm sideeffect inteldialect "jmp \22${0:l}\22", "!i"() to label %far [label %near]
near:
  %late = add i32 %x, 1
  indirectbr ptr %to, [label %user, label %far]
far:
  %merged = phi i32 [ %late, %near ], [ 0, %entry ], [ %early, %user ], [ 0, %entry ]
  ret i32 %merged
}

define void @unwinds(ptr %p) personality ptr @personality {
  %a = tail call x86_stdcallcc nonnull ptr (ptr, i32, ...) @callee(ptr byval(%pair) %p, i32 signext 1, double 2.0) cold [ "one"(ptr %p, i8 3), "two"() ]
  %b = notail call nsz float asm "", "=x"()
  invoke coldcc void %a() to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup catch ptr @0 filter [1 x ptr] [ptr @own]
  resume { ptr, i32 } %e
done:
  musttail call void @unwinds(ptr %a)
  ret void
}

define void @funclets() personality ptr @personality {
  invoke void @funclets() to label %done unwind label %dispatch
dispatch:
  %s = catchswitch within none [label %handler] unwind label %cleanup
handler:
  %c = catchpad within %s [ptr @0, i32 64]
  catchret from %c to label %done
cleanup:
  %k = cleanuppad within none []
  cleanupret from %k unwind to caller
done:
  unreachable
}

attributes #0 = { "section-kind"="bss" }
attributes #1 = { argmemonly nounwind readonly nonlazybind "key" "pair"="value" }

!list = !{!0, !1}
!\31st = !{}

!0 = !{!"text", i32 7, null, ptr @own, !1}
!1 = distinct !{!1, !""}
!2 = !{!"rsp"}
