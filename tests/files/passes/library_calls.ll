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
