; EXPECT: invalid
; The callee may write *p.
declare void @other()
define i32 @src(ptr %p) {
  call void @other()
  %v = load i32, ptr %p
  ret i32 %v
}
define i32 @tgt(ptr %p) {
  call void @other(), !noalias !2
  %v = load i32, ptr %p, !alias.scope !2
  ret i32 %v
}
!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
