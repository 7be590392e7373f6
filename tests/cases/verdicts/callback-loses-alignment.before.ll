; EXPECT: invalid or undecided
; The callee may keep a tag in the low bits of the address.
declare void @use(ptr)
define internal void @h() align 16 {
  ret void
}
define void @f() {
  call void @use(ptr @h)
  ret void
}
