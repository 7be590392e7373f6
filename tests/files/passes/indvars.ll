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
; ERR: validated: 0 proved, 2 up to a bound, 0 wrong, 0 undecided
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
; OUT:   %0 = add i8 %n, -1
; OUT:   %1 = icmp ugt i8 %n, 1
; OUT:   %2 = select i1 %1, i8 %0, i8 0
; OUT:   %3 = freeze i8 %m
; OUT:   %4 = call i8 @llvm.umin.i8(i8 %2, i8 %3)
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i8 [ 0, %entry ], [ %next, %loop ]
; OUT:   call void @use(i8 %i)
; OUT:   %next = add nuw i8 %i, 1
; OUT:   %5 = icmp ne i8 %i, %4
; OUT:   br i1 %5, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: declare i8 @llvm.umin.i8(i8, i8) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ERR: validated: 0 proved, 2 up to a bound, 0 wrong, 0 undecided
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
; ERR: validated: 1 proved, 1 up to a bound, 0 wrong, 0 undecided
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
; ERR: validated: 0 proved, 1 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=indvars,loop-deletion,instcombine,simplifycfg -verify-each --validate --no-undef-input --unroll=8 --timeout=60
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
; OUT:   %0 = add i3 %n, -1
; OUT:   %1 = zext i3 %0 to i64
; OUT:   %2 = freeze i64 %1
; OUT:   %3 = trunc i64 %2 to i8
; OUT:   %4 = mul i8 %3, 5
; OUT:   %5 = add i8 %4, 5
; OUT:   %6 = add i8 %start, %5
; OUT:   %7 = lshr i64 %2, 1
; OUT:   %8 = sub i64 %2, %7
; OUT:   %9 = or i64 %2, 1
; OUT:   %10 = mul i64 %8, %9
; OUT:   %11 = trunc i64 %10 to i8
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
; RUN: opt -passes=indvars,dce -verify-each --validate --no-undef-input --timeout=60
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
; ERR: validated: 0 proved, 2 up to a bound, 0 wrong, 0 undecided
