; EXPECT: invalid
; The caller may write through the stored pointer.
@g = global ptr null
define void @src(ptr %p) {
  store ptr %p, ptr @g
  ret void
}
define void @tgt(ptr captures(address, read_provenance) %p) {
  store ptr %p, ptr @g
  ret void
}
