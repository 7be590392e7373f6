; RUN: opt -passes=instcombine -verify-each
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@abcb = constant [5 x i8] c"abcb\00"
@ab = constant [3 x i8] c"ab\00"
@cb = constant [3 x i8] c"cb\00"
@unterminated = constant [2 x i8] c"ab"
@variable = global [3 x i8] c"ab\00"
declare i64 @strlen(ptr)
declare i64 @strnlen(ptr, i64)
declare i64 @strspn(ptr, ptr)
declare i32 @strcmp(ptr, ptr)
declare i32 @strncmp(ptr, ptr, i64)
declare i32 @memcmp(ptr, ptr, i64)
declare ptr @strstr(ptr, ptr)
declare ptr @strchr(ptr, i32)
declare ptr @strrchr(ptr, i32)
declare ptr @memchr(ptr, i32, i64)
declare ptr @strcpy(ptr, ptr)
declare ptr @stpcpy(ptr, ptr)
declare ptr @stpncpy(ptr, ptr, i64)
declare ptr @mempcpy(ptr, ptr, i64)
declare ptr @memmove(ptr, ptr, i64)
declare ptr @__memcpy_chk(ptr, ptr, i64, i64)
declare ptr @__memset_chk(ptr, i32, i64, i64)
declare ptr @__strcpy_chk(ptr, ptr, i64)
define i64 @a_limited_length() {
  %r = call i64 @strnlen(ptr @abcb, i64 3)
  ret i64 %r
}
; OUT: target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: @abcb = constant [5 x i8] c"abcb\00"
; OUT: @ab = constant [3 x i8] c"ab\00"
; OUT: @cb = constant [3 x i8] c"cb\00"
; OUT: @unterminated = constant [2 x i8] c"ab"
; OUT: @variable = global [3 x i8] c"ab\00"
; OUT: declare i64 @strlen(ptr)
; OUT: declare i64 @strnlen(ptr, i64)
; OUT: declare i64 @strspn(ptr, ptr)
; OUT: declare i32 @strcmp(ptr, ptr)
; OUT: declare i32 @strncmp(ptr, ptr, i64)
; OUT: declare i32 @memcmp(ptr, ptr, i64)
; OUT: declare ptr @strstr(ptr, ptr)
; OUT: declare ptr @strchr(ptr, i32)
; OUT: declare ptr @strrchr(ptr, i32)
; OUT: declare ptr @memchr(ptr, i32, i64)
; OUT: declare ptr @strcpy(ptr, ptr)
; OUT: declare ptr @stpcpy(ptr, ptr)
; OUT: declare ptr @stpncpy(ptr, ptr, i64)
; OUT: declare ptr @mempcpy(ptr, ptr, i64)
; OUT: declare ptr @memmove(ptr, ptr, i64)
; OUT: declare ptr @__memcpy_chk(ptr, ptr, i64, i64)
; OUT: declare ptr @__memset_chk(ptr, i32, i64, i64)
; OUT: declare ptr @__strcpy_chk(ptr, ptr, i64)
; OUT: define i64 @a_limited_length() {
; OUT:   ret i64 3
; OUT: }
define i64 @a_span() {
  %r = call i64 @strspn(ptr @abcb, ptr @ab)
  ret i64 %r
}
; OUT: define i64 @a_span() {
; OUT:   ret i64 2
; OUT: }
define i32 @a_prefix_is_less() {
  %r = call i32 @strcmp(ptr @ab, ptr @abcb)
  ret i32 %r
}
; OUT: define i32 @a_prefix_is_less() {
; OUT:   ret i32 -1
; OUT: }
define i32 @equal_within_the_limit() {
  %r = call i32 @strncmp(ptr @ab, ptr @abcb, i64 2)
  ret i32 %r
}
; OUT: define i32 @equal_within_the_limit() {
; OUT:   ret i32 0
; OUT: }
define i32 @a_string_equals_itself(ptr %p) {
  %r = call i32 @strcmp(ptr %p, ptr %p)
  ret i32 %r
}
; OUT: define i32 @a_string_equals_itself(ptr %p) {
; OUT:   ret i32 0
; OUT: }
define i32 @constant_bytes() {
  %r = call i32 @memcmp(ptr @cb, ptr @unterminated, i64 2)
  ret i32 %r
}
; OUT: define i32 @constant_bytes() {
; OUT:   ret i32 1
; OUT: }
define i32 @one_byte_has_no_sign(ptr %p, ptr %q) {
  %r = call i32 @memcmp(ptr %p, ptr %q, i64 1)
  ret i32 %r
}
; OUT: define i32 @one_byte_has_no_sign(ptr %p, ptr %q) {
; OUT:   %1 = load i8, ptr %p, align 1
; OUT:   %2 = zext i8 %1 to i32
; OUT:   %3 = load i8, ptr %q, align 1
; OUT:   %4 = zext i8 %3 to i32
; OUT:   %r = sub nsw i32 %2, %4
; OUT:   ret i32 %r
; OUT: }
define ptr @a_substring() {
  %r = call ptr @strstr(ptr @abcb, ptr @cb)
  ret ptr %r
}
; OUT: define ptr @a_substring() {
; OUT:   ret ptr getelementptr (i8, ptr @abcb, i64 2)
; OUT: }
define ptr @the_final_zero_is_found() {
  %r = call ptr @strchr(ptr @ab, i32 256)
  ret ptr %r
}
; OUT: define ptr @the_final_zero_is_found() {
; OUT:   ret ptr getelementptr (i8, ptr @ab, i64 2)
; OUT: }
define ptr @the_last_of_two() {
  %r = call ptr @strrchr(ptr @abcb, i32 98)
  ret ptr %r
}
; OUT: define ptr @the_last_of_two() {
; OUT:   ret ptr getelementptr (i8, ptr @abcb, i64 3)
; OUT: }
define ptr @not_within_the_length() {
  %r = call ptr @memchr(ptr @abcb, i32 99, i64 2)
  ret ptr %r
}
; OUT: define ptr @not_within_the_length() {
; OUT:   ret ptr null
; OUT: }
define ptr @a_copy_includes_the_zero(ptr %p) {
  %r = call ptr @strcpy(ptr %p, ptr @ab)
  ret ptr %r
}
; OUT: define ptr @a_copy_includes_the_zero(ptr %p) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr align 1 %p, ptr align 1 @ab, i64 3, i1 false)
; OUT:   ret ptr %p
; OUT: }
define ptr @the_end_of_a_copied_string(ptr %p) {
  %r = call ptr @stpcpy(ptr %p, ptr @ab)
  ret ptr %r
}
; OUT: define ptr @the_end_of_a_copied_string(ptr %p) {
; OUT:   %r = getelementptr i8, ptr %p, i64 2
; OUT:   %r.1 = call ptr @stpcpy(ptr %p, ptr @ab)
; OUT:   ret ptr %r
; OUT: }
define ptr @the_end_of_a_truncated_string(ptr %p) {
  %r = call ptr @stpncpy(ptr %p, ptr @abcb, i64 3)
  ret ptr %r
}
; OUT: define ptr @the_end_of_a_truncated_string(ptr %p) {
; OUT:   %r = getelementptr i8, ptr %p, i64 3
; OUT:   %r.1 = call ptr @stpncpy(ptr %p, ptr @abcb, i64 3)
; OUT:   ret ptr %r
; OUT: }
define ptr @the_end_of_copied_bytes(ptr %p, ptr %q, i64 %n) {
  %r = call ptr @mempcpy(ptr %p, ptr %q, i64 %n)
  ret ptr %r
}
; OUT: define ptr @the_end_of_copied_bytes(ptr %p, ptr %q, i64 %n) {
; OUT:   %r = getelementptr i8, ptr %p, i64 %n
; OUT:   %r.1 = call ptr @mempcpy(ptr %p, ptr %q, i64 %n)
; OUT:   ret ptr %r
; OUT: }
define ptr @a_move_becomes_the_intrinsic(ptr %p, ptr %q, i64 %n) {
  %r = call ptr @memmove(ptr %p, ptr %q, i64 %n)
  ret ptr %r
}
; OUT: define ptr @a_move_becomes_the_intrinsic(ptr %p, ptr %q, i64 %n) {
; OUT:   call void @llvm.memmove.p0.p0.i64(ptr align 1 %p, ptr align 1 %q, i64 %n, i1 false)
; OUT:   ret ptr %p
; OUT: }
define ptr @a_check_that_passes(ptr %p, ptr %q) {
  %r = call ptr @__memcpy_chk(ptr %p, ptr %q, i64 9, i64 9)
  ret ptr %r
}
; OUT: define ptr @a_check_that_passes(ptr %p, ptr %q) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr align 1 %p, ptr align 1 %q, i64 9, i1 false)
; OUT:   ret ptr %p
; OUT: }
define ptr @a_check_without_a_size(ptr %p, i32 %c, i64 %n) {
  %r = call ptr @__memset_chk(ptr %p, i32 %c, i64 %n, i64 -1)
  ret ptr %r
}
; OUT: define ptr @a_check_without_a_size(ptr %p, i32 %c, i64 %n) {
; OUT:   %1 = trunc i32 %c to i8
; OUT:   call void @llvm.memset.p0.i64(ptr align 1 %p, i8 %1, i64 %n, i1 false)
; OUT:   ret ptr %p
; OUT: }
define ptr @room_for_the_zero(ptr %p) {
  %r = call ptr @__strcpy_chk(ptr %p, ptr @ab, i64 3)
  ret ptr %r
}
; OUT: define ptr @room_for_the_zero(ptr %p) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr align 1 %p, ptr align 1 @ab, i64 3, i1 false)
; OUT:   ret ptr %p
; OUT: }
define ptr @no_room_for_the_zero(ptr %p) {
  %r = call ptr @__strcpy_chk(ptr %p, ptr @ab, i64 2)
  ret ptr %r
}
; OUT: define ptr @no_room_for_the_zero(ptr %p) {
; OUT:   %r = call ptr @__strcpy_chk(ptr %p, ptr @ab, i64 2)
; OUT:   ret ptr %r
; OUT: }
define ptr @a_check_that_fails(ptr %p, ptr %q) {
  %r = call ptr @__memcpy_chk(ptr %p, ptr %q, i64 10, i64 9)
  ret ptr %r
}
; OUT: define ptr @a_check_that_fails(ptr %p, ptr %q) {
; OUT:   %r = call ptr @__memcpy_chk(ptr %p, ptr %q, i64 10, i64 9)
; OUT:   ret ptr %r
; OUT: }
define i64 @a_string_without_an_end() {
  %r = call i64 @strlen(ptr @unterminated)
  ret i64 %r
}
; OUT: define i64 @a_string_without_an_end() {
; OUT:   %r = call i64 @strlen(ptr @unterminated)
; OUT:   ret i64 %r
; OUT: }
define i64 @a_string_that_may_change() {
  %r = call i64 @strlen(ptr @variable)
  ret i64 %r
}
; OUT: define i64 @a_string_that_may_change() {
; OUT:   %r = call i64 @strlen(ptr @variable)
; OUT:   ret i64 %r
; OUT: }
define ptr @a_search_past_the_end() {
  %r = call ptr @memchr(ptr @ab, i32 99, i64 4)
  ret ptr %r
}
; OUT: define ptr @a_search_past_the_end() {
; OUT:   %r = call ptr @memchr(ptr @ab, i32 99, i64 4)
; OUT:   ret ptr %r
; OUT: }
define i1 @an_ordering_of_four_bytes(ptr %p, ptr %q) {
  %v = call i32 @memcmp(ptr %p, ptr %q, i64 4)
  %r = icmp slt i32 %v, 0
  ret i1 %r
}
; OUT: define i1 @an_ordering_of_four_bytes(ptr %p, ptr %q) {
; OUT:   %v = call i32 @memcmp(ptr %p, ptr %q, i64 4)
; OUT:   %r = icmp slt i32 %v, 0
; OUT:   ret i1 %r
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #0
; OUT: declare void @llvm.memmove.p0.p0.i64(ptr writeonly captures(none), ptr readonly captures(none), i64, i1 immarg) #0
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #1
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: write) }

; ---
; RUN: opt -passes=instcombine -verify-each
; Each call lacks one constant, and stays.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@ab = constant [3 x i8] c"ab\00"
@number = constant [3 x i8] c"%d\00"
@no_newline = constant [3 x i8] c"ab\00"
@line = constant [4 x i8] c"ab\0A\00"
@line.line = constant [3 x i8] c"xy\00"
declare i64 @strnlen(ptr, i64)
declare i64 @strspn(ptr, ptr)
declare i32 @strcmp(ptr, ptr)
declare i32 @strncmp(ptr, ptr, i64)
declare i32 @memcmp(ptr, ptr, i64)
declare ptr @strstr(ptr, ptr)
declare ptr @strchr(ptr, i32)
declare ptr @memchr(ptr, i32, i64)
declare ptr @strcpy(ptr, ptr)
declare ptr @stpcpy(ptr, ptr)
declare i32 @sprintf(ptr, ptr, ...)
declare i32 @printf(ptr, ...)
declare i32 @fprintf(ptr, ptr, ...)
declare void @use(...)

define void @an_argument_is_unknown(ptr %p, ptr %q, i32 %c, i64 %n) {
  %1 = call i64 @strnlen(ptr @ab, i64 %n)
  %2 = call i64 @strspn(ptr @ab, ptr %p)
  %3 = call i32 @strcmp(ptr @ab, ptr %p)
  %4 = call i32 @strncmp(ptr @ab, ptr @line, i64 %n)
  %5 = call i32 @memcmp(ptr %p, ptr %q, i64 %n)
  %6 = call ptr @strstr(ptr @ab, ptr %p)
  %7 = call ptr @strchr(ptr @ab, i32 %c)
  %8 = call ptr @memchr(ptr @ab, i32 0, i64 %n)
  %9 = call ptr @strcpy(ptr %p, ptr %q)
  %10 = call ptr @stpcpy(ptr %p, ptr %q)
  %11 = call i32 (ptr, ptr, ...) @sprintf(ptr %p, ptr @number, i32 %c)
  %12 = call i32 @memcmp(ptr @ab, ptr @line, i64 4)
  call void (...) @use(i64 %1, i64 %2, i32 %3, i32 %4, i32 %5, ptr %6, ptr %7, ptr %8, ptr %9, ptr %10, i32 %11, i32 %12)
  ret void
}
; OUT: target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: @ab = constant [3 x i8] c"ab\00"
; OUT: @number = constant [3 x i8] c"%d\00"
; OUT: @no_newline = constant [3 x i8] c"ab\00"
; OUT: @line = constant [4 x i8] c"ab\0A\00"
; OUT: @line.line = constant [3 x i8] c"xy\00"
; OUT: declare i64 @strnlen(ptr, i64)
; OUT: declare i64 @strspn(ptr, ptr)
; OUT: declare i32 @strcmp(ptr, ptr)
; OUT: declare i32 @strncmp(ptr, ptr, i64)
; OUT: declare i32 @memcmp(ptr, ptr, i64)
; OUT: declare ptr @strstr(ptr, ptr)
; OUT: declare ptr @strchr(ptr, i32)
; OUT: declare ptr @memchr(ptr, i32, i64)
; OUT: declare ptr @strcpy(ptr, ptr)
; OUT: declare ptr @stpcpy(ptr, ptr)
; OUT: declare i32 @sprintf(ptr, ptr, ...)
; OUT: declare i32 @printf(ptr, ...)
; OUT: declare i32 @fprintf(ptr, ptr, ...)
; OUT: declare void @use(...)
; OUT: define void @an_argument_is_unknown(ptr %p, ptr %q, i32 %c, i64 %n) {
; OUT:   %1 = call i64 @strnlen(ptr @ab, i64 %n)
; OUT:   %2 = call i64 @strspn(ptr @ab, ptr %p)
; OUT:   %3 = call i32 @strcmp(ptr @ab, ptr %p)
; OUT:   %4 = call i32 @strncmp(ptr @ab, ptr @line, i64 %n)
; OUT:   %5 = call i32 @memcmp(ptr %p, ptr %q, i64 %n)
; OUT:   %6 = call ptr @strstr(ptr @ab, ptr %p)
; OUT:   %7 = call ptr @strchr(ptr @ab, i32 %c)
; OUT:   %8 = call ptr @memchr(ptr @ab, i32 0, i64 %n)
; OUT:   %9 = call ptr @strcpy(ptr %p, ptr %q)
; OUT:   %10 = call ptr @stpcpy(ptr %p, ptr %q)
; OUT:   %11 = call i32 (ptr, ptr, ...) @sprintf(ptr %p, ptr @number, i32 %c)
; OUT:   %12 = call i32 @memcmp(ptr @ab, ptr @line, i64 4)
; OUT:   call void (...) @use(i64 %1, i64 %2, i32 %3, i32 %4, i32 %5, ptr %6, ptr %7, ptr %8, ptr %9, ptr %10, i32 %11, i32 %12)
; OUT:   ret void
; OUT: }

define void @nothing_simpler_prints_the_same(ptr %file, i32 %c) {
  %1 = call i32 (ptr, ...) @printf(ptr @no_newline)
  %2 = call i32 (ptr, ptr, ...) @fprintf(ptr %file, ptr @number, i32 %c)
  ret void
}
; OUT: define void @nothing_simpler_prints_the_same(ptr %file, i32 %c) {
; OUT:   %1 = call i32 (ptr, ...) @printf(ptr @no_newline)
; OUT:   %2 = call i32 (ptr, ptr, ...) @fprintf(ptr %file, ptr @number, i32 %c)
; OUT:   ret void
; OUT: }

define void @the_name_for_the_line_is_taken() {
  %1 = call i32 (ptr, ...) @printf(ptr @line)
  ret void
}
; OUT: define void @the_name_for_the_line_is_taken() {
; OUT:   %1 = call i32 (ptr, ...) @printf(ptr @line)
; OUT:   ret void
; OUT: }

define void @putchar_is_not_the_library() "no-builtin-putchar" {
  %1 = call i32 (ptr, ...) @printf(ptr getelementptr (i8, ptr @ab, i64 1))
  ret void
}
; OUT: define void @putchar_is_not_the_library() #0 {
; OUT:   %1 = call i32 (ptr, ...) @printf(ptr getelementptr (i8, ptr @ab, i64 1))
; OUT:   ret void
; OUT: }

define i32 @the_order_is_used_besides_the_equality(ptr %p, ptr %q) {
  %v = call i32 @memcmp(ptr %p, ptr %q, i64 4)
  %same = icmp eq i32 %v, 0
  %r = select i1 %same, i32 7, i32 %v
  ret i32 %r
}
; OUT: define i32 @the_order_is_used_besides_the_equality(ptr %p, ptr %q) {
; OUT:   %v = call i32 @memcmp(ptr %p, ptr %q, i64 4)
; OUT:   %same = icmp eq i32 %v, 0
; OUT:   %r = select i1 %same, i32 7, i32 %v
; OUT:   ret i32 %r
; OUT: }
; OUT: attributes #0 = { "no-builtin-putchar" }
