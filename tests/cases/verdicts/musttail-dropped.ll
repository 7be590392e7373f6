; EXPECT: invalid
declare i32 @n(i32)
define i32 @src(i32 %x) {
  %r = musttail call i32 @n(i32 %x)
  ret i32 %r
}
define i32 @tgt(i32 %x) {
  %r = call i32 @n(i32 %x)
  ret i32 %r
}
