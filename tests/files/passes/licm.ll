; RUN: opt -passes=licm -verify-each -pass-remarks-missed=licm --validate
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
