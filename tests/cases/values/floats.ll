; Rounding modes, exceptions, and the operations that the solver lacks.

define half @src_proved_zero_subtracted(half noundef %a) strictfp {
  %r = call half @llvm.experimental.constrained.fsub.f16(half %a, half 0.0, metadata !"round.upward", metadata !"fpexcept.ignore") strictfp
  ret half %r
}
define half @tgt_proved_zero_subtracted(half noundef %a) strictfp {
  ret half %a
}

define half @src_wrong_zero_subtracted_in_any_mode(half noundef %a) strictfp {
  %r = call half @llvm.experimental.constrained.fsub.f16(half %a, half 0.0, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret half %r
}
define half @tgt_wrong_zero_subtracted_in_any_mode(half noundef %a) strictfp {
  ret half %a
}

define half @src_proved_quotient_rounded_up() strictfp {
  %r = call half @llvm.experimental.constrained.fdiv.f16(half 1.0, half 3.0, metadata !"round.upward", metadata !"fpexcept.maytrap") strictfp
  ret half %r
}
define half @tgt_proved_quotient_rounded_up() strictfp {
  ret half 0xH3556
}

define half @src_wrong_quotient_rounded_to_nearest() strictfp {
  %r = call half @llvm.experimental.constrained.fdiv.f16(half 1.0, half 3.0, metadata !"round.upward", metadata !"fpexcept.maytrap") strictfp
  ret half %r
}
define half @tgt_wrong_quotient_rounded_to_nearest() strictfp {
  ret half 0xH3555
}

define half @src_unproved_inexact_quotient_raises_nothing() strictfp {
  %r = call half @llvm.experimental.constrained.fdiv.f16(half 1.0, half 3.0, metadata !"round.upward", metadata !"fpexcept.strict") strictfp
  ret half %r
}
define half @tgt_unproved_inexact_quotient_raises_nothing() strictfp {
  ret half 0xH3556
}

define half @src_proved_exact_quotient_raises_nothing() strictfp {
  %r = call half @llvm.experimental.constrained.fdiv.f16(half 1.0, half 4.0, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret half %r
}
define half @tgt_proved_exact_quotient_raises_nothing() strictfp {
  ret half 0.25
}

define half @src_unproved_exception_is_new(half noundef %a) strictfp {
  %r = call half @llvm.experimental.constrained.fmul.f16(half %a, half 3.0, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret half %r
}
define half @tgt_unproved_exception_is_new(half noundef %a) strictfp {
  %r = call half @llvm.experimental.constrained.fmul.f16(half %a, half 3.0, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  ret half %r
}

define half @src_proved_strict_operands_swapped(half noundef %a) strictfp {
  %r = call half @llvm.experimental.constrained.fmul.f16(half %a, half 3.0, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret half %r
}
define half @tgt_proved_strict_operands_swapped(half noundef %a) strictfp {
  %r = call half @llvm.experimental.constrained.fmul.f16(half 3.0, half %a, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret half %r
}

define float @src_proved_remainder_of_a_known_operand(float noundef %a) {
  %c = fcmp oeq float %a, 7.0
  %m = frem float %a, 4.0
  %r = select i1 %c, float %m, float 3.0
  ret float %r
}
define float @tgt_proved_remainder_of_a_known_operand(float noundef %a) {
  ret float 3.0
}

define double @src_wrong_remainder_swapped(double noundef %a, double noundef %b) {
  %r = frem double %a, %b
  ret double %r
}
define double @tgt_wrong_remainder_swapped(double noundef %a, double noundef %b) {
  %r = frem double %b, %a
  ret double %r
}

define x86_fp80 @src_wrong_long_double_difference(double noundef %a) {
  %x = fpext double %a to x86_fp80
  %r = fadd x86_fp80 %x, 0xK3FFF8000000000000000
  ret x86_fp80 %r
}
define x86_fp80 @tgt_wrong_long_double_difference(double noundef %a) {
  %x = fpext double %a to x86_fp80
  %r = fsub x86_fp80 %x, 0xK3FFF8000000000000000
  ret x86_fp80 %r
}
