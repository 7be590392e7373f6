; Calling convention mismatch.
; UB-LINE: 8
; A fastcc function is called with the C convention; opt-22 -O2 turns main into unreachable.
define fastcc i32 @f() {
  ret i32 0
}
define i32 @main() {
  %v = call i32 @f() ; here
  ret i32 %v
}
