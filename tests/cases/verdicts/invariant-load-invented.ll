; EXPECT: invalid
; The location changes, so the target's claim is false.
define i32 @src(ptr %a) {
  store i32 7, ptr %a
  %r = load i32, ptr %a
  ret i32 %r
}
define i32 @tgt(ptr %a) {
  store i32 7, ptr %a
  %r = load i32, ptr %a, !invariant.load !{}
  ret i32 %r
}
