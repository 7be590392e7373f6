; C: copying between overlapping objects is undefined.
; UB-LINE: 7
@b = global [8 x i8] c"ab\00\00\00\00\00\00"
@f = constant [4 x i8] c"%s!\00"
declare i32 @sprintf(ptr, ptr, ...)
define i32 @main() {
  %r = call i32 (ptr, ptr, ...) @sprintf(ptr @b, ptr @f, ptr @b)
  ret i32 0
}
