; RUN: opt -passes=loop-vectorize,simplify,simplifycfg -verify-each
target triple = "x86_64-unknown-linux-gnu"
@table = global [100 x i32] zeroinitializer
define i32 @any(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %kept = phi i32 [ -1, %entry ], [ %new, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  %x = load i32, ptr %p
  %index = trunc i64 %i to i32
  %is_it = icmp slt i32 %x, 0
  %new = select i1 %is_it, i32 7, i32 %kept
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 64
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret i32 %new
}
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: @table = global [100 x i32] zeroinitializer
; OUT: define i32 @any(ptr %a, i64 %n) {
; OUT: entry:
; OUT:   br label %vector.body
; OUT: vector.body:
; OUT:   %0 = phi <2 x i1> [ zeroinitializer, %entry ], [ %5, %vector.body ]
; OUT:   %index = phi i64 [ 0, %entry ], [ %6, %vector.body ]
; OUT:   %1 = getelementptr [4 x i8], ptr %a, i64 %index
; OUT:   %2 = load <2 x i32>, ptr %1, align 4
; OUT:   %3 = icmp slt <2 x i32> %2, zeroinitializer
; OUT:   %4 = freeze <2 x i1> %3
; OUT:   %5 = select <2 x i1> %4, <2 x i1> splat (i1 true), <2 x i1> %0
; OUT:   %6 = add nuw i64 %index, 2
; OUT:   %7 = icmp eq i64 %6, 64
; OUT:   br i1 %7, label %middle.block, label %vector.body, !llvm.loop !1
; OUT: middle.block:
; OUT:   %8 = call i1 @llvm.vector.reduce.or.v2i1(<2 x i1> %5)
; OUT:   %9 = select i1 %8, i32 7, i32 -1
; OUT:   ret i32 %9
; OUT: }
define i32 @last_index(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %kept = phi i32 [ -1, %entry ], [ %new, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  %x = load i32, ptr %p
  %index = trunc i64 %i to i32
  %is_it = icmp slt i32 %x, 0
  %new = select i1 %is_it, i32 %index, i32 %kept
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 64
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret i32 %new
}
; OUT: define i32 @last_index(ptr %a, i64 %n) {
; OUT: entry:
; OUT:   br label %vector.body
; OUT: vector.body:
; OUT:   %0 = phi <2 x i32> [ <i32 1, i32 2>, %entry ], [ %5, %vector.body ]
; OUT:   %1 = phi <2 x i32> [ zeroinitializer, %entry ], [ %7, %vector.body ]
; OUT:   %index = phi i64 [ 0, %entry ], [ %8, %vector.body ]
; OUT:   %2 = getelementptr [4 x i8], ptr %a, i64 %index
; OUT:   %3 = load <2 x i32>, ptr %2, align 4
; OUT:   %4 = icmp slt <2 x i32> %3, zeroinitializer
; OUT:   %5 = add <2 x i32> %0, splat (i32 2)
; OUT:   %6 = freeze <2 x i1> %4
; OUT:   %7 = select <2 x i1> %6, <2 x i32> %0, <2 x i32> %1
; OUT:   %8 = add nuw i64 %index, 2
; OUT:   %9 = icmp eq i64 %8, 64
; OUT:   br i1 %9, label %middle.block, label %vector.body, !llvm.loop !3
; OUT: middle.block:
; OUT:   %10 = call i32 @llvm.vector.reduce.umax.v2i32(<2 x i32> %7)
; OUT:   %11 = add i32 %10, -1
; OUT:   ret i32 %11
; OUT: }
define i32 @last_value(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %kept = phi i32 [ -1, %entry ], [ %new, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  %x = load i32, ptr %p
  %index = trunc i64 %i to i32
  %is_it = icmp slt i32 %x, 0
  %new = select i1 %is_it, i32 %x, i32 %kept
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 64
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret i32 %new
}
; OUT: define i32 @last_value(ptr %a, i64 %n) {
; OUT: entry:
; OUT:   br label %vector.body
; OUT: vector.body:
; OUT:   %0 = phi <2 x i32> [ <i32 1, i32 2>, %entry ], [ %6, %vector.body ]
; OUT:   %1 = phi <2 x i32> [ splat (i32 -1), %entry ], [ %9, %vector.body ]
; OUT:   %2 = phi <2 x i32> [ zeroinitializer, %entry ], [ %8, %vector.body ]
; OUT:   %index = phi i64 [ 0, %entry ], [ %10, %vector.body ]
; OUT:   %3 = getelementptr [4 x i8], ptr %a, i64 %index
; OUT:   %4 = load <2 x i32>, ptr %3, align 4
; OUT:   %5 = icmp slt <2 x i32> %4, zeroinitializer
; OUT:   %6 = add <2 x i32> %0, splat (i32 2)
; OUT:   %7 = freeze <2 x i1> %5
; OUT:   %8 = select <2 x i1> %7, <2 x i32> %0, <2 x i32> %2
; OUT:   %9 = select <2 x i1> %7, <2 x i32> %4, <2 x i32> %1
; OUT:   %10 = add nuw i64 %index, 2
; OUT:   %11 = icmp eq i64 %10, 64
; OUT:   br i1 %11, label %middle.block, label %vector.body, !llvm.loop !4
; OUT: middle.block:
; OUT:   %12 = call i32 @llvm.vector.reduce.umax.v2i32(<2 x i32> %8)
; OUT:   %13 = add i32 %12, -1
; OUT:   %14 = and i32 %13, 1
; OUT:   %15 = extractelement <2 x i32> %9, i32 %14
; OUT:   ret i32 %15
; OUT: }
define i64 @first_index(ptr %a, i32 %key) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr i32, ptr @table, i64 %i
  %x = load i32, ptr %p
  %found = icmp eq i32 %x, %key
  br i1 %found, label %end, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret i64 %i
}
; OUT: define i64 @first_index(ptr %a, i32 %key) {
; OUT: entry:
; OUT:   %0 = insertelement <2 x i32> poison, i32 %key, i64 0
; OUT:   %1 = shufflevector <2 x i32> %0, <2 x i32> poison, <2 x i32> zeroinitializer
; OUT:   br label %vector.body
; OUT: vector.body:
; OUT:   %index = phi i64 [ 0, %entry ], [ %5, %vector.body ]
; OUT:   %2 = getelementptr [4 x i8], ptr @table, i64 %index
; OUT:   %3 = load <2 x i32>, ptr %2, align 4
; OUT:   %4 = icmp eq <2 x i32> %3, %1
; OUT:   %5 = add nuw i64 %index, 2
; OUT:   %6 = freeze <2 x i1> %4
; OUT:   %7 = call i1 @llvm.vector.reduce.or.v2i1(<2 x i1> %6)
; OUT:   %8 = icmp eq i64 %5, 98
; OUT:   %9 = or i1 %7, %8
; OUT:   br i1 %9, label %middle.block, label %vector.body, !llvm.loop !5
; OUT: middle.block:
; OUT:   %10 = select i1 %7, i64 %index, i64 98
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ %10, %middle.block ], [ %next, %loop ]
; OUT:   %p = getelementptr [4 x i8], ptr @table, i64 %i
; OUT:   %x = load i32, ptr %p, align 4
; OUT:   %found = icmp eq i32 %x, %key
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %done = icmp eq i64 %next, 100
; OUT:   %11 = select i1 %found, i1 true, i1 %done
; OUT:   br i1 %11, label %end, label %loop, !llvm.loop !6
; OUT: end:
; OUT:   ret i64 %i
; OUT: }
define void @pairs_are_stored_at_once(ptr noalias %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %b, i64 %i
  %x = load i32, ptr %p
  %y = mul i32 %x, %x
  %z = xor i32 %y, %x
  %even = getelementptr [2 x i32], ptr %a, i64 %i
  %odd = getelementptr i32, ptr %even, i64 1
  store i32 %y, ptr %even
  store i32 %z, ptr %odd
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 64
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret void
}
; OUT: define void @pairs_are_stored_at_once(ptr noalias %a, ptr %b, i64 %n) {
; OUT: entry:
; OUT:   br label %vector.body
; OUT: vector.body:
; OUT:   %index = phi i64 [ 0, %entry ], [ %6, %vector.body ]
; OUT:   %0 = getelementptr [4 x i8], ptr %b, i64 %index
; OUT:   %1 = load <2 x i32>, ptr %0, align 4
; OUT:   %2 = mul <2 x i32> %1, %1
; OUT:   %3 = xor <2 x i32> %2, %1
; OUT:   %4 = getelementptr [8 x i8], ptr %a, i64 %index
; OUT:   %5 = shufflevector <2 x i32> %2, <2 x i32> %3, <4 x i32> <i32 0, i32 2, i32 1, i32 3>
; OUT:   store <4 x i32> %5, ptr %4, align 4
; OUT:   %6 = add nuw i64 %index, 2
; OUT:   %7 = icmp eq i64 %6, 64
; OUT:   br i1 %7, label %middle.block, label %vector.body, !llvm.loop !7
; OUT: middle.block:
; OUT:   ret void
; OUT: }
define void @the_gap_at_the_end_is_left_to_the_scalar_loop(ptr noalias %a, ptr %b, i64 %n, i64 %m) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr [2 x i32], ptr %b, i64 %i
  %x = load i32, ptr %p
  %q = getelementptr i32, ptr %a, i64 %i
  store i32 %x, ptr %q
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 64
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret void
}
; OUT: define void @the_gap_at_the_end_is_left_to_the_scalar_loop(ptr noalias %a, ptr %b, i64 %n, i64 %m) {
; OUT: entry:
; OUT:   br label %vector.body
; OUT: vector.body:
; OUT:   %index = phi i64 [ 0, %entry ], [ %4, %vector.body ]
; OUT:   %0 = getelementptr [8 x i8], ptr %b, i64 %index
; OUT:   %1 = load <4 x i32>, ptr %0, align 4
; OUT:   %2 = shufflevector <4 x i32> %1, <4 x i32> poison, <2 x i32> <i32 0, i32 2>
; OUT:   %3 = getelementptr [4 x i8], ptr %a, i64 %index
; OUT:   store <2 x i32> %2, ptr %3, align 4
; OUT:   %4 = add nuw i64 %index, 2
; OUT:   %5 = icmp eq i64 %4, 62
; OUT:   br i1 %5, label %middle.block, label %vector.body, !llvm.loop !8
; OUT: middle.block:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 62, %middle.block ], [ %next, %loop ]
; OUT:   %p = getelementptr [8 x i8], ptr %b, i64 %i
; OUT:   %x = load i32, ptr %p, align 4
; OUT:   %q = getelementptr [4 x i8], ptr %a, i64 %i
; OUT:   store i32 %x, ptr %q, align 4
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %done = icmp eq i64 %next, 64
; OUT:   br i1 %done, label %end, label %loop, !llvm.loop !9
; OUT: end:
; OUT:   ret void
; OUT: }
define void @a_stride_is_checked(ptr noalias %a, ptr %b, i64 %n, i64 %stride) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %k = mul i64 %i, %stride
  %p = getelementptr i32, ptr %b, i64 %k
  %x = load i32, ptr %p
  %q = getelementptr i32, ptr %a, i64 %i
  store i32 %x, ptr %q
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 64
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret void
}
; OUT: define void @a_stride_is_checked(ptr noalias %a, ptr %b, i64 %n, i64 %stride) {
; OUT: entry:
; OUT:   %0 = icmp ne i64 %stride, 1
; OUT:   %1 = freeze i1 %0
; OUT:   br i1 %1, label %loop, label %vector.body
; OUT: vector.body:
; OUT:   %index = phi i64 [ 0, %entry ], [ %5, %vector.body ]
; OUT:   %2 = getelementptr [4 x i8], ptr %b, i64 %index
; OUT:   %3 = load <2 x i32>, ptr %2, align 4
; OUT:   %4 = getelementptr [4 x i8], ptr %a, i64 %index
; OUT:   store <2 x i32> %3, ptr %4, align 4
; OUT:   %5 = add nuw i64 %index, 2
; OUT:   %6 = icmp eq i64 %5, 64
; OUT:   br i1 %6, label %end, label %vector.body, !llvm.loop !10
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %k = mul i64 %i, %stride
; OUT:   %p = getelementptr [4 x i8], ptr %b, i64 %k
; OUT:   %x = load i32, ptr %p, align 4
; OUT:   %q = getelementptr [4 x i8], ptr %a, i64 %i
; OUT:   store i32 %x, ptr %q, align 4
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %done = icmp eq i64 %next, 64
; OUT:   br i1 %done, label %end, label %loop, !llvm.loop !11
; OUT: end:
; OUT:   ret void
; OUT: }
define void @masked_lanes_divide_by_one_and_store_to_a_spare_slot(ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr i32, ptr %a, i64 %i
  %x = load i32, ptr %p
  %is_zero = icmp eq i32 %x, 0
  br i1 %is_zero, label %latch, label %divide
divide:
  %part = udiv i32 100, %x
  store i32 %part, ptr %p
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 64
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret void
}
; OUT: define void @masked_lanes_divide_by_one_and_store_to_a_spare_slot(ptr %a) {
; OUT: entry:
; OUT:   %0 = alloca i64, align 8
; OUT:   br label %vector.body
; OUT: vector.body:
; OUT:   %index = phi i64 [ 0, %entry ], [ %13, %vector.body ]
; OUT:   %1 = getelementptr [4 x i8], ptr %a, i64 %index
; OUT:   %2 = load <2 x i32>, ptr %1, align 4
; OUT:   %3 = icmp ne <2 x i32> %2, zeroinitializer
; OUT:   %4 = select <2 x i1> %3, <2 x i32> %2, <2 x i32> splat (i32 1)
; OUT:   %5 = udiv <2 x i32> splat (i32 100), %4
; OUT:   %6 = extractelement <2 x i1> %3, i64 0
; OUT:   %7 = select i1 %6, ptr %1, ptr %0
; OUT:   %8 = extractelement <2 x i32> %5, i64 0
; OUT:   store i32 %8, ptr %7, align 4
; OUT:   %9 = getelementptr i8, ptr %1, i64 4
; OUT:   %10 = extractelement <2 x i1> %3, i64 1
; OUT:   %11 = select i1 %10, ptr %9, ptr %0
; OUT:   %12 = extractelement <2 x i32> %5, i64 1
; OUT:   store i32 %12, ptr %11, align 4
; OUT:   %13 = add nuw i64 %index, 2
; OUT:   %14 = icmp eq i64 %13, 64
; OUT:   br i1 %14, label %middle.block, label %vector.body, !llvm.loop !12
; OUT: middle.block:
; OUT:   ret void
; OUT: }
define void @a_second_store_takes_the_other_lanes_from_the_first(ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr i32, ptr %a, i64 %i
  %x = load i32, ptr %p
  %y = add i32 %x, 1
  store i32 %y, ptr %p
  %large = icmp sgt i32 %y, 9
  br i1 %large, label %clamp, label %latch
clamp:
  store i32 9, ptr %p
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 64
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret void
}
; OUT: define void @a_second_store_takes_the_other_lanes_from_the_first(ptr %a) {
; OUT: entry:
; OUT:   br label %vector.body
; OUT: vector.body:
; OUT:   %index = phi i64 [ 0, %entry ], [ %4, %vector.body ]
; OUT:   %0 = getelementptr [4 x i8], ptr %a, i64 %index
; OUT:   %1 = load <2 x i32>, ptr %0, align 4
; OUT:   %2 = add <2 x i32> %1, splat (i32 1)
; OUT:   %3 = call <2 x i32> @llvm.smin.v2i32(<2 x i32> %2, <2 x i32> splat (i32 9))
; OUT:   store <2 x i32> %3, ptr %0, align 4
; OUT:   %4 = add nuw i64 %index, 2
; OUT:   %5 = icmp eq i64 %4, 64
; OUT:   br i1 %5, label %middle.block, label %vector.body, !llvm.loop !13
; OUT: middle.block:
; OUT:   ret void
; OUT: }
!0 = distinct !{!0, !{!"llvm.loop.vectorize.width", i32 2}, !{!"llvm.loop.interleave.count", i32 1}}
; OUT: declare <2 x i32> @llvm.smin.v2i32(<2 x i32>, <2 x i32>) #0
; OUT: declare i64 @llvm.umin.i64(i64, i64) #0
; OUT: declare i1 @llvm.vector.reduce.or.v2i1(<2 x i1>) #0
; OUT: declare i32 @llvm.vector.reduce.umax.v2i32(<2 x i32>) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; OUT: !1 = distinct !{!1, !2}
; OUT: !2 = !{!"llvm.loop.isvectorized", i32 1}
; OUT: !3 = distinct !{!3, !2}
; OUT: !4 = distinct !{!4, !2}
; OUT: !5 = distinct !{!5, !2}
; OUT: !6 = distinct !{!6, !2}
; OUT: !7 = distinct !{!7, !2}
; OUT: !8 = distinct !{!8, !2}
; OUT: !9 = distinct !{!9, !2}
; OUT: !10 = distinct !{!10, !2}
; OUT: !11 = distinct !{!11, !2}
; OUT: !12 = distinct !{!12, !2}
; OUT: !13 = distinct !{!13, !2}
; ---
; RUN: opt -passes=loop-vectorize -verify-each -disable-output -pass-remarks=loop- -pass-remarks-missed=loop-
target triple = "x86_64-unknown-linux-gnu"
@table = global [100 x i32] zeroinitializer
define i32 @the_kept_value_is_used(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %kept = phi i32 [ -1, %entry ], [ %new, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  %x = load i32, ptr %p
  %index = trunc i64 %i to i32
  %is_it = icmp slt i32 %x, 0
  %new = select i1 %is_it, i32 %x, i32 %kept
  store i32 %new, ptr %p
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret i32 %new
}
define void @a_check_would_always_fail(ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %middle = getelementptr i32, ptr %a, i64 50
  %x = load i32, ptr %middle
  %y = add i32 %x, 1
  %p = getelementptr i32, ptr %a, i64 %i
  store i32 %y, ptr %p
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %end, label %loop
end:
  ret void
}
define i64 @a_search_within_its_array(ptr %a, i32 %key) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr i32, ptr @table, i64 %i
  %x = load i32, ptr %p
  %found = icmp eq i32 %x, %key
  br i1 %found, label %end, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %end, label %loop
end:
  ret i64 %i
}
define i64 @a_search_whose_exits_are_joined(i32 %key) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr @table, i64 %i
  %x = load i32, ptr %p
  %found = icmp eq i32 %x, %key
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 100
  %leaves = select i1 %found, i1 true, i1 %done
  br i1 %leaves, label %end, label %loop
end:
  ret i64 %i
}
define i64 @a_search_with_joined_exits_beyond_its_array(i32 %key) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr @table, i64 %i
  %x = load i32, ptr %p
  %found = icmp eq i32 %x, %key
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 101
  %leaves = select i1 %found, i1 true, i1 %done
  br i1 %leaves, label %end, label %loop
end:
  ret i64 %i
}
define i64 @a_search_beyond_its_array(ptr %a, i32 %key) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr i32, ptr @table, i64 %i
  %x = load i32, ptr %p
  %found = icmp eq i32 %x, %key
  br i1 %found, label %end, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 101
  br i1 %done, label %end, label %loop
end:
  ret i64 %i
}
define i64 @a_search_of_unknown_memory(ptr %a, i32 %key) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr i32, ptr %a, i64 %i
  %x = load i32, ptr %p
  %found = icmp eq i32 %x, %key
  br i1 %found, label %end, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %end, label %loop
end:
  ret i64 %i
}
define i64 @a_search_that_stores(ptr %a, i32 %key) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr i32, ptr @table, i64 %i
  %x = load i32, ptr %p
  store i32 0, ptr %p
  %found = icmp eq i32 %x, %key
  br i1 %found, label %end, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %end, label %loop
end:
  ret i64 %i
}
define i64 @a_search_that_divides(ptr %a, i32 %key) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr i32, ptr @table, i64 %i
  %x = load i32, ptr %p
  %part = udiv i32 1, %x
  %found = icmp eq i32 %x, %key
  br i1 %found, label %end, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %end, label %loop
end:
  ret i64 %i
}
define void @the_stride_counts_the_iterations(ptr noalias %a, ptr %b, i64 %n, i64 %stride) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %k = mul i64 %i, %n
  %p = getelementptr i32, ptr %b, i64 %k
  %x = load i32, ptr %p
  %q = getelementptr i32, ptr %a, i64 %i
  store i32 %x, ptr %q
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}
define float @a_maximum_may_be_either_zero(ptr %a, i64 %n) {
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
  br i1 %done, label %end, label %loop
end:
  ret float %new
}
define float @unless_its_sign_means_nothing(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %most = phi float [ 0.0, %entry ], [ %new, %loop ]
  %p = getelementptr float, ptr %a, i64 %i
  %x = load float, ptr %p
  %above = fcmp ogt float %x, %most
  %new = select nsz i1 %above, float %x, float %most
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret float %new
}
; ERR: <stdin>:19:3: remark: loop not vectorized: each iteration needs the value of 'kept' that the last one left, in the select at <stdin>:15:3 [loop-vectorize]
; ERR: <stdin>:35:3: remark: loop not vectorized: another iteration may use the same memory as the store at <stdin>:32:3 [loop-vectorize]
; ERR: <stdin>:47:3: remark: vectorized loop (vectorization width: 4, interleaved count: 2) [loop-vectorize]
; ERR: <stdin>:66:3: remark: vectorized loop (vectorization width: 4, interleaved count: 2) [loop-vectorize]
; ERR: <stdin>:81:3: remark: loop not vectorized: it may end before it has read all that a vector would, in the load at <stdin>:76:3 [loop-vectorize]
; ERR: <stdin>:93:3: remark: loop not vectorized: it may end before it has read all that a vector would, in the load at <stdin>:91:3 [loop-vectorize]
; ERR: <stdin>:109:3: remark: loop not vectorized: it may end before it has read all that a vector would, in the load at <stdin>:107:3 [loop-vectorize]
; ERR: <stdin>:126:3: remark: loop not vectorized: it may end in any iteration, depending on the load at <stdin>:123:3 [loop-vectorize]
; ERR: <stdin>:143:3: remark: loop not vectorized: it may end in any iteration, depending on the load at <stdin>:140:3 [loop-vectorize]
; ERR: <stdin>:163:3: remark: loop not vectorized: vectors would be no faster; `#pragma clang loop vectorize(enable)` vectorizes it anyway [loop-vectorize]
; ERR: <stdin>:179:3: remark: loop not vectorized: the result of 'most' may change if the floats are taken in another order by the select at <stdin>:176:3; allow that with -ffast-math or `#pragma clang loop vectorize(enable)` [loop-vectorize]
; ERR: <stdin>:195:3: remark: vectorized loop (vectorization width: 4, interleaved count: 2) [loop-vectorize]
; ---
; RUN: opt -passes=loop-vectorize -verify-each -disable-output -stats
target triple = "x86_64-unknown-linux-gnu"
define void @a_load_between_the_stores_of_a_group(ptr noalias %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %b, i64 %i
  %x = load i32, ptr %p
  %y = mul i32 %x, %x
  %z = xor i32 %y, %x
  %even = getelementptr [2 x i32], ptr %a, i64 %i
  %odd = getelementptr i32, ptr %even, i64 1
  store i32 %y, ptr %even
  %back = load i32, ptr %even
  store i32 %z, ptr %odd
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret void
}
define void @an_exit_before_the_load_that_would_close_the_gap(ptr noalias %a, ptr %b, i64 %n, i64 %m) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %early = icmp eq i64 %i, %m
  br i1 %early, label %end, label %latch
latch:
  %p = getelementptr [2 x i32], ptr %b, i64 %i
  %x = load i32, ptr %p
  %q = getelementptr i32, ptr %a, i64 %i
  store i32 %x, ptr %q
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.vectorize.width", i32 2}, !{!"llvm.loop.interleave.count", i32 1}}
; ERR:        2 loop-vectorize - loops on request
; ERR:        2 loop-vectorize - loops vectorized
; ---
; RUN: opt -passes=loop-vectorize -verify-each -disable-output -pass-remarks=loop-
target triple = "x86_64-unknown-linux-gnu"
define void @avx_is_wide_for_floats(ptr %p) "target-features"="+avx" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds float, ptr %p, i64 %i
  %x = load float, ptr %at
  %y = fmul float %x, %x
  store float %y, ptr %at
  %next = add nuw i64 %i, 1
  %ends = icmp eq i64 %next, 1024
  br i1 %ends, label %done, label %loop
done:
  ret void
}
define void @but_not_for_integers(ptr %p) "target-features"="+avx" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i32, ptr %p, i64 %i
  %x = load i32, ptr %at
  %y = mul i32 %x, %x
  store i32 %y, ptr %at
  %next = add nuw i64 %i, 1
  %ends = icmp eq i64 %next, 1024
  br i1 %ends, label %done, label %loop
done:
  ret void
}
; ERR: <stdin>:15:3: remark: vectorized loop (vectorization width: 8, interleaved count: 4) [loop-vectorize]
; ERR: <stdin>:30:3: remark: vectorized loop (vectorization width: 4, interleaved count: 2) [loop-vectorize]
