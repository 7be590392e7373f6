; RUN: opt -passes=loop-idiom,instcombine -verify-each 
define void @clears(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i32, ptr %p, i64 %i
  store i32 0, ptr %at
  %next = add nuw i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret void
}
; OUT: define void @clears(ptr %p, i64 %n) {
; OUT: entry:
; OUT:   %0 = shl i64 %n, 2
; OUT:   call void @llvm.memset.p0.i64(ptr align 4 %p, i8 0, i64 %0, i1 false)
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add nuw i64 %i, 1
; OUT:   %again = icmp ne i64 %next, %n
; OUT:   br i1 %again, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @the_ranges_may_overlap(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i8, ptr %q, i64 %i
  %to = getelementptr inbounds i8, ptr %p, i64 %i
  %v = load i8, ptr %from
  store i8 %v, ptr %to
  %next = add nuw i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_ranges_may_overlap(ptr %p, ptr %q, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %from = getelementptr inbounds i8, ptr %q, i64 %i
; OUT:   %to = getelementptr inbounds i8, ptr %p, i64 %i
; OUT:   %v = load i8, ptr %from, align 1
; OUT:   store i8 %v, ptr %to, align 1
; OUT:   %next = add nuw i64 %i, 1
; OUT:   %again = icmp ne i64 %next, %n
; OUT:   br i1 %again, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #0
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: write) }
