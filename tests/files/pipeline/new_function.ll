; A module pass may create a function, and later passes see it.
; RUN: opt -passes=count-loops,globaldce,function-attrs,ipsccp,verify
define void @f(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
; OUT: @count_loops.text.0 = private constant [8 x i8] c"f %loop\00"
; OUT: @count_loops.counts.1 = private global [3 x i64] zeroinitializer, align 8
; OUT: @count_loops.text.2 = private constant [46 x i8] c"     entries  header runs    body runs  loop\0A\00"
; OUT: @count_loops.text.3 = private constant [26 x i8] c"%12llu %12llu %12llu  %s\0A\00"
; OUT: @llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 0, ptr @count_loops.report.4, ptr null }]
; OUT: define void @f(i32 %n) #0 {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %entered = phi i64 [ 1, %entry ], [ 0, %loop ]
; OUT:   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
; OUT:   %0 = atomicrmw add ptr @count_loops.counts.1, i64 %entered monotonic, align 8
; OUT:   %1 = atomicrmw add ptr getelementptr (i64, ptr @count_loops.counts.1, i64 1), i64 1 monotonic, align 8
; OUT:   %2 = atomicrmw add ptr getelementptr (i64, ptr @count_loops.counts.1, i64 2), i64 1 monotonic, align 8
; OUT:   %next = add i32 %i, 1
; OUT:   %done = icmp eq i32 %next, %n
; OUT:   br i1 %done, label %exit, label %loop
; OUT: exit:
; OUT:   ret void
; OUT: }
; OUT: define private void @count_loops.report.4() {
; OUT:   %1 = call i32 (i32, ptr, ...) @dprintf(i32 2, ptr @count_loops.text.2)
; OUT:   %2 = load i64, ptr @count_loops.counts.1, align 8
; OUT:   %3 = load i64, ptr getelementptr (i64, ptr @count_loops.counts.1, i64 1), align 8
; OUT:   %4 = load i64, ptr getelementptr (i64, ptr @count_loops.counts.1, i64 2), align 8
; OUT:   %5 = call i32 (i32, ptr, ...) @dprintf(i32 2, ptr @count_loops.text.3, i64 %2, i64 %3, i64 %4, ptr @count_loops.text.0)
; OUT:   ret void
; OUT: }
; OUT: declare i32 @dprintf(i32, ptr, ...)
; OUT: attributes #0 = { nofree norecurse nounwind }
