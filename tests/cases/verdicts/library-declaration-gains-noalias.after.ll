declare ptr @memmove(ptr noalias, ptr noalias, i64)
define void @f(ptr %p, ptr %q) {
  %r = call ptr @memmove(ptr %p, ptr %q, i64 8)
  ret void
}
