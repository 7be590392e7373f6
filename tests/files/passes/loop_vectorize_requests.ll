; RUN: opt -passes=loop-vectorize<only-requested=1> -verify-each -disable-output -pass-remarks=loop- -pass-remarks-missed=loop-
target triple = "x86_64-unknown-linux-gnu"
declare void @use(i64)
define void @nobody_asks(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}
define void @only_interleaving_is_asked_for(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !3
end:
  ret void
}
define float @a_float_sum_may_be_reordered(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %p = getelementptr float, ptr %a, i64 %i
  %x = load float, ptr %p
  %more = fadd float %sum, %x
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret float %more
}
define float @interleaving_allows_no_reordering(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %p = getelementptr float, ptr %a, i64 %i
  %x = load float, ptr %p
  %more = fadd float %sum, %x
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !3
end:
  ret float %more
}
define float @a_maximum_that_skips_nans(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %most = phi float [ 0.0, %entry ], [ %new, %loop ]
  %p = getelementptr float, ptr %a, i64 %i
  %x = load float, ptr %p
  %above = fcmp ogt float %x, %most
  %new = select i1 %above, float %x, float %most
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret float %new
}
define float @a_maximum_that_takes_nans(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %most = phi float [ 0.0, %entry ], [ %new, %loop ]
  %p = getelementptr float, ptr %a, i64 %i
  %x = load float, ptr %p
  %above = fcmp ogt float %most, %x
  %new = select i1 %above, float %most, float %x
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret float %new
}
define void @a_call_gets_a_warning(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @use(i64 %i)
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret void
}
define void @parallel_accesses(ptr %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i64, ptr %b, i64 %i
  %k = load i64, ptr %p
  %q = getelementptr i32, ptr %a, i64 %k
  %x = load i32, ptr %q, !llvm.access.group !9
  %y = add i32 %x, 1
  store i32 %y, ptr %q, !llvm.access.group !9
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !4
end:
  ret void
}
define void @the_store_is_not_in_the_group(ptr %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i64, ptr %b, i64 %i
  %k = load i64, ptr %p
  %q = getelementptr i32, ptr %a, i64 %k
  %x = load i32, ptr %q, !llvm.access.group !9
  %y = add i32 %x, 1
  store i32 %y, ptr %q
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !4
end:
  ret void
}
define void @all_iterations_share_an_alloca(ptr %a, ptr noalias %b, i64 %n) {
entry:
  %own = alloca [8 x i32]
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i64, ptr %b, i64 %i
  %k = load i64, ptr %p
  %q = getelementptr i32, ptr %own, i64 %k
  %x = load i32, ptr %q, !llvm.access.group !9
  %y = add i32 %x, 1
  store i32 %y, ptr %q, !llvm.access.group !9
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !4
end:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.vectorize.enable", i1 true}
!3 = distinct !{!3, !{!"llvm.loop.interleave.count", i32 4}}
!4 = distinct !{!4, !1, !{!"llvm.loop.parallel_accesses", !9}}
!9 = distinct !{}
; ERR: <stdin>:26:3: remark: vectorized loop (vectorization width: 4, interleaved count: 4) [loop-vectorize]
; ERR: <stdin>:41:3: remark: vectorized loop (vectorization width: 4, interleaved count: 2) [loop-vectorize]
; ERR: <stdin>:56:3: remark: loop not vectorized: the result of 'sum' may change if the floats are taken in another order by the fadd at <stdin>:53:3; allow that with -ffast-math or `#pragma clang loop vectorize(enable)` [loop-vectorize]
; ERR: <stdin>:72:3: remark: vectorized loop (vectorization width: 4, interleaved count: 2) [loop-vectorize]
; ERR: <stdin>:88:3: remark: loop not vectorized: each iteration needs the value of 'most' that the last one left, in the select at <stdin>:85:3 [loop-vectorize]
; ERR: <stdin>:100:3: remark: loop not vectorized: there is no vector form of the call of 'use' at <stdin>:97:3 [loop-vectorize]
; ERR: <stdin>:117:3: remark: vectorized loop (vectorization width: 4, interleaved count: 1) [loop-vectorize]
; ERR: <stdin>:134:3: remark: loop not vectorized: another iteration may use the same memory as the store at <stdin>:131:3 [loop-vectorize]
; ERR: <stdin>:152:3: remark: loop not vectorized: another iteration may use the same memory as the store at <stdin>:149:3 [loop-vectorize]
; ERR: <stdin>:88:3: warning: loop not vectorized: each iteration needs the value of 'most' that the last one left, in the select at <stdin>:85:3 [transform-warning]
; ERR: <stdin>:100:3: warning: loop not vectorized: there is no vector form of the call of 'use' at <stdin>:97:3 [transform-warning]
; ERR: <stdin>:134:3: warning: loop not vectorized: another iteration may use the same memory as the store at <stdin>:131:3 [transform-warning]
; ERR: <stdin>:152:3: warning: loop not vectorized: another iteration may use the same memory as the store at <stdin>:149:3 [transform-warning]
; ---
; RUN: opt -passes=loop-vectorize<no-interleave-forced-only;no-vectorize-forced-only;>,simplify,simplifycfg -verify-each
target triple = "x86_64-unknown-linux-gnu"
define void @the_followup_takes_effect(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 65
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret void
}
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: define void @the_followup_takes_effect(ptr %a, i64 %n) {
; OUT: entry:
; OUT:   br label %vector.body
; OUT: vector.body:
; OUT:   %index = phi i64 [ 0, %entry ], [ %1, %vector.body ]
; OUT:   %0 = getelementptr [4 x i8], ptr %a, i64 %index
; OUT:   store <2 x i32> splat (i32 1), ptr %0, align 4
; OUT:   %1 = add nuw i64 %index, 2
; OUT:   %2 = icmp eq i64 %1, 64
; OUT:   br i1 %2, label %middle.block, label %vector.body, !llvm.loop !2
; OUT: middle.block:
; OUT:   %p = getelementptr [4 x i8], ptr %a, i64 64
; OUT:   store i32 1, ptr %p, align 4
; OUT:   ret void
; OUT: }
!0 = distinct !{!0, !{!"llvm.loop.vectorize.width", i32 2}, !{!"llvm.loop.interleave.count", i32 1}, !1}
!1 = !{!"llvm.loop.vectorize.followup_all", !{!"llvm.loop.isvectorized"}, !{!"llvm.loop.unroll.count", i32 3}}
; OUT: !2 = distinct !{!2, !3, !4}
; OUT: !3 = !{!"llvm.loop.unroll.count", i32 3}
; OUT: !4 = !{!"llvm.loop.isvectorized", i32 1}
; ---
; RUN: opt -O1 -verify-each -disable-output -pass-remarks=loop-
target triple = "x86_64-unknown-linux-gnu"
declare void @use(i64)
define float @vectors_at_the_lowest_level(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %p = getelementptr float, ptr %a, i64 %i
  %x = load float, ptr %p
  %more = fadd float %sum, %x
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret float %more
}
define void @three_copies(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @use(i64 %i)
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !1
end:
  ret void
}
define float @nobody_asks(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %p = getelementptr float, ptr %a, i64 %i
  %x = load float, ptr %p
  %more = fadd float %sum, %x
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret float %more
}
define void @all_copies_of_an_unknown_count(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @use(i64 %i)
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !2
end:
  ret void
}
define float @interleaved_without_vectors(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %p = getelementptr float, ptr %a, i64 %i
  %x = load float, ptr %p
  %more = fadd float %sum, %x
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !3
end:
  ret float %more
}
!0 = distinct !{!0, !{!"llvm.loop.vectorize.enable", i1 true}}
!1 = distinct !{!1, !{!"llvm.loop.unroll.count", i32 3}}
!2 = distinct !{!2, !{!"llvm.loop.unroll.full"}}
!3 = distinct !{!3, !{!"llvm.loop.vectorize.width", i32 1}, !{!"llvm.loop.interleave.count", i32 2}}
; ERR: <stdin>:16:3: remark: vectorized loop (vectorization width: 4, interleaved count: 2) [loop-vectorize]
; ERR: <stdin>:28:3: remark: unrolled a loop by a factor of 3 [loop-unroll]
; ERR: <stdin>:70:3: remark: unrolled a loop by a factor of 2 [loop-unroll]
; ERR: <stdin>:55:3: warning: loop not unrolled: it has no constant number of iterations, or too many [transform-warning]
; ---
; RUN: opt -passes=loop-unroll -verify-each
define ptr @a_loop_without_a_count_keeps_its_exits(ptr %list) {
entry:
  br label %loop
loop:
  %node = phi ptr [ %list, %entry ], [ %next, %loop ]
  %next = load ptr, ptr %node
  %done = icmp eq ptr %next, null
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret ptr %node
}
; OUT: define ptr @a_loop_without_a_count_keeps_its_exits(ptr %list) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %node = phi ptr [ %list, %entry ], [ %next.1, %loop.1 ]
; OUT:   %next = load ptr, ptr %node, align 8
; OUT:   %done = icmp eq ptr %next, null
; OUT:   br i1 %done, label %end, label %loop.1
; OUT: loop.1:
; OUT:   %node.1 = phi ptr [ %next, %loop ]
; OUT:   %next.1 = load ptr, ptr %node.1, align 8
; OUT:   %done.1 = icmp eq ptr %next.1, null
; OUT:   br i1 %done.1, label %end, label %loop, !llvm.loop !1
; OUT: end:
; OUT:   %node.2 = phi ptr [ %node, %loop ], [ %node.1, %loop.1 ]
; OUT:   ret ptr %node.2
; OUT: }
!0 = distinct !{!0, !{!"llvm.loop.unroll.count", i32 2}}
; OUT: !1 = distinct !{!1, !2, !3}
; OUT: !2 = !{!"llvm.loop.unroll.count", i32 2}
; OUT: !3 = !{!"llvm.loop.unroll.disable"}
