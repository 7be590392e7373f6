; EXPECT: invalid or undecided
; The callee may read the data before the function.
declare void @use(ptr)
define internal void @h() prefix i32 1 {
  ret void
}
define void @f() {
  call void @use(ptr @h)
  ret void
}
