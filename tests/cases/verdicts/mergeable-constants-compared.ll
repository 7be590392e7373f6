; EXPECT: invalid
; unnamed_addr constants with equal contents may be merged, so the target may give true.
@a = unnamed_addr constant i32 0
@b = unnamed_addr constant i32 0
define i1 @src() {
  ret i1 false
}
define i1 @tgt() {
  %c = icmp eq ptr @a, @b
  ret i1 %c
}
