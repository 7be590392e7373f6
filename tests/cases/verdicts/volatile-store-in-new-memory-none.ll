; EXPECT: invalid
; The target writes memory and says memory(none).
define void @src(ptr %p) {
  store volatile i32 1, ptr %p
  ret void
}
define void @tgt(ptr %p) memory(none) {
  store volatile i32 1, ptr %p
  ret void
}
