; RUN: opt -passes=loop-unroll,instcombine -verify-each --validate --no-undef-input --unroll=5 --timeout=300
define i8 @two_at_a_time(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %hash = phi i8 [ 1, %entry ], [ %mixed, %loop ]
  %mixed = xor i8 %hash, %i
  %next = add i8 %i, 1
  %again = icmp ne i8 %next, %n
  br i1 %again, label %loop, label %end, !llvm.loop !0
end:
  ret i8 %mixed
}
; OUT: define i8 @two_at_a_time(i8 %n) {
; OUT: entry:
; OUT:   %0 = freeze i8 %n
; OUT:   %1 = add i8 %0, -1
; OUT:   %2 = zext i8 %1 to i64
; OUT:   %3 = and i64 %2, -2
; OUT:   %4 = icmp ult i8 %1, 2
; OUT:   br i1 %4, label %9, label %5
; OUT: 5:
; OUT:   %6 = phi i64 [ 0, %entry ], [ %7, %5 ]
; OUT:   %hash = phi i8 [ 1, %entry ], [ %mixed.1, %5 ]
; OUT:   %i = phi i8 [ 0, %entry ], [ %next.1, %5 ]
; OUT:   %mixed = xor i8 %hash, %i
; OUT:   %next = add i8 %i, 1
; OUT:   %mixed.1 = xor i8 %mixed, %next
; OUT:   %next.1 = add i8 %i, 2
; OUT:   %7 = add nuw i64 %6, 2
; OUT:   %8 = icmp eq i64 %7, %3
; OUT:   br i1 %8, label %9, label %5, !llvm.loop !2
; OUT: 9:
; OUT:   %10 = phi i8 [ 1, %entry ], [ %mixed.1, %5 ]
; OUT:   %11 = phi i8 [ 0, %entry ], [ %next.1, %5 ]
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i.1 = phi i8 [ %11, %9 ], [ %next.2, %loop ]
; OUT:   %hash.1 = phi i8 [ %10, %9 ], [ %mixed.2, %loop ]
; OUT:   %mixed.2 = xor i8 %hash.1, %i.1
; OUT:   %next.2 = add i8 %i.1, 1
; OUT:   %again = icmp ne i8 %next.2, %n
; OUT:   br i1 %again, label %loop, label %end, !llvm.loop !3
; OUT: end:
; OUT:   ret i8 %mixed.2
; OUT: }
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 2}
; OUT: !1 = !{!"llvm.loop.unroll.count", i32 2}
; OUT: !2 = distinct !{!2, !1, !4}
; OUT: !3 = distinct !{!3, !1, !4}
; OUT: !4 = !{!"llvm.loop.unroll.disable"}
; ERR: validated: 1 proved, 1 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=loop-unroll -verify-each -disable-output -pass-remarks=unroll
declare void @use(i64)
define void @only_the_loop_without_a_call(ptr %p, i64 %n) {
entry:
  br label %calls
calls:
  %i = phi i64 [ 0, %entry ], [ %next.i, %calls ]
  call void @use(i64 %i)
  %next.i = add i64 %i, 1
  %more = icmp ne i64 %next.i, %n
  br i1 %more, label %calls, label %stores
stores:
  %j = phi i64 [ 0, %calls ], [ %next.j, %stores ]
  store volatile i64 %j, ptr %p
  %next.j = add i64 %j, 1
  %again = icmp ne i64 %next.j, %n
  br i1 %again, label %stores, label %end
end:
  ret void
}
; ERR: <stdin>:18:3: remark: unrolled a loop by a factor of 4 [loop-unroll]
; ---
; RUN: opt -passes=loop-unroll -verify-each -disable-output -pass-remarks=unroll
; Only the first two are unrolled.
declare void @effect()
declare void @barrier() convergent
define void @small(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @a_pragma_asks_for_six_and_gets_a_power_of_two(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @effect()
  call void @effect()
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}
define void @a_pragma_forbids_it(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !2
end:
  ret void
}
define void @no_pragma_copies_a_convergent_call(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @barrier()
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !4
end:
  ret void
}
define void @too_few_iterations(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 16
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @optimized_for_size(ptr %p, i64 %n) optsize {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @a_division_hides_the_overhead(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = udiv i64 %i, %n
  store volatile i64 %v, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @the_count_is_unknown(ptr %p) {
entry:
  br label %loop
loop:
  %t = load volatile i1, ptr %p
  br i1 %t, label %loop, label %end
end:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 6}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.unroll.disable"}
!4 = distinct !{!4, !1}
; ERR: <stdin>:14:3: remark: unrolled a loop by a factor of 4 [loop-unroll]
; ERR: <stdin>:27:3: remark: unrolled a loop by a factor of 6 [loop-unroll]
; ERR: <stdin>:51:3: warning: loop not unrolled: it is too large, or holds what must not be copied [transform-warning]

; ---
; RUN: opt -passes=loop-unroll -verify-each -disable-output -pass-remarks=unroll
; None is unrolled.
define void @a_hint_forbids_a_remainder_loop(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

define ptr @the_address_of_a_block_has_one_target(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret ptr blockaddress(@the_address_of_a_block_has_one_target, %loop)
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.runtime.disable"}
