define void @f(i1 %c) norecurse {
  br i1 %c, label %again, label %exit
again:
  call void @g()
  br label %exit
exit:
  ret void
}
define void @g() norecurse {
  call void @f(i1 false)
  ret void
}
