; Each iteration reads the object that the one before has made, and then makes a new one.
; RUN: loops
; SAYS: iterations they depend on each other
; SAYS: flow: the load
define void @f(ptr noalias %out, i64 %n, i64 %k) {
entry:
  %buffer = alloca [8 x i32]
  call void @llvm.lifetime.start.p0(ptr %buffer)
  %cell = getelementptr inbounds i32, ptr %buffer, i64 %k
  store i32 0, ptr %cell
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = load i32, ptr %cell
  %slot = getelementptr inbounds i32, ptr %out, i64 %i
  store i32 %old, ptr %slot
  call void @llvm.lifetime.end.p0(ptr %buffer)
  call void @llvm.lifetime.start.p0(ptr %buffer)
  %new = add i32 %old, 1
  store i32 %new, ptr %cell
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
