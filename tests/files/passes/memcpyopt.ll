; RUN: opt -passes=memcpyopt -verify-each
define void @a_copy_of_a_copy(ptr noundef noalias %a, ptr noundef noalias %b, ptr noundef noalias %c) {
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 3, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %c, ptr %b, i64 3, i1 false)
  ret void
}
; OUT: define void @a_copy_of_a_copy(ptr noalias noundef %a, ptr noalias noundef %b, ptr noalias noundef %c) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 3, i1 false)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr align 1 %c, ptr align 1 %a, i64 3, i1 false)
; OUT:   ret void
; OUT: }
define void @the_origin_has_changed(ptr noundef noalias %a, ptr noundef noalias %b, ptr noundef noalias %c) {
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 3, i1 false)
  store i8 0, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %c, ptr %b, i64 3, i1 false)
  ret void
}
; OUT: define void @the_origin_has_changed(ptr noalias noundef %a, ptr noalias noundef %b, ptr noalias noundef %c) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 3, i1 false)
; OUT:   store i8 0, ptr %a, align 1
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %c, ptr %b, i64 3, i1 false)
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #0
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
