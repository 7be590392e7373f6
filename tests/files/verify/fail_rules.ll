; RUN: opt -passes=verify -disable-output
; A use that its definition does not dominate.
define void @f(i32 %x, ptr %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  %y = add i32 %x, 1
  br label %b
b:
  store i32 %y, ptr %p
  ret void
}
; ERR: <stdin>:9:3: error: operand 1 is not defined on every path to this instruction
; ERR:   store i32 %y, ptr %p
; ERR:   ^
; --- The result of an invoke on its unwind edge.
define void @f(ptr %p) personality ptr @f {
  %y = invoke i32 %p() to label %a unwind label %b
a:
  ret void
b:
  %e = landingpad i8 cleanup
  store i32 %y, ptr %p
  ret void
}
; ERR: <stdin>:8:3: error: operand 1 is not defined on every path to this instruction
; ERR:   store i32 %y, ptr %p
; ERR:   ^
; --- A phi after another instruction.
define void @f(i32 %x, ptr %p, i1 %c) {
entry:
  br label %a
a:
  %y = add i32 %x, 1
  %z = phi i32 [ 1, %entry ]
  ret void
}
; ERR: <stdin>:7:3: error: phis must come first in their block
; ERR:   %z = phi i32 [ 1, %entry ]
; ERR:   ^
; --- A branch to the entry block.
define void @f(i32 %x, ptr %p, i1 %c) {
entry:
  br label %entry
}
; ERR: <stdin>:4:3: error: nothing may branch to the entry block
; ERR:   br label %entry
; ERR:   ^
; --- The wrong result.
define void @f(i32 %x, ptr %p, i1 %c) {
  ret i32 %x
}
; ERR: <stdin>:3:3: error: 'ret' does not fit the result type of the function
; ERR:   ret i32 %x
; ERR:   ^
; --- A cast in the wrong direction.
define void @f(i32 %x, ptr %p, i1 %c) {
  %y = zext i32 %x to i8
  ret void
}
; ERR: <stdin>:3:3: error: 'zext' cannot convert between these types
; ERR:   %y = zext i32 %x to i8
; ERR:   ^
; --- Arithmetic on the wrong kind of number.
define void @f(i32 %x, ptr %p, i1 %c) {
  %y = fadd i32 %x, %x
  ret void
}
; ERR: <stdin>:3:3: error: 'fadd' needs floating-point operands
; ERR:   %y = fadd i32 %x, %x
; ERR:   ^
; --- A member that does not exist.
define void @f(i32 %x, ptr %p, i1 %c) {
  %y = getelementptr { i8 }, ptr %p, i64 0, i32 1
  ret void
}
; ERR: <stdin>:3:3: error: 'getelementptr' needs the position of a member, as an i32 constant, to index a struct
; ERR:   %y = getelementptr { i8 }, ptr %p, i64 0, i32 1
; ERR:   ^
; --- A case twice.
define void @f(i32 %x, ptr %p, i1 %c) {
  switch i32 %x, label %a [ i32 1, label %a i32 1, label %a ]
a:
  ret void
}
; ERR: <stdin>:3:3: error: this switch has the same case twice
; ERR:   switch i32 %x, label %a [ i32 1, label %a i32 1, label %a ]
; ERR:   ^
; --- A load that releases.
define void @f(i32 %x, ptr %p, i1 %c) {
  %y = load atomic i32, ptr %p release, align 4
  ret void
}
; ERR: <stdin>:3:3: error: a load cannot release
; ERR:   %y = load atomic i32, ptr %p release, align 4
; ERR:   ^
; --- A variable where an intrinsic needs a number.
define void @f(i32 %x, ptr %p, i1 %c) {
  %y = call i32 @llvm.ctlz.i32(i32 %x, i1 %c)
  ret void
}
; ERR: <stdin>:3:3: error: this intrinsic needs a plain number for each 'immarg' parameter
; ERR:   %y = call i32 @llvm.ctlz.i32(i32 %x, i1 %c)
; ERR:   ^
; --- An intrinsic of an impossible type.
declare i32 @llvm.fabs.i32(i32)
define i32 @f() {
  %y = call i32 @llvm.fabs.i32(i32 1)
  ret i32 %y
}
; ERR: <stdin>:4:3: error: this intrinsic cannot have the type that it is declared with
; ERR:   %y = call i32 @llvm.fabs.i32(i32 1)
; ERR:   ^
; --- An attribute on the wrong type.
declare void @f(i32 noalias)
; ERR: <stdin>:2:14: error: 'noalias' applies only to pointers
; ERR: declare void @f(i32 noalias)
; ERR:              ^
; --- Aliases in a circle.
@a = alias i8, ptr @b
@b = alias i8, ptr @a
; ERR: <stdin>:2:1: error: aliases cannot form a cycle
; ERR: @a = alias i8, ptr @b
; ERR: ^
; ---
declare void @llvm.lifetime.start.p0(ptr) prefix i8 1
; ERR: <stdin>:2:14: error: an intrinsic cannot have a prefix, a prologue or a personality
; ERR: declare void @llvm.lifetime.start.p0(ptr) prefix i8 1
; ERR:              ^
