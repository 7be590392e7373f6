; EXPECT: valid
; This is what ipsccp does; every call passes 3.
define internal i32 @h(i32 %x) noinline {
  %r = add i32 %x, 1
  ret i32 %r
}
define i32 @f() {
  %r = call i32 @h(i32 3)
  ret i32 %r
}
