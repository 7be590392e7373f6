; EXPECT: invalid
; The callee may return anything.
declare i32 @any(i32)
define i32 @src(i32 noundef %x) {
  %r = call i32 @any(i32 %x)
  ret i32 %x
}
define i32 @tgt(i32 noundef %x) {
  %r = call i32 @any(i32 returned %x)
  ret i32 %r
}
