; RUN: opt -passes=simple-loop-unswitch,simplifycfg -verify-each --validate --timeout=300 --unroll=2
declare i1 @step()
declare void @extra()
define void @the_condition_is_frozen(i1 %mode) {
entry:
  br label %head
head:
  %more = call i1 @step()
  br i1 %more, label %body, label %end
body:
  br i1 %mode, label %then, label %head
then:
  call void @extra()
  br label %head
end:
  ret void
}
; OUT: declare i1 @step()
; OUT: declare void @extra()
; OUT: define void @the_condition_is_frozen(i1 %mode) {
; OUT: entry:
; OUT:   %0 = freeze i1 %mode
; OUT:   br i1 %0, label %head, label %head.1
; OUT: head:
; OUT:   %more = call i1 @step()
; OUT:   br i1 %more, label %body, label %end
; OUT: body:
; OUT:   call void @extra()
; OUT:   br label %head
; OUT: head.1:
; OUT:   %more.1 = call i1 @step()
; OUT:   br i1 %more.1, label %head.1, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @a_changing_condition_stays() {
entry:
  br label %head
head:
  %more = call i1 @step()
  br i1 %more, label %head, label %end
end:
  ret void
}
; OUT: define void @a_changing_condition_stays() {
; OUT: entry:
; OUT:   br label %head
; OUT: head:
; OUT:   %more = call i1 @step()
; OUT:   br i1 %more, label %head, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=simple-loop-unswitch -verify-each --validate --timeout=300
declare void @effect()
declare void @barrier() convergent
define i64 @an_invariant_exit_adds_little_code(i1 noundef %c, i64 %n) optsize {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %out, label %latch
out:
  ret i64 %i
latch:
  call void @effect()
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 -1
}
; OUT: declare void @effect()
; OUT: declare void @barrier() #0
; OUT: define i64 @an_invariant_exit_adds_little_code(i1 noundef %c, i64 %n) #1 {
; OUT: entry:
; OUT:   br i1 %c, label %loop, label %preheader
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ]
; OUT:   br label %out
; OUT: out:
; OUT:   %i.1 = phi i64 [ %i, %loop ]
; OUT:   ret i64 %i.1
; OUT: preheader:
; OUT:   br label %loop.1
; OUT: loop.1:
; OUT:   %i.2 = phi i64 [ %next, %latch ], [ 0, %preheader ]
; OUT:   br label %latch
; OUT: latch:
; OUT:   call void @effect()
; OUT:   %next = add nuw nsw i64 %i.2, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop.1, label %end
; OUT: end:
; OUT:   ret i64 -1
; OUT: }
define void @doubling_adds_much(i1 %c, i64 %n) optsize {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  call void @effect()
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @doubling_adds_much(i1 %c, i64 %n) #1 {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   br i1 %c, label %then, label %latch
; OUT: then:
; OUT:   call void @effect()
; OUT:   br label %latch
; OUT: latch:
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @a_convergent_call_is_not_copied(i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  call void @barrier()
  br i1 %c, label %then, label %latch
then:
  call void @effect()
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_convergent_call_is_not_copied(i1 %c, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   call void @barrier()
; OUT:   br i1 %c, label %then, label %latch
; OUT: then:
; OUT:   call void @effect()
; OUT:   br label %latch
; OUT: latch:
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { convergent }
; OUT: attributes #1 = { optsize }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
