; Output, strings and allocation.
@line = private unnamed_addr constant [4 x i8] c"hi\0A\00"
@word = private unnamed_addr constant [3 x i8] c"hi\00"
@string_line = private unnamed_addr constant [4 x i8] c"%s\0A\00"
@string = private unnamed_addr constant [3 x i8] c"%s\00"
@letter = private unnamed_addr constant [3 x i8] c"%c\00"
@number = private unnamed_addr constant [3 x i8] c"%d\00"
@empty = private unnamed_addr constant [1 x i8] c"\00"
@pair = private unnamed_addr constant [6 x i8] c"%s-%c\00"

declare i32 @printf(ptr, ...)
declare i32 @fprintf(ptr, ptr, ...)
declare i32 @sprintf(ptr, ptr, ...)
declare i32 @snprintf(ptr, i64, ptr, ...)
declare i32 @puts(ptr)
declare i32 @putchar(i32)
declare i32 @fputs(ptr, ptr)
declare i32 @fputc(i32, ptr)
declare i64 @fwrite(ptr, i64, i64, ptr)
declare ptr @memcpy(ptr, ptr, i64)
declare ptr @memmove(ptr, ptr, i64)
declare ptr @__memcpy_chk(ptr, ptr, i64, i64)
declare ptr @strcpy(ptr, ptr)
declare ptr @stpcpy(ptr, ptr)
declare ptr @strncpy(ptr, ptr, i64)
declare ptr @strchr(ptr, i32)
declare ptr @strrchr(ptr, i32)
declare ptr @memchr(ptr, i32, i64)
declare i64 @strspn(ptr, ptr)
declare i64 @strnlen(ptr, i64)
declare i32 @strcmp(ptr, ptr)
declare i32 @strncmp(ptr, ptr, i64)
declare i32 @abs(i32)
declare i32 @isdigit(i32)
declare ptr @malloc(i64)
declare ptr @realloc(ptr, i64)
declare void @free(ptr)
declare ptr @_Znwm(i64) nobuiltin
declare void @_ZdlPv(ptr) nobuiltin nounwind
declare ptr @take(i64) allockind("alloc,zeroed") allocsize(0) "alloc-family"="pool"
declare void @give(ptr allocptr) allockind("free") "alloc-family"="pool"
declare void @give_elsewhere(ptr allocptr) allockind("free") "alloc-family"="other"
declare ptr @__errno_location() nounwind willreturn memory(none)
declare i32 @ffs(i32)

define void @src_proved_printf_to_puts() {
  call i32 (ptr, ...) @printf(ptr @line)
  ret void
}
define void @tgt_proved_printf_to_puts() {
  call i32 @puts(ptr @word)
  ret void
}

define void @src_unproved_puts_adds_a_line() {
  call i32 (ptr, ...) @printf(ptr @line)
  ret void
}
define void @tgt_unproved_puts_adds_a_line() {
  call i32 @puts(ptr @line)
  ret void
}

define i32 @src_unproved_result_of_printf() {
  %r = call i32 (ptr, ...) @printf(ptr @line)
  ret i32 %r
}
define i32 @tgt_unproved_result_of_printf() {
  %r = call i32 @puts(ptr @word)
  ret i32 %r
}

define void @src_wrong_printf_of_a_stranger() {
  call i32 (ptr, ...) @printf(ptr @line) nobuiltin
  ret void
}
define void @tgt_wrong_printf_of_a_stranger() {
  ret void
}

define void @src_proved_string_to_puts(ptr %s) {
  call i32 (ptr, ...) @printf(ptr @string_line, ptr %s)
  ret void
}
define void @tgt_proved_string_to_puts(ptr %s) {
  call i32 @puts(ptr %s)
  ret void
}

define void @src_unproved_string_is_no_format(ptr %s) {
  call i32 @puts(ptr %s)
  ret void
}
define void @tgt_unproved_string_is_no_format(ptr %s) {
  call i32 (ptr, ...) @printf(ptr %s)
  ret void
}

define void @src_proved_letter_to_putchar(i32 %c) {
  call i32 (ptr, ...) @printf(ptr @letter, i32 %c)
  ret void
}
define void @tgt_proved_letter_to_putchar(i32 %c) {
  call i32 @putchar(i32 %c)
  ret void
}

define void @src_unproved_number_to_putchar(i32 %c) {
  call i32 (ptr, ...) @printf(ptr @number, i32 %c)
  ret void
}
define void @tgt_unproved_number_to_putchar(i32 %c) {
  call i32 @putchar(i32 %c)
  ret void
}

define void @src_proved_nothing_printed() {
  call i32 (ptr, ...) @printf(ptr @empty)
  ret void
}
define void @tgt_proved_nothing_printed() {
  ret void
}

define void @src_proved_fprintf_to_fwrite(ptr %f) {
  call i32 (ptr, ptr, ...) @fprintf(ptr %f, ptr @word)
  ret void
}
define void @tgt_proved_fprintf_to_fwrite(ptr %f) {
  call i64 @fwrite(ptr @word, i64 2, i64 1, ptr %f)
  ret void
}

define void @src_unproved_fwrite_of_the_zero(ptr %f) {
  call i32 (ptr, ptr, ...) @fprintf(ptr %f, ptr @word)
  ret void
}
define void @tgt_unproved_fwrite_of_the_zero(ptr %f) {
  call i64 @fwrite(ptr @word, i64 3, i64 1, ptr %f)
  ret void
}

define void @src_unproved_other_stream(ptr %f, ptr %g) {
  call i32 @fputs(ptr @word, ptr %f)
  ret void
}
define void @tgt_unproved_other_stream(ptr %f, ptr %g) {
  call i64 @fwrite(ptr @word, i64 2, i64 1, ptr %g)
  ret void
}

define void @src_unproved_stream_lost(ptr %f) {
  call i32 @fputc(i32 65, ptr %f)
  ret void
}
define void @tgt_unproved_stream_lost(ptr %f) {
  call i32 @putchar(i32 65)
  ret void
}

define void @src_proved_puts_in_a_loop(i32 noundef %n) {
entry:
  br label %l
l:
  %i = phi i32 [0, %entry], [%j, %l]
  call i32 (ptr, ...) @printf(ptr @line)
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, %n
  br i1 %c, label %l, label %e
e:
  ret void
}
define void @tgt_proved_puts_in_a_loop(i32 noundef %n) {
entry:
  br label %l
l:
  %i = phi i32 [0, %entry], [%j, %l]
  call i32 @puts(ptr @word)
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, %n
  br i1 %c, label %l, label %e
e:
  ret void
}

define ptr @src_proved_memcpy_to_intrinsic(ptr %d, ptr %s, i64 %n) {
  %r = call ptr @memcpy(ptr %d, ptr %s, i64 %n)
  ret ptr %r
}
define ptr @tgt_proved_memcpy_to_intrinsic(ptr %d, ptr %s, i64 %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr %d, ptr %s, i64 %n, i1 false)
  ret ptr %d
}

define void @src_wrong_memmove_to_memcpy(ptr %d, ptr %s) {
  call ptr @memmove(ptr %d, ptr %s, i64 8)
  ret void
}
define void @tgt_wrong_memmove_to_memcpy(ptr %d, ptr %s) {
  call void @llvm.memcpy.p0.p0.i64(ptr %d, ptr %s, i64 8, i1 false)
  ret void
}

define void @src_proved_check_passes(ptr %d, ptr %s) {
  call ptr @__memcpy_chk(ptr %d, ptr %s, i64 8, i64 8)
  ret void
}
define void @tgt_proved_check_passes(ptr %d, ptr %s) {
  call void @llvm.memcpy.p0.p0.i64(ptr %d, ptr %s, i64 8, i1 false)
  ret void
}

define void @src_unproved_check_fails(ptr %d, ptr %s) {
  call ptr @__memcpy_chk(ptr %d, ptr %s, i64 8, i64 7)
  ret void
}
define void @tgt_unproved_check_fails(ptr %d, ptr %s) {
  call void @llvm.memcpy.p0.p0.i64(ptr %d, ptr %s, i64 8, i1 false)
  ret void
}

define void @src_proved_strcpy_of_a_constant(ptr %d) {
  call ptr @strcpy(ptr %d, ptr @word)
  ret void
}
define void @tgt_proved_strcpy_of_a_constant(ptr %d) {
  call void @llvm.memcpy.p0.p0.i64(ptr %d, ptr @word, i64 3, i1 false)
  ret void
}

define void @src_wrong_strcpy_loses_its_zero(ptr %d) {
  call ptr @strcpy(ptr %d, ptr @word)
  ret void
}
define void @tgt_wrong_strcpy_loses_its_zero(ptr %d) {
  call void @llvm.memcpy.p0.p0.i64(ptr %d, ptr @word, i64 2, i1 false)
  ret void
}

define ptr @src_proved_end_of_stpcpy(ptr %d) {
  %r = call ptr @stpcpy(ptr %d, ptr @word)
  ret ptr %r
}
define ptr @tgt_proved_end_of_stpcpy(ptr %d) {
  call void @llvm.memcpy.p0.p0.i64(ptr %d, ptr @word, i64 3, i1 false)
  %r = getelementptr i8, ptr %d, i64 2
  ret ptr %r
}

define void @src_proved_strncpy_pads(ptr %d) {
  call ptr @strncpy(ptr %d, ptr @word, i64 4)
  ret void
}
define void @tgt_proved_strncpy_pads(ptr %d) {
  store i32 26984, ptr %d, align 1
  ret void
}

define void @src_wrong_strncpy_unpadded(ptr %d) {
  call ptr @strncpy(ptr %d, ptr @word, i64 4)
  ret void
}
define void @tgt_wrong_strncpy_unpadded(ptr %d) {
  call void @llvm.memcpy.p0.p0.i64(ptr %d, ptr @word, i64 3, i1 false)
  ret void
}

define i32 @src_proved_sprintf_of_pieces(ptr %d) {
  %r = call i32 (ptr, ptr, ...) @sprintf(ptr %d, ptr @pair, ptr @word, i32 0)
  ret i32 %r
}
define i32 @tgt_proved_sprintf_of_pieces(ptr %d) {
  store i40 2976104, ptr %d, align 1
  ret i32 4
}

define i32 @src_proved_snprintf_cuts(ptr %d) {
  %r = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %d, i64 2, ptr @word)
  ret i32 %r
}
define i32 @tgt_proved_snprintf_cuts(ptr %d) {
  store i16 104, ptr %d, align 1
  ret i32 2
}

define i32 @src_wrong_snprintf_counts_what_fits(ptr %d) {
  %r = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %d, i64 2, ptr @word)
  ret i32 %r
}
define i32 @tgt_wrong_snprintf_counts_what_fits(ptr %d) {
  store i16 104, ptr %d, align 1
  ret i32 1
}

define i32 @src_proved_strcmp_with_nothing(ptr %s) {
  %r = call i32 @strcmp(ptr %s, ptr @empty)
  ret i32 %r
}
define i32 @tgt_proved_strcmp_with_nothing(ptr %s) {
  %b = load i8, ptr %s
  %r = zext i8 %b to i32
  ret i32 %r
}

define i32 @src_wrong_strcmp_is_unsigned(ptr %s) {
  %r = call i32 @strcmp(ptr %s, ptr @empty)
  ret i32 %r
}
define i32 @tgt_wrong_strcmp_is_unsigned(ptr %s) {
  %b = load i8, ptr %s
  %r = sext i8 %b to i32
  ret i32 %r
}

define i32 @src_proved_strncmp_of_a_prefix() {
  %r = call i32 @strncmp(ptr @word, ptr @line, i64 2)
  ret i32 %r
}
define i32 @tgt_proved_strncmp_of_a_prefix() {
  ret i32 0
}

define i32 @src_wrong_strncmp_past_a_prefix() {
  %r = call i32 @strncmp(ptr @word, ptr @line, i64 3)
  ret i32 %r
}
define i32 @tgt_wrong_strncmp_past_a_prefix() {
  ret i32 0
}

define ptr @src_proved_strchr_finds_the_zero() {
  %r = call ptr @strchr(ptr @word, i32 256)
  ret ptr %r
}
define ptr @tgt_proved_strchr_finds_the_zero() {
  ret ptr getelementptr (i8, ptr @word, i64 2)
}

define ptr @src_proved_strrchr_finds_the_last() {
  %r = call ptr @strrchr(ptr @pair, i32 37)
  ret ptr %r
}
define ptr @tgt_proved_strrchr_finds_the_last() {
  ret ptr getelementptr (i8, ptr @pair, i64 3)
}

define ptr @src_wrong_memchr_stops_at_its_count() {
  %r = call ptr @memchr(ptr @word, i32 105, i64 1)
  ret ptr %r
}
define ptr @tgt_wrong_memchr_stops_at_its_count() {
  ret ptr getelementptr (i8, ptr @word, i64 1)
}

define i64 @src_proved_strspn() {
  %r = call i64 @strspn(ptr @line, ptr @word)
  ret i64 %r
}
define i64 @tgt_proved_strspn() {
  ret i64 2
}

define i64 @src_proved_strnlen(i64 %n) {
  %r = call i64 @strnlen(ptr @word, i64 %n)
  ret i64 %r
}
define i64 @tgt_proved_strnlen(i64 %n) {
  %r = call i64 @llvm.umin.i64(i64 %n, i64 2)
  ret i64 %r
}

define i32 @src_proved_abs(i32 %x) {
  %r = call i32 @abs(i32 %x)
  ret i32 %r
}
define i32 @tgt_proved_abs(i32 %x) {
  %r = call i32 @llvm.abs.i32(i32 %x, i1 true)
  ret i32 %r
}

define i32 @src_proved_isdigit(i32 noundef %x) {
  %r = call i32 @isdigit(i32 %x)
  ret i32 %r
}
define i32 @tgt_proved_isdigit(i32 noundef %x) {
  %d = sub i32 %x, 48
  %c = icmp ult i32 %d, 10
  %r = zext i1 %c to i32
  ret i32 %r
}

define i32 @src_wrong_isdigit(i32 noundef %x) {
  %r = call i32 @isdigit(i32 %x)
  ret i32 %r
}
define i32 @tgt_wrong_isdigit(i32 noundef %x) {
  %d = sub i32 %x, 48
  %c = icmp ult i32 %d, 9
  %r = zext i1 %c to i32
  ret i32 %r
}

define ptr @src_proved_realloc_of_null() {
  %r = call ptr @realloc(ptr null, i64 8)
  ret ptr %r
}
define ptr @tgt_proved_realloc_of_null() {
  %r = call ptr @malloc(i64 8)
  ret ptr %r
}

define ptr @src_unproved_realloc_forgets(ptr %p) {
  %r = call ptr @realloc(ptr %p, i64 8)
  ret ptr %r
}
define ptr @tgt_unproved_realloc_forgets(ptr %p) {
  %r = call ptr @malloc(i64 8)
  call void @free(ptr %p)
  ret ptr %r
}

define i32 @src_proved_new_left_out(i32 %x) {
  %p = call ptr @_Znwm(i64 4) builtin
  store i32 %x, ptr %p
  %r = load i32, ptr %p
  call void @_ZdlPv(ptr %p) builtin
  ret i32 %r
}
define i32 @tgt_proved_new_left_out(i32 %x) {
  ret i32 %x
}

define i32 @src_unproved_call_of_operator_new_left_out(i32 %x) {
  %p = call ptr @_Znwm(i64 4)
  store i32 %x, ptr %p
  %r = load i32, ptr %p
  call void @_ZdlPv(ptr %p)
  ret i32 %r
}
define i32 @tgt_unproved_call_of_operator_new_left_out(i32 %x) {
  ret i32 %x
}

define void @src_unproved_new_added() {
  ret void
}
define void @tgt_unproved_new_added() {
  %p = call ptr @_Znwm(i64 4) builtin
  call void @_ZdlPv(ptr %p) builtin
  ret void
}

define ptr @src_unproved_new_becomes_malloc() {
  %p = call ptr @_Znwm(i64 4) builtin
  ret ptr %p
}
define ptr @tgt_unproved_new_becomes_malloc() {
  %p = call ptr @malloc(i64 4)
  %c = icmp ne ptr %p, null
  br i1 %c, label %e, label %l
l:
  br label %l
e:
  ret ptr %p
}

define void @src_proved_store_before_delete(ptr %p) {
  store i32 0, ptr %p
  call void @_ZdlPv(ptr %p) builtin
  ret void
}
define void @tgt_proved_store_before_delete(ptr %p) {
  call void @_ZdlPv(ptr %p) builtin
  ret void
}

define void @src_unproved_store_to_other_before_delete(ptr %p, ptr %q) {
  store i32 0, ptr %q
  call void @_ZdlPv(ptr %p) builtin
  ret void
}
define void @tgt_unproved_store_to_other_before_delete(ptr %p, ptr %q) {
  call void @_ZdlPv(ptr %p) builtin
  ret void
}

define i8 @src_proved_own_allocator_left_out() {
  %p = call ptr @take(i64 4)
  %r = load i8, ptr %p
  call void @give(ptr %p)
  ret i8 %r
}
define i8 @tgt_proved_own_allocator_left_out() {
  ret i8 0
}

define i8 @src_unproved_other_family_left_out() {
  %p = call ptr @take(i64 4)
  %r = load i8, ptr %p
  call void @give_elsewhere(ptr %p)
  ret i8 %r
}
define i8 @tgt_unproved_other_family_left_out() {
  ret i8 0
}

define i8 @src_proved_zeroed_block() {
  %p = call ptr @take(i64 4)
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_proved_zeroed_block() {
  %p = call ptr @take(i64 4)
  ret i8 0
}

define i32 @src_unproved_malloc_sets_errno(i64 noundef %n, ptr noalias noundef %out) {
  %e = call ptr @__errno_location()
  store i32 0, ptr %e
  %p = call ptr @malloc(i64 %n)
  %r = load i32, ptr %e
  store ptr %p, ptr %out
  ret i32 %r
}
define i32 @tgt_unproved_malloc_sets_errno(i64 noundef %n, ptr noalias noundef %out) {
  %e = call ptr @__errno_location()
  store i32 0, ptr %e
  %p = call ptr @malloc(i64 %n)
  store ptr %p, ptr %out
  ret i32 0
}

define i32 @src_proved_errno_beside_a_dead_malloc() {
  %e = call ptr @__errno_location()
  store i32 0, ptr %e
  %p = call ptr @malloc(i64 4)
  call void @free(ptr %p)
  ret i32 0
}
define i32 @tgt_proved_errno_beside_a_dead_malloc() {
  %e = call ptr @__errno_location()
  store i32 0, ptr %e
  ret i32 0
}

define i1 @src_unproved_realloc_may_stay_in_place(ptr noundef %p) {
  %q = call ptr @realloc(ptr %p, i64 8)
  %c = icmp eq ptr %p, %q
  %n = icmp ne ptr %q, null
  %r = and i1 %c, %n
  ret i1 %r
}
define i1 @tgt_unproved_realloc_may_stay_in_place(ptr noundef %p) {
  %q = call ptr @realloc(ptr %p, i64 8)
  ret i1 false
}

define void @src_unproved_snprintf_onto_itself(ptr %d) {
  store i16 97, ptr %d, align 1
  ret void
}
define void @tgt_unproved_snprintf_onto_itself(ptr %d) {
  store i16 97, ptr %d, align 1
  call i32 (ptr, i64, ptr, ...) @snprintf(ptr %d, i64 2, ptr @string, ptr %d)
  ret void
}

define void @src_unproved_nothing_printed_to_no_stream() {
  ret void
}
define void @tgt_unproved_nothing_printed_to_no_stream() {
  call i32 @fputs(ptr @empty, ptr null)
  ret void
}

define void @src_unproved_nothing_written_to_no_stream() {
  ret void
}
define void @tgt_unproved_nothing_written_to_no_stream() {
  call i64 @fwrite(ptr @word, i64 1, i64 0, ptr null)
  ret void
}

define void @src_proved_nothing_printed_in_another_way(ptr %f) {
  call i32 @fputs(ptr @empty, ptr %f)
  ret void
}
define void @tgt_proved_nothing_printed_in_another_way(ptr %f) {
  call i64 @fwrite(ptr @empty, i64 0, i64 1, ptr %f)
  ret void
}

define i1 @src_unproved_isdigit_of_any_number(i32 noundef %x) {
  %d = sub i32 %x, 48
  %c = icmp ult i32 %d, 10
  ret i1 %c
}
define i1 @tgt_unproved_isdigit_of_any_number(i32 noundef %x) {
  %d = call i32 @isdigit(i32 %x)
  %c = icmp ne i32 %d, 0
  ret i1 %c
}

define i32 @src_unproved_ffs_of_a_stranger() "no-builtins" {
  %r = call i32 @ffs(i32 4)
  ret i32 %r
}
define i32 @tgt_unproved_ffs_of_a_stranger() "no-builtins" {
  ret i32 3
}

define i32 @src_undecided_strcmp_repeated(ptr noundef %p) {
  %a = call i32 @strcmp(ptr %p, ptr @empty)
  ret i32 0
}
define i32 @tgt_undecided_strcmp_repeated(ptr noundef %p) {
  %a = call i32 @strcmp(ptr %p, ptr @empty)
  %b = call i32 @strcmp(ptr %p, ptr @empty)
  %r = sub i32 %a, %b
  ret i32 %r
}
