declare void @llvm.x86.sse2.mfence() nounwind willreturn memory(none)
define void @f() {
  ret void
}
