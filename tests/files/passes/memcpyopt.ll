; RUN: opt -passes=memcpyopt -verify-each --validate
define void @a_copy_of_a_copy(ptr noalias %a, ptr noalias %b, ptr noalias %c) {
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 3, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %c, ptr %b, i64 3, i1 false)
  ret void
}
define void @the_origin_has_changed(ptr noalias %a, ptr noalias %b, ptr noalias %c) {
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 3, i1 false)
  store i8 0, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %c, ptr %b, i64 3, i1 false)
  ret void
}
