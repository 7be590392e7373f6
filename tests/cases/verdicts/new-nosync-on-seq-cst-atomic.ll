; EXPECT: invalid or undecided
; A nosync function synchronizes.
define void @src(ptr %p) {
  store atomic i32 1, ptr %p seq_cst, align 4
  ret void
}
define void @tgt(ptr %p) nosync {
  store atomic i32 1, ptr %p seq_cst, align 4
  ret void
}
