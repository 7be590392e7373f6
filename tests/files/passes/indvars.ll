; RUN: opt -passes=indvars,instcombine,dce -verify-each --validate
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
