; EXPECT: invalid
; The first call may leave the slot alone, and the second still write to it.
declare void @use(ptr captures(none))
define void @src() {
  %a = alloca i32
  tail call void @use(ptr %a)
  call void @use(ptr %a)
  ret void
}
define void @tgt() {
  %a = alloca i32
  tail call void @use(ptr %a)
  tail call void @use(ptr %a)
  ret void
}
