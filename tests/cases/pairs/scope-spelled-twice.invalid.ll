; EXPECT: invalid
; Equal nodes are one scope unless they are distinct, so the target promises that the stores do not overlap.
; CONFIRMED: reasoning only

define void @src(ptr noundef %p, ptr noundef %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  ret void
}

define void @tgt(ptr noundef %p, ptr noundef %q) {
  store i8 1, ptr %p, !alias.scope !0
  store i8 2, ptr %q, !noalias !3
  ret void
}

!0 = !{!1}
!1 = !{!"scope", !2}
!2 = !{!"domain"}
!3 = !{!4}
!4 = !{!"scope", !5}
!5 = !{!"domain"}
