declare void @use(ptr)
define internal void @h() prefix i32 2 {
  ret void
}
define void @f() {
  call void @use(ptr @h)
  ret void
}
