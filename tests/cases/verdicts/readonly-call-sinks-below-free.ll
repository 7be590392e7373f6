; EXPECT: invalid
; The target uses memory after freeing it.
declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @peek(ptr) memory(argmem: read) nounwind willreturn
define i32 @src(ptr %p) {
  %v = call i32 @peek(ptr %p)
  call void @free(ptr %p)
  ret i32 %v
}
define i32 @tgt(ptr %p) {
  call void @free(ptr %p)
  %v = call i32 @peek(ptr %p)
  ret i32 %v
}
