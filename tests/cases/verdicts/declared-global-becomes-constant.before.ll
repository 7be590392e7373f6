; EXPECT: invalid
@g = external global i32
define i32 @f() {
  %v = load i32, ptr @g
  %r = add i32 %v, 1
  ret i32 %r
}
