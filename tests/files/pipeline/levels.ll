; RUN: opt -O1 -verify-each -disable-output -pass-remarks=unroll-full
; RUN: opt -O2 -verify-each -disable-output -pass-remarks=unroll-full
; RUN: opt -O3 -verify-each -disable-output -pass-remarks=unroll-full
; Each level unrolls one more of these loops.
define void @short(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i8 0, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 16
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @middling(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i8 0, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 150
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @long(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i8 0, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 300
  br i1 %more, label %loop, label %end
end:
  ret void
}
; ERR: <stdin>:13:3: remark: completely unrolled a loop of 16 iterations [loop-unroll-full]
; ERR: <stdin>:13:3: remark: completely unrolled a loop of 16 iterations [loop-unroll-full]
; ERR: <stdin>:25:3: remark: completely unrolled a loop of 150 iterations [loop-unroll-full]
; ERR: <stdin>:13:3: remark: completely unrolled a loop of 16 iterations [loop-unroll-full]
; ERR: <stdin>:25:3: remark: completely unrolled a loop of 150 iterations [loop-unroll-full]
; ERR: <stdin>:37:3: remark: completely unrolled a loop of 300 iterations [loop-unroll-full]
