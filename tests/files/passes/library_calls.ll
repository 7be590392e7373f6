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
; OUT: @line = private constant [7 x i8] c"Test.\0A\00"
; OUT: @line.line = private unnamed_addr constant [6 x i8] c"Test.\00", align 1
; OUT: declare i32 @printf(ptr, ...)
; OUT: declare i64 @strlen(ptr)
; OUT: declare i32 @memcmp(ptr, ptr, i64)
; OUT: define i64 @constant_text() {
; OUT:   %1 = call i32 @puts(ptr @line.line)
; OUT:   ret i64 6
; OUT: }
define i32 @the_count_is_used() {
  %n = call i32 (ptr, ...) @printf(ptr @line)
  ret i32 %n
}
; OUT: define i32 @the_count_is_used() {
; OUT:   %n = call i32 (ptr, ...) @printf(ptr @line)
; OUT:   ret i32 %n
; OUT: }
define i64 @not_the_library() {
  %n = call i64 @strlen(ptr @line) nobuiltin
  ret i64 %n
}
; OUT: define i64 @not_the_library() {
; OUT:   %n = call i64 @strlen(ptr @line) #1
; OUT:   ret i64 %n
; OUT: }
define i1 @four_equal_bytes(ptr %p, ptr %q) {
  %order = call i32 @memcmp(ptr %p, ptr %q, i64 4)
  %r = icmp eq i32 %order, 0
  ret i1 %r
}
; OUT: define i1 @four_equal_bytes(ptr %p, ptr %q) {
; OUT:   %1 = load i32, ptr %p, align 1
; OUT:   %2 = load i32, ptr %q, align 1
; OUT:   %r = icmp eq i32 %1, %2
; OUT:   ret i1 %r
; OUT: }
; OUT: declare i32 @puts(ptr readonly captures(none)) #0
; OUT: attributes #0 = { nofree nounwind }
; OUT: attributes #1 = { nobuiltin }
; ---
declare i64 @labs(i32)
define i64 @a_signature_of_its_own() {
  %r = call i64 @labs(i32 0)
  ret i64 %r
}
; OUT: declare i64 @labs(i32)
; OUT: define i64 @a_signature_of_its_own() {
; OUT:   %r = call i64 @labs(i32 0)
; OUT:   ret i64 %r
; OUT: }
