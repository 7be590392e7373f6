; EXPECT: invalid or undecided
; For an odd argument the recursion never ends.
define void @f(i8 noundef %n) {
  %c = icmp eq i8 %n, 0
  br i1 %c, label %exit, label %again
again:
  %m = add i8 %n, 2
  call void @f(i8 %m)
  br label %exit
exit:
  ret void
}
