; EXPECT: invalid
; Overestimating alignment is UB, volatile or not.
define <4 x i32> @src(ptr %p) {
  %v = load volatile <4 x i32>, ptr %p, align 1
  ret <4 x i32> %v
}
define <4 x i32> @tgt(ptr %p) {
  %v = load volatile <4 x i32>, ptr %p, align 16
  ret <4 x i32> %v
}
