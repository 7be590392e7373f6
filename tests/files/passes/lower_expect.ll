; RUN: opt -passes=lower-expect -verify-each --validate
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
