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
; ---
; RUN: opt -passes=loop-unroll-full -verify-each --validate --timeout=300
declare void @use(i64)
define i64 @each_copy_keeps_the_other_exit(i64 %key) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %found = icmp eq i64 %i, %key
  br i1 %found, label %out, label %latch
out:
  ret i64 %i
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 2
  br i1 %more, label %loop, label %end
end:
  ret i64 -1
}
; OUT: declare void @use(i64)
; OUT: define i64 @each_copy_keeps_the_other_exit(i64 %key) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ]
; OUT:   %found = icmp eq i64 %i, %key
; OUT:   br i1 %found, label %out, label %latch
; OUT: out:
; OUT:   %i.1 = phi i64 [ %i, %loop ], [ %i.2, %loop.1 ]
; OUT:   ret i64 %i.1
; OUT: latch:
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   br label %loop.1
; OUT: loop.1:
; OUT:   %i.2 = phi i64 [ %next, %latch ]
; OUT:   %found.1 = icmp eq i64 %i.2, %key
; OUT:   br i1 %found.1, label %out, label %latch.1
; OUT: latch.1:
; OUT:   br label %end
; OUT: end:
; OUT:   ret i64 -1
; OUT: }
define void @a_single_iteration_costs_nothing() optsize {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @use(i64 %i)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 1
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_single_iteration_costs_nothing() #0 {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ]
; OUT:   call void @use(i64 %i)
; OUT:   br label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @two_cost_something() optsize {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @use(i64 %i)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 2
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @two_cost_something() #0 {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   call void @use(i64 %i)
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, 2
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @the_count_is_only_bounded(i64 %x) {
entry:
  %low = and i64 %x, 1
  %n = add i64 %low, 1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @use(i64 %i)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_count_is_only_bounded(i64 %x) {
; OUT: entry:
; OUT:   %low = and i64 %x, 1
; OUT:   %n = add i64 %low, 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   call void @use(i64 %i)
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { optsize }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=loop-unroll-full -verify-each -disable-output -pass-remarks=unroll
; Only the first three are unrolled.
@table = constant [200 x i8] zeroinitializer
declare void @once() noduplicate
define void @at_the_limit(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i8 0, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 150
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @a_known_array_doubles_the_limit(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %q = getelementptr inbounds i8, ptr @table, i64 %i
  store volatile ptr %q, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 149
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @a_pragma_asks_for_more(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i8 0, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 151
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}
define void @past_the_limit(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i8 0, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 151
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @a_pragma_forbids_it(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i8 0, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 2
  br i1 %more, label %loop, label %end, !llvm.loop !2
end:
  ret void
}
define void @a_call_may_not_be_copied() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @once()
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 2
  br i1 %more, label %loop, label %end
end:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.full"}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.unroll.disable"}
; ERR: <stdin>:14:3: remark: completely unrolled a loop of 150 iterations [loop-unroll-full]
; ERR: <stdin>:27:3: remark: completely unrolled a loop of 149 iterations [loop-unroll-full]
; ERR: <stdin>:39:3: remark: completely unrolled a loop of 151 iterations [loop-unroll-full]

; ---
; RUN: opt -passes=loop-unroll-full -verify-each --validate --timeout=300
declare void @use(i64)

define void @the_loop_stays_on_the_false_edge() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @use(i64 %i)
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 2
  br i1 %done, label %end, label %loop
end:
  ret void
}
; OUT: declare void @use(i64)
; OUT: define void @the_loop_stays_on_the_false_edge() {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ]
; OUT:   call void @use(i64 %i)
; OUT:   %next = add i64 %i, 1
; OUT:   br label %loop.1
; OUT: loop.1:
; OUT:   %i.1 = phi i64 [ %next, %loop ]
; OUT:   call void @use(i64 %i.1)
; OUT:   br label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
