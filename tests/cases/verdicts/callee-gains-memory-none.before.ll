; EXPECT: invalid or undecided
; The source's @g writes back what it has read, which only the target's may not.
define void @g(ptr %p) {
  %v = load i8, ptr %p
  store i8 %v, ptr %p
  ret void
}
define i8 @f(ptr %p) {
  call void @g(ptr %p)
  ret i8 1
}
