; EXPECT: invalid
; It frees a nofree parameter.
declare ptr @malloc(i64)
declare void @free(ptr)
define void @src(ptr %p) {
  call void @free(ptr %p)
  ret void
}
define void @tgt(ptr nofree %p) {
  call void @free(ptr %p)
  ret void
}
