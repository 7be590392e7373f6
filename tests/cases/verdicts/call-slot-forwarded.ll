; EXPECT: valid
; memcpyopt's call slot rewrite, with every attribute that it needs; opt-22 -passes=memcpyopt does this.
declare void @produce(ptr captures(none) writeonly) nounwind willreturn memory(argmem: write)
define void @src(ptr noalias writable dereferenceable(8) align 4 %out) {
  %t = alloca [8 x i8], align 4
  call void @produce(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %out, ptr align 4 %t, i64 8, i1 false)
  ret void
}
define void @tgt(ptr noalias writable dereferenceable(8) align 4 %out) {
  call void @produce(ptr %out)
  ret void
}
