; RUN: opt -passes=loop-vectorize,simplify,simplifycfg -verify-each
target triple = "x86_64-unknown-linux-gnu"
define void @differences(ptr noalias %out, ptr %in, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %last = phi i32 [ 5, %entry ], [ %x, %loop ]
  %p = getelementptr inbounds i32, ptr %in, i64 %i
  %x = load i32, ptr %p
  %change = sub i32 %x, %last
  %q = getelementptr inbounds i32, ptr %out, i64 %i
  store i32 %change, ptr %q
  %next = add nuw nsw i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret void
}
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: define void @differences(ptr noalias %out, ptr %in, i64 %n) {
; OUT: entry:
; OUT:   %0 = icmp ult i64 %n, 8
; OUT:   br i1 %0, label %loop, label %vector.ph
; OUT: vector.ph:
; OUT:   %1 = and i64 %n, -8
; OUT:   br label %vector.body
; OUT: vector.body:
; OUT:   %2 = phi <4 x i32> [ splat (i32 5), %vector.ph ], [ %6, %vector.body ]
; OUT:   %index = phi i64 [ 0, %vector.ph ], [ %13, %vector.body ]
; OUT:   %3 = getelementptr [4 x i8], ptr %in, i64 %index
; OUT:   %4 = load <4 x i32>, ptr %3, align 4
; OUT:   %5 = getelementptr i8, ptr %3, i64 16
; OUT:   %6 = load <4 x i32>, ptr %5, align 4
; OUT:   %7 = shufflevector <4 x i32> %2, <4 x i32> %4, <4 x i32> <i32 3, i32 4, i32 5, i32 6>
; OUT:   %8 = shufflevector <4 x i32> %4, <4 x i32> %6, <4 x i32> <i32 3, i32 4, i32 5, i32 6>
; OUT:   %9 = sub <4 x i32> %4, %7
; OUT:   %10 = sub <4 x i32> %6, %8
; OUT:   %11 = getelementptr [4 x i8], ptr %out, i64 %index
; OUT:   store <4 x i32> %9, ptr %11, align 4
; OUT:   %12 = getelementptr i8, ptr %11, i64 16
; OUT:   store <4 x i32> %10, ptr %12, align 4
; OUT:   %13 = add nuw i64 %index, 8
; OUT:   %14 = icmp eq i64 %13, %1
; OUT:   br i1 %14, label %middle.block, label %vector.body, !llvm.loop !0
; OUT: middle.block:
; OUT:   %15 = extractelement <4 x i32> %6, i64 3
; OUT:   %16 = icmp ne i64 %1, %n
; OUT:   br i1 %16, label %loop, label %end
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ], [ %1, %middle.block ]
; OUT:   %last = phi i32 [ 5, %entry ], [ %x, %loop ], [ %15, %middle.block ]
; OUT:   %p = getelementptr inbounds [4 x i8], ptr %in, i64 %i
; OUT:   %x = load i32, ptr %p, align 4
; OUT:   %change = sub i32 %x, %last
; OUT:   %q = getelementptr inbounds [4 x i8], ptr %out, i64 %i
; OUT:   store i32 %change, ptr %q, align 4
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %again = icmp ne i64 %next, %n
; OUT:   br i1 %again, label %loop, label %end, !llvm.loop !1
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: !0 = distinct !{!0, !2}
; OUT: !1 = distinct !{!1, !2}
; OUT: !2 = !{!"llvm.loop.isvectorized", i32 1}
; ---
target triple = "x86_64-unknown-linux-gnu"
define void @pairs(ptr noalias %out, ptr %in, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds [2 x float], ptr %in, i64 %i
  %left = load float, ptr %p
  %p1 = getelementptr inbounds i8, ptr %p, i64 4
  %right = load float, ptr %p1
  %ratio = fdiv float %left, %right
  %q = getelementptr inbounds float, ptr %out, i64 %i
  store float %ratio, ptr %q
  %next = add nuw nsw i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret void
}
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: define void @pairs(ptr noalias %out, ptr %in, i64 %n) {
; OUT: entry:
; OUT:   %0 = icmp ult i64 %n, 8
; OUT:   br i1 %0, label %loop, label %vector.ph
; OUT: vector.ph:
; OUT:   %1 = and i64 %n, -8
; OUT:   br label %vector.body
; OUT: vector.body:
; OUT:   %index = phi i64 [ 0, %vector.ph ], [ %14, %vector.body ]
; OUT:   %2 = getelementptr [8 x i8], ptr %in, i64 %index
; OUT:   %3 = load <8 x float>, ptr %2, align 4
; OUT:   %4 = shufflevector <8 x float> %3, <8 x float> poison, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
; OUT:   %5 = getelementptr i8, ptr %2, i64 32
; OUT:   %6 = load <8 x float>, ptr %5, align 4
; OUT:   %7 = shufflevector <8 x float> %6, <8 x float> poison, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
; OUT:   %8 = shufflevector <8 x float> %3, <8 x float> poison, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
; OUT:   %9 = shufflevector <8 x float> %6, <8 x float> poison, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
; OUT:   %10 = fdiv <4 x float> %4, %8
; OUT:   %11 = fdiv <4 x float> %7, %9
; OUT:   %12 = getelementptr [4 x i8], ptr %out, i64 %index
; OUT:   store <4 x float> %10, ptr %12, align 4
; OUT:   %13 = getelementptr i8, ptr %12, i64 16
; OUT:   store <4 x float> %11, ptr %13, align 4
; OUT:   %14 = add nuw i64 %index, 8
; OUT:   %15 = icmp eq i64 %14, %1
; OUT:   br i1 %15, label %middle.block, label %vector.body, !llvm.loop !0
; OUT: middle.block:
; OUT:   %16 = icmp ne i64 %1, %n
; OUT:   br i1 %16, label %loop, label %end
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ], [ %1, %middle.block ]
; OUT:   %p = getelementptr inbounds [8 x i8], ptr %in, i64 %i
; OUT:   %left = load float, ptr %p, align 4
; OUT:   %p1 = getelementptr inbounds nuw i8, ptr %p, i64 4
; OUT:   %right = load float, ptr %p1, align 4
; OUT:   %ratio = fdiv float %left, %right
; OUT:   %q = getelementptr inbounds [4 x i8], ptr %out, i64 %i
; OUT:   store float %ratio, ptr %q, align 4
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %again = icmp ne i64 %next, %n
; OUT:   br i1 %again, label %loop, label %end, !llvm.loop !1
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: !0 = distinct !{!0, !2}
; OUT: !1 = distinct !{!1, !2}
; OUT: !2 = !{!"llvm.loop.isvectorized", i32 1}
; ---
target triple = "x86_64-unknown-linux-gnu"
define void @copies_backwards(ptr noalias %out, ptr %in, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %back = sub nsw i64 0, %i
  %p = getelementptr inbounds i32, ptr %in, i64 %back
  %q = getelementptr inbounds i32, ptr %out, i64 %i
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %p, i64 4, i1 false)
  %next = add nuw nsw i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret void
}
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: define void @copies_backwards(ptr noalias %out, ptr %in, i64 %n) {
; OUT: entry:
; OUT:   %0 = icmp ult i64 %n, 8
; OUT:   br i1 %0, label %loop, label %vector.ph
; OUT: vector.ph:
; OUT:   %1 = and i64 %n, -8
; OUT:   br label %vector.body
; OUT: vector.body:
; OUT:   %index = phi i64 [ 0, %vector.ph ], [ %12, %vector.body ]
; OUT:   %2 = sub i64 0, %index
; OUT:   %3 = getelementptr [4 x i8], ptr %in, i64 %2
; OUT:   %4 = getelementptr i8, ptr %3, i64 -12
; OUT:   %5 = load <16 x i8>, ptr %4, align 1
; OUT:   %6 = shufflevector <16 x i8> %5, <16 x i8> poison, <16 x i32> <i32 12, i32 13, i32 14, i32 15, i32 8, i32 9, i32 10, i32 11, i32 4, i32 5, i32 6, i32 7, i32 0, i32 1, i32 2, i32 3>
; OUT:   %7 = getelementptr i8, ptr %3, i64 -28
; OUT:   %8 = load <16 x i8>, ptr %7, align 1
; OUT:   %9 = shufflevector <16 x i8> %8, <16 x i8> poison, <16 x i32> <i32 12, i32 13, i32 14, i32 15, i32 8, i32 9, i32 10, i32 11, i32 4, i32 5, i32 6, i32 7, i32 0, i32 1, i32 2, i32 3>
; OUT:   %10 = getelementptr [4 x i8], ptr %out, i64 %index
; OUT:   store <16 x i8> %6, ptr %10, align 1
; OUT:   %11 = getelementptr i8, ptr %10, i64 16
; OUT:   store <16 x i8> %9, ptr %11, align 1
; OUT:   %12 = add nuw i64 %index, 8
; OUT:   %13 = icmp eq i64 %12, %1
; OUT:   br i1 %13, label %middle.block, label %vector.body, !llvm.loop !0
; OUT: middle.block:
; OUT:   %14 = icmp ne i64 %1, %n
; OUT:   br i1 %14, label %loop, label %end
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ], [ %1, %middle.block ]
; OUT:   %back = sub nsw i64 0, %i
; OUT:   %p = getelementptr inbounds [4 x i8], ptr %in, i64 %back
; OUT:   %q = getelementptr inbounds [4 x i8], ptr %out, i64 %i
; OUT:   %15 = load <4 x i8>, ptr %p, align 1
; OUT:   store <4 x i8> %15, ptr %q, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %again = icmp ne i64 %next, %n
; OUT:   br i1 %again, label %loop, label %end, !llvm.loop !1
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #0
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; OUT: !0 = distinct !{!0, !2}
; OUT: !1 = distinct !{!1, !2}
; OUT: !2 = !{!"llvm.loop.isvectorized", i32 1}
; ---
; RUN: opt -passes=loop-vectorize -verify-each -disable-output -pass-remarks=vectorize -pass-remarks-missed=vectorize
target triple = "x86_64-unknown-linux-gnu"
define void @looks_up(ptr noalias %out, ptr %in, ptr %table, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i8, ptr %in, i64 %i
  %byte = load i8, ptr %p
  %index = zext i8 %byte to i64
  %entry.at = getelementptr inbounds float, ptr %table, i64 %index
  %x = load float, ptr %entry.at
  %inverse = fdiv float 1.0, %x
  %q = getelementptr inbounds float, ptr %out, i64 %i
  store float %inverse, ptr %q
  %next = add nuw nsw i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret void
}
define void @may_overwrite_its_table(ptr %out, ptr %in, ptr %table, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i8, ptr %in, i64 %i
  %byte = load i8, ptr %p
  %index = zext i8 %byte to i64
  %entry.at = getelementptr inbounds float, ptr %table, i64 %index
  %x = load float, ptr %entry.at
  %inverse = fdiv float 1.0, %x
  %q = getelementptr inbounds float, ptr %out, i64 %i
  store float %inverse, ptr %q
  %next = add nuw nsw i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret void
}
define i32 @starts_where_the_first_loop_ended(ptr noalias %out, i32 %n) {
entry:
  br label %first
first:
  %i = phi i32 [ 0, %entry ], [ %next.i, %first ]
  %p = getelementptr inbounds i32, ptr %out, i32 %i
  store i32 1, ptr %p
  %next.i = add nuw nsw i32 %i, 1
  %more = icmp ne i32 %next.i, %n
  br i1 %more, label %first, label %second
second:
  %j = phi i32 [ %next.i, %first ], [ %next.j, %second ]
  %q = getelementptr inbounds i32, ptr %out, i32 %j
  store i32 2, ptr %q
  %next.j = add nuw nsw i32 %j, 1
  %again = icmp ne i32 %next.j, 1000
  br i1 %again, label %second, label %end
end:
  ret i32 0
}
; ERR: <stdin>:19:3: remark: vectorized loop (vectorization width: 4, interleaved count: 1) [loop-vectorize]
; ERR: <stdin>:38:3: remark: loop not vectorized: the load may use the same array as the store at <stdin>:35:3; if no other pointer reaches either array, declare their pointers `restrict` [loop-vectorize]
; ERR: <stdin>:51:3: remark: vectorized loop (vectorization width: 4, interleaved count: 2) [loop-vectorize]
; ERR: <stdin>:58:3: remark: vectorized loop (vectorization width: 4, interleaved count: 2) [loop-vectorize]
; ---
; RUN: opt -passes=loop-vectorize,simplify,simplifycfg -verify-each
target triple = "x86_64-unknown-linux-gnu"
define void @the_first_lane_survives_a_poison_step(ptr noalias %o, i32 %step) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%i1, %loop]
  %x = phi i32 [7, %entry], [%x1, %loop]
  %q = getelementptr i32, ptr %o, i64 %i
  store i32 %x, ptr %q
  %x1 = add i32 %x, %step
  %i1 = add i64 %i, 1
  %c = icmp eq i64 %i1, 64
  br i1 %c, label %exit, label %loop
exit:
  ret void
}
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: define void @the_first_lane_survives_a_poison_step(ptr noalias %o, i32 %step) {
; OUT: entry:
; OUT:   %0 = freeze i32 %step
; OUT:   %1 = insertelement <4 x i32> poison, i32 %0, i64 0
; OUT:   %2 = shufflevector <4 x i32> %1, <4 x i32> poison, <4 x i32> zeroinitializer
; OUT:   %3 = mul <4 x i32> %2, <i32 0, i32 1, i32 2, i32 3>
; OUT:   %4 = add <4 x i32> %3, splat (i32 7)
; OUT:   %5 = shl <4 x i32> %2, splat (i32 2)
; OUT:   br label %vector.body
; OUT: vector.body:
; OUT:   %6 = phi <4 x i32> [ %4, %entry ], [ %8, %vector.body ]
; OUT:   %index = phi i64 [ 0, %entry ], [ %11, %vector.body ]
; OUT:   %7 = add <4 x i32> %6, %5
; OUT:   %8 = add <4 x i32> %7, %5
; OUT:   %9 = getelementptr [4 x i8], ptr %o, i64 %index
; OUT:   store <4 x i32> %6, ptr %9, align 4
; OUT:   %10 = getelementptr i8, ptr %9, i64 16
; OUT:   store <4 x i32> %7, ptr %10, align 4
; OUT:   %11 = add nuw i64 %index, 8
; OUT:   %12 = icmp eq i64 %11, 64
; OUT:   br i1 %12, label %middle.block, label %vector.body, !llvm.loop !0
; OUT: middle.block:
; OUT:   ret void
; OUT: }
define float @an_infinite_start_may_be_all_there_is(ptr %a, float %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%i1, %loop]
  %s = phi float [%start, %entry], [%s1, %loop]
  %p = getelementptr float, ptr %a, i64 %i
  %x = load float, ptr %p
  %k = fcmp ogt float %x, 0.0
  %t = fadd reassoc ninf float %s, %x
  %s1 = select i1 %k, float %t, float %s
  %i1 = add i64 %i, 1
  %c = icmp eq i64 %i1, 64
  br i1 %c, label %exit, label %loop
exit:
  ret float %s1
}
; OUT: define float @an_infinite_start_may_be_all_there_is(ptr %a, float %start) {
; OUT: entry:
; OUT:   br label %vector.body
; OUT: vector.body:
; OUT:   %0 = phi <4 x float> [ splat (float -0.000000e+00), %entry ], [ %11, %vector.body ]
; OUT:   %1 = phi <4 x float> [ splat (float -0.000000e+00), %entry ], [ %10, %vector.body ]
; OUT:   %index = phi i64 [ 0, %entry ], [ %12, %vector.body ]
; OUT:   %2 = getelementptr [4 x i8], ptr %a, i64 %index
; OUT:   %3 = load <4 x float>, ptr %2, align 4
; OUT:   %4 = getelementptr i8, ptr %2, i64 16
; OUT:   %5 = load <4 x float>, ptr %4, align 4
; OUT:   %6 = fcmp ogt <4 x float> %3, zeroinitializer
; OUT:   %7 = fcmp ogt <4 x float> %5, zeroinitializer
; OUT:   %8 = fadd reassoc <4 x float> %1, %3
; OUT:   %9 = fadd reassoc <4 x float> %0, %5
; OUT:   %10 = select <4 x i1> %6, <4 x float> %8, <4 x float> %1
; OUT:   %11 = select <4 x i1> %7, <4 x float> %9, <4 x float> %0
; OUT:   %12 = add nuw i64 %index, 8
; OUT:   %13 = icmp eq i64 %12, 64
; OUT:   br i1 %13, label %middle.block, label %vector.body, !llvm.loop !2
; OUT: middle.block:
; OUT:   %14 = fadd reassoc <4 x float> %10, %11
; OUT:   %15 = call reassoc float @llvm.vector.reduce.fadd.v4f32(float %start, <4 x float> %14)
; OUT:   ret float %15
; OUT: }
; OUT: declare float @llvm.vector.reduce.fadd.v4f32(float, <4 x float>) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; OUT: !0 = distinct !{!0, !1}
; OUT: !1 = !{!"llvm.loop.isvectorized", i32 1}
; OUT: !2 = distinct !{!2, !1}
; ---
; RUN: opt -passes=loop-vectorize -disable-output -pass-remarks=vectorize -pass-remarks-missed=vectorize
target triple = "x86_64-unknown-linux-gnu"
define void @a_less_aligned_load_vouches_for_nothing(ptr noalias %a, ptr noalias %o, i1 %aligned) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%i1, %latch]
  %p = getelementptr i32, ptr %a, i64 %i
  %x = load i32, ptr %p, align 1
  br i1 %aligned, label %then, label %latch
then:
  %y = load i32, ptr %p, align 4
  br label %latch
latch:
  %v = phi i32 [%x, %loop], [%y, %then]
  %q = getelementptr i32, ptr %o, i64 %i
  store i32 %v, ptr %q, align 4
  %i1 = add i64 %i, 1
  %c = icmp eq i64 %i1, 64
  br i1 %c, label %exit, label %loop
exit:
  ret void
}

define void @a_wide_load_would_wait_for_narrow_stores(ptr noalias %to, ptr noalias %from, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds [2 x float], ptr %from, i64 %i
  %p1 = getelementptr inbounds float, ptr %p, i64 1
  %q = getelementptr inbounds [3 x float], ptr %to, i64 %i
  %q1 = getelementptr inbounds float, ptr %q, i64 1
  %a = load float, ptr %p
  %b = load float, ptr %q
  %product = fmul float %a, 3.0
  %first = fadd float %product, %b
  store float %first, ptr %q
  %c = load float, ptr %p1
  %d = load float, ptr %q1
  %other = fmul float %c, 3.0
  %second = fadd float %other, %d
  store float %second, ptr %q1
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
; ERR: <stdin>:11:3: remark: loop not vectorized: vectors would be no faster; `#pragma clang loop vectorize(enable)` vectorizes it anyway [loop-vectorize]
; ERR: <stdin>:47:3: remark: loop not vectorized: vectors would be no faster; `#pragma clang loop vectorize(enable)` vectorizes it anyway [loop-vectorize]

; ---
; RUN: opt -passes=loop-vectorize,simplify,simplifycfg -verify-each
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @a_branch_becomes_a_mask_and_a_select(ptr noalias %a, ptr noalias %b) "target-features"="+avx2" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr inbounds i64, ptr %a, i64 %i
  %old = load i64, ptr %p
  %c = icmp sgt i64 %old, 0
  br i1 %c, label %then, label %latch
then:
  %q = getelementptr inbounds i64, ptr %b, i64 %i
  %v = load i64, ptr %q
  br label %latch
latch:
  %w = phi i64 [ %v, %then ], [ 7, %loop ]
  store i64 %w, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 64
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}
; OUT: target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: define void @a_branch_becomes_a_mask_and_a_select(ptr noalias %a, ptr noalias %b) #0 {
; OUT: entry:
; OUT:   br label %vector.body
; OUT: vector.body:
; OUT:   %index = phi i64 [ 0, %entry ], [ %6, %vector.body ]
; OUT:   %0 = getelementptr [8 x i8], ptr %a, i64 %index
; OUT:   %1 = load <4 x i64>, ptr %0, align 8
; OUT:   %2 = icmp sgt <4 x i64> %1, zeroinitializer
; OUT:   %3 = getelementptr [8 x i8], ptr %b, i64 %index
; OUT:   %4 = call <4 x i64> @llvm.masked.load.v4i64.p0(ptr align 8 %3, <4 x i1> %2, <4 x i64> poison)
; OUT:   %5 = select <4 x i1> %2, <4 x i64> %4, <4 x i64> splat (i64 7)
; OUT:   store <4 x i64> %5, ptr %0, align 8
; OUT:   %6 = add nuw i64 %index, 4
; OUT:   %7 = icmp eq i64 %6, 64
; OUT:   br i1 %7, label %middle.block, label %vector.body, !llvm.loop !3
; OUT: middle.block:
; OUT:   ret void
; OUT: }

define float @a_product_starts_from_ones(ptr %a, float %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %product = phi float [ %start, %entry ], [ %r, %loop ]
  %p = getelementptr inbounds float, ptr %a, i64 %i
  %v = load float, ptr %p
  %r = fmul reassoc float %product, %v
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 64
  br i1 %more, label %loop, label %end, !llvm.loop !2
end:
  ret float %r
}
; OUT: define float @a_product_starts_from_ones(ptr %a, float %start) {
; OUT: entry:
; OUT:   br label %vector.body
; OUT: vector.body:
; OUT:   %0 = phi <4 x float> [ splat (float 1.000000e+00), %entry ], [ %3, %vector.body ]
; OUT:   %index = phi i64 [ 0, %entry ], [ %4, %vector.body ]
; OUT:   %1 = getelementptr [4 x i8], ptr %a, i64 %index
; OUT:   %2 = load <4 x float>, ptr %1, align 4
; OUT:   %3 = fmul reassoc <4 x float> %0, %2
; OUT:   %4 = add nuw i64 %index, 4
; OUT:   %5 = icmp eq i64 %4, 64
; OUT:   br i1 %5, label %middle.block, label %vector.body, !llvm.loop !5
; OUT: middle.block:
; OUT:   %6 = call reassoc float @llvm.vector.reduce.fmul.v4f32(float %start, <4 x float> %3)
; OUT:   ret float %6
; OUT: }

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.interleave.count", i32 1}
!2 = distinct !{!2, !1}
; OUT: declare <4 x i64> @llvm.masked.load.v4i64.p0(ptr captures(none), <4 x i1>, <4 x i64>) #1
; OUT: declare float @llvm.vector.reduce.fmul.v4f32(float, <4 x float>) #2
; OUT: attributes #0 = { "target-features"="+avx2" }
; OUT: attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: read) }
; OUT: attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; OUT: !3 = distinct !{!3, !4}
; OUT: !4 = !{!"llvm.loop.isvectorized", i32 1}
; OUT: !5 = distinct !{!5, !4}
