define internal i32 @h(i32 %x) noinline {
  ret i32 poison
}
define i32 @f() {
  %r = call i32 @h(i32 3)
  ret i32 4
}
