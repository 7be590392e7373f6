declare ptr @strcat(ptr writeonly, ptr)
define void @f(ptr %p, ptr %q) {
  %r = call ptr @strcat(ptr %p, ptr %q)
  ret void
}
