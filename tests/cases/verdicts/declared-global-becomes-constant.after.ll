@g = external constant i32
define i32 @f() {
  %v = load i32, ptr @g
  %r = add i32 %v, 2
  ret i32 %r
}
