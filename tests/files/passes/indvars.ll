; RUN: opt -passes=indvars,instcombine,dce -verify-each --validate --timeout=300 --unroll=2 --no-undef-input
target datalayout = "n8:16"
declare void @use(i16)
define void @widened(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %wide = sext i8 %i to i16
  call void @use(i16 %wide)
  %next = add nsw i8 %i, 1
  %more = icmp slt i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: target datalayout = "n8:16"
; OUT: declare void @use(i16)
; OUT: define void @widened(i8 %n) {
; OUT: entry:
; OUT:   %0 = sext i8 %n to i16
; OUT:   br label %loop
; OUT: loop:
; OUT:   %indvars.iv = phi i16 [ 0, %entry ], [ %1, %loop ]
; OUT:   call void @use(i16 %indvars.iv)
; OUT:   %1 = add nuw nsw i16 %indvars.iv, 1
; OUT:   %more = icmp slt i16 %1, %0
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @may_wrap(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %wide = sext i8 %i to i16
  call void @use(i16 %wide)
  %next = add i8 %i, 3
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @may_wrap(i8 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i8 [ 0, %entry ], [ %next, %loop ]
; OUT:   %wide = sext i8 %i to i16
; OUT:   call void @use(i16 %wide)
; OUT:   %next = add i8 %i, 3
; OUT:   %more = icmp ne i8 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
declare void @use(i8)
define void @two_tests_become_one(i8 noundef %n, i8 %m) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %next = add nuw i8 %i, 1
  %a = icmp ult i8 %next, %n
  %b = icmp ult i8 %i, %m
  %more = select i1 %a, i1 %b, i1 false
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: declare void @use(i8)
; OUT: define void @two_tests_become_one(i8 noundef %n, i8 %m) {
; OUT: entry:
; OUT:   %0 = call i8 @llvm.usub.sat.i8(i8 %n, i8 1)
; OUT:   %1 = freeze i8 %m
; OUT:   %2 = call i8 @llvm.umin.i8(i8 %0, i8 %1)
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i8 [ 0, %entry ], [ %next, %loop ]
; OUT:   call void @use(i8 %i)
; OUT:   %next = add nuw i8 %i, 1
; OUT:   %3 = icmp ne i8 %i, %2
; OUT:   br i1 %3, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: declare i8 @llvm.umax.i8(i8, i8) #0
; OUT: declare i8 @llvm.umin.i8(i8, i8) #0
; OUT: declare i8 @llvm.usub.sat.i8(i8, i8) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
declare void @use(i8)
define void @the_first_increment_may_wrap(i8 %x, i8 %n) {
entry:
  %s = and i8 %x, 127
  %s1 = add i8 %s, 1
  %g = icmp slt i8 %s1, %n
  br i1 %g, label %l, label %e
l:
  %i = phi i8 [%s, %entry], [%nx, %l]
  call void @use(i8 %i)
  %nx = add i8 %i, 1
  %c = icmp slt i8 %nx, %n
  br i1 %c, label %l, label %e
e:
  ret void
}
; OUT: target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
; OUT: declare void @use(i8)
; OUT: define void @the_first_increment_may_wrap(i8 %x, i8 %n) {
; OUT: entry:
; OUT:   %s = and i8 %x, 127
; OUT:   %s1 = add nuw i8 %s, 1
; OUT:   %g = icmp slt i8 %s1, %n
; OUT:   br i1 %g, label %preheader, label %e
; OUT: preheader:
; OUT:   br label %l
; OUT: l:
; OUT:   %i = phi i8 [ %s, %preheader ], [ %nx, %l ]
; OUT:   call void @use(i8 %i)
; OUT:   %nx = add i8 %i, 1
; OUT:   %0 = icmp eq i8 %nx, %n
; OUT:   br i1 %0, label %loopexit, label %l
; OUT: loopexit:
; OUT:   br label %e
; OUT: e:
; OUT:   ret void
; OUT: }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
declare void @use(i8)
define void @nuwneg2(i8 %x) {
entry:
  %s = or i8 %x, -4
  br label %l
l:
  %i = phi i8 [%s, %entry], [%nx, %l]
  call void @use(i8 %i)
  %nx = add nuw i8 %i, 1
  %c = icmp slt i8 %i, 3
  br i1 %c, label %l, label %e
e:
  ret void
}
; OUT: target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
; OUT: declare void @use(i8)
; OUT: define void @nuwneg2(i8 %x) {
; OUT: entry:
; OUT:   %s = or i8 %x, -4
; OUT:   br label %l
; OUT: l:
; OUT:   %i = phi i8 [ %s, %entry ], [ %nx, %l ]
; OUT:   call void @use(i8 %i)
; OUT:   %nx = add i8 %i, 1
; OUT:   %0 = icmp eq i8 %nx, 4
; OUT:   br i1 %0, label %e, label %l
; OUT: e:
; OUT:   ret void
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=indvars,loop-deletion,instcombine,simplifycfg -verify-each --validate --no-undef-input --unroll=8 --timeout=300
define i8 @sum_of_a_counter(i3 %n, i8 %start) {
entry:
  br label %loop
loop:
  %i = phi i3 [ 0, %entry ], [ %next, %loop ]
  %term = phi i8 [ 5, %entry ], [ %next.term, %loop ]
  %sum = phi i8 [ %start, %entry ], [ %more, %loop ]
  %more = add i8 %sum, %term
  %next.term = add i8 %term, 37
  %next = add i3 %i, 1
  %again = icmp ne i3 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret i8 %more
}
; OUT: define i8 @sum_of_a_counter(i3 %n, i8 %start) {
; OUT: entry:
; OUT:   %0 = freeze i3 %n
; OUT:   %1 = add i3 %0, -1
; OUT:   %2 = zext i3 %1 to i64
; OUT:   %3 = zext i3 %1 to i8
; OUT:   %4 = mul nuw nsw i8 %3, 5
; OUT:   %5 = add nuw nsw i8 %4, 5
; OUT:   %6 = add i8 %start, %5
; OUT:   %7 = lshr i64 %2, 1
; OUT:   %8 = sub nsw i64 %2, %7
; OUT:   %9 = or i64 %2, 1
; OUT:   %10 = mul nsw i64 %8, %9
; OUT:   %11 = trunc nsw i64 %10 to i8
; OUT:   %12 = mul i8 %11, 37
; OUT:   %13 = add i8 %6, %12
; OUT:   ret i8 %13
; OUT: }
define i3 @falls_until_it_wraps(i3 %start, i3 %size) {
entry:
  br label %loop
loop:
  %i = phi i3 [ %start, %entry ], [ %next, %loop ]
  %next = add i3 %i, -1
  %inside = icmp ult i3 %i, %size
  br i1 %inside, label %loop, label %end
end:
  ret i3 %next
}
; OUT: define i3 @falls_until_it_wraps(i3 %start, i3 %size) {
; OUT: entry:
; OUT:   %0 = add i3 %start, -1
; OUT:   %1 = add i3 %start, 1
; OUT:   %2 = icmp ult i3 %start, %size
; OUT:   %3 = select i1 %2, i3 %1, i3 0
; OUT:   %4 = sub i3 %0, %3
; OUT:   ret i3 %4
; OUT: }
; ERR: validated: 8 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=indvars,dce -verify-each --validate --no-undef-input --timeout=300
define i8 @a_poison_step_that_is_never_taken(i8 %step, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [0, %entry], [%i1, %loop]
  %x = phi i8 [7, %entry], [%x1, %loop]
  %s = phi i8 [0, %entry], [%s1, %loop]
  %s1 = add i8 %s, %x
  %x1 = add i8 %x, %step
  %i1 = add i8 %i, 1
  %c = icmp eq i8 %i1, %n
  br i1 %c, label %exit, label %loop
exit:
  ret i8 %s1
}
; OUT: define i8 @a_poison_step_that_is_never_taken(i8 %step, i8 %n) {
; OUT: entry:
; OUT:   %0 = add i8 %n, -1
; OUT:   %1 = zext i8 %0 to i64
; OUT:   %2 = freeze i64 %1
; OUT:   %3 = trunc i64 %2 to i8
; OUT:   %4 = add i8 %3, 1
; OUT:   %5 = mul i8 %4, 7
; OUT:   %6 = add i8 0, %5
; OUT:   %7 = lshr i64 %2, 1
; OUT:   %8 = sub i64 %2, %7
; OUT:   %9 = or i64 %2, 1
; OUT:   %10 = mul i64 %8, %9
; OUT:   %11 = trunc i64 %10 to i8
; OUT:   %12 = freeze i8 %step
; OUT:   %13 = mul i8 %11, %12
; OUT:   %14 = add i8 %6, %13
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i8 [ 0, %entry ], [ %i1, %loop ]
; OUT:   %i1 = add i8 %i, 1
; OUT:   %c = icmp eq i8 %i1, %n
; OUT:   br i1 %c, label %exit, label %loop
; OUT: exit:
; OUT:   ret i8 %14
; OUT: }
; ERR: validated: 1 proved, 1 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=indvars -verify-each --no-undef-input --validate --timeout=300
declare void @use(i64)
define void @twin_counters_keep_common_flags(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = phi i64 [ 0, %entry ], [ %j.next, %loop ]
  call void @use(i64 %j)
  %j.next = add nuw i64 %j, 1
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: declare void @use(i64)
; OUT: define void @twin_counters_keep_common_flags(i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   call void @use(i64 %i)
; OUT:   %next = add nuw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @an_exit_that_comes_too_late() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %in_range = icmp ult i64 %i, 3
  br i1 %in_range, label %latch, label %out
out:
  call void @use(i64 -1)
  ret void
latch:
  call void @use(i64 %i)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @an_exit_that_comes_too_late() {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   br i1 true, label %latch, label %out
; OUT: out:
; OUT:   call void @use(i64 -1)
; OUT:   ret void
; OUT: latch:
; OUT:   call void @use(i64 %i)
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, 3
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @a_test_of_the_old_value() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @use(i64 %i)
  %next = add i64 %i, 1
  %more = icmp ult i64 %i, 2
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_test_of_the_old_value() {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   call void @use(i64 %i)
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %0 = icmp eq i64 %next, 3
; OUT:   br i1 %0, label %end, label %loop
; OUT: end:
; OUT:   ret void
; OUT: }
define void @widened_without_sign(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %wide = zext i8 %i to i64
  call void @use(i64 %wide)
  %next = add nuw i8 %i, 1
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @widened_without_sign(i8 %n) {
; OUT: entry:
; OUT:   %0 = zext i8 %n to i64
; OUT:   br label %loop
; OUT: loop:
; OUT:   %indvars.iv = phi i64 [ 0, %entry ], [ %1, %loop ]
; OUT:   call void @use(i64 %indvars.iv)
; OUT:   %1 = add nsw i64 %indvars.iv, 1
; OUT:   %more = icmp ne i64 %1, %0
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define ptr @the_final_pointer(ptr %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = phi ptr [ %start, %entry ], [ %q, %loop ]
  %q = getelementptr i8, ptr %p, i64 4
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret ptr %q
}
; OUT: define ptr @the_final_pointer(ptr %start) {
; OUT: entry:
; OUT:   %0 = mul i64 2, 4
; OUT:   %1 = add i64 4, %0
; OUT:   %2 = getelementptr i8, ptr %start, i64 %1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %p = phi ptr [ %start, %entry ], [ %q, %loop ]
; OUT:   %q = getelementptr i8, ptr %p, i64 4
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, 3
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret ptr %2
; OUT: }
define void @counters_with_different_starts(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = phi i64 [ 1, %entry ], [ %j.next, %loop ]
  call void @use(i64 %j)
  %j.next = add i64 %j, 1
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @counters_with_different_starts(i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %j = phi i64 [ 1, %entry ], [ %j.next, %loop ]
; OUT:   call void @use(i64 %j)
; OUT:   %j.next = add i64 %j, 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @a_step_of_two_may_miss_the_bound(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @use(i64 %i)
  %next = add nuw i64 %i, 2
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_step_of_two_may_miss_the_bound(i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   call void @use(i64 %i)
; OUT:   %next = add nuw i64 %i, 2
; OUT:   %more = icmp ult i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @the_start_may_lie_past_the_bound(i64 %start, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ %start, %entry ], [ %next, %loop ]
  call void @use(i64 %i)
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_start_may_lie_past_the_bound(i64 %start, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ %start, %entry ], [ %next, %loop ]
; OUT:   call void @use(i64 %i)
; OUT:   %next = add nuw i64 %i, 1
; OUT:   %more = icmp ult i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define i64 @a_product_has_no_closed_form(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = phi i64 [ 1, %entry ], [ %r, %loop ]
  %r = mul i64 %v, 3
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %r
}
; OUT: define i64 @a_product_has_no_closed_form(i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %v = phi i64 [ 1, %entry ], [ %r, %loop ]
; OUT:   %r = mul i64 %v, 3
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i64 %r
; OUT: }
; ERR: validated: 5 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=indvars -verify-each --no-undef-input --validate --timeout=300
declare void @use(i64)
declare void @point(ptr)

define void @twin_pointers(ptr %start, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = phi ptr [ %start, %entry ], [ %p.next, %loop ]
  %q = phi ptr [ %start, %entry ], [ %q.next, %loop ]
  call void @point(ptr %q)
  call void @point(ptr %p)
  %p.next = getelementptr inbounds i8, ptr %p, i64 1
  %q.next = getelementptr i8, ptr %q, i64 1
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: declare void @use(i64)
; OUT: declare void @point(ptr)
; OUT: define void @twin_pointers(ptr %start, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %p = phi ptr [ %start, %entry ], [ %p.next, %loop ]
; OUT:   call void @point(ptr %p)
; OUT:   call void @point(ptr %p)
; OUT:   %p.next = getelementptr i8, ptr %p, i64 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @nuw_does_not_allow_a_sign_extension(i8 %start, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %start, %entry ], [ %next, %loop ]
  %wide = sext i8 %i to i64
  call void @use(i64 %wide)
  %next = add nuw i8 %i, 1
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @nuw_does_not_allow_a_sign_extension(i8 %start, i8 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i8 [ %start, %entry ], [ %next, %loop ]
; OUT:   %wide = sext i8 %i to i64
; OUT:   call void @use(i64 %wide)
; OUT:   %next = add nuw i8 %i, 1
; OUT:   %more = icmp ne i8 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @a_signed_test_stays_narrow_beside_a_zero_extension(i8 %start, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %start, %entry ], [ %next, %loop ]
  %wide = zext i8 %i to i64
  call void @use(i64 %wide)
  %next = add nuw i8 %i, 1
  %more = icmp sgt i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_signed_test_stays_narrow_beside_a_zero_extension(i8 %start, i8 %n) {
; OUT: entry:
; OUT:   %0 = zext i8 %start to i64
; OUT:   br label %loop
; OUT: loop:
; OUT:   %indvars.iv = phi i64 [ %0, %entry ], [ %2, %loop ]
; OUT:   %1 = trunc nuw i64 %indvars.iv to i8
; OUT:   call void @use(i64 %indvars.iv)
; OUT:   %2 = add nsw i64 %indvars.iv, 1
; OUT:   %next = add nuw i8 %1, 1
; OUT:   %more = icmp sgt i8 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @two_tests_of_different_counters(i8 %n, i8 %m) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %j = phi i8 [ 1, %entry ], [ %j.next, %loop ]
  call void @use(i64 0)
  %next = add nuw i8 %i, 1
  %j.next = add nuw i8 %j, 2
  %a = icmp ult i8 %next, %n
  %b = icmp ult i8 %j, %m
  %more = and i1 %a, %b
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @two_tests_of_different_counters(i8 %n, i8 %m) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i8 [ 0, %entry ], [ %next, %loop ]
; OUT:   %j = phi i8 [ 1, %entry ], [ %j.next, %loop ]
; OUT:   call void @use(i64 0)
; OUT:   %next = add nuw i8 %i, 1
; OUT:   %j.next = add nuw i8 %j, 2
; OUT:   %a = icmp ult i8 %next, %n
; OUT:   %b = icmp ult i8 %j, %m
; OUT:   %more = and i1 %a, %b
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @one_of_two_tests_is_no_bound(i8 %n, i8 %m) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  call void @use(i64 0)
  %next = add nuw i8 %i, 1
  %a = icmp ult i8 %next, %n
  %b = icmp ugt i8 %i, %m
  %more = and i1 %a, %b
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @one_of_two_tests_is_no_bound(i8 %n, i8 %m) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i8 [ 0, %entry ], [ %next, %loop ]
; OUT:   call void @use(i64 0)
; OUT:   %next = add nuw i8 %i, 1
; OUT:   %a = icmp ult i8 %next, %n
; OUT:   %b = icmp ugt i8 %i, %m
; OUT:   %more = and i1 %a, %b
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define i64 @a_second_exit_leaves_the_final_value_open(i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %end, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}
; OUT: define i64 @a_second_exit_leaves_the_final_value_open(i1 %c) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   br i1 %c, label %end, label %latch
; OUT: latch:
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, 3
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i64 %i
; OUT: }
; ERR: validated: 4 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=indvars -verify-each --no-undef-input --validate --timeout=300
declare void @use(i8)
declare void @use_wide(i64)

define void @counters_with_different_steps(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %j = phi i8 [ 0, %entry ], [ %j.next, %loop ]
  call void @use(i8 %j)
  %next = add i8 %i, 1
  %j.next = add i8 %j, 2
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: declare void @use(i8)
; OUT: declare void @use_wide(i64)
; OUT: define void @counters_with_different_steps(i8 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i8 [ 0, %entry ], [ %next, %loop ]
; OUT:   %j = phi i8 [ 0, %entry ], [ %j.next, %loop ]
; OUT:   call void @use(i8 %j)
; OUT:   %next = add i8 %i, 1
; OUT:   %j.next = add i8 %j, 2
; OUT:   %more = icmp ne i8 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @a_twin_that_counts_in_two_steps_has_flags_of_its_own(i8 %n) {
entry:
  br label %loop
loop:
  %j = phi i8 [ 0, %entry ], [ %j.next, %loop ]
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  call void @use(i8 %j)
  %far = add nsw i8 %j, 127
  %j.next = add i8 %far, -126
  %next = add i8 %i, 1
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_twin_that_counts_in_two_steps_has_flags_of_its_own(i8 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %j = phi i8 [ 0, %entry ], [ %j.next, %loop ]
; OUT:   %i = phi i8 [ 0, %entry ], [ %next, %loop ]
; OUT:   call void @use(i8 %j)
; OUT:   %far = add nsw i8 %j, 127
; OUT:   %j.next = add i8 %far, -126
; OUT:   %next = add i8 %i, 1
; OUT:   %more = icmp ne i8 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @the_later_of_two_exits_with_one_count_goes(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  %first = icmp ne i8 %i, %n
  br i1 %first, label %latch, label %end
latch:
  call void @use(i8 %i)
  %next = add i8 %i, 1
  %second = icmp ne i8 %i, %n
  br i1 %second, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_later_of_two_exits_with_one_count_goes(i8 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i8 [ 0, %entry ], [ %next, %latch ]
; OUT:   %first = icmp ne i8 %i, %n
; OUT:   br i1 %first, label %latch, label %end
; OUT: latch:
; OUT:   call void @use(i8 %i)
; OUT:   %next = add i8 %i, 1
; OUT:   br i1 true, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @both_stay_if_the_later_comes_one_iteration_sooner(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  %first = icmp ne i8 %i, %n
  br i1 %first, label %latch, label %end
latch:
  call void @use(i8 %i)
  %next = add i8 %i, 1
  %second = icmp ne i8 %next, %n
  br i1 %second, label %loop, label %end
end:
  ret void
}
; OUT: define void @both_stay_if_the_later_comes_one_iteration_sooner(i8 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i8 [ 0, %entry ], [ %next, %latch ]
; OUT:   %first = icmp ne i8 %i, %n
; OUT:   br i1 %first, label %latch, label %end
; OUT: latch:
; OUT:   call void @use(i8 %i)
; OUT:   %next = add i8 %i, 1
; OUT:   %second = icmp ne i8 %next, %n
; OUT:   br i1 %second, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @the_bound_has_no_successor() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 125, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %next = add nsw i8 %i, 1
  %more = icmp slt i8 %i, 127
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_bound_has_no_successor() {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i8 [ 125, %entry ], [ %next, %loop ]
; OUT:   call void @use(i8 %i)
; OUT:   %next = add nsw i8 %i, 1
; OUT:   %more = icmp slt i8 %i, 127
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @the_old_value_is_compared_with_a_variable(i8 %x) {
entry:
  %n = and i8 %x, 3
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %next = add i8 %i, 1
  %more = icmp ult i8 %i, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_old_value_is_compared_with_a_variable(i8 %x) {
; OUT: entry:
; OUT:   %n = and i8 %x, 3
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i8 [ 0, %entry ], [ %next, %loop ]
; OUT:   call void @use(i8 %i)
; OUT:   %next = add i8 %i, 1
; OUT:   %more = icmp ult i8 %i, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @an_increment_that_only_the_second_test_saw_loses_its_flags(i8 noundef %n, i8 noundef %m) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %next = add nsw i8 %i, 1
  %a = icmp slt i8 %i, %n
  %b = icmp slt i8 %next, %m
  %more = select i1 %a, i1 %b, i1 false
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @an_increment_that_only_the_second_test_saw_loses_its_flags(i8 noundef %n, i8 noundef %m) {
; OUT: entry:
; OUT:   %0 = icmp slt i8 0, %n
; OUT:   %1 = select i1 %0, i8 %n, i8 0
; OUT:   %2 = add i8 %m, -1
; OUT:   %3 = icmp slt i8 1, %m
; OUT:   %4 = select i1 %3, i8 %2, i8 0
; OUT:   %5 = freeze i8 %4
; OUT:   %6 = call i8 @llvm.umin.i8(i8 %1, i8 %5)
; OUT:   %7 = add i8 0, %6
; OUT:   %8 = add i8 %7, 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i8 [ 0, %entry ], [ %next, %loop ]
; OUT:   call void @use(i8 %i)
; OUT:   %next = add i8 %i, 1
; OUT:   %9 = icmp ne i8 %next, %8
; OUT:   br i1 %9, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @a_shift_by_the_counter_stays_narrow(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %bit = shl nsw i8 1, %i
  %wide = sext i8 %bit to i64
  call void @use_wide(i64 %wide)
  %next = add nsw i8 %i, 1
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_shift_by_the_counter_stays_narrow(i8 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i8 [ 0, %entry ], [ %next, %loop ]
; OUT:   %bit = shl nsw i8 1, %i
; OUT:   %wide = sext i8 %bit to i64
; OUT:   call void @use_wide(i64 %wide)
; OUT:   %next = add nsw i8 %i, 1
; OUT:   %more = icmp ne i8 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @a_falling_counter_without_sign_steps_by_minus_one() {
entry:
  br label %loop
loop:
  %i = phi i8 [ -126, %entry ], [ %next, %loop ]
  %wide = zext i8 %i to i64
  call void @use_wide(i64 %wide)
  %next = add i8 %i, -1
  %more = icmp ugt i8 %i, 127
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_falling_counter_without_sign_steps_by_minus_one() {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %indvars.iv = phi i64 [ 130, %entry ], [ %0, %loop ]
; OUT:   call void @use_wide(i64 %indvars.iv)
; OUT:   %0 = add nsw i64 %indvars.iv, -1
; OUT:   %more = icmp ugt i64 %indvars.iv, 127
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: declare i8 @llvm.umin.i8(i8, i8) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ERR: validated: 3 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=indvars -verify-each --no-undef-input --validate --timeout=300
define i64 @the_final_address_as_a_number(ptr %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %field = getelementptr { i8, i8 }, ptr %start, i64 %i, i32 1
  %r = ptrtoint ptr %field to i64
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret i64 %r
}
; OUT: define i64 @the_final_address_as_a_number(ptr %start) {
; OUT: entry:
; OUT:   %0 = ptrtoint ptr %start to i64
; OUT:   %1 = add i64 %0, 1
; OUT:   %2 = mul i64 2, 2
; OUT:   %3 = add i64 %1, %2
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, 3
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i64 %3
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
