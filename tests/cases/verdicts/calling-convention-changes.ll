; EXPECT: invalid
; Callers pass the arguments in other registers.
define i32 @src(i32 %x) {
  ret i32 %x
}
define win64cc i32 @tgt(i32 %x) {
  ret i32 %x
}
