; RUN: opt -passes=slp-vectorizer -verify-each --validate --no-undef-input --timeout=60
target triple = "x86_64-unknown-linux-gnu"
define void @sum_and_difference(ptr noalias %out, ptr %a, ptr %b) {
  %a1 = getelementptr i8, ptr %a, i64 8
  %b1 = getelementptr i8, ptr %b, i64 8
  %out1 = getelementptr i8, ptr %out, i64 8
  %x0 = load i64, ptr %a
  %y0 = load i64, ptr %b
  %first = xor i64 %x0, %y0
  %r0 = add nsw i64 %first, 1
  store i64 %r0, ptr %out
  %x1 = load i64, ptr %a1
  %y1 = load i64, ptr %b1
  %second = xor i64 %y1, %x1
  %r1 = sub i64 %second, 7
  store i64 %r1, ptr %out1
  ret void
}
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: define void @sum_and_difference(ptr noalias %out, ptr %a, ptr %b) {
; OUT:   %1 = load <2 x i64>, ptr %a, align 8
; OUT:   %2 = load <2 x i64>, ptr %b, align 8
; OUT:   %3 = xor <2 x i64> %1, %2
; OUT:   %4 = sub <2 x i64> %3, <i64 1, i64 7>
; OUT:   %5 = add <2 x i64> %3, <i64 1, i64 7>
; OUT:   %6 = shufflevector <2 x i64> %4, <2 x i64> %5, <2 x i32> <i32 2, i32 1>
; OUT:   store <2 x i64> %6, ptr %out, align 8
; OUT:   ret void
; OUT: }
define void @the_first_store_may_feed_the_second_load(ptr %out, ptr %a) {
  %a1 = getelementptr i8, ptr %a, i64 8
  %out1 = getelementptr i8, ptr %out, i64 8
  %x0 = load i64, ptr %a
  store i64 %x0, ptr %out
  %x1 = load i64, ptr %a1
  store i64 %x1, ptr %out1
  ret void
}
; OUT: define void @the_first_store_may_feed_the_second_load(ptr %out, ptr %a) {
; OUT:   %a1 = getelementptr i8, ptr %a, i64 8
; OUT:   %out1 = getelementptr i8, ptr %out, i64 8
; OUT:   %x0 = load i64, ptr %a, align 8
; OUT:   store i64 %x0, ptr %out, align 8
; OUT:   %x1 = load i64, ptr %a1, align 8
; OUT:   store i64 %x1, ptr %out1, align 8
; OUT:   ret void
; OUT: }
declare void @may_exit() memory(none)
define void @the_first_store_must_be_seen(ptr %out) {
  %out1 = getelementptr i8, ptr %out, i64 8
  store i64 1, ptr %out
  call void @may_exit()
  store i64 2, ptr %out1
  ret void
}
; OUT: declare void @may_exit() #0
; OUT: define void @the_first_store_must_be_seen(ptr %out) {
; OUT:   %out1 = getelementptr i8, ptr %out, i64 8
; OUT:   store i64 1, ptr %out, align 8
; OUT:   call void @may_exit()
; OUT:   store i64 2, ptr %out1, align 8
; OUT:   ret void
; OUT: }
define i32 @a_lane_is_needed_too_early(ptr noalias %out, ptr %a, ptr noalias %other) {
  %a1 = getelementptr i8, ptr %a, i64 8
  %out1 = getelementptr i8, ptr %out, i64 8
  %x0 = load i64, ptr %a
  %r0 = add i64 %x0, 3
  store i64 %r0, ptr %other
  %x1 = load i64, ptr %a1
  %r1 = add i64 %x1, 4
  store i64 %r0, ptr %out
  store i64 %r1, ptr %out1
  ret i32 0
}
; OUT: define i32 @a_lane_is_needed_too_early(ptr noalias %out, ptr %a, ptr noalias %other) {
; OUT:   %a1 = getelementptr i8, ptr %a, i64 8
; OUT:   %out1 = getelementptr i8, ptr %out, i64 8
; OUT:   %x0 = load i64, ptr %a, align 8
; OUT:   %r0 = add i64 %x0, 3
; OUT:   store i64 %r0, ptr %other, align 8
; OUT:   %x1 = load i64, ptr %a1, align 8
; OUT:   %r1 = add i64 %x1, 4
; OUT:   store i64 %r0, ptr %out, align 8
; OUT:   store i64 %r1, ptr %out1, align 8
; OUT:   ret i32 0
; OUT: }
; OUT: attributes #0 = { memory(none) }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=loop-unroll-full,simplify,simplifycfg,slp-vectorizer -verify-each
target triple = "x86_64-unknown-linux-gnu"
define i32 @sum_of_eight(ptr %a, i32 %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ %start, %entry ], [ %more, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %p
  %more = add nsw i32 %sum, %x
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, 8
  br i1 %again, label %loop, label %end
end:
  ret i32 %more
}
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: define i32 @sum_of_eight(ptr %a, i32 %start) {
; OUT: entry:
; OUT:   %0 = load <8 x i32>, ptr %a, align 4
; OUT:   %1 = call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %0)
; OUT:   %2 = add i32 %1, %start
; OUT:   ret i32 %2
; OUT: }
define double @two_accumulators(ptr %a, ptr %end) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %a, %entry ], [ %next, %loop ]
  %re = phi double [ 0.0, %entry ], [ %more.re, %loop ]
  %im = phi double [ 1.0, %entry ], [ %more.im, %loop ]
  %q = getelementptr i8, ptr %p, i64 8
  %x = load double, ptr %p
  %y = load double, ptr %q
  %half.re = fmul double %re, 0.5
  %half.im = fmul double %im, 0.5
  %more.re = fadd double %half.re, %x
  %more.im = fadd double %half.im, %y
  %next = getelementptr i8, ptr %p, i64 16
  %again = icmp ne ptr %next, %end
  br i1 %again, label %loop, label %done
done:
  %result = fdiv double %more.re, %more.im
  ret double %result
}
; OUT: define double @two_accumulators(ptr %a, ptr %end) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %0 = phi <2 x double> [ <double 0.000000e+00, double 1.000000e+00>, %entry ], [ %3, %loop ]
; OUT:   %p = phi ptr [ %a, %entry ], [ %next, %loop ]
; OUT:   %1 = load <2 x double>, ptr %p, align 8
; OUT:   %2 = fmul <2 x double> %0, splat (double 5.000000e-01)
; OUT:   %3 = fadd <2 x double> %2, %1
; OUT:   %4 = extractelement <2 x double> %3, i64 0
; OUT:   %5 = extractelement <2 x double> %3, i64 1
; OUT:   %next = getelementptr i8, ptr %p, i64 16
; OUT:   %again = icmp ne ptr %next, %end
; OUT:   br i1 %again, label %loop, label %done
; OUT: done:
; OUT:   %result = fdiv double %4, %5
; OUT:   ret double %result
; OUT: }
; OUT: declare i32 @llvm.vector.reduce.add.v8i32(<8 x i32>) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
