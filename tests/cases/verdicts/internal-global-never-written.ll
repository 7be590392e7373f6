; EXPECT: valid
; Nothing in the module writes @k.
@k = internal global i32 5
define i32 @src() {
  %v = load i32, ptr @k
  ret i32 %v
}
define i32 @tgt() {
  ret i32 5
}
