; EXPECT: invalid or undecided
; The loader runs what lies in .init_array.
@entry = internal global ptr @f, section ".init_array"
@llvm.used = appending global [1 x ptr] [ptr @entry], section "llvm.metadata"
define void @f() {
  ret void
}
