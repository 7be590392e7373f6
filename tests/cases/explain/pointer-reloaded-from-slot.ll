; RUN: memory
; SAYS: 4: store i32 2, ptr %q
; SAYS: 3: store i32 1, ptr %p, align 4$ must alias: it has the same address
declare noalias ptr @malloc(i64)
define void @f() {
  %slot = alloca ptr
  %m = call noalias ptr @malloc(i64 4)
  store ptr %m, ptr %slot
  %p = load ptr, ptr %slot
  store i32 1, ptr %p
  %q = load ptr, ptr %slot
  store i32 2, ptr %q
  ret void
}
