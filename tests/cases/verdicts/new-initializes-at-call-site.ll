; EXPECT: invalid
; The callee may read the bytes first.
declare void @use(ptr)
define void @src(ptr %p) {
  call void @use(ptr %p)
  ret void
}
define void @tgt(ptr %p) {
  call void @use(ptr initializes((0, 4)) %p)
  ret void
}
