; EXPECT: valid
; The two lanes come from one use of %x, so they belong to the same member of its set.
define i16 @src(i16 %x) {
  ret i16 %x
}
define i16 @tgt(i16 %x) {
  %halves = bitcast i16 %x to <2 x i8>
  %r = bitcast <2 x i8> %halves to i16
  ret i16 %r
}
