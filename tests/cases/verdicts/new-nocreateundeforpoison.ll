; EXPECT: invalid
; The add may create poison.
define i32 @src(i32 %x) {
  %r = add nsw i32 %x, 1
  ret i32 %r
}
define i32 @tgt(i32 %x) nocreateundeforpoison {
  %r = add nsw i32 %x, 1
  ret i32 %r
}
