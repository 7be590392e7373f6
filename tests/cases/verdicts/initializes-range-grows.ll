; EXPECT: invalid or undecided
; Bytes 4 to 8 are never written.
define void @src(ptr initializes((0, 4)) %p) {
  store i32 0, ptr %p
  ret void
}
define void @tgt(ptr initializes((0, 8)) %p) {
  store i32 0, ptr %p
  ret void
}
