; RUN: loops
; SAYS: counter %i from 0 in steps of 1$
; SAYS: trip count max(%n, 0)$
@failure = global i8 0
define hidden swiftcc i64 @"$s4demo3sumyS2iKF"(i64 %n, ptr swiftself %self, ptr noalias nocapture swifterror dereferenceable(8) %err) {
entry:
  %neg = icmp slt i64 %n, 0
  br i1 %neg, label %throw, label %head
throw:
  store ptr @failure, ptr %err, align 8
  ret i64 undef
head:
  %i = phi i64 [ 0, %entry ], [ %i1, %next ]
  %s = phi i64 [ 0, %entry ], [ %s1, %next ]
  %more = icmp slt i64 %i, %n
  br i1 %more, label %body, label %done
body:
  %a = call { i64, i1 } @llvm.sadd.with.overflow.i64(i64 %s, i64 %i)
  %s1 = extractvalue { i64, i1 } %a, 0
  %o = extractvalue { i64, i1 } %a, 1
  %oe = call i1 @llvm.expect.i1(i1 %o, i1 false)
  br i1 %oe, label %trap, label %inc
inc:
  %b = call { i64, i1 } @llvm.sadd.with.overflow.i64(i64 %i, i64 1)
  %i1 = extractvalue { i64, i1 } %b, 0
  %p = extractvalue { i64, i1 } %b, 1
  br i1 %p, label %trap, label %next
next:
  br label %head
trap:
  call void asm sideeffect "", "n"(i32 0)
  call void @llvm.trap()
  unreachable
done:
  ret i64 %s
}
declare { i64, i1 } @llvm.sadd.with.overflow.i64(i64, i64)
declare i1 @llvm.expect.i1(i1, i1)
declare void @llvm.trap()
