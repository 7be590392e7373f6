; EXPECT: invalid or undecided
; The pointer is published.
@g = global ptr null
define void @src(ptr %p) {
  %o = atomicrmw xchg ptr @g, ptr %p seq_cst
  ret void
}
define void @tgt(ptr captures(none) %p) {
  %o = atomicrmw xchg ptr @g, ptr %p seq_cst
  ret void
}
