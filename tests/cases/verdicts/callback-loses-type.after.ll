declare void @use(ptr)
define internal void @h() {
  ret void
}
define void @f() {
  call void @use(ptr @h)
  ret void
}
!0 = !{i32 1}
