; RUN: opt -disable-output
; An undefined value.
define void @f(i32 %x, ptr %p, i1 %c) {
  %y = add i32 %z, 1
  ret void
}
; ERR: <stdin>:4:16: error: '%z' is not defined
; ERR:   %y = add i32 %z, 1
; ERR:                ^
; --- An undefined label.
define void @f(i32 %x, ptr %p, i1 %c) {
  br label %nowhere
}
; ERR: <stdin>:3:12: error: the label '%nowhere' is not defined; write 'nowhere:' on a line before the block that it means
; ERR:   br label %nowhere
; ERR:            ^
; --- A value of another type.
define void @f(i32 %x, ptr %p, i1 %c) {
  %y = add i64 %x, 1
  ret void
}
; ERR: <stdin>:3:16: error: '%x' has the type 'i32', but 'i64' is expected
; ERR:   %y = add i64 %x, 1
; ERR:                ^
; --- The same, found only at the definition.
define void @f(i32 %x, ptr %p, i1 %c) {
  %y = add i64 %z, 1
  %z = add i32 %x, 1
  ret void
}
; ERR: <stdin>:3:16: error: '%z' has the type 'i32', but 'i64' is expected
; ERR:   %y = add i64 %z, 1
; ERR:                ^
; --- A name defined twice.
define void @f(i32 %x, ptr %p, i1 %c) {
  %x = add i32 1, 1
  ret void
}
; ERR: <stdin>:3:3: error: '%x' is defined twice
; ERR:   %x = add i32 1, 1
; ERR:   ^
; --- The entry block has taken %0.
define void @f(i32 %x, ptr %p, i1 %c) {
  %0 = add i32 1, 1
  ret void
}
; ERR: <stdin>:3:3: error: numbers must rise, and unnamed values and blocks take one too: expected '%1' or higher
; ERR:   %0 = add i32 1, 1
; ERR:   ^
; --- No terminator.
define void @f(i32 %x, ptr %p, i1 %c) {
  %y = add i32 1, 1
}
; ERR: <stdin>:4:1: error: the block before this does not end with a terminator; add a 'br' or a 'ret', since blocks do not fall through
; ERR: }
; ERR: ^
; --- A phi that misses an edge.
define void @f(i32 %x, ptr %p, i1 %c) {
entry:
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  %y = phi i32 [ 1, %a ]
  ret void
}
; ERR: <stdin>:8:3: error: a phi needs one entry for each edge into its block, but this one has 1 for 2
; ERR:   %y = phi i32 [ 1, %a ]
; ERR:   ^
; --- An instruction outside of a function.
%y = add i32 1, 1
; ERR: <stdin>:2:1: error: an instruction must stand inside a function; put 'define void @f(...) {' before it, with the values that it uses as parameters, and 'ret void }' after it
; ERR: %y = add i32 1, 1
; ERR: ^
; --- Too few elements.
@g = global [2 x i8] [i8 1]
; ERR: <stdin>:2:22: error: this constant has too few elements for '[2 x i8]'
; ERR: @g = global [2 x i8] [i8 1]
; ERR:                      ^
; --- A struct that contains itself.
%t = type { [1 x %t] }
; ERR: <stdin>:2:1: error: this type contains itself, or another that does
; ERR: %t = type { [1 x %t] }
; ERR: ^
; --- An undefined node.
@g = global i8 0, !note !3
; ERR: <stdin>:2:25: error: '!3' is not defined; add the missing lines, or remove this reference
; ERR: @g = global i8 0, !note !3
; ERR:                         ^
; --- A constant expression that no longer exists.
@g = global i64 mul (i64 ptrtoint (ptr @g to i64), i64 3)
; ERR: <stdin>:2:17: error: this kind of constant expression no longer exists, and its value is known only after linking; compute it in a function instead
; ERR: @g = global i64 mul (i64 ptrtoint (ptr @g to i64), i64 3)
; ERR:                 ^
; --- An open string.
@g = global [1 x i8] c"a
; ERR: <stdin>:2:23: error: this string is never closed
; ERR: @g = global [1 x i8] c"a
; ERR:                       ^
; --- Not IR at all.
int main() { return 0; }
; ERR: <stdin>:2:1: error: this is C or C++, not LLVM IR; compile it with 'clang -S -emit-llvm'
; ERR: int main() { return 0; }
; ERR: ^
; --- A word where a range needs a number.
declare void @f(i8 range(i8 i8, 2))
; ERR: <stdin>:2:29: error: expected a constant of type 'i8', found 'i8'
; ERR: declare void @f(i8 range(i8 i8, 2))
; ERR:                             ^
; --- Orders of uses, but no block.
define void @f(i8 %x) {
  uselistorder i8 %x, { 1, 0 }
}
; ERR: <stdin>:3:3: error: a function body needs at least one block
; ERR:   uselistorder i8 %x, { 1, 0 }
; ERR:   ^
; --- A block after the orders of uses.
define void @f(i8 %x) {
  ret void
  uselistorder i8 %x, { 1, 0 }
later:
  ret void
}
; ERR: <stdin>:5:1: error: expected '}', found 'later'
; ERR: later:
; ERR: ^
