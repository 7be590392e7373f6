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
; OUT: define void @running_sum(ptr %p, ptr %q, i1 %c) {
; OUT: entry:
; OUT:   %0 = load i8, ptr %p, align 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %v = phi i8 [ %0, %entry ], [ %sum, %loop ]
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add i64 %i, 1
; OUT:   %here = getelementptr i8, ptr %p, i64 %next
; OUT:   %sum = add i8 %v, 1
; OUT:   store i8 %sum, ptr %here, align 1
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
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
; OUT: define void @another_store_may_intervene(ptr %p, ptr %q, i1 %c) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add i64 %i, 1
; OUT:   %last = getelementptr i8, ptr %p, i64 %i
; OUT:   %here = getelementptr i8, ptr %p, i64 %next
; OUT:   %v = load i8, ptr %last, align 1
; OUT:   store i8 %v, ptr %here, align 1
; OUT:   store i8 0, ptr %q, align 1
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
