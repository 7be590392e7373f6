; EXPECT: invalid
; The source always runs 100 rounds and clears the array; the target does nothing.
define void @src(ptr noundef %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i1, %loop ]
  %a = getelementptr inbounds i8, ptr %p, i64 %i
  store i8 0, ptr %a
  %i1 = add i64 %i, 1
  %done = icmp eq i64 %i1, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
define void @tgt(ptr noundef %p) {
  ret void
}
