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
