; EXPECT: invalid
; @g is gone.
define i32 @f() {
  ret i32 0
}
define i32 @g() {
  ret i32 1
}
