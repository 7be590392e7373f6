; Library call with wrong type.
; UB-LINE: 5
declare i32 @sqrt(i32)
define i32 @main() {
  %r = call i32 @sqrt(i32 4)
  ret i32 0
}
