; EXPECT: invalid
; The target's vector path, taken from 8 elements on, subtracts where the source adds.
define i32 @src(ptr noundef %p, i64 noundef %n) {
entry:
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i1, %loop ]
  %s = phi i32 [ 0, %entry ], [ %s1, %loop ]
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  %v = load i32, ptr %a
  %s1 = add i32 %s, %v
  %i1 = add i64 %i, 1
  %done = icmp eq i64 %i1, %n
  br i1 %done, label %exit, label %loop
exit:
  %r = phi i32 [ 0, %entry ], [ %s1, %loop ]
  ret i32 %r
}
define i32 @tgt(ptr noundef %p, i64 noundef %n) {
entry:
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %check
check:
  %few = icmp ult i64 %n, 8
  br i1 %few, label %loop, label %wide
wide:
  %w = load <8 x i32>, ptr %p, align 4
  %t = call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %w)
  %neg = sub i32 0, %t
  %all = icmp eq i64 %n, 8
  br i1 %all, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %check ], [ 8, %wide ], [ %i1, %loop ]
  %s = phi i32 [ 0, %check ], [ %neg, %wide ], [ %s1, %loop ]
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  %v = load i32, ptr %a
  %s1 = add i32 %s, %v
  %i1 = add i64 %i, 1
  %done = icmp eq i64 %i1, %n
  br i1 %done, label %exit, label %loop
exit:
  %r = phi i32 [ 0, %entry ], [ %neg, %wide ], [ %s1, %loop ]
  ret i32 %r
}
