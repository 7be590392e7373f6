; RUN: opt -passes=loop-vectorize,simplify,simplifycfg -verify-each -pass-remarks=vectorize -pass-remarks-missed=vectorize
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-unknown-linux-gnu"
define i32 @maximum(ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi i32 [ 0, %entry ], [ %r, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %v = load i32, ptr %p
  %r = call i32 @llvm.smax.i32(i32 %best, i32 %v)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 64
  br i1 %more, label %loop, label %end
end:
  ret i32 %r
}
; OUT: target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
; OUT: target triple = "aarch64-unknown-linux-gnu"
; OUT: define i32 @maximum(ptr %a) {
; OUT: entry:
; OUT:   br label %vector.body
; OUT: vector.body:
; OUT:   %0 = phi <4 x i32> [ splat (i32 -2147483648), %entry ], [ %7, %vector.body ]
; OUT:   %1 = phi <4 x i32> [ splat (i32 -2147483648), %entry ], [ %6, %vector.body ]
; OUT:   %index = phi i64 [ 0, %entry ], [ %8, %vector.body ]
; OUT:   %2 = getelementptr [4 x i8], ptr %a, i64 %index
; OUT:   %3 = load <4 x i32>, ptr %2, align 4
; OUT:   %4 = getelementptr i8, ptr %2, i64 16
; OUT:   %5 = load <4 x i32>, ptr %4, align 4
; OUT:   %6 = call <4 x i32> @llvm.smax.v4i32(<4 x i32> %1, <4 x i32> %3)
; OUT:   %7 = call <4 x i32> @llvm.smax.v4i32(<4 x i32> %0, <4 x i32> %5)
; OUT:   %8 = add nuw i64 %index, 8
; OUT:   %9 = icmp eq i64 %8, 64
; OUT:   br i1 %9, label %middle.block, label %vector.body, !llvm.loop !0
; OUT: middle.block:
; OUT:   %10 = call <4 x i32> @llvm.smax.v4i32(<4 x i32> %6, <4 x i32> %7)
; OUT:   %11 = call i32 @llvm.vector.reduce.smax.v4i32(<4 x i32> %10)
; OUT:   %12 = call i32 @llvm.smax.i32(i32 %11, i32 0)
; OUT:   ret i32 %12
; OUT: }
define void @without_neon(ptr %a) "target-features"="-neon" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 64
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @without_neon(ptr %a) #0 {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %p = getelementptr inbounds [4 x i8], ptr %a, i64 %i
; OUT:   store i32 1, ptr %p, align 4
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, 64
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: declare i32 @llvm.smax.i32(i32, i32) #1
; OUT: declare <4 x i32> @llvm.smax.v4i32(<4 x i32>, <4 x i32>) #1
; OUT: declare i32 @llvm.vector.reduce.smax.v4i32(<4 x i32>) #1
; OUT: attributes #0 = { "target-features"="-neon" }
; OUT: attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; OUT: !0 = distinct !{!0, !1}
; OUT: !1 = !{!"llvm.loop.isvectorized", i32 1}
; ERR: <stdin>:15:3: remark: vectorized loop (vectorization width: 4, interleaved count: 2) [loop-vectorize]
; ERR: <stdin>:28:3: remark: loop not vectorized: the target is not a 64-bit one with known vectors [loop-vectorize]
