; EXPECT: invalid or undecided
; The source never looks at its argument.
define void @f(i8 %x) {
  call void @f(i8 %x)
  ret void
}
