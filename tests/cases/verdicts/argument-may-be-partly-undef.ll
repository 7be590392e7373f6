; EXPECT: invalid
; x may be `and undef, 1`.
define i8 @src(i8 %x) {
  %c = icmp ult i8 %x, 2
  br i1 %c, label %y, label %n
y:
  %r = mul i8 %x, 2
  ret i8 %r
n:
  ret i8 0
}
define i8 @tgt(i8 %x) {
  %c = icmp ult i8 %x, 2
  br i1 %c, label %y, label %n
y:
  %r = add i8 %x, %x
  ret i8 %r
n:
  ret i8 0
}
