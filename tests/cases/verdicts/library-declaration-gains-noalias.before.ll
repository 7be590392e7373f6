; EXPECT: invalid or undecided
; The arguments of memmove may overlap.
declare ptr @memmove(ptr, ptr, i64)
define void @f(ptr %p, ptr %q) {
  %r = call ptr @memmove(ptr %p, ptr %q, i64 8)
  ret void
}
