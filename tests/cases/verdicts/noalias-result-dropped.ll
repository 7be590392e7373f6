; EXPECT: valid
; Dropping a promise is always allowed.
declare ptr @make()
define ptr @src() {
  %p = call noalias ptr @make()
  ret ptr %p
}
define ptr @tgt() {
  %p = call ptr @make()
  ret ptr %p
}
