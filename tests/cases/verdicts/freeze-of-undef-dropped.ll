; EXPECT: invalid
define i2 @src() {
  %f = freeze i2 undef
  ret i2 %f
}
define i2 @tgt() {
  ret i2 undef
}
