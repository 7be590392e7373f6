; EXPECT: invalid
define internal i32 @0() {
  ret i32 1
}
define i32 @f() {
  %r = call i32 @0()
  ret i32 %r
}
