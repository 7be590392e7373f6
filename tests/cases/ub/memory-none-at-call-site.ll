; Memory none at call site.
; UB-LINE: 5
@g = global i32 0
define void @f() {
  store i32 1, ptr @g
  ret void
}
define i32 @main() {
  call void @f() memory(none)
  ret i32 0
}
