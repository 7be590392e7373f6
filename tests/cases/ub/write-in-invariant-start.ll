; Write in invariant start.
; UB-LINE: 6
@g = global i32 0
define i32 @main() {
  %t = call ptr @llvm.invariant.start.p0(i64 4, ptr @g)
  store i32 1, ptr @g
  ret i32 0
}
