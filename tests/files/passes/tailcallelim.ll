; RUN: opt -passes=tailcallelim -verify-each 
define i8 @factorial(i8 %n) {
entry:
  %done = icmp eq i8 %n, 0
  br i1 %done, label %base, label %step
base:
  ret i8 1
step:
  %less = add i8 %n, -1
  %rest = call i8 @factorial(i8 %less)
  %r = mul nsw i8 %rest, %n
  ret i8 %r
}
; OUT: define i8 @factorial(i8 %n) {
; OUT: entry:
; OUT:   br label %tailrecurse
; OUT: tailrecurse:
; OUT:   %0 = phi i8 [ 1, %entry ], [ %r, %step ]
; OUT:   %n.1 = phi i8 [ %n, %entry ], [ %less, %step ]
; OUT:   %done = icmp eq i8 %n.1, 0
; OUT:   br i1 %done, label %base, label %step
; OUT: base:
; OUT:   %1 = mul i8 %0, 1
; OUT:   ret i8 %1
; OUT: step:
; OUT:   %less = add i8 %n.1, -1
; OUT:   %r = mul i8 %0, %n.1
; OUT:   br label %tailrecurse
; OUT: }
define void @the_callee_sees_the_stack(ptr %outer) {
  %own = alloca ptr
  store ptr %outer, ptr %own
  call void @the_callee_sees_the_stack(ptr %own)
  ret void
}
; OUT: define void @the_callee_sees_the_stack(ptr %outer) {
; OUT:   %own = alloca ptr, align 8
; OUT:   store ptr %outer, ptr %own, align 8
; OUT:   call void @the_callee_sees_the_stack(ptr %own)
; OUT:   ret void
; OUT: }
; ---
declare i32 @g(i32)
define i32 @nothing_follows_a_musttail_call(i32 %n) {
  %c = icmp eq i32 %n, 0
  br i1 %c, label %a, label %b
a:
  %r = musttail call i32 @g(i32 %n)
  ret i32 %r
b:
  %m = sub i32 %n, 1
  %x = call i32 @nothing_follows_a_musttail_call(i32 %m)
  %y = add i32 %x, %n
  ret i32 %y
}
; OUT: declare i32 @g(i32)
; OUT: define i32 @nothing_follows_a_musttail_call(i32 %n) {
; OUT:   %c = icmp eq i32 %n, 0
; OUT:   br i1 %c, label %a, label %b
; OUT: a:
; OUT:   %r = musttail call i32 @g(i32 %n)
; OUT:   ret i32 %r
; OUT: b:
; OUT:   %m = sub i32 %n, 1
; OUT:   %x = tail call i32 @nothing_follows_a_musttail_call(i32 %m)
; OUT:   %y = add i32 %x, %n
; OUT:   ret i32 %y
; OUT: }
