; EXPECT: invalid
; main returns 1 before and 2 after.
@g = global i32 1
define i32 @main() {
  %v = load i32, ptr @g
  ret i32 %v
}
