; RUN: opt -passes=indvars,loop-deletion,instcombine -verify-each --validate --timeout=300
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
; OUT: define i8 @only_its_final_value_matters(i8 noundef %n) {
; OUT: entry:
; OUT:   %0 = mul i8 %n, 3
; OUT:   %1 = add i8 %0, 5
; OUT:   br label %end
; OUT: end:
; OUT:   ret i8 %1
; OUT: }
define void @it_may_never_end(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %end
end:
  ret void
}
; OUT: define void @it_may_never_end(i1 %c) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; ERR: validated: 1 proved, 2 up to a bound, 0 wrong, 0 undecided
