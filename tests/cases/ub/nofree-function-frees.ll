; Nofree function frees.
; UB-LINE: 6
declare ptr @malloc(i64)
declare void @free(ptr)
define void @f(ptr %p) nofree {
  call void @free(ptr %p)
  ret void
}
define i32 @main() {
  %a = call ptr @malloc(i64 1)
  call void @f(ptr %a)
  ret i32 0
}
