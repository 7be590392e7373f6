; In each module, one store or call is skipped for the reason named, and a near miss is not.
; RUN: memory
; Offsets, strides and ranges.
define i32 @offsets(ptr %p, i64 %i, i64 %j, i8 %small) {
  %first = getelementptr inbounds { i32, i32, i32 }, ptr %p, i64 %i, i32 0
  %other.first = getelementptr inbounds { i32, i32, i32 }, ptr %p, i64 %j, i32 0
  %other.second = getelementptr inbounds { i32, i32, i32 }, ptr %p, i64 %j, i32 1
  store i32 0, ptr %other.first
  store i32 0, ptr %other.second
  %x = load i32, ptr %first
  ret i32 %x
}
; OUT: function offsets
; OUT:   1: store i32 0, ptr %other.first, align 4, in %0
; OUT:     defined by  liveOnEntry
; OUT:     clobber     liveOnEntry
; OUT:     reached by  liveOnEntry
; OUT:                   on some path nothing writes it first
; OUT:   2: store i32 0, ptr %other.second, align 4, in %0
; OUT:     defined by  1: store i32 0, ptr %other.first, align 4
; OUT:     clobber     liveOnEntry
; OUT:     reached by  liveOnEntry
; OUT:                   on some path nothing writes it first
; OUT:     skips       1: store i32 0, ptr %other.first, align 4
; OUT:                   the offsets from their common base do not overlap
; OUT:   %x = load i32, ptr %first, align 4, in %0
; OUT:     defined by  2: store i32 0, ptr %other.second, align 4
; OUT:     clobber     1: store i32 0, ptr %other.first, align 4
; OUT:     reached by  1: store i32 0, ptr %other.first, align 4
; OUT:                   may alias: it is in the same object, at an offset that may be the same
; OUT:     skips       2: store i32 0, ptr %other.second, align 4
; OUT:                   the offsets from their common base do not overlap
; --- Escapes.
declare void @keep(ptr)
define i8 @escapes() {
  %hidden = alloca i8
  %shared = alloca i8
  call void @keep(ptr %shared)
  %x = load i8, ptr %hidden
  %y = load i8, ptr %shared
  ret i8 %x
}
; OUT: function escapes
; OUT:   1: call void @keep(ptr %shared), in %0
; OUT:     defined by  liveOnEntry
; OUT:     clobber     liveOnEntry
; OUT:     reached by  liveOnEntry
; OUT:                   on some path nothing writes it first
; OUT:   %x = load i8, ptr %hidden, align 1, in %0
; OUT:     defined by  1: call void @keep(ptr %shared)
; OUT:     clobber     liveOnEntry
; OUT:     reached by  liveOnEntry
; OUT:                   on some path nothing writes it first
; OUT:     skips       1: call void @keep(ptr %shared)
; OUT:                   the address of the local object never escapes
; OUT:   %y = load i8, ptr %shared, align 1, in %0
; OUT:     defined by  1: call void @keep(ptr %shared)
; OUT:     clobber     1: call void @keep(ptr %shared)
; OUT:     reached by  1: call void @keep(ptr %shared)
; OUT:                   may alias: the callee may write any memory that it can reach
; --- Types: a char may alias anything.
define i32 @types(ptr %p, ptr %q) {
  store i8 0, ptr %q, !tbaa !4
  store float 0.0, ptr %q, !tbaa !6
  %x = load i32, ptr %p, !tbaa !5
  ret i32 %x
}
!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!1, !1, i64 0}
!5 = !{!2, !2, i64 0}
!6 = !{!3, !3, i64 0}
; OUT: function types
; OUT:   1: store i8 0, ptr %q, align 1, in %0
; OUT:     defined by  liveOnEntry
; OUT:     clobber     liveOnEntry
; OUT:     reached by  liveOnEntry
; OUT:                   on some path nothing writes it first
; OUT:   2: store float 0.000000e+00, ptr %q, align 4, in %0
; OUT:     defined by  1: store i8 0, ptr %q, align 1
; OUT:     clobber     1: store i8 0, ptr %q, align 1
; OUT:     reached by  1: store i8 0, ptr %q, align 1
; OUT:                   must alias: it has the same address
; OUT:   %x = load i32, ptr %p, align 4, in %0
; OUT:     defined by  2: store float 0.000000e+00, ptr %q, align 4
; OUT:     clobber     1: store i8 0, ptr %q, align 1
; OUT:     reached by  1: store i8 0, ptr %q, align 1
; OUT:                   may alias: nothing shows that the two pointers differ
; OUT:     skips       2: store float 0.000000e+00, ptr %q, align 4
; OUT:                   the language forbids these two types to overlap (TBAA)
; --- Library functions: sin writes only errno, which a double is too large to be.
declare double @sin(double)
define double @library(ptr %p) {
  %s = call double @sin(double 1.0)
  %x = load double, ptr %p
  %y = load i32, ptr %p
  ret double %x
}
; OUT: function library
; OUT:   1: %s = call double @sin(double 1.000000e+00), in %0
; OUT:     defined by  liveOnEntry
; OUT:     clobber     liveOnEntry
; OUT:     reached by  liveOnEntry
; OUT:                   on some path nothing writes it first
; OUT:   %x = load double, ptr %p, align 8, in %0
; OUT:     defined by  1: %s = call double @sin(double 1.000000e+00)
; OUT:     clobber     liveOnEntry
; OUT:     reached by  liveOnEntry
; OUT:                   on some path nothing writes it first
; OUT:     skips       1: %s = call double @sin(double 1.000000e+00)
; OUT:                   the callee cannot write this memory
; OUT:   %y = load i32, ptr %p, align 4, in %0
; OUT:     defined by  1: %s = call double @sin(double 1.000000e+00)
; OUT:     clobber     1: %s = call double @sin(double 1.000000e+00)
; OUT:     reached by  1: %s = call double @sin(double 1.000000e+00)
; OUT:                   may alias: the callee may set errno, and this may be errno
; --- A scope that is declared in the loop says nothing about the next iteration.
define void @scopes(ptr %p, ptr %q, i1 %c) {
entry:
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  store i8 0, ptr %q, !noalias !2
  %x = load i8, ptr %p, !alias.scope !2
  br i1 %c, label %loop, label %exit
exit:
  ret void
}
!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
; OUT: function scopes
; OUT:   1: store i8 0, ptr %q, align 1, in %loop
; OUT:     defined by  2: the MemoryPhi of %loop
; OUT:     clobber     2: the MemoryPhi of %loop
; OUT:     reached by  liveOnEntry
; OUT:                   on some path nothing writes it first
; OUT:                 1: store i8 0, ptr %q, align 1
; OUT:                   must alias: it has the same address
; OUT:   %x = load i8, ptr %p, align 1, in %loop
; OUT:     defined by  1: store i8 0, ptr %q, align 1
; OUT:     clobber     2: the MemoryPhi of %loop
; OUT:     reached by  liveOnEntry
; OUT:                   on some path nothing writes it first
; OUT:                 1: store i8 0, ptr %q, align 1
; OUT:                   may alias: nothing shows that the two pointers differ
; OUT:     hoisting    cannot leave loop %loop: the loop may write it: nothing shows that the two pointers differ
; OUT:     because of  1: store i8 0, ptr %q, align 1
; OUT:     remedy      none is needed, since -O2 takes it out of the loop anyway
