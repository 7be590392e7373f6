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
define void @the_callee_sees_the_stack(ptr %outer) {
  %own = alloca ptr
  store ptr %outer, ptr %own
  call void @the_callee_sees_the_stack(ptr %own)
  ret void
}
