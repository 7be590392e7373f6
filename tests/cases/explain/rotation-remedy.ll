; -O2 leaves a coroutine alone until it is split, so here the advice stands.
; RUN: memory
; SAYS: remedy rotate the loop, so that its body comes before the test$
define i32 @f(ptr %p, i32 %n) presplitcoroutine {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %exit
body:
  %step = load i32, ptr %p
  %next = add i32 %i, %step
  br label %test
exit:
  ret i32 %i
}
