; Tbaa sibling tags on one field.
; UB-LINE: 7
; One field is written as a header and read as a value, and the two tags are siblings.
define i32 @f(ptr %header, ptr %value) noinline {
  store i32 0, ptr %value
  store i32 9, ptr %header, !tbaa !3
  %v = load i32, ptr %value, !tbaa !4 ; here
  ret i32 %v
}
@sink = global ptr @f
define i32 @main() {
  %x = alloca i32
  %f = load volatile ptr, ptr @sink
  %v = call i32 %f(ptr %x, ptr %x)
  ret i32 %v
}
!0 = !{!"root"}
!1 = !{!"header", !0, i64 0}
!2 = !{!"value", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
