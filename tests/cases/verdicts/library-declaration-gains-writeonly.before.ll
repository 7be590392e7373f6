; EXPECT: invalid or undecided
; strcat reads its first argument.
declare ptr @strcat(ptr, ptr)
define void @f(ptr %p, ptr %q) {
  %r = call ptr @strcat(ptr %p, ptr %q)
  ret void
}
