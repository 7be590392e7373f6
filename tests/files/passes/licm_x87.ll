; The x87 unit changes a signalling NaN that it loads, so the slot's integer must not travel as a float.
; RUN: opt -passes=licm
target triple = "i386-unknown-linux-gnu"

define i32 @f(i32 %bits, i32 %n, ptr noalias %a) {
e:
  %u = alloca [4 x i32], align 4
  %k = and i32 %n, 3
  %q = getelementptr i32, ptr %u, i32 %k
  store i32 %bits, ptr %u
  br label %l
l:
  %i = phi i32 [0,%e],[%j,%c]
  %p = getelementptr float, ptr %a, i32 %i
  %x = load float, ptr %p
  %t = fcmp ogt float %x, 0.0
  br i1 %t, label %s, label %c
s:
  store float %x, ptr %u
  br label %c
c:
  %j = add i32 %i, 1
  %d = icmp eq i32 %j, %n
  br i1 %d, label %x2, label %l
x2:
  %r = load i32, ptr %q
  ret i32 %r
}
; OUT: target triple = "i386-unknown-linux-gnu"
; OUT: define i32 @f(i32 %bits, i32 %n, ptr noalias %a) {
; OUT: e:
; OUT:   %u = alloca [4 x i32], align 4
; OUT:   %k = and i32 %n, 3
; OUT:   %q = getelementptr i32, ptr %u, i32 %k
; OUT:   store i32 %bits, ptr %u, align 4
; OUT:   br label %l
; OUT: l:
; OUT:   %i = phi i32 [ 0, %e ], [ %j, %c ]
; OUT:   %p = getelementptr float, ptr %a, i32 %i
; OUT:   %x = load float, ptr %p, align 4
; OUT:   %t = fcmp ogt float %x, 0.000000e+00
; OUT:   br i1 %t, label %s, label %c
; OUT: s:
; OUT:   store float %x, ptr %u, align 4
; OUT:   br label %c
; OUT: c:
; OUT:   %j = add i32 %i, 1
; OUT:   %d = icmp eq i32 %j, %n
; OUT:   br i1 %d, label %x2, label %l
; OUT: x2:
; OUT:   %r = load i32, ptr %q, align 4
; OUT:   ret i32 %r
; OUT: }
