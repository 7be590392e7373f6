define void @g(ptr %p) memory(none) {
  ret void
}
define i8 @f(ptr %p) {
  ret i8 2
}
