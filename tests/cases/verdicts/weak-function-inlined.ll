; EXPECT: invalid
; A weak function may be replaced at link time.
define weak i32 @hook() {
  ret i32 5
}
define i32 @src() {
  %v = call i32 @hook()
  ret i32 %v
}
define i32 @tgt() {
  ret i32 5
}
