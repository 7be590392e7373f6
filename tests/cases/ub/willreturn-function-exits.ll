; Willreturn function exits.
; UB-LINE: 5
declare void @exit(i32)
define void @f() willreturn {
  call void @exit(i32 0)
  ret void
}
define i32 @main() {
  call void @f()
  ret i32 0
}
