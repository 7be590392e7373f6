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
; ERR: validated: 2 proved, 1 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=loop-deletion -verify-each --validate --timeout=300
define void @the_function_must_progress(i1 %c) mustprogress {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_function_must_progress(i1 %c) #0 {
; OUT: entry:
; OUT:   br label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @the_loop_must_progress(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %end, !llvm.loop !0
end:
  ret void
}
; OUT: define void @the_loop_must_progress(i1 %c) {
; OUT: entry:
; OUT:   br label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define i8 @two_exits_with_one_value(i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %end, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 2
  br i1 %more, label %loop, label %end
end:
  %r = phi i8 [ 1, %loop ], [ 1, %latch ]
  ret i8 %r
}
; OUT: define i8 @two_exits_with_one_value(i1 %c) {
; OUT: entry:
; OUT:   br label %end
; OUT: end:
; OUT:   %r = phi i8 [ 1, %entry ]
; OUT:   ret i8 %r
; OUT: }
define i8 @two_exits_with_different_values(i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %end, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 2
  br i1 %more, label %loop, label %end
end:
  %r = phi i8 [ 1, %loop ], [ 2, %latch ]
  ret i8 %r
}
; OUT: define i8 @two_exits_with_different_values(i1 %c) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   br i1 %c, label %end, label %latch
; OUT: latch:
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, 2
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   %r = phi i8 [ 1, %loop ], [ 2, %latch ]
; OUT:   ret i8 %r
; OUT: }
define void @it_stores(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i8 0, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 2
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @it_stores(ptr %p) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   store i8 0, ptr %p, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, 2
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define i8 @its_result_is_used(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %r = load i8, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 2
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @its_result_is_used(ptr %p) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, 2
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }
define void @it_has_no_exit() mustprogress {
entry:
  br label %loop
loop:
  br label %loop
}
; OUT: define void @it_has_no_exit() #0 {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   br label %loop
; OUT: }
define void @an_inner_loop_may_not_end(i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br label %inner
inner:
  br i1 %c, label %inner, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 2
  br i1 %more, label %loop, label %end, !llvm.loop !2
end:
  ret void
}
; OUT: define void @an_inner_loop_may_not_end(i1 %c) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   br label %inner
; OUT: inner:
; OUT:   br i1 %c, label %inner, label %latch
; OUT: latch:
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, 2
; OUT:   br i1 %more, label %loop, label %end, !llvm.loop !2
; OUT: end:
; OUT:   ret void
; OUT: }
define void @an_irreducible_cycle_may_not_end(i1 %c, i1 %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %a, label %b
a:
  br i1 %d, label %b, label %latch
b:
  br label %a
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 2
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @an_irreducible_cycle_may_not_end(i1 %c, i1 %d) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   br i1 %c, label %a, label %b
; OUT: a:
; OUT:   br i1 %d, label %b, label %latch
; OUT: b:
; OUT:   br label %a
; OUT: latch:
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, 2
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @waiting_for_another_thread_is_progress(ptr %p) mustprogress {
entry:
  br label %loop
loop:
  %v = load atomic i8, ptr %p monotonic, align 1
  %t = icmp eq i8 %v, 0
  br i1 %t, label %loop, label %end
end:
  ret void
}
; OUT: define void @waiting_for_another_thread_is_progress(ptr %p) #0 {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %v = load atomic i8, ptr %p monotonic, align 1
; OUT:   %t = icmp eq i8 %v, 0
; OUT:   br i1 %t, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
!2 = distinct !{!2, !1}
; OUT: attributes #0 = { mustprogress }
; OUT: !1 = !{!"llvm.loop.mustprogress"}
; OUT: !2 = distinct !{!2, !1}
; ERR: validated: 3 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=loop-deletion -verify-each
declare i32 @__gxx_personality_v0(...)
declare void @harmless() memory(none) nounwind willreturn

define void @an_assumption_is_no_effect(i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.assume(i1 %c)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 2
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: declare i32 @__gxx_personality_v0(...)
; OUT: declare void @harmless() #0
; OUT: define void @an_assumption_is_no_effect(i1 %c) {
; OUT: entry:
; OUT:   br label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @the_only_exit_is_a_landing_pad() mustprogress personality ptr @__gxx_personality_v0 {
entry:
  br label %loop
loop:
  invoke void @harmless() to label %loop unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  ret void
}
; OUT: define void @the_only_exit_is_a_landing_pad() #1 personality ptr @__gxx_personality_v0 {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   invoke void @harmless()
; OUT:           to label %loop unwind label %pad
; OUT: pad:
; OUT:   %e = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.assume(i1 noundef) #2
; OUT: attributes #0 = { nounwind willreturn memory(none) }
; OUT: attributes #1 = { mustprogress }
; OUT: attributes #2 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
; ---
; RUN: opt -passes=indvars,loop-deletion,simplify,simplifycfg -verify-each
define i32 @nest_of_sums(i32 %n, ptr %p) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %outer, label %done
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %x = phi i32 [ 0, %entry ], [ %y.next, %latch ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %inner ]
  %y = phi i32 [ %x, %outer ], [ %y.next, %inner ]
  %y.next = add i32 %y, 3
  %j.next = add nsw i32 %j, 1
  %j.more = icmp slt i32 %j.next, %n
  br i1 %j.more, label %inner, label %latch
latch:
  %i.next = add nsw i32 %i, 1
  %i.more = icmp slt i32 %i.next, %n
  br i1 %i.more, label %outer, label %done
done:
  %r = phi i32 [ 0, %entry ], [ %y.next, %latch ]
  ret i32 %r
}
; OUT: define i32 @nest_of_sums(i32 %n, ptr %p) {
; OUT: entry:
; OUT:   %any = icmp sgt i32 %n, 0
; OUT:   %0 = mul i32 %n, 3
; OUT:   %1 = freeze i32 %0
; OUT:   %2 = mul i32 %n, %1
; OUT:   %r = select i1 %any, i32 %2, i32 0
; OUT:   ret i32 %r
; OUT: }
define i32 @outer_loop_stores(i32 %n, ptr %p) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %outer, label %done
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %x = phi i32 [ 0, %entry ], [ %y.next, %latch ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %inner ]
  %y = phi i32 [ %x, %outer ], [ %y.next, %inner ]
  %y.next = add i32 %y, 3
  %j.next = add nsw i32 %j, 1
  %j.more = icmp slt i32 %j.next, %n
  br i1 %j.more, label %inner, label %latch
latch:
  store volatile i32 %y.next, ptr %p
  %i.next = add nsw i32 %i, 1
  %i.more = icmp slt i32 %i.next, %n
  br i1 %i.more, label %outer, label %done
done:
  %r = phi i32 [ 0, %entry ], [ %y.next, %latch ]
  ret i32 %r
}
; OUT: define i32 @outer_loop_stores(i32 %n, ptr %p) {
; OUT: entry:
; OUT:   %any = icmp sgt i32 %n, 0
; OUT:   br i1 %any, label %outer, label %done
; OUT: outer:
; OUT:   %i = phi i32 [ 0, %entry ], [ %i.next, %outer ]
; OUT:   %x = phi i32 [ 0, %entry ], [ %1, %outer ]
; OUT:   %0 = mul i32 %n, 3
; OUT:   %1 = add i32 %x, %0
; OUT:   store volatile i32 %1, ptr %p, align 4
; OUT:   %i.next = add nuw nsw i32 %i, 1
; OUT:   %2 = icmp eq i32 %i.next, %n
; OUT:   br i1 %2, label %done, label %outer
; OUT: done:
; OUT:   %r = phi i32 [ 0, %entry ], [ %1, %outer ]
; OUT:   ret i32 %r
; OUT: }
