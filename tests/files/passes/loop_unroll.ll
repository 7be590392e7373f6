; RUN: opt -passes=loop-unroll-full,instcombine,simplifycfg -verify-each --validate --timeout=300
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
; OUT: declare void @use(i8)
; OUT: define i8 @three_times() {
; OUT: entry:
; OUT:   call void @use(i8 0)
; OUT:   call void @use(i8 1)
; OUT:   call void @use(i8 2)
; OUT:   ret i8 2
; OUT: }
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
; OUT: define void @too_many_times() {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i8 [ 0, %entry ], [ %next, %loop ]
; OUT:   call void @use(i8 %i)
; OUT:   %next = add i8 %i, 1
; OUT:   %again = icmp ne i8 %next, 100
; OUT:   br i1 %again, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; ERR: validated: 3 proved, 0 up to a bound, 0 wrong, 0 undecided
