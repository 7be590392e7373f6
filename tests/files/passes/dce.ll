; RUN: opt -passes=dce -verify-each --validate --timeout=300
define void @a_cycle_of_dead_values(i1 %c, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %kept = load volatile i8, ptr %p
  br i1 %c, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_cycle_of_dead_values(i1 %c, ptr %p) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %kept = load volatile i8, ptr %p, align 1
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; ERR: validated: 0 proved, 1 up to a bound, 0 wrong, 0 undecided
