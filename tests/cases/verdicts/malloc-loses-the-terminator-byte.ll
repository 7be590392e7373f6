; EXPECT: invalid
; Off by one.
declare ptr @malloc(i64)
declare void @free(ptr)
define ptr @src(i32 noundef %n) {
  %w = zext i32 %n to i64
  %s = add i64 %w, 1
  %p = call ptr @malloc(i64 %s)
  ret ptr %p
}
define ptr @tgt(i32 noundef %n) {
  %w = zext i32 %n to i64
  %p = call ptr @malloc(i64 %w)
  ret ptr %p
}
