; Abs of int min.
; UB-LINE: 5
declare i32 @abs(i32)
define i32 @main() {
  %r = call i32 @abs(i32 -2147483648)
  ret i32 0
}
