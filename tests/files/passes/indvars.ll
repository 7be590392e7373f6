; RUN: opt -passes=indvars,instcombine,dce -verify-each --validate
target datalayout = "n8:16"
declare void @use(i16)
define void @widened(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %wide = sext i8 %i to i16
  call void @use(i16 %wide)
  %next = add nsw i8 %i, 1
  %more = icmp slt i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @may_wrap(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %wide = sext i8 %i to i16
  call void @use(i16 %wide)
  %next = add i8 %i, 3
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
