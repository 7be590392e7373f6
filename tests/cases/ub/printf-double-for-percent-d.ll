; C 7.21.6.1p9: the argument has the wrong type.
; UB-LINE: 6
@f = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
define i32 @main() {
  %r = call i32 (ptr, ...) @printf(ptr @f, double 1.5)
  ret i32 0
}
