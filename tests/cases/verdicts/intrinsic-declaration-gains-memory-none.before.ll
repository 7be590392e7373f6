; EXPECT: invalid or undecided
; LLVM fixes the attributes of an intrinsic, whatever its declaration says.
declare void @llvm.x86.sse2.mfence()
define void @f() {
  call void @llvm.x86.sse2.mfence()
  ret void
}
