; RUN: opt -passes=licm -verify-each -pass-remarks-missed=licm --validate --timeout=300
define void @hoisted_and_promoted(ptr noalias %sum, ptr noalias %step, i1 %c) {
entry:
  br label %loop
loop:
  %s = load i8, ptr %step
  %old = load i8, ptr %sum
  %new = add i8 %old, %s
  store i8 %new, ptr %sum
  br i1 %c, label %loop, label %end
end:
  ret void
}
; OUT: define void @hoisted_and_promoted(ptr noalias %sum, ptr noalias %step, i1 %c) {
; OUT: entry:
; OUT:   %s = load i8, ptr %step, align 1
; OUT:   %0 = load i8, ptr %sum, align 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %1 = phi i8 [ %0, %entry ], [ %new, %loop ]
; OUT:   %new = add i8 %1, %s
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   store i8 %new, ptr %sum, align 1
; OUT:   ret void
; OUT: }
define void @the_store_may_change_the_step(ptr %sum, ptr %step, i1 %c) {
entry:
  br label %loop
loop:
  %s = load i8, ptr %step
  %new = add i8 %s, 1
  store i8 %new, ptr %sum
  br i1 %c, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_store_may_change_the_step(ptr %sum, ptr %step, i1 %c) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %s = load i8, ptr %step, align 1
; OUT:   %new = add i8 %s, 1
; OUT:   store i8 %new, ptr %sum, align 1
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define i8 @a_freeze_leaves_a_loop_but_a_division_waits(i8 %a, i1 %c, i1 %d) {
entry:
  br label %loop
loop:
  %f = freeze i8 %a
  br i1 %c, label %divide, label %end
divide:
  %q = udiv i8 1, %f
  %again = icmp eq i8 %q, 0
  br i1 %again, label %loop, label %end
end:
  ret i8 %f
}
; OUT: define i8 @a_freeze_leaves_a_loop_but_a_division_waits(i8 %a, i1 %c, i1 %d) {
; OUT: entry:
; OUT:   %f = freeze i8 %a
; OUT:   br label %loop
; OUT: loop:
; OUT:   br i1 %c, label %divide, label %end
; OUT: divide:
; OUT:   %q = udiv i8 1, %f
; OUT:   %again = icmp eq i8 %q, 0
; OUT:   br i1 %again, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %f
; OUT: }
; ERR: <stdin>:18:3: remark: load with a loop-invariant address not hoisted: its memory may be written by the store at <stdin>:20:3 [licm]
; ERR: validated: 1 proved, 1 up to a bound, 0 wrong, 0 undecided
