; RUN: opt -passes=loop-rotate -verify-each --validate --timeout=300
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
; OUT: declare void @work(i8)
; OUT: define i8 @top_tested(i8 %n) {
; OUT: entry:
; OUT:   %more = icmp ult i8 0, %n
; OUT:   br i1 %more, label %body, label %end
; OUT: body:
; OUT:   %i = phi i8 [ %next, %body ], [ 0, %entry ]
; OUT:   call void @work(i8 %i)
; OUT:   %next = add i8 %i, 1
; OUT:   %more.1 = icmp ult i8 %next, %n
; OUT:   br i1 %more.1, label %body, label %end
; OUT: end:
; OUT:   %i.1 = phi i8 [ %next, %body ], [ 0, %entry ]
; OUT:   ret i8 %i.1
; OUT: }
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
; OUT: declare i1 @vote() #0
; OUT: define void @a_convergent_test_is_not_copied() {
; OUT: entry:
; OUT:   br label %head
; OUT: head:
; OUT:   %more = call i1 @vote()
; OUT:   br i1 %more, label %body, label %end
; OUT: body:
; OUT:   call void @work(i8 0)
; OUT:   br label %head
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { convergent }
; ERR: validated: 0 proved, 1 up to a bound, 0 wrong, 0 undecided
