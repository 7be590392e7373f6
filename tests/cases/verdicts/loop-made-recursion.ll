; EXPECT: valid
; No inputs: both return 3.
define i8 @src() {
e:
  br label %l
l:
  %i = phi i8 [ 0, %e ], [ %j, %l ]
  %j = add i8 %i, 1
  %c = icmp ult i8 %j, 3
  br i1 %c, label %l, label %o
o:
  ret i8 %j
}
define internal i8 @step(i8 %i) {
  %j = add i8 %i, 1
  %c = icmp ult i8 %j, 3
  br i1 %c, label %l, label %o
l:
  %r = call i8 @step(i8 %j)
  ret i8 %r
o:
  ret i8 %j
}
define i8 @tgt() {
  %r = call i8 @step(i8 0)
  ret i8 %r
}
