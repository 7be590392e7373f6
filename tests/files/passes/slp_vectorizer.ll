; RUN: opt -passes=slp-vectorizer -verify-each --validate --no-undef-input --timeout=300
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
; ---
; RUN: opt -passes=slp-vectorizer -verify-each -disable-output -stats
target triple = "x86_64-unknown-linux-gnu"
define i32 @a_sum_that_feeds_its_own_terms(ptr %a, i32 %n) "target-features"="+avx2" {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%i1, %loop]
  %p0 = phi i32 [1, %entry], [%s, %loop]
  %p1 = phi i32 [2, %entry], [%n1, %loop]
  %p2 = phi i32 [3, %entry], [%n2, %loop]
  %p3 = phi i32 [4, %entry], [%n3, %loop]
  %a1 = getelementptr i32, ptr %a, i64 1
  %a2 = getelementptr i32, ptr %a, i64 2
  %a3 = getelementptr i32, ptr %a, i64 3
  %l0 = load i32, ptr %a
  %l1 = load i32, ptr %a1
  %l2 = load i32, ptr %a2
  %l3 = load i32, ptr %a3
  %t0 = xor i32 %p0, %l0
  %t1 = xor i32 %p1, %l1
  %t2 = xor i32 %p2, %l2
  %t3 = xor i32 %p3, %l3
  %u0 = mul i32 %t0, 3
  %u1 = mul i32 %t1, 5
  %u2 = mul i32 %t2, 7
  %u3 = mul i32 %t3, 9
  %m0 = shl i32 %u0, 1
  %m1 = shl i32 %u1, 1
  %m2 = shl i32 %u2, 1
  %m3 = shl i32 %u3, 1
  %n1 = add i32 %n, 1
  %n2 = add i32 %n, 2
  %n3 = add i32 %n, 3
  %s1 = add i32 %m0, %m1
  %s2 = add i32 %s1, %m2
  %s = add i32 %s2, %m3
  %i1 = add i32 %i, 1
  %c = icmp ult i32 %i1, %n
  br i1 %c, label %loop, label %exit
exit:
  ret i32 %s
}
define i32 @an_unused_sum(ptr %c) {
  %p1 = getelementptr i32, ptr %c, i64 1
  %p2 = getelementptr i32, ptr %c, i64 2
  %p3 = getelementptr i32, ptr %c, i64 3
  %l0 = load i32, ptr %c
  %l1 = load i32, ptr %p1
  %l2 = load i32, ptr %p2
  %l3 = load i32, ptr %p3
  %s1 = add i32 %l0, %l1
  %s2 = add i32 %s1, %l2
  %s3 = add i32 %s2, %l3
  %s4 = add i32 %s3, 1
  %s5 = add i32 %s4, 2
  %s6 = add i32 %s5, 3
  %s7 = add i32 %s6, 4
  ret i32 0
}
; ERR:        1 slp-vectorizer - trees vectorized
; ---
; RUN: opt -passes=slp-vectorizer -verify-each
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
define void @loads_in_the_other_order(ptr %p, ptr %q) {
  %p1 = getelementptr inbounds double, ptr %p, i64 1
  %q1 = getelementptr inbounds double, ptr %q, i64 1
  %a = load double, ptr %q1
  %b = load double, ptr %q
  %x = fmul double %a, 2.0
  %y = fmul double 3.0, %b
  store double %x, ptr %p
  store double %y, ptr %p1
  ret void
}
; OUT: target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: define void @loads_in_the_other_order(ptr %p, ptr %q) {
; OUT:   %1 = load <2 x double>, ptr %q, align 8
; OUT:   %2 = shufflevector <2 x double> %1, <2 x double> poison, <2 x i32> <i32 1, i32 0>
; OUT:   %3 = fmul <2 x double> %2, <double 2.000000e+00, double 3.000000e+00>
; OUT:   store <2 x double> %3, ptr %p, align 8
; OUT:   ret void
; OUT: }
define void @a_gap_between_the_stores(ptr %p, ptr %q) {
  %p2 = getelementptr inbounds i64, ptr %p, i64 2
  %q1 = getelementptr inbounds i64, ptr %q, i64 1
  %a = load i64, ptr %q
  %b = load i64, ptr %q1
  store i64 %a, ptr %p
  store i64 %b, ptr %p2
  ret void
}
; OUT: define void @a_gap_between_the_stores(ptr %p, ptr %q) {
; OUT:   %p2 = getelementptr inbounds i64, ptr %p, i64 2
; OUT:   %q1 = getelementptr inbounds i64, ptr %q, i64 1
; OUT:   %a = load i64, ptr %q, align 8
; OUT:   %b = load i64, ptr %q1, align 8
; OUT:   store i64 %a, ptr %p, align 8
; OUT:   store i64 %b, ptr %p2, align 8
; OUT:   ret void
; OUT: }
define void @a_volatile_store(ptr %p, ptr %q) {
  %p1 = getelementptr inbounds i64, ptr %p, i64 1
  %q1 = getelementptr inbounds i64, ptr %q, i64 1
  %a = load i64, ptr %q
  %b = load i64, ptr %q1
  store volatile i64 %a, ptr %p
  store i64 %b, ptr %p1
  ret void
}
; OUT: define void @a_volatile_store(ptr %p, ptr %q) {
; OUT:   %p1 = getelementptr inbounds i64, ptr %p, i64 1
; OUT:   %q1 = getelementptr inbounds i64, ptr %q, i64 1
; OUT:   %a = load i64, ptr %q, align 8
; OUT:   %b = load i64, ptr %q1, align 8
; OUT:   store volatile i64 %a, ptr %p, align 8
; OUT:   store i64 %b, ptr %p1, align 8
; OUT:   ret void
; OUT: }
define void @atomic_loads(ptr %p, ptr %q) {
  %p1 = getelementptr inbounds i64, ptr %p, i64 1
  %q1 = getelementptr inbounds i64, ptr %q, i64 1
  %a = load atomic i64, ptr %q monotonic, align 8
  %b = load atomic i64, ptr %q1 monotonic, align 8
  store i64 %a, ptr %p
  store i64 %b, ptr %p1
  ret void
}
; OUT: define void @atomic_loads(ptr %p, ptr %q) {
; OUT:   %p1 = getelementptr inbounds i64, ptr %p, i64 1
; OUT:   %q1 = getelementptr inbounds i64, ptr %q, i64 1
; OUT:   %a = load atomic i64, ptr %q monotonic, align 8
; OUT:   %b = load atomic i64, ptr %q1 monotonic, align 8
; OUT:   store i64 %a, ptr %p, align 8
; OUT:   store i64 %b, ptr %p1, align 8
; OUT:   ret void
; OUT: }
define void @a_fence_between_the_stores(ptr %p, ptr %q) {
  %p1 = getelementptr inbounds i64, ptr %p, i64 1
  %q1 = getelementptr inbounds i64, ptr %q, i64 1
  %a = load i64, ptr %q
  %b = load i64, ptr %q1
  store i64 %a, ptr %p
  fence release
  store i64 %b, ptr %p1
  ret void
}
; OUT: define void @a_fence_between_the_stores(ptr %p, ptr %q) {
; OUT:   %p1 = getelementptr inbounds i64, ptr %p, i64 1
; OUT:   %q1 = getelementptr inbounds i64, ptr %q, i64 1
; OUT:   %a = load i64, ptr %q, align 8
; OUT:   %b = load i64, ptr %q1, align 8
; OUT:   store i64 %a, ptr %p, align 8
; OUT:   fence release
; OUT:   store i64 %b, ptr %p1, align 8
; OUT:   ret void
; OUT: }

; ---
; RUN: opt -passes=slp-vectorizer -verify-each
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @the_same_loads_in_both_orders(ptr noalias %p, ptr %q) {
  %p1 = getelementptr inbounds double, ptr %p, i64 1
  %q1 = getelementptr inbounds double, ptr %q, i64 1
  %a = load double, ptr %q
  %b = load double, ptr %q1
  %x = fdiv double %a, %b
  %y = fdiv double %b, %a
  store double %x, ptr %p
  store double %y, ptr %p1
  ret void
}
; OUT: target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: define void @the_same_loads_in_both_orders(ptr noalias %p, ptr %q) {
; OUT:   %1 = load <2 x double>, ptr %q, align 8
; OUT:   %2 = shufflevector <2 x double> %1, <2 x double> poison, <2 x i32> <i32 1, i32 0>
; OUT:   %3 = fdiv <2 x double> %1, %2
; OUT:   store <2 x double> %3, ptr %p, align 8
; OUT:   ret void
; OUT: }

define void @two_calls_of_one_intrinsic(ptr noalias %p, ptr %q) {
  %p1 = getelementptr inbounds double, ptr %p, i64 1
  %q1 = getelementptr inbounds double, ptr %q, i64 1
  %a = load double, ptr %q
  %b = load double, ptr %q1
  %x = call double @llvm.sqrt.f64(double %a)
  %y = call nnan double @llvm.sqrt.f64(double %b)
  store double %x, ptr %p
  store double %y, ptr %p1
  ret void
}
; OUT: define void @two_calls_of_one_intrinsic(ptr noalias %p, ptr %q) {
; OUT:   %1 = load <2 x double>, ptr %q, align 8
; OUT:   %2 = call <2 x double> @llvm.sqrt.v2f64(<2 x double> %1)
; OUT:   store <2 x double> %2, ptr %p, align 8
; OUT:   ret void
; OUT: }

define void @two_different_intrinsics(ptr noalias %p, ptr %q) {
  %p1 = getelementptr inbounds double, ptr %p, i64 1
  %q1 = getelementptr inbounds double, ptr %q, i64 1
  %a = load double, ptr %q
  %b = load double, ptr %q1
  %x = call double @llvm.sqrt.f64(double %a)
  %y = call double @llvm.fabs.f64(double %b)
  store double %x, ptr %p
  store double %y, ptr %p1
  ret void
}
; OUT: define void @two_different_intrinsics(ptr noalias %p, ptr %q) {
; OUT:   %p1 = getelementptr inbounds double, ptr %p, i64 1
; OUT:   %q1 = getelementptr inbounds double, ptr %q, i64 1
; OUT:   %a = load double, ptr %q, align 8
; OUT:   %b = load double, ptr %q1, align 8
; OUT:   %x = call double @llvm.sqrt.f64(double %a)
; OUT:   %y = call double @llvm.fabs.f64(double %b)
; OUT:   store double %x, ptr %p, align 8
; OUT:   store double %y, ptr %p1, align 8
; OUT:   ret void
; OUT: }

define void @only_one_magnitude_may_be_poison(ptr noalias %p, ptr %q) "target-cpu"="x86-64-v4" {
  %p1 = getelementptr inbounds i64, ptr %p, i64 1
  %q1 = getelementptr inbounds i64, ptr %q, i64 1
  %a = load i64, ptr %q
  %b = load i64, ptr %q1
  %x = call i64 @llvm.abs.i64(i64 %a, i1 false)
  %y = call i64 @llvm.abs.i64(i64 %b, i1 true)
  store i64 %x, ptr %p
  store i64 %y, ptr %p1
  ret void
}
; OUT: define void @only_one_magnitude_may_be_poison(ptr noalias %p, ptr %q) #0 {
; OUT:   %p1 = getelementptr inbounds i64, ptr %p, i64 1
; OUT:   %q1 = getelementptr inbounds i64, ptr %q, i64 1
; OUT:   %a = load i64, ptr %q, align 8
; OUT:   %b = load i64, ptr %q1, align 8
; OUT:   %x = call i64 @llvm.abs.i64(i64 %a, i1 false)
; OUT:   %y = call i64 @llvm.abs.i64(i64 %b, i1 true)
; OUT:   store i64 %x, ptr %p, align 8
; OUT:   store i64 %y, ptr %p1, align 8
; OUT:   ret void
; OUT: }
; OUT: declare i64 @llvm.abs.i64(i64, i1 immarg) #1
; OUT: declare double @llvm.fabs.f64(double) #1
; OUT: declare double @llvm.sqrt.f64(double) #1
; OUT: declare <2 x double> @llvm.sqrt.v2f64(<2 x double>) #1
; OUT: attributes #0 = { "target-cpu"="x86-64-v4" }
; OUT: attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

; ---
; RUN: opt -passes=slp-vectorizer -verify-each
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @the_lanes_compare_in_different_ways(ptr noalias %p, ptr %q) {
  %p1 = getelementptr inbounds double, ptr %p, i64 1
  %q1 = getelementptr inbounds double, ptr %q, i64 1
  %a = load double, ptr %q
  %b = load double, ptr %q1
  %c = fcmp olt double %a, 1.0
  %d = fcmp ogt double %b, 1.0
  %x = select i1 %c, double %a, double 2.0
  %y = select i1 %d, double %b, double 2.0
  store double %x, ptr %p
  store double %y, ptr %p1
  ret void
}
; OUT: target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: define void @the_lanes_compare_in_different_ways(ptr noalias %p, ptr %q) {
; OUT:   %p1 = getelementptr inbounds double, ptr %p, i64 1
; OUT:   %q1 = getelementptr inbounds double, ptr %q, i64 1
; OUT:   %a = load double, ptr %q, align 8
; OUT:   %b = load double, ptr %q1, align 8
; OUT:   %c = fcmp olt double %a, 1.000000e+00
; OUT:   %d = fcmp ogt double %b, 1.000000e+00
; OUT:   %x = select i1 %c, double %a, double 2.000000e+00
; OUT:   %y = select i1 %d, double %b, double 2.000000e+00
; OUT:   store double %x, ptr %p, align 8
; OUT:   store double %y, ptr %p1, align 8
; OUT:   ret void
; OUT: }

define void @the_loads_overlap(ptr noalias %p, ptr %q) {
  %p1 = getelementptr inbounds i64, ptr %p, i64 1
  %q1 = getelementptr inbounds i8, ptr %q, i64 4
  %a = load i64, ptr %q
  %b = load i64, ptr %q1, align 4
  store i64 %a, ptr %p
  store i64 %b, ptr %p1
  ret void
}
; OUT: define void @the_loads_overlap(ptr noalias %p, ptr %q) {
; OUT:   %p1 = getelementptr inbounds i64, ptr %p, i64 1
; OUT:   %q1 = getelementptr inbounds i8, ptr %q, i64 4
; OUT:   %a = load i64, ptr %q, align 8
; OUT:   %b = load i64, ptr %q1, align 4
; OUT:   store i64 %a, ptr %p, align 8
; OUT:   store i64 %b, ptr %p1, align 8
; OUT:   ret void
; OUT: }

define void @a_gap_between_the_loads(ptr noalias %p, ptr %q) {
  %p1 = getelementptr inbounds i64, ptr %p, i64 1
  %q2 = getelementptr inbounds i64, ptr %q, i64 2
  %a = load i64, ptr %q
  %b = load i64, ptr %q2
  store i64 %a, ptr %p
  store i64 %b, ptr %p1
  ret void
}
; OUT: define void @a_gap_between_the_loads(ptr noalias %p, ptr %q) {
; OUT:   %p1 = getelementptr inbounds i64, ptr %p, i64 1
; OUT:   %q2 = getelementptr inbounds i64, ptr %q, i64 2
; OUT:   %a = load i64, ptr %q, align 8
; OUT:   %b = load i64, ptr %q2, align 8
; OUT:   store i64 %a, ptr %p, align 8
; OUT:   store i64 %b, ptr %p1, align 8
; OUT:   ret void
; OUT: }

define void @a_store_comes_between_the_loads(ptr noalias %p, ptr %q, ptr %other) {
  %p1 = getelementptr inbounds i64, ptr %p, i64 1
  %q1 = getelementptr inbounds i64, ptr %q, i64 1
  %a = load i64, ptr %q
  store i8 0, ptr %other
  %b = load i64, ptr %q1
  store i64 %a, ptr %p
  store i64 %b, ptr %p1
  ret void
}
; OUT: define void @a_store_comes_between_the_loads(ptr noalias %p, ptr %q, ptr %other) {
; OUT:   %p1 = getelementptr inbounds i64, ptr %p, i64 1
; OUT:   %q1 = getelementptr inbounds i64, ptr %q, i64 1
; OUT:   %a = load i64, ptr %q, align 8
; OUT:   store i8 0, ptr %other, align 1
; OUT:   %b = load i64, ptr %q1, align 8
; OUT:   store i64 %a, ptr %p, align 8
; OUT:   store i64 %b, ptr %p1, align 8
; OUT:   ret void
; OUT: }

define void @the_second_load_is_in_another_block(ptr noalias %p, ptr %q, i1 %c) {
entry:
  %p1 = getelementptr inbounds i64, ptr %p, i64 1
  %q1 = getelementptr inbounds i64, ptr %q, i64 1
  %a = load i64, ptr %q
  br i1 %c, label %then, label %end
then:
  %b = load i64, ptr %q1
  store i64 %a, ptr %p
  store i64 %b, ptr %p1
  br label %end
end:
  ret void
}
; OUT: define void @the_second_load_is_in_another_block(ptr noalias %p, ptr %q, i1 %c) {
; OUT: entry:
; OUT:   %p1 = getelementptr inbounds i64, ptr %p, i64 1
; OUT:   %q1 = getelementptr inbounds i64, ptr %q, i64 1
; OUT:   %a = load i64, ptr %q, align 8
; OUT:   br i1 %c, label %then, label %end
; OUT: then:
; OUT:   %b = load i64, ptr %q1, align 8
; OUT:   store i64 %a, ptr %p, align 8
; OUT:   store i64 %b, ptr %p1, align 8
; OUT:   br label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @only_the_second_load_is_volatile(ptr noalias %p, ptr %q) {
  %p1 = getelementptr inbounds i64, ptr %p, i64 1
  %q1 = getelementptr inbounds i64, ptr %q, i64 1
  %a = load i64, ptr %q
  %b = load volatile i64, ptr %q1
  store i64 %a, ptr %p
  store i64 %b, ptr %p1
  ret void
}
; OUT: define void @only_the_second_load_is_volatile(ptr noalias %p, ptr %q) {
; OUT:   %p1 = getelementptr inbounds i64, ptr %p, i64 1
; OUT:   %q1 = getelementptr inbounds i64, ptr %q, i64 1
; OUT:   %a = load i64, ptr %q, align 8
; OUT:   %b = load volatile i64, ptr %q1, align 8
; OUT:   store i64 %a, ptr %p, align 8
; OUT:   store i64 %b, ptr %p1, align 8
; OUT:   ret void
; OUT: }
