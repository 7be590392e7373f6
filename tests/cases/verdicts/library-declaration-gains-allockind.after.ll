declare ptr @malloc(i64) allockind("alloc,zeroed")
define ptr @f() {
  %r = call ptr @malloc(i64 8)
  ret ptr %r
}
