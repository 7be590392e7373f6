; EXPECT: invalid
; The pointer may be any function.
declare void @one()
define void @src(ptr %f) {
  call void %f()
  ret void
}
define void @tgt(ptr %f) {
  call void %f(), !callees !0
  ret void
}
!0 = !{ptr @one}
