; RUN: opt -passes=indvars,loop-deletion,instcombine -verify-each --validate
define i8 @only_its_final_value_matters(i8 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i8 [ 5, %entry ], [ %more, %loop ]
  %more = add i8 %sum, 3
  %next = add i8 %i, 1
  %again = icmp ne i8 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret i8 %more
}
define void @it_may_never_end(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %end
end:
  ret void
}
