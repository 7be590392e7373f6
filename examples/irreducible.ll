; A cycle with two ways in, as `goto` can make one.
define i32 @collatz(i32 %n) {
entry:
  %low = trunc i32 %n to i1
  br i1 %low, label %odd, label %even
odd:
  %x = phi i32 [ %n, %entry ], [ %half, %even ]
  %tripled = mul nuw i32 %x, 3
  %next = add nuw i32 %tripled, 1
  %done = icmp eq i32 %x, 1
  br i1 %done, label %end, label %even
even:
  %y = phi i32 [ %n, %entry ], [ %next, %odd ]
  %zeros = call i32 @llvm.cttz.i32(i32 %y, i1 true)
  %half = lshr exact i32 %y, %zeros
  br label %odd
end:
  ret i32 %x
}
