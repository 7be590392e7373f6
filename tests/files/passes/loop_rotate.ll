; RUN: opt -passes=loop-rotate -verify-each --validate
declare void @work(i8)
define i8 @top_tested(i8 %n) {
entry:
  br label %head
head:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i8 %i, %n
  br i1 %more, label %body, label %end
body:
  call void @work(i8 %i)
  %next = add i8 %i, 1
  br label %head
end:
  ret i8 %i
}
declare i1 @vote() convergent
define void @a_convergent_test_is_not_copied() {
entry:
  br label %head
head:
  %more = call i1 @vote()
  br i1 %more, label %body, label %end
body:
  call void @work(i8 0)
  br label %head
end:
  ret void
}
