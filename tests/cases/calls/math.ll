; The mathematical functions, and `errno`.
declare double @sqrt(double)
declare double @fabs(double)
declare double @floor(double)
declare double @sin(double)
declare double @cos(double)
declare double @exp(double)
declare double @exp2(double)
declare double @log(double)
declare double @pow(double, double)
declare double @fmin(double, double)
declare float @powf(float, float)
declare double @ldexp(double, i32)

define double @src_proved_floor(double noundef %x) {
  %r = call double @floor(double %x)
  ret double %r
}
define double @tgt_proved_floor(double noundef %x) {
  %r = call double @llvm.floor.f64(double %x)
  ret double %r
}

define double @src_wrong_floor_is_no_trunc(double noundef %x) {
  %r = call double @floor(double %x)
  ret double %r
}
define double @tgt_wrong_floor_is_no_trunc(double noundef %x) {
  %r = call double @llvm.trunc.f64(double %x)
  ret double %r
}

define double @src_proved_fabs(double noundef %x) {
  %r = call double @fabs(double %x)
  ret double %r
}
define double @tgt_proved_fabs(double noundef %x) {
  %r = call double @llvm.fabs.f64(double %x)
  ret double %r
}

define double @src_unproved_fabs_of_a_stranger(double noundef %x) {
  %r = call double @fabs(double %x) nobuiltin
  ret double %r
}
define double @tgt_unproved_fabs_of_a_stranger(double noundef %x) {
  %r = call double @llvm.fabs.f64(double %x)
  ret double %r
}

define double @src_proved_fmin(double noundef %x) {
  %r = call double @fmin(double %x, double 1.0)
  ret double %r
}
define double @tgt_proved_fmin(double noundef %x) {
  %r = call double @llvm.minnum.f64(double %x, double 1.0)
  ret double %r
}

define double @src_proved_sqrt_without_errno(double noundef %x) {
  %r = call double @sqrt(double %x) memory(none)
  ret double %r
}
define double @tgt_proved_sqrt_without_errno(double noundef %x) {
  %r = call double @llvm.sqrt.f64(double %x)
  ret double %r
}

define double @src_unproved_sqrt_loses_errno(double noundef %x) {
  %r = call double @sqrt(double %x)
  ret double %r
}
define double @tgt_unproved_sqrt_loses_errno(double noundef %x) {
  %r = call double @llvm.sqrt.f64(double %x)
  ret double %r
}

define double @src_unproved_sqrt_gains_errno(double noundef %x) {
  %r = call double @llvm.sqrt.f64(double %x)
  ret double %r
}
define double @tgt_unproved_sqrt_gains_errno(double noundef %x) {
  %r = call double @sqrt(double %x)
  ret double %r
}

define double @src_proved_sqrt_of_squares(double noundef %x, double noundef %y) {
  %s = fmul double %x, %x
  %t = fmul double %y, %y
  %u = fadd double %s, %t
  %r = call double @sqrt(double %u)
  ret double %r
}
define double @tgt_proved_sqrt_of_squares(double noundef %x, double noundef %y) {
  %s = fmul double %x, %x
  %t = fmul double %y, %y
  %u = fadd double %s, %t
  %r = call double @llvm.sqrt.f64(double %u)
  ret double %r
}

define double @src_proved_sqrt_of_fused_squares(double noundef %x, double noundef %y) {
  %t = fmul double %y, %y
  %u = call double @llvm.fmuladd.f64(double %x, double %x, double %t)
  %r = call double @sqrt(double %u)
  ret double %r
}
define double @tgt_proved_sqrt_of_fused_squares(double noundef %x, double noundef %y) {
  %t = fmul double %y, %y
  %u = call double @llvm.fmuladd.f64(double %x, double %x, double %t)
  %r = call double @llvm.sqrt.f64(double %u)
  ret double %r
}

define double @src_unproved_sqrt_of_a_product(double noundef %x, double noundef %y) {
  %u = fmul double %x, %y
  %r = call double @sqrt(double %u)
  ret double %r
}
define double @tgt_unproved_sqrt_of_a_product(double noundef %x, double noundef %y) {
  %u = fmul double %x, %y
  %r = call double @llvm.sqrt.f64(double %u)
  ret double %r
}

define double @src_proved_sin_without_errno(double noundef %x) {
  %r = call double @sin(double %x) memory(none)
  ret double %r
}
define double @tgt_proved_sin_without_errno(double noundef %x) {
  %r = call double @llvm.sin.f64(double %x)
  ret double %r
}

define double @src_unproved_sin_loses_errno(double noundef %x) {
  %r = call double @sin(double %x)
  ret double %r
}
define double @tgt_unproved_sin_loses_errno(double noundef %x) {
  %r = call double @llvm.sin.f64(double %x)
  ret double %r
}

define double @src_unproved_sin_is_no_cos(double noundef %x) {
  %r = call double @llvm.sin.f64(double %x)
  ret double %r
}
define double @tgt_unproved_sin_is_no_cos(double noundef %x) {
  %r = call double @llvm.cos.f64(double %x)
  ret double %r
}

define double @src_proved_cos_is_even(double noundef %x) {
  %n = fneg double %x
  %r = call double @cos(double %n)
  ret double %r
}
define double @tgt_proved_cos_is_even(double noundef %x) {
  %r = call double @cos(double %x)
  ret double %r
}

define double @src_unproved_sin_is_not_even(double noundef %x) {
  %n = fneg double %x
  %r = call double @sin(double %n)
  ret double %r
}
define double @tgt_unproved_sin_is_not_even(double noundef %x) {
  %r = call double @sin(double %x)
  ret double %r
}

define double @src_proved_sin_is_odd(double noundef %x) {
  %n = fneg double %x
  %r = call double @sin(double %n)
  ret double %r
}
define double @tgt_proved_sin_is_odd(double noundef %x) {
  %s = call double @sin(double %x)
  %r = fneg double %s
  ret double %r
}

define double @src_proved_exp_made_once(double noundef %x) {
  %first = call double @exp(double %x)
  %r = call double @exp(double %x)
  ret double %r
}
define double @tgt_proved_exp_made_once(double noundef %x) {
  %r = call double @exp(double %x)
  ret double %r
}

define double @src_unproved_last_error_counts(double noundef %x) {
  %first = call double @exp(double %x)
  %r = call double @log(double %x)
  ret double %r
}
define double @tgt_unproved_last_error_counts(double noundef %x) {
  %r = call double @log(double %x)
  %first = call double @exp(double %x)
  ret double %r
}

define double @src_proved_constant_folded(double noundef %x) {
  %r = call double @exp(double 1.0)
  ret double %r
}
define double @tgt_proved_constant_folded(double noundef %x) {
  ret double 0x4005BF0A8B145769
}

define double @src_unproved_constant_folded_badly(double noundef %x) {
  %r = call double @exp(double 1.0)
  ret double %r
}
define double @tgt_unproved_constant_folded_badly(double noundef %x) {
  ret double 0x4005BF0A8B145768
}

define double @src_unproved_overflow_folded(double noundef %x) {
  %r = call double @exp(double 1000.0)
  ret double %r
}
define double @tgt_unproved_overflow_folded(double noundef %x) {
  ret double 0x7FF0000000000000
}

define double @src_proved_square(double noundef %x) {
  %r = call double @pow(double %x, double 2.0) memory(none)
  ret double %r
}
define double @tgt_proved_square(double noundef %x) {
  %r = fmul double %x, %x
  ret double %r
}

define double @src_unproved_cube(double noundef %x) {
  %r = call double @pow(double %x, double 3.0) memory(none)
  ret double %r
}
define double @tgt_unproved_cube(double noundef %x) {
  %s = fmul double %x, %x
  %r = fmul double %s, %x
  ret double %r
}

define double @src_proved_power_of_two(double noundef %x) {
  %r = call double @pow(double 2.0, double %x)
  ret double %r
}
define double @tgt_proved_power_of_two(double noundef %x) {
  %r = call double @exp2(double %x)
  ret double %r
}

define double @src_wrong_root_of_negative_zero(double noundef %x) {
  %r = call double @pow(double %x, double 0.5) memory(none)
  ret double %r
}
define double @tgt_wrong_root_of_negative_zero(double noundef %x) {
  %r = call double @llvm.sqrt.f64(double %x)
  ret double %r
}

define double @src_proved_exp2_to_ldexp(i32 noundef %n) {
  %f = sitofp i32 %n to double
  %r = call double @llvm.exp2.f64(double %f)
  ret double %r
}
define double @tgt_proved_exp2_to_ldexp(i32 noundef %n) {
  %r = call double @llvm.ldexp.f64.i32(double 1.0, i32 %n)
  ret double %r
}

define double @src_unproved_square_loses_errno(double noundef %x) {
  %r = call double @pow(double %x, double 2.0)
  ret double %r
}
define double @tgt_unproved_square_loses_errno(double noundef %x) {
  %r = fmul double %x, %x
  ret double %r
}

define double @src_unproved_reciprocal_loses_errno(double noundef %x) {
  %r = call double @pow(double %x, double -1.0)
  ret double %r
}
define double @tgt_unproved_reciprocal_loses_errno(double noundef %x) {
  %r = fdiv double 1.0, %x
  ret double %r
}

define float @src_proved_square_keeps_errno_on_a_cold_path(float noundef %x) {
  %r = call float @powf(float %x, float 2.0)
  ret float %r
}
define float @tgt_proved_square_keeps_errno_on_a_cold_path(float noundef %x) {
  %r = fmul float %x, %x
  %bits = bitcast float %r to i32
  %excess = sub i32 %bits, 16777216
  %is_normal = icmp ult i32 %excess, 2122317824
  br i1 %is_normal, label %done, label %slow
slow:
  call float @powf(float %x, float 2.0)
  br label %done
done:
  ret float %r
}

define double @src_unproved_product_left_to_the_library(double noundef %x) {
  %r = fmul double %x, %x
  ret double %r
}
define double @tgt_unproved_product_left_to_the_library(double noundef %x) {
  %r = call double @llvm.pow.f64(double %x, double 2.0)
  ret double %r
}

define double @src_unproved_constant_left_to_the_library() {
  ret double 0x4005BF0A8B145769
}
define double @tgt_unproved_constant_left_to_the_library() {
  %r = call double @llvm.exp.f64(double 1.0)
  ret double %r
}

define double @src_proved_square_speculated(double noundef %x, i1 noundef %c) {
  br i1 %c, label %a, label %b
a:
  %r = call double @llvm.pow.f64(double %x, double 2.0)
  ret double %r
b:
  ret double 0.0
}
define double @tgt_proved_square_speculated(double noundef %x, i1 noundef %c) {
  %p = call double @llvm.pow.f64(double %x, double 2.0)
  %r = select i1 %c, double %p, double 0.0
  ret double %r
}

define void @src_unproved_root_of_poison_may_set_errno() {
  ret void
}
define void @tgt_unproved_root_of_poison_may_set_errno() {
  call double @sqrt(double poison)
  ret void
}

define void @src_unproved_scaled_one_may_underflow(double noundef %x, i32 noundef %n) {
  %r = call double @llvm.ldexp.f64.i32(double %x, i32 %n)
  %is_one = fcmp oeq double %x, 1.0
  %is_zero = fcmp oeq double %r, 0.0
  %both = and i1 %is_one, %is_zero
  br i1 %both, label %a, label %b
a:
  call double @ldexp(double %x, i32 %n)
  br label %b
b:
  ret void
}
define void @tgt_unproved_scaled_one_may_underflow(double noundef %x, i32 noundef %n) {
  ret void
}

define double @src_wrong_fmin_keeps_the_sign_of_one_zero() {
  %r = call double @fmin(double 0.0, double 1.0)
  ret double %r
}
define double @tgt_wrong_fmin_keeps_the_sign_of_one_zero() {
  ret double -0.0
}

define double @src_proved_fmin_of_two_zeros() {
  %r = call double @fmin(double 0.0, double -0.0)
  ret double %r
}
define double @tgt_proved_fmin_of_two_zeros() {
  ret double 0.0
}

define double @src_proved_fmin_to_minnum_with_nsz(double noundef %x, double noundef %y) {
  %r = call double @fmin(double %x, double %y)
  ret double %r
}
define double @tgt_proved_fmin_to_minnum_with_nsz(double noundef %x, double noundef %y) {
  %r = call nsz double @llvm.minnum.f64(double %x, double %y)
  ret double %r
}
