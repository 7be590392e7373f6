; RUN: opt -passes=simple-loop-unswitch --validate --timeout=300
declare void @work()
define void @surely_reached(i1 %c, ptr %p) {
entry:
  br label %loop
loop:
  br i1 %c, label %body, label %exit
body:
  call void @work()
  br label %loop
exit:
  ret void
}
; OUT: declare void @work()
; OUT: define void @surely_reached(i1 %c, ptr %p) {
; OUT: entry:
; OUT:   br i1 %c, label %preheader, label %loop.1
; OUT: preheader:
; OUT:   br label %loop
; OUT: loop:
; OUT:   br label %body
; OUT: body:
; OUT:   call void @work()
; OUT:   br label %loop
; OUT: loop.1:
; OUT:   br label %exit
; OUT: exit:
; OUT:   ret void
; OUT: }
define void @only_test_comes_last(i1 %c) {
entry:
  br label %loop
loop:
  call void @work()
  br i1 %c, label %loop, label %exit
exit:
  ret void
}
; OUT: define void @only_test_comes_last(i1 %c) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   call void @work()
; OUT:   br i1 %c, label %loop, label %exit
; OUT: exit:
; OUT:   ret void
; OUT: }
define void @after_a_call_that_may_not_return(i1 %c, ptr %p) {
entry:
  br label %loop
loop:
  call void @work()
  br i1 %c, label %then, label %loop.end
then:
  store i8 0, ptr %p
  br label %loop.end
loop.end:
  br label %loop
}
; OUT: define void @after_a_call_that_may_not_return(i1 %c, ptr %p) {
; OUT: entry:
; OUT:   %0 = freeze i1 %c
; OUT:   br i1 %0, label %preheader, label %preheader.1
; OUT: preheader:
; OUT:   br label %loop
; OUT: loop:
; OUT:   call void @work()
; OUT:   br label %then
; OUT: then:
; OUT:   store i8 0, ptr %p, align 1
; OUT:   br label %loop.end
; OUT: loop.end:
; OUT:   br label %loop
; OUT: preheader.1:
; OUT:   br label %loop.1
; OUT: loop.1:
; OUT:   call void @work()
; OUT:   br label %loop.end.1
; OUT: loop.end.1:
; OUT:   br label %loop.1
; OUT: }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
