; Alias scope claim is false.
; UB-LINE: 7
; The load claims not to alias the store's scope, and reads the same bytes.
define i32 @f(ptr %a, ptr %b) noinline {
  store i32 0, ptr %b
  store i32 9, ptr %a, !alias.scope !0
  %v = load i32, ptr %b, !noalias !0 ; here
  ret i32 %v
}
@sink = global ptr @f
define i32 @main() {
  %x = alloca i32
  %f = load volatile ptr, ptr @sink
  %v = call i32 %f(ptr %x, ptr %x)
  ret i32 %v
}
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
