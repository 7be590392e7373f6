; RUN: opt -passes=instsimplify -verify-each --validate --timeout=300
@constant = constant [2 x i8] c"\01\02"
@variable = global i8 1
define i8 @constants_fold() {
  %a = add i8 2, 3
  %r = call i8 @llvm.ctpop.i8(i8 %a)
  ret i8 %r
}
; OUT: @constant = constant [2 x i8] c"\01\02"
; OUT: @variable = global i8 1
; OUT: define i8 @constants_fold() {
; OUT:   ret i8 2
; OUT: }
define i8 @a_load_of_a_constant() {
  %r = load i8, ptr getelementptr (i8, ptr @constant, i64 1)
  ret i8 %r
}
; OUT: define i8 @a_load_of_a_constant() {
; OUT:   ret i8 2
; OUT: }
define i1 @a_range_decides_a_test(i8 %x) {
  %low = and i8 %x, 7
  %r = icmp ult i8 %low, 8
  ret i1 %r
}
; OUT: define i1 @a_range_decides_a_test(i8 %x) {
; OUT:   ret i1 true
; OUT: }
define i1 @a_magnitude_is_never_negative(float %x) {
  %a = call float @llvm.fabs.f32(float %x)
  %r = fcmp olt float %a, 0.0
  ret i1 %r
}
; OUT: define i1 @a_magnitude_is_never_negative(float %x) {
; OUT:   ret i1 false
; OUT: }
define i8 @poison_in_a_phi_may_be_anything(i1 %c, i8 %x) {
entry:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %r = phi i8 [ poison, %left ], [ %x, %entry ]
  ret i8 %r
}
; OUT: define i8 @poison_in_a_phi_may_be_anything(i1 %c, i8 %x) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   br label %join
; OUT: join:
; OUT:   ret i8 %x
; OUT: }
define i8 @a_web_of_phis_with_one_source(i1 %c, i1 %d, i8 %x) {
entry:
  br label %loop
loop:
  %a = phi i8 [ %x, %entry ], [ %b, %latch ]
  br i1 %c, label %left, label %latch
left:
  br label %latch
latch:
  %b = phi i8 [ %a, %loop ], [ %x, %left ]
  br i1 %d, label %loop, label %end
end:
  ret i8 %b
}
; OUT: define i8 @a_web_of_phis_with_one_source(i1 %c, i1 %d, i8 %x) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   br i1 %c, label %left, label %latch
; OUT: left:
; OUT:   br label %latch
; OUT: latch:
; OUT:   br i1 %d, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %x
; OUT: }
define i8 @the_other_value_does_not_dominate_the_phi(i1 %c, i8 %x) {
entry:
  br i1 %c, label %left, label %join
left:
  %v = add i8 %x, 1
  br label %join
join:
  %r = phi i8 [ %v, %left ], [ poison, %entry ]
  ret i8 %r
}
; OUT: define i8 @the_other_value_does_not_dominate_the_phi(i1 %c, i8 %x) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   %v = add i8 %x, 1
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ %v, %left ], [ poison, %entry ]
; OUT:   ret i8 %r
; OUT: }
define i8 @a_load_of_a_variable() {
  %r = load i8, ptr @variable
  ret i8 %r
}
; OUT: define i8 @a_load_of_a_variable() {
; OUT:   %r = load i8, ptr @variable, align 1
; OUT:   ret i8 %r
; OUT: }
define i8 @a_volatile_load_of_a_constant() {
  %r = load volatile i8, ptr @constant
  ret i8 %r
}
; OUT: define i8 @a_volatile_load_of_a_constant() {
; OUT:   %r = load volatile i8, ptr @constant, align 1
; OUT:   ret i8 %r
; OUT: }
define i1 @a_magnitude_may_be_nan(float %x) {
  %a = call float @llvm.fabs.f32(float %x)
  %r = fcmp oge float %a, 0.0
  ret i1 %r
}
; OUT: define i1 @a_magnitude_may_be_nan(float %x) {
; OUT:   %a = call float @llvm.fabs.f32(float %x)
; OUT:   %r = fcmp oge float %a, 0.000000e+00
; OUT:   ret i1 %r
; OUT: }
define i8 @rules_are_left_to_instcombine(i8 %x) {
  %r = mul i8 %x, 4
  ret i8 %r
}
; OUT: define i8 @rules_are_left_to_instcombine(i8 %x) {
; OUT:   %r = mul i8 %x, 4
; OUT:   ret i8 %r
; OUT: }
; OUT: declare i8 @llvm.ctpop.i8(i8) #0
; OUT: declare float @llvm.fabs.f32(float) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ERR: validated: 6 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=instsimplify -verify-each --validate --timeout=300
define i1 @a_sum_of_squares_is_not_below_zero(half noundef %x, half noundef %y) {
  %a = fmul half %x, %x
  %b = call half @llvm.fabs.f16(half %y)
  %s = fadd half %a, %b
  %r = fcmp olt half %s, 0.0
  ret i1 %r
}
; OUT: define i1 @a_sum_of_squares_is_not_below_zero(half noundef %x, half noundef %y) {
; OUT:   ret i1 false
; OUT: }

define i1 @a_product_may_be(half %x, half %y) {
  %a = fmul half %x, %y
  %r = fcmp olt half %a, 0.0
  ret i1 %r
}
; OUT: define i1 @a_product_may_be(half %x, half %y) {
; OUT:   %a = fmul half %x, %y
; OUT:   %r = fcmp olt half %a, 0xH0000
; OUT:   ret i1 %r
; OUT: }

define i1 @so_may_a_square_plus_anything(half %x, half %y) {
  %a = call half @llvm.fmuladd.f16(half %x, half %x, half %y)
  %r = fcmp olt half %a, 0.0
  ret i1 %r
}
; OUT: define i1 @so_may_a_square_plus_anything(half %x, half %y) {
; OUT:   %a = call half @llvm.fmuladd.f16(half %x, half %x, half %y)
; OUT:   %r = fcmp olt half %a, 0xH0000
; OUT:   ret i1 %r
; OUT: }

define i1 @both_arms_are_small(i1 %c) {
  %a = select i1 %c, half 1.0, half -2.0
  %r = fcmp olt half %a, 3.0
  ret i1 %r
}
; OUT: define i1 @both_arms_are_small(i1 %c) {
; OUT:   ret i1 true
; OUT: }

define i1 @one_arm_is_nan(i1 %c) {
  %a = select i1 %c, half 1.0, half 0xH7E00
  %r = fcmp olt half %a, 3.0
  ret i1 %r
}
; OUT: define i1 @one_arm_is_nan(i1 %c) {
; OUT:   %a = select i1 %c, half 0xH3C00, half 0xH7E00
; OUT:   %r = fcmp olt half %a, 0xH4200
; OUT:   ret i1 %r
; OUT: }

define i1 @a_wide_integer_overflows_a_half(i32 %x) {
  %a = uitofp i32 %x to half
  %r = fcmp one half %a, 0xH7C00
  ret i1 %r
}
; OUT: define i1 @a_wide_integer_overflows_a_half(i32 %x) {
; OUT:   %a = uitofp i32 %x to half
; OUT:   %r = fcmp one half %a, 0xH7C00
; OUT:   ret i1 %r
; OUT: }

define i1 @swapped_bytes_keep_their_bits(i16 %x) {
  %low = and i16 %x, 255
  %a = call i16 @llvm.bswap.i16(i16 %low)
  %r = icmp eq i16 %a, 1
  ret i1 %r
}
; OUT: define i1 @swapped_bytes_keep_their_bits(i16 %x) {
; OUT:   ret i1 false
; OUT: }
; OUT: declare i16 @llvm.bswap.i16(i16) #0
; OUT: declare half @llvm.fabs.f16(half) #0
; OUT: declare half @llvm.fmuladd.f16(half, half, half) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ERR: validated: 3 proved, 0 up to a bound, 0 wrong, 0 undecided
