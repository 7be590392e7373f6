; RUN: opt -passes=loop-unroll-full,instcombine,simplifycfg -verify-each --validate
declare void @use(i8)
define i8 @three_times() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %next = add i8 %i, 1
  %again = icmp ult i8 %next, 3
  br i1 %again, label %loop, label %end
end:
  ret i8 %i
}
define void @too_many_times() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %next = add i8 %i, 1
  %again = icmp ne i8 %next, 100
  br i1 %again, label %loop, label %end
end:
  ret void
}
