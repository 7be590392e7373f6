; Declared noreturn library returns.
; UB-LINE: 5
declare i32 @rand() noreturn
define i32 @main() {
  %r = call i32 @rand()
  ret i32 0
}
