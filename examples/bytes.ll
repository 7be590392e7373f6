; Rewrites with the byte type of LLVM 23, for docs/semantics.md.
target datalayout = "e-i64:64"

define void @src_copy_as_bytes(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 8 %from, i64 8, i1 false)
  ret void
}
define void @tgt_copy_as_bytes(ptr %to, ptr %from) {
  %bytes = load b64, ptr %from
  store b64 %bytes, ptr %to
  ret void
}

define void @src_copy_as_integer(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 8 %from, i64 8, i1 false)
  ret void
}
define void @tgt_copy_as_integer(ptr %to, ptr %from) {
  %number = load i64, ptr %from
  store i64 %number, ptr %to
  ret void
}

define i8 @src_freezing_load(ptr %p) {
  %number = load freeze i8, ptr %p
  ret i8 %number
}
define i8 @tgt_freezing_load(ptr %p) {
  %bytes = load b8, ptr %p
  %frozen = freeze b8 %bytes
  %number = bitcast b8 %frozen to i8
  ret i8 %number
}
