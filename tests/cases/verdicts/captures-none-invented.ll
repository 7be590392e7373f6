; EXPECT: invalid
; The pointer is stored in a global.
@g = global ptr null
define void @src(ptr %p) {
  store ptr %p, ptr @g
  ret void
}
define void @tgt(ptr captures(none) %p) {
  store ptr %p, ptr @g
  ret void
}
