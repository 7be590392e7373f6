; RUN: opt -passes=loop-load-elim -verify-each
define void @running_sum(ptr %p, ptr %q, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %last = getelementptr i8, ptr %p, i64 %i
  %here = getelementptr i8, ptr %p, i64 %next
  %v = load i8, ptr %last
  %sum = add i8 %v, 1
  store i8 %sum, ptr %here
  br i1 %c, label %loop, label %end
end:
  ret void
}
define void @another_store_may_intervene(ptr %p, ptr %q, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %last = getelementptr i8, ptr %p, i64 %i
  %here = getelementptr i8, ptr %p, i64 %next
  %v = load i8, ptr %last
  store i8 %v, ptr %here
  store i8 0, ptr %q
  br i1 %c, label %loop, label %end
end:
  ret void
}
