; EXPECT: invalid
; LangRef: execution may not be assumed to continue after a volatile store.
define i32 @src(ptr %p, i32 noundef %d) {
  store volatile i32 1, ptr %p
  %q = udiv i32 100, %d
  ret i32 %q
}
define i32 @tgt(ptr %p, i32 noundef %d) {
  %q = udiv i32 100, %d
  store volatile i32 1, ptr %p
  ret i32 %q
}
