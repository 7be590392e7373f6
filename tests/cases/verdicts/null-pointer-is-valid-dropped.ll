; EXPECT: invalid
; The target loads from null without the attribute.
define i32 @src() null_pointer_is_valid {
  %v = load i32, ptr null
  ret i32 %v
}
define i32 @tgt() {
  %v = load i32, ptr null
  ret i32 %v
}
