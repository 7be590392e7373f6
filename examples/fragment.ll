; A loop as a question quotes it.
for.cond:                                         ; preds = %for.inc, %entry
  %i = phi i32 [ 0, %entry ], [ %inc, %for.inc ]
  %cmp = icmp slt i32 %i, %n, !dbg !21
  br i1 %cmp, label %for.body, label %for.end

for.body:                                         ; preds = %for.cond
  call void @visit(i32 %i) #2
  ...

for.inc:
  %inc = add nsw i32 %i, 1
  br label %for.cond, !llvm.loop !30
