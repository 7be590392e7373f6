; RUN: opt -passes=instcombine --validate --timeout=300
define i4 @an_undef_condition_would_mix_two_squares(i1 %c, i4 %a, i4 %b) {
  %x = mul i4 %a, %a
  %y = mul i4 %b, %b
  %r = select i1 %c, i4 %x, i4 %y
  ret i4 %r
}
; OUT: define i4 @an_undef_condition_would_mix_two_squares(i1 %c, i4 %a, i4 %b) {
; OUT:   %x = mul i4 %a, %a
; OUT:   %y = mul i4 %b, %b
; OUT:   %r = select i1 %c, i4 %x, i4 %y
; OUT:   ret i4 %r
; OUT: }
define half @the_square_of_undef_may_be_negative(half %x) {
  %square = fmul nnan half %x, %x
  %r = call half @llvm.maxnum.f16(half %square, half -1.0)
  ret half %r
}
; OUT: define half @the_square_of_undef_may_be_negative(half %x) {
; OUT:   %square = fmul nnan half %x, %x
; OUT:   %r = call half @llvm.maxnum.f16(half %square, half 0xHBC00)
; OUT:   ret half %r
; OUT: }
define half @so_its_absolute_value_stays(half %x) {
  %square = fmul nnan half %x, %x
  %sum = fadd nnan half %square, 0.0
  %r = call half @llvm.fabs.f16(half %sum)
  ret half %r
}
; OUT: define half @so_its_absolute_value_stays(half %x) {
; OUT:   %square = fmul nnan half %x, %x
; OUT:   %sum = fadd nnan half %square, 0xH0000
; OUT:   %r = call half @llvm.fabs.f16(half %sum)
; OUT:   ret half %r
; OUT: }
define half @the_outer_minimum_orders_the_zeros(half %a, half %b) {
  %inner = call nsz half @llvm.minimum.f16(half %a, half %b)
  %r = call half @llvm.minimum.f16(half %inner, half %a)
  ret half %r
}
; OUT: define half @the_outer_minimum_orders_the_zeros(half %a, half %b) {
; OUT:   %inner = call nsz half @llvm.minimum.f16(half %a, half %b)
; OUT:   %r = call half @llvm.minimum.f16(half %inner, half %a)
; OUT:   ret half %r
; OUT: }
; OUT: declare half @llvm.fabs.f16(half) #0
; OUT: declare half @llvm.maxnum.f16(half, half) #0
; OUT: declare half @llvm.minimum.f16(half, half) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ERR: validated: 0 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; These operations must read a subnormal as a positive zero.
; RUN: opt -passes=instcombine
define float @minimum(float %x) "denormal-fp-math"="positive-zero" {
  %r = call float @llvm.minimum.f32(float %x, float 0x7FF0000000000000)
  ret float %r
}
; OUT: define float @minimum(float %x) #0 {
; OUT:   %r = call float @llvm.minimum.f32(float %x, float 0x7FF0000000000000)
; OUT:   ret float %r
; OUT: }
define float @negated_product(float %x) "denormal-fp-math"="positive-zero" {
  %half = fmul float %x, 0.5
  %r = fneg float %half
  ret float %r
}
; OUT: define float @negated_product(float %x) #0 {
; OUT:   %half = fmul float %x, 5.000000e-01
; OUT:   %r = fneg float %half
; OUT:   ret float %r
; OUT: }
define float @scaling(float %x) "denormal-fp-math"="positive-zero" {
  %r = call float @llvm.ldexp.f32.i32(float %x, i32 0)
  ret float %r
}
; OUT: define float @scaling(float %x) #0 {
; OUT:   %r = call float @llvm.ldexp.f32.i32(float %x, i32 0)
; OUT:   ret float %r
; OUT: }
define float @first_power(float %x) "denormal-fp-math"="positive-zero" {
  %r = call float @llvm.powi.f32.i32(float %x, i32 1)
  ret float %r
}
; OUT: define float @first_power(float %x) #0 {
; OUT:   %r = call float @llvm.powi.f32.i32(float %x, i32 1)
; OUT:   ret float %r
; OUT: }
; OUT: declare float @llvm.ldexp.f32.i32(float, i32) #1
; OUT: declare float @llvm.minimum.f32(float, float) #1
; OUT: declare float @llvm.powi.f32.i32(float, i32) #1
; OUT: attributes #0 = { "denormal-fp-math"="positive-zero" }
; OUT: attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ---
; RUN: opt -passes=instcombine --validate --timeout=300
define float @product_with_one_flushes(float %x) "denormal-fp-math"="preserve-sign" {
  %r = fmul float %x, 1.0
  ret float %r
}
; OUT: define float @product_with_one_flushes(float %x) #0 {
; OUT:   %r = fmul float %x, 1.000000e+00
; OUT:   ret float %r
; OUT: }

define double @only_floats_are_flushed(double %x) "denormal-fp-math-f32"="preserve-sign" {
  %r = fmul double %x, 1.0
  ret double %r
}
; OUT: define double @only_floats_are_flushed(double %x) #1 {
; OUT:   ret double %x
; OUT: }
; OUT: attributes #0 = { "denormal-fp-math"="preserve-sign" }
; OUT: attributes #1 = { "denormal-fp-math-f32"="preserve-sign" }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
