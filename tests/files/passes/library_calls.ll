; RUN: opt -passes=instcombine -verify-each 
@line = private constant [7 x i8] c"Test.\0A\00"
declare i32 @printf(ptr, ...)
declare i64 @strlen(ptr)
declare i32 @memcmp(ptr, ptr, i64)
define i64 @constant_text() {
  %ignored = call i32 (ptr, ...) @printf(ptr @line)
  %n = call i64 @strlen(ptr @line)
  ret i64 %n
}
define i32 @the_count_is_used() {
  %n = call i32 (ptr, ...) @printf(ptr @line)
  ret i32 %n
}
define i64 @not_the_library() {
  %n = call i64 @strlen(ptr @line) nobuiltin
  ret i64 %n
}
define i1 @four_equal_bytes(ptr %p, ptr %q) {
  %order = call i32 @memcmp(ptr %p, ptr %q, i64 4)
  %r = icmp eq i32 %order, 0
  ret i1 %r
}
