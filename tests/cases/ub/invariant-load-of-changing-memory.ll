; Invariant load of changing memory.
; UB-LINE: 7
; The length is tagged invariant, but the array grows.
@length = global i32 0
define i32 @main() {
  %a = load i32, ptr @length, !invariant.load !0
  store i32 9, ptr @length ; here
  %b = load i32, ptr @length
  %d = sub i32 %b, %a
  ret i32 %d
}
!0 = !{}
