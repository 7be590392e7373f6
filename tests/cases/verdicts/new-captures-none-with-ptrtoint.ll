; EXPECT: invalid
; The address is returned.
define i64 @src(ptr %p) {
  %i = ptrtoint ptr %p to i64
  ret i64 %i
}
define i64 @tgt(ptr captures(none) %p) {
  %i = ptrtoint ptr %p to i64
  ret i64 %i
}
