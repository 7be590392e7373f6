; Range list gap.
; UB-LINE: 6
; The loaded tag lies between the two ranges, and is noundef.
@tag = global i8 5
define i32 @main() {
  %t = load i8, ptr @tag, !range !0, !noundef !1 ; here
  ret i32 0
}
!0 = !{i8 0, i8 2, i8 8, i8 10}
!1 = !{}
