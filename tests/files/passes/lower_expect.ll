; RUN: opt -passes=lower-expect -verify-each --validate --timeout=300
define i8 @unlikely(i64 %x) {
entry:
  %e = call i64 @llvm.expect.i64(i64 %x, i64 0)
  %c = icmp ne i64 %e, 0
  br i1 %c, label %rare, label %usual
rare:
  ret i8 1
usual:
  ret i8 0
}
; OUT: define i8 @unlikely(i64 %x) {
; OUT: entry:
; OUT:   %c = icmp ne i64 %x, 0
; OUT:   br i1 %c, label %rare, label %usual, !prof !0
; OUT: rare:
; OUT:   ret i8 1
; OUT: usual:
; OUT:   ret i8 0
; OUT: }
; OUT: declare i64 @llvm.expect.i64(i64, i64) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
; OUT: !0 = !{!"branch_weights", i32 1, i32 2000}
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
