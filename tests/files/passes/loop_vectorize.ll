; RUN: opt -passes=loop-vectorize,instcombine -verify-each -pass-remarks=vectorize -pass-remarks-missed=vectorize
target triple = "x86_64-unknown-linux-gnu"
define i32 @sum(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %more, %loop ]
  %at = getelementptr inbounds i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %more = add nsw i32 %total, %v
  %next = add nuw i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret i32 %more
}
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: define i32 @sum(ptr %p, i64 %n) {
; OUT: entry:
; OUT:   %0 = icmp ult i64 %n, 8
; OUT:   br i1 %0, label %scalar.ph, label %vector.ph
; OUT: vector.ph:
; OUT:   %1 = and i64 %n, -8
; OUT:   br i1 false, label %scalar.ph, label %vector.body
; OUT: vector.body:
; OUT:   %2 = phi <4 x i32> [ zeroinitializer, %vector.ph ], [ %9, %vector.body ]
; OUT:   %3 = phi <4 x i32> [ zeroinitializer, %vector.ph ], [ %8, %vector.body ]
; OUT:   %index = phi i64 [ 0, %vector.ph ], [ %10, %vector.body ]
; OUT:   %4 = getelementptr [4 x i8], ptr %p, i64 %index
; OUT:   %5 = load <4 x i32>, ptr %4, align 4
; OUT:   %6 = getelementptr i8, ptr %4, i64 16
; OUT:   %7 = load <4 x i32>, ptr %6, align 4
; OUT:   %8 = add <4 x i32> %3, %5
; OUT:   %9 = add <4 x i32> %2, %7
; OUT:   %10 = add nuw i64 %index, 8
; OUT:   %11 = icmp eq i64 %10, %1
; OUT:   br i1 %11, label %middle.block, label %vector.body, !llvm.loop !0
; OUT: middle.block:
; OUT:   %12 = add <4 x i32> %8, %9
; OUT:   %13 = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %12)
; OUT:   %14 = icmp ne i64 %1, %n
; OUT:   br i1 %14, label %scalar.ph, label %end
; OUT: scalar.ph:
; OUT:   %15 = phi i64 [ 0, %entry ], [ 0, %vector.ph ], [ %1, %middle.block ]
; OUT:   %16 = phi i32 [ 0, %entry ], [ 0, %vector.ph ], [ %13, %middle.block ]
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ %15, %scalar.ph ], [ %next, %loop ]
; OUT:   %total = phi i32 [ %16, %scalar.ph ], [ %more, %loop ]
; OUT:   %at = getelementptr inbounds [4 x i8], ptr %p, i64 %i
; OUT:   %v = load i32, ptr %at, align 4
; OUT:   %more = add nsw i32 %total, %v
; OUT:   %next = add nuw i64 %i, 1
; OUT:   %again = icmp ne i64 %next, %n
; OUT:   br i1 %again, label %loop, label %end, !llvm.loop !1
; OUT: end:
; OUT:   %more.1 = phi i32 [ %more, %loop ], [ %13, %middle.block ]
; OUT:   ret i32 %more.1
; OUT: }
define float @float_sums_keep_their_order(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %total = phi float [ 0.0, %entry ], [ %more, %loop ]
  %at = getelementptr inbounds float, ptr %p, i64 %i
  %v = load float, ptr %at
  %more = fadd float %total, %v
  %next = add nuw i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret float %more
}
; OUT: define float @float_sums_keep_their_order(ptr %p, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %total = phi float [ 0.000000e+00, %entry ], [ %more, %loop ]
; OUT:   %at = getelementptr inbounds [4 x i8], ptr %p, i64 %i
; OUT:   %v = load float, ptr %at, align 4
; OUT:   %more = fadd float %total, %v
; OUT:   %next = add nuw i64 %i, 1
; OUT:   %again = icmp ne i64 %next, %n
; OUT:   br i1 %again, label %loop, label %end
; OUT: end:
; OUT:   ret float %more
; OUT: }
; OUT: declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; OUT: !0 = distinct !{!0, !2}
; OUT: !1 = distinct !{!1, !2}
; OUT: !2 = !{!"llvm.loop.isvectorized", i32 1}
; ERR: <stdin>:14:3: remark: vectorized loop (vectorization width: 4, interleaved count: 2) [loop-vectorize]
; ERR: <stdin>:29:3: remark: loop not vectorized: the result of 'total' may change if the floats are taken in another order by the fadd at <stdin>:26:3; allow that with -ffast-math or `#pragma clang loop vectorize(enable)` [loop-vectorize]
