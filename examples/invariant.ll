; for (i = 0; i < n; i++) sum += a * b + a / b;
define i8 @sum(i8 noundef %n, i8 noundef %a, i8 noundef %b) {
entry:
  br label %test
test:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %sum = phi i8 [ 0, %entry ], [ %more, %body ]
  %goes_on = icmp ult i8 %i, %n
  br i1 %goes_on, label %body, label %exit
body:
  %product = mul i8 %a, %b
  %quotient = udiv i8 %a, %b
  %term = add i8 %product, %quotient
  %more = add i8 %sum, %term
  %next = add i8 %i, 1
  br label %test
exit:
  ret i8 %sum
}
