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
; ---
; RUN: opt -passes=instcombine,partially-inline-libcalls -verify-each
declare double @log(double)
declare double @pow(double, double)
define double @only_the_valid_logarithm_folds() {
  %valid = call double @log(double 2.0)
  %sets.errno = call double @log(double -2.0)
  %sum = fadd double %valid, %sets.errno
  ret double %sum
}
; OUT: declare double @log(double)
; OUT: declare double @pow(double, double)
; OUT: define double @only_the_valid_logarithm_folds() {
; OUT:   %sets.errno = call double @log(double -2.000000e+00)
; OUT:   %sum = fadd double %sets.errno, 0x3FE62E42FEFA39EF
; OUT:   ret double %sum
; OUT: }
define double @square(double %x) {
  %r = call double @pow(double %x, double 2.0)
  ret double %r
}
; OUT: define double @square(double %x) {
; OUT:   %1 = freeze double %x
; OUT:   %2 = fmul double %1, %1
; OUT:   %3 = bitcast double %2 to i64
; OUT:   %4 = sub i64 %3, 9007199254740992
; OUT:   %5 = freeze i64 %4
; OUT:   %6 = icmp ult i64 %5, 9209861237972664320
; OUT:   br i1 %6, label %8, label %7, !prof !0
; OUT: 7:
; OUT:   %r = call double @pow(double %x, double 2.000000e+00)
; OUT:   br label %8
; OUT: 8:
; OUT:   ret double %2
; OUT: }
; OUT: !0 = !{!"branch_weights", i32 2000, i32 1}
; ---
; RUN: opt -passes=instcombine -verify-each
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@line = constant [4 x i8] c"%s\0A\00"
@string = constant [3 x i8] c"%s\00"
@character = constant [3 x i8] c"%c\00"
@letter = constant [2 x i8] c"x\00"
@empty = constant [1 x i8] zeroinitializer
@percent = constant [4 x i8] c"%%\0A\00"
declare i32 @printf(ptr, ...)
declare i32 @fprintf(ptr, ptr, ...)
declare i32 @sprintf(ptr, ptr, ...)
declare void @free(ptr)
declare i32 @abs(i32)
declare double @floor(double)
declare double @fabs(double)
declare double @sqrt(double)
declare double @pow(double, double)
declare double @fmod(double, double)
declare double @exp(double)
declare double @atan2(double, double)
define void @simpler_ways_to_print(ptr %s, i32 %c, ptr %file) {
  %1 = call i32 (ptr, ...) @printf(ptr @line, ptr %s)
  %2 = call i32 (ptr, ...) @printf(ptr @character, i32 %c)
  %3 = call i32 (ptr, ...) @printf(ptr @letter)
  %4 = call i32 (ptr, ...) @printf(ptr @empty)
  %5 = call i32 (ptr, ptr, ...) @fprintf(ptr %file, ptr @string, ptr %s)
  %6 = call i32 (ptr, ptr, ...) @fprintf(ptr %file, ptr @letter)
  ret void
}
; OUT: target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: @line = constant [4 x i8] c"%s\0A\00"
; OUT: @string = constant [3 x i8] c"%s\00"
; OUT: @character = constant [3 x i8] c"%c\00"
; OUT: @letter = constant [2 x i8] c"x\00"
; OUT: @empty = constant [1 x i8] zeroinitializer
; OUT: @percent = constant [4 x i8] c"%%\0A\00"
; OUT: declare i32 @printf(ptr, ...)
; OUT: declare i32 @fprintf(ptr, ptr, ...)
; OUT: declare i32 @sprintf(ptr, ptr, ...)
; OUT: declare void @free(ptr)
; OUT: declare i32 @abs(i32)
; OUT: declare double @floor(double)
; OUT: declare double @fabs(double)
; OUT: declare double @sqrt(double)
; OUT: declare double @pow(double, double)
; OUT: declare double @fmod(double, double)
; OUT: declare double @exp(double)
; OUT: declare double @atan2(double, double)
; OUT: define void @simpler_ways_to_print(ptr %s, i32 %c, ptr %file) {
; OUT:   %1 = call i32 @puts(ptr %s)
; OUT:   %2 = call i32 @putchar(i32 %c)
; OUT:   %3 = call i32 @putchar(i32 120)
; OUT:   %4 = call i32 @fputs(ptr %s, ptr %file)
; OUT:   %5 = call i64 @fwrite(ptr @letter, i64 1, i64 1, ptr %file)
; OUT:   ret void
; OUT: }
define i32 @the_length_of_a_plain_format(ptr %p) {
  %r = call i32 (ptr, ptr, ...) @sprintf(ptr %p, ptr @letter)
  ret i32 %r
}
; OUT: define i32 @the_length_of_a_plain_format(ptr %p) {
; OUT:   %r = call i32 (ptr, ptr, ...) @sprintf(ptr %p, ptr @letter)
; OUT:   ret i32 1
; OUT: }
define void @freeing_null() {
  call void @free(ptr null)
  ret void
}
; OUT: define void @freeing_null() {
; OUT:   ret void
; OUT: }
define i32 @a_magnitude(i32 %x) {
  %r = call i32 @abs(i32 %x)
  ret i32 %r
}
; OUT: define i32 @a_magnitude(i32 %x) {
; OUT:   %r = call i32 @llvm.abs.i32(i32 %x, i1 true)
; OUT:   ret i32 %r
; OUT: }
define double @rounding_sets_no_errno(double %x) {
  %r = call nnan double @floor(double %x)
  ret double %r
}
; OUT: define double @rounding_sets_no_errno(double %x) {
; OUT:   %r = call nnan double @llvm.floor.f64(double %x)
; OUT:   ret double %r
; OUT: }
define double @the_root_of_a_magnitude_sets_none(double %x) {
  %a = call double @fabs(double %x)
  %r = call double @sqrt(double %a)
  ret double %r
}
; OUT: define double @the_root_of_a_magnitude_sets_none(double %x) {
; OUT:   %a = call double @llvm.fabs.f64(double %x)
; OUT:   %r = call double @llvm.sqrt.f64(double %a)
; OUT:   ret double %r
; OUT: }
define double @a_square_without_errno(double %x) {
  %r = call double @pow(double %x, double 2.0) memory(none)
  ret double %r
}
; OUT: define double @a_square_without_errno(double %x) {
; OUT:   %1 = freeze double %x
; OUT:   %r = fmul double %1, %1
; OUT:   ret double %r
; OUT: }
define double @a_constant_power() {
  %r = call double @pow(double 2.0, double 10.0)
  ret double %r
}
; OUT: define double @a_constant_power() {
; OUT:   ret double 1.024000e+03
; OUT: }
define double @an_exact_remainder_of_zero() {
  %r = call double @fmod(double 6.0, double 3.0)
  ret double %r
}
; OUT: define double @an_exact_remainder_of_zero() {
; OUT:   ret double 0.000000e+00
; OUT: }
define void @a_percent_sign_is_no_plain_text(ptr %file) {
  %1 = call i32 (ptr, ...) @printf(ptr @percent)
  %2 = call i32 (ptr, ptr, ...) @fprintf(ptr %file, ptr @percent)
  ret void
}
; OUT: define void @a_percent_sign_is_no_plain_text(ptr %file) {
; OUT:   %1 = call i32 (ptr, ...) @printf(ptr @percent)
; OUT:   %2 = call i32 (ptr, ptr, ...) @fprintf(ptr %file, ptr @percent)
; OUT:   ret void
; OUT: }
define double @a_root_may_set_errno(double %x) {
  %r = call double @sqrt(double %x)
  ret double %r
}
; OUT: define double @a_root_may_set_errno(double %x) {
; OUT:   %r = call double @sqrt(double %x)
; OUT:   ret double %r
; OUT: }
define double @so_does_an_underflow() {
  %r = call double @exp(double -1000.0)
  ret double %r
}
; OUT: define double @so_does_an_underflow() {
; OUT:   %r = call double @exp(double -1.000000e+03)
; OUT:   ret double %r
; OUT: }
define double @and_a_remainder_by_zero() {
  %r = call double @fmod(double 6.0, double 0.0)
  ret double %r
}
; OUT: define double @and_a_remainder_by_zero() {
; OUT:   %r = call double @fmod(double 6.000000e+00, double 0.000000e+00)
; OUT:   ret double %r
; OUT: }
define double @and_perhaps_the_angle_of_the_origin() {
  %r = call double @atan2(double 0.0, double 0.0)
  ret double %r
}
; OUT: define double @and_perhaps_the_angle_of_the_origin() {
; OUT:   %r = call double @atan2(double 0.000000e+00, double 0.000000e+00)
; OUT:   ret double %r
; OUT: }
define double @the_rounding_mode_may_differ() strictfp {
  %r = call double @exp(double 1.0) strictfp
  ret double %r
}
; OUT: define double @the_rounding_mode_may_differ() #0 {
; OUT:   %r = call double @exp(double 1.000000e+00) #0
; OUT:   ret double %r
; OUT: }
; OUT: declare i32 @fputs(ptr readonly captures(none), ptr captures(none)) #1
; OUT: declare i64 @fwrite(ptr readonly captures(none), i64, i64, ptr captures(none)) #1
; OUT: declare i32 @llvm.abs.i32(i32, i1 immarg) #2
; OUT: declare double @llvm.fabs.f64(double) #2
; OUT: declare double @llvm.floor.f64(double) #2
; OUT: declare double @llvm.sqrt.f64(double) #2
; OUT: declare i32 @putchar(i32) #1
; OUT: declare i32 @puts(ptr readonly captures(none)) #1
; OUT: attributes #0 = { strictfp }
; OUT: attributes #1 = { nofree nounwind }
; OUT: attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

; ---
; RUN: opt -passes=instcombine -verify-each
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@line = constant [5 x i8] c"abc\0A\00"
declare i32 @printf(ptr, ...)
declare double @ceil(double)
declare double @trunc(double)
declare double @round(double)
declare double @rint(double)
declare double @nearbyint(double)
declare double @copysign(double, double)
declare double @pow(double, double)
declare ptr @__memmove_chk(ptr, ptr, i64, i64)
declare i32 @memcmp(ptr, ptr, i64)

define double @each_exact_function_has_its_intrinsic(double %x, double %y) {
  %a = call double @ceil(double %x)
  %b = call double @trunc(double %x)
  %c = call double @round(double %x)
  %d = call double @rint(double %x)
  %e = call double @nearbyint(double %x)
  %ab = call double @copysign(double %a, double %b)
  %cd = call double @copysign(double %c, double %d)
  %abcd = fadd double %ab, %cd
  %r = fadd double %abcd, %e
  ret double %r
}
; OUT: target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: @line = constant [5 x i8] c"abc\0A\00"
; OUT: declare i32 @printf(ptr, ...)
; OUT: declare double @ceil(double)
; OUT: declare double @trunc(double)
; OUT: declare double @round(double)
; OUT: declare double @rint(double)
; OUT: declare double @nearbyint(double)
; OUT: declare double @copysign(double, double)
; OUT: declare double @pow(double, double)
; OUT: declare ptr @__memmove_chk(ptr, ptr, i64, i64)
; OUT: declare i32 @memcmp(ptr, ptr, i64)
; OUT: define double @each_exact_function_has_its_intrinsic(double %x, double %y) {
; OUT:   %a = call double @llvm.ceil.f64(double %x)
; OUT:   %b = call double @llvm.trunc.f64(double %x)
; OUT:   %c = call double @llvm.round.f64(double %x)
; OUT:   %d = call double @llvm.rint.f64(double %x)
; OUT:   %e = call double @llvm.nearbyint.f64(double %x)
; OUT:   %ab = call double @llvm.copysign.f64(double %a, double %b)
; OUT:   %cd = call double @llvm.copysign.f64(double %c, double %d)
; OUT:   %abcd = fadd double %ab, %cd
; OUT:   %r = fadd double %abcd, %e
; OUT:   ret double %r
; OUT: }

define double @a_defined_base_needs_no_freeze(double noundef %x) {
  %r = call double @pow(double %x, double 2.0) memory(none)
  ret double %r
}
; OUT: define double @a_defined_base_needs_no_freeze(double noundef %x) {
; OUT:   %r = fmul double %x, %x
; OUT:   ret double %r
; OUT: }

define ptr @the_length_is_the_room(ptr %p, ptr %q, i64 %n) {
  %r = call ptr @__memmove_chk(ptr %p, ptr %q, i64 %n, i64 %n)
  ret ptr %r
}
; OUT: define ptr @the_length_is_the_room(ptr %p, ptr %q, i64 %n) {
; OUT:   call void @llvm.memmove.p0.p0.i64(ptr align 1 %p, ptr align 1 %q, i64 %n, i1 false)
; OUT:   ret ptr %p
; OUT: }

define ptr @an_unknown_length_may_exceed_it(ptr %p, ptr %q, i64 %n) {
  %r = call ptr @__memmove_chk(ptr %p, ptr %q, i64 %n, i64 8)
  ret ptr %r
}
; OUT: define ptr @an_unknown_length_may_exceed_it(ptr %p, ptr %q, i64 %n) {
; OUT:   %r = call ptr @__memmove_chk(ptr %p, ptr %q, i64 %n, i64 8)
; OUT:   ret ptr %r
; OUT: }

define void @the_tail_of_a_format_has_no_name() {
  %r = call i32 (ptr, ...) @printf(ptr getelementptr (i8, ptr @line, i64 1))
  ret void
}
; OUT: define void @the_tail_of_a_format_has_no_name() {
; OUT:   %r = call i32 (ptr, ...) @printf(ptr getelementptr (i8, ptr @line, i64 1))
; OUT:   ret void
; OUT: }

define i1 @three_bytes_are_no_integer(ptr %p, ptr %q) {
  %v = call i32 @memcmp(ptr %p, ptr %q, i64 3)
  %r = icmp eq i32 %v, 0
  ret i1 %r
}
; OUT: define i1 @three_bytes_are_no_integer(ptr %p, ptr %q) {
; OUT:   %v = call i32 @memcmp(ptr %p, ptr %q, i64 3)
; OUT:   %r = icmp eq i32 %v, 0
; OUT:   ret i1 %r
; OUT: }

define i1 @a_comparison_with_one(ptr %p, ptr %q) {
  %v = call i32 @memcmp(ptr %p, ptr %q, i64 4)
  %r = icmp eq i32 %v, 1
  ret i1 %r
}
; OUT: define i1 @a_comparison_with_one(ptr %p, ptr %q) {
; OUT:   %v = call i32 @memcmp(ptr %p, ptr %q, i64 4)
; OUT:   %r = icmp eq i32 %v, 1
; OUT:   ret i1 %r
; OUT: }
; OUT: declare double @llvm.ceil.f64(double) #0
; OUT: declare double @llvm.copysign.f64(double, double) #0
; OUT: declare void @llvm.memmove.p0.p0.i64(ptr writeonly captures(none), ptr readonly captures(none), i64, i1 immarg) #1
; OUT: declare double @llvm.nearbyint.f64(double) #0
; OUT: declare double @llvm.rint.f64(double) #0
; OUT: declare double @llvm.round.f64(double) #0
; OUT: declare double @llvm.trunc.f64(double) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; OUT: attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }

; ---
; RUN: opt -passes=instcombine -verify-each
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare double @exp(double)
declare double @log(double)
declare double @pow(double, double)

define double @an_overflow_sets_errno() {
  %r = call double @exp(double 1000.0)
  ret double %r
}
; OUT: target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: declare double @exp(double)
; OUT: declare double @log(double)
; OUT: declare double @pow(double, double)
; OUT: define double @an_overflow_sets_errno() {
; OUT:   %r = call double @exp(double 1.000000e+03)
; OUT:   ret double %r
; OUT: }

define double @so_may_a_subnormal_result() {
  %r = call double @exp(double -720.0)
  ret double %r
}
; OUT: define double @so_may_a_subnormal_result() {
; OUT:   %r = call double @exp(double -7.200000e+02)
; OUT:   ret double %r
; OUT: }

define double @an_exact_zero_sets_none() {
  %r = call double @log(double 1.0)
  ret double %r
}
; OUT: define double @an_exact_zero_sets_none() {
; OUT:   ret double 0.000000e+00
; OUT: }

define double @a_cube(double %x) {
  %r = call double @pow(double %x, double 3.0) memory(none)
  ret double %r
}
; OUT: define double @a_cube(double %x) {
; OUT:   %r = call double @pow(double %x, double 3.000000e+00) #1
; OUT:   ret double %r
; OUT: }

define double @a_square_that_may_set_errno(double %x) {
  %r = call double @pow(double %x, double 2.0)
  ret double %r
}
; OUT: define double @a_square_that_may_set_errno(double %x) {
; OUT:   %r = call double @pow(double %x, double 2.000000e+00)
; OUT:   ret double %r
; OUT: }

define float @a_subnormal_input_is_flushed_to_plus_zero(float %x) "denormal-fp-math"="positive-zero,positive-zero" {
  %r = fmul float %x, 0xB6A0000000000000
  ret float %r
}
; OUT: define float @a_subnormal_input_is_flushed_to_plus_zero(float %x) #0 {
; OUT:   %r = fmul float %x, 0.000000e+00
; OUT:   ret float %r
; OUT: }
; OUT: attributes #0 = { "denormal-fp-math"="positive-zero,positive-zero" }
; OUT: attributes #1 = { memory(none) }
