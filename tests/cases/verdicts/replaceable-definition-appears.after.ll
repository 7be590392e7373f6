define void @f() {
  ret void
}
define linkonce i32 @hook() {
  ret i32 1
}
