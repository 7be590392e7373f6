define i8 @g(i1 noundef %again) norecurse {
  ret i8 1
}
define i8 @f() {
  ret i8 2
}
