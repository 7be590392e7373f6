; RUN: opt -passes=loop-vectorize,simplify,simplifycfg -verify-each
; What is promised of the scalar iterations need not hold in all lanes.
target triple = "x86_64-unknown-linux-gnu"
define i64 @a_promise_under_a_condition_needs_a_mask(ptr %a, ptr %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %sum = phi i64 [ 0, %entry ], [ %more, %latch ]
  %p = getelementptr i64, ptr %a, i64 %i
  %tag = load i64, ptr %p
  %q = getelementptr ptr, ptr %b, i64 %i
  %is_set = icmp ne i64 %tag, 0
  br i1 %is_set, label %then, label %latch
then:
  %object = load ptr, ptr %q, !dereferenceable !{i64 8}, !align !{i64 8}
  %x = load i64, ptr %object
  br label %latch
latch:
  %y = phi i64 [ %x, %then ], [ 0, %loop ]
  %more = add i64 %sum, %y
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 2
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret i64 %more
}
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: define i64 @a_promise_under_a_condition_needs_a_mask(ptr %a, ptr %b) {
; OUT: entry:
; OUT:   %0 = alloca i64, align 8
; OUT:   %1 = getelementptr [8 x i8], ptr %a, i64 0
; OUT:   %2 = load <2 x i64>, ptr %1, align 8
; OUT:   %3 = icmp ne <2 x i64> %2, zeroinitializer
; OUT:   %4 = getelementptr [8 x i8], ptr %b, i64 0
; OUT:   %5 = extractelement <2 x i1> %3, i64 0
; OUT:   %6 = select i1 %5, ptr %4, ptr %0
; OUT:   %7 = load ptr, ptr %6, align 8
; OUT:   %8 = getelementptr i8, ptr %4, i64 8
; OUT:   %9 = extractelement <2 x i1> %3, i64 1
; OUT:   %10 = select i1 %9, ptr %8, ptr %0
; OUT:   %11 = load ptr, ptr %10, align 8
; OUT:   %12 = select i1 %5, ptr %7, ptr %0
; OUT:   %13 = load i64, ptr %12, align 8
; OUT:   %14 = select i1 %9, ptr %11, ptr %0
; OUT:   %15 = load i64, ptr %14, align 8
; OUT:   %16 = insertelement <2 x i64> poison, i64 %13, i64 0
; OUT:   %17 = insertelement <2 x i64> %16, i64 %15, i64 1
; OUT:   %18 = select <2 x i1> %3, <2 x i64> %17, <2 x i64> zeroinitializer
; OUT:   %19 = add <2 x i64> zeroinitializer, %18
; OUT:   %20 = call i64 @llvm.vector.reduce.add.v2i64(<2 x i64> %19)
; OUT:   ret i64 %20
; OUT: }
define i64 @a_promise_in_each_iteration_needs_none(ptr %a, ptr %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %sum = phi i64 [ 0, %entry ], [ %more, %latch ]
  %p = getelementptr i64, ptr %a, i64 %i
  %tag = load i64, ptr %p
  %q = getelementptr ptr, ptr %b, i64 %i
  %object = load ptr, ptr %q, !dereferenceable !{i64 8}, !align !{i64 8}
  %is_set = icmp ne i64 %tag, 0
  br i1 %is_set, label %then, label %latch
then:
  %x = load i64, ptr %object
  br label %latch
latch:
  %y = phi i64 [ %x, %then ], [ 0, %loop ]
  %more = add i64 %sum, %y
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 2
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret i64 %more
}
; OUT: define i64 @a_promise_in_each_iteration_needs_none(ptr %a, ptr %b) {
; OUT: entry:
; OUT:   %0 = getelementptr [8 x i8], ptr %a, i64 0
; OUT:   %1 = load <2 x i64>, ptr %0, align 8
; OUT:   %2 = getelementptr [8 x i8], ptr %b, i64 0
; OUT:   %3 = load <2 x ptr>, ptr %2, align 8
; OUT:   %4 = icmp ne <2 x i64> %1, zeroinitializer
; OUT:   %5 = extractelement <2 x ptr> %3, i64 0
; OUT:   %6 = load i64, ptr %5, align 8
; OUT:   %7 = extractelement <2 x ptr> %3, i64 1
; OUT:   %8 = load i64, ptr %7, align 8
; OUT:   %9 = insertelement <2 x i64> poison, i64 %6, i64 0
; OUT:   %10 = insertelement <2 x i64> %9, i64 %8, i64 1
; OUT:   %11 = select <2 x i1> %4, <2 x i64> %10, <2 x i64> zeroinitializer
; OUT:   %12 = add <2 x i64> zeroinitializer, %11
; OUT:   %13 = call i64 @llvm.vector.reduce.add.v2i64(<2 x i64> %12)
; OUT:   ret i64 %13
; OUT: }
define float @a_lane_may_keep_its_infinity(ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %most = phi float [ 0xFFF0000000000000, %entry ], [ %more, %loop ]
  %p = getelementptr float, ptr %a, i64 %i
  %x = load float, ptr %p
  %is_more = fcmp ogt float %x, %most
  %more = select nnan ninf nsz i1 %is_more, float %x, float %most
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 2
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret float %more
}
; OUT: define float @a_lane_may_keep_its_infinity(ptr %a) {
; OUT: entry:
; OUT:   %0 = getelementptr [4 x i8], ptr %a, i64 0
; OUT:   %1 = load <2 x float>, ptr %0, align 4
; OUT:   %2 = fcmp ogt <2 x float> %1, splat (float 0xFFF0000000000000)
; OUT:   %3 = select nnan nsz <2 x i1> %2, <2 x float> %1, <2 x float> splat (float 0xFFF0000000000000)
; OUT:   %4 = shufflevector <2 x float> %3, <2 x float> poison, <2 x i32> <i32 1, i32 0>
; OUT:   %5 = fcmp ogt <2 x float> %4, %3
; OUT:   %6 = select <2 x i1> %5, <2 x float> %4, <2 x float> %3
; OUT:   %7 = extractelement <2 x float> %6, i64 0
; OUT:   ret float %7
; OUT: }
!0 = distinct !{!0, !{!"llvm.loop.vectorize.width", i32 2}, !{!"llvm.loop.interleave.count", i32 1}}
; OUT: declare i64 @llvm.vector.reduce.add.v2i64(<2 x i64>) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ---
; RUN: opt -passes=loop-vectorize -verify-each -disable-output -pass-remarks=loop-
target triple = "x86_64-unknown-linux-gnu"
@table = global [16777216 x i8] zeroinitializer
define i64 @a_search_by_subscripts_that_may_be_poison() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %after = add i64 %i, 1
  %bit = trunc nuw i64 %after to i1
  %row = zext i1 %bit to i64
  %offset = shl i64 %row, 21
  %p = getelementptr i8, ptr @table, i64 %offset
  %x = load i8, ptr %p
  %found = icmp eq i8 %x, 0
  br i1 %found, label %end, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 4
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret i64 %i
}
define i64 @a_search_by_constant_steps() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %after = add i64 %i, 1
  %bit = trunc nuw i64 %after to i1
  %row = zext i1 %bit to i64
  %offset = shl i64 %row, 20
  %p = getelementptr i8, ptr @table, i64 %offset
  %x = load i8, ptr %p
  %found = icmp eq i8 %x, 0
  br i1 %found, label %end, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 4
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret i64 %i
}
!0 = distinct !{!0, !{!"llvm.loop.vectorize.width", i32 2}, !{!"llvm.loop.interleave.count", i32 1}}
; ERR: <stdin>:37:3: remark: vectorized loop (vectorization width: 2, interleaved count: 1) [loop-vectorize]
; ERR: <stdin>:17:3: warning: loop not vectorized: it may end before it has read all that a vector would, in the load at <stdin>:15:3 [transform-warning]
; ---
; RUN: opt -passes=load-pre -verify-each
define i32 @a_load_for_the_next_iteration_leaves_its_group(ptr %a, ptr %b) {
entry:
  store i32 1, ptr %a
  br label %loop
loop:
  %p = phi ptr [ %a, %entry ], [ %b, %latch ], [ %p, %other ]
  %x = load i32, ptr %p, !llvm.access.group !1
  switch i32 %x, label %end [ i32 1, label %latch
                              i32 2, label %other ]
latch:
  br label %loop, !llvm.loop !0
other:
  br label %loop, !llvm.loop !0
end:
  ret i32 %x
}
; OUT: define i32 @a_load_for_the_next_iteration_leaves_its_group(ptr %a, ptr %b) {
; OUT: entry:
; OUT:   store i32 1, ptr %a, align 4
; OUT:   br label %loop
; OUT: loop:
; OUT:   %x = phi i32 [ 1, %entry ], [ %x.1, %latch ], [ %x, %other ]
; OUT:   %p = phi ptr [ %a, %entry ], [ %b, %latch ], [ %p, %other ]
; OUT:   switch i32 %x, label %end [
; OUT:     i32 1, label %latch
; OUT:     i32 2, label %other
; OUT:   ]
; OUT: latch:
; OUT:   %x.1 = load i32, ptr %b, align 4
; OUT:   br label %loop, !llvm.loop !0
; OUT: other:
; OUT:   br label %loop, !llvm.loop !0
; OUT: end:
; OUT:   ret i32 %x
; OUT: }
!0 = distinct !{!0, !{!"llvm.loop.parallel_accesses", !1}}
!1 = distinct !{}
; OUT: !0 = distinct !{!0, !2}
; OUT: !1 = distinct !{}
; OUT: !2 = !{!"llvm.loop.parallel_accesses", !1}
