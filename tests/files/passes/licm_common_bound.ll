; RUN: opt -passes=licm --validate --timeout=300
define i4 @below_both(i4 %n, i4 %m) {
entry:
  br label %loop
loop:
  %i = phi i4 [ 0, %entry ], [ %next, %loop ]
  %next = add i4 %i, 1
  %a = icmp ult i4 %i, %n
  %b = icmp ugt i4 %m, %i
  %more = select i1 %a, i1 %b, i1 false
  br i1 %more, label %loop, label %exit
exit:
  ret i4 %i
}
; OUT: define i4 @below_both(i4 %n, i4 %m) {
; OUT: entry:
; OUT:   %0 = freeze i4 %m
; OUT:   %1 = call i4 @llvm.umin.i4(i4 %n, i4 %0)
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i4 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add i4 %i, 1
; OUT:   %2 = icmp ult i4 %i, %1
; OUT:   br i1 %2, label %loop, label %exit
; OUT: exit:
; OUT:   ret i4 %i
; OUT: }
define i4 @below_either(i4 %n, i4 %m) {
entry:
  br label %loop
loop:
  %i = phi i4 [ 0, %entry ], [ %next, %loop ]
  %next = add i4 %i, 1
  %a = icmp slt i4 %i, %n
  %b = icmp slt i4 %i, %m
  %more = or i1 %a, %b
  br i1 %more, label %loop, label %exit
exit:
  ret i4 %i
}
; OUT: define i4 @below_either(i4 %n, i4 %m) {
; OUT: entry:
; OUT:   %0 = call i4 @llvm.smax.i4(i4 %n, i4 %m)
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i4 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add i4 %i, 1
; OUT:   %1 = icmp slt i4 %i, %0
; OUT:   br i1 %1, label %loop, label %exit
; OUT: exit:
; OUT:   ret i4 %i
; OUT: }
define i4 @mixed_signs(i4 %n, i4 %m) {
entry:
  br label %loop
loop:
  %i = phi i4 [ 0, %entry ], [ %next, %loop ]
  %next = add i4 %i, 1
  %a = icmp slt i4 %i, %n
  %b = icmp ult i4 %i, %m
  %more = and i1 %a, %b
  br i1 %more, label %loop, label %exit
exit:
  ret i4 %i
}
; OUT: define i4 @mixed_signs(i4 %n, i4 %m) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i4 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add i4 %i, 1
; OUT:   %a = icmp slt i4 %i, %n
; OUT:   %b = icmp ult i4 %i, %m
; OUT:   %more = and i1 %a, %b
; OUT:   br i1 %more, label %loop, label %exit
; OUT: exit:
; OUT:   ret i4 %i
; OUT: }
; OUT: declare i4 @llvm.smax.i4(i4, i4) #0
; OUT: declare i4 @llvm.umin.i4(i4, i4) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
