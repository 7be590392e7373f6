; RUN: opt -passes=loop-vectorize,loop-unroll -verify-each -disable-output -pass-remarks=loop-
; A loop stays plain while a request for it is open.
target triple = "x86_64-unknown-linux-gnu"
define void @distribution_is_open(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret void
}
define void @distribution_is_declined(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !1
end:
  ret void
}
define void @vectors_are_open(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  store volatile i32 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !2
end:
  ret void
}
define void @interleaving_is_open(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !3
end:
  ret void
}
define void @vectors_are_done(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  store volatile i32 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !4
end:
  ret void
}
define void @jamming_is_open(ptr %a, i64 %n) {
entry:
  br label %outer
outer:
  %j = phi i64 [ 0, %entry ], [ %j.next, %latch ]
  br label %loop
loop:
  %i = phi i64 [ 0, %outer ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %latch, label %loop
latch:
  %j.next = add nuw nsw i64 %j, 1
  %j.done = icmp eq i64 %j.next, %n
  br i1 %j.done, label %end, label %outer, !llvm.loop !5
end:
  ret void
}
define void @jamming_by_a_count_is_open(ptr %a, i64 %n) {
entry:
  br label %outer
outer:
  %j = phi i64 [ 0, %entry ], [ %j.next, %latch ]
  br label %loop
loop:
  %i = phi i64 [ 0, %outer ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %latch, label %loop
latch:
  %j.next = add nuw nsw i64 %j, 1
  %j.done = icmp eq i64 %j.next, %n
  br i1 %j.done, label %end, label %outer, !llvm.loop !6
end:
  ret void
}
define void @jamming_is_declined(ptr %a, i64 %n) {
entry:
  br label %outer
outer:
  %j = phi i64 [ 0, %entry ], [ %j.next, %latch ]
  br label %loop
loop:
  %i = phi i64 [ 0, %outer ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %latch, label %loop
latch:
  %j.next = add nuw nsw i64 %j, 1
  %j.done = icmp eq i64 %j.next, %n
  br i1 %j.done, label %end, label %outer, !llvm.loop !7
end:
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.distribute.enable", i1 true}}
!1 = distinct !{!1, !{!"llvm.loop.distribute.enable", i1 false}}
!2 = distinct !{!2, !{!"llvm.loop.vectorize.enable", i1 true}, !{!"llvm.loop.unroll.count", i32 2}}
!3 = distinct !{!3, !{!"llvm.loop.vectorize.enable", i1 true}, !{!"llvm.loop.vectorize.width", i32 1}}
!4 = distinct !{!4, !{!"llvm.loop.vectorize.enable", i1 true}, !{!"llvm.loop.unroll.count", i32 2}, !{!"llvm.loop.isvectorized", i32 1}}
!5 = distinct !{!5, !{!"llvm.loop.unroll_and_jam.enable"}}
!6 = distinct !{!6, !{!"llvm.loop.unroll_and_jam.count", i32 2}}
!7 = distinct !{!7, !{!"llvm.loop.unroll_and_jam.count", i32 1}}
; ERR: <stdin>:26:3: remark: vectorized loop (vectorization width: 4, interleaved count: 2) [loop-vectorize]
; ERR: <stdin>:65:3: remark: unrolled a loop by a factor of 2 [loop-unroll]
; ERR: <stdin>:121:3: remark: vectorized loop (vectorization width: 4, interleaved count: 2) [loop-vectorize]
; ERR: <stdin>:39:3: warning: loop not vectorized: there is no vector form of the store at <stdin>:36:3 [transform-warning]
