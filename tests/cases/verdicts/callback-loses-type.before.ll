; EXPECT: invalid or undecided
; An indirect call checks this type.
declare void @use(ptr)
define internal void @h() !kcfi_type !0 {
  ret void
}
define void @f() {
  call void @use(ptr @h)
  ret void
}
!0 = !{i32 1}
