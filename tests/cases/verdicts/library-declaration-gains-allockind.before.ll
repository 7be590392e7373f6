; EXPECT: invalid or undecided
; malloc does not clear its block.
declare ptr @malloc(i64)
define ptr @f() {
  %r = call ptr @malloc(i64 8)
  ret ptr %r
}
