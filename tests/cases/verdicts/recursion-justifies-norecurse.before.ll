; EXPECT: invalid or undecided
; The two functions call each other.
define void @f(i1 %c) {
  br i1 %c, label %again, label %exit
again:
  call void @g()
  br label %exit
exit:
  ret void
}
define void @g() {
  call void @f(i1 false)
  ret void
}
