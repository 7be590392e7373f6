; Rounding modes, exceptions, and the operations that the solver lacks.
declare void @effect()
declare void @writes(ptr) memory(argmem: write) nounwind willreturn strictfp

define internal i1 @in_any_mode(half %a) "denormal-fp-math"="dynamic" {
  %c = fcmp oeq half %a, 0.0
  ret i1 %c
}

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

define i32 @src_proved_rounded_to_an_integer() {
  %r = call i32 @llvm.lround.i32.f32(float -2.5)
  ret i32 %r
}
define i32 @tgt_proved_rounded_to_an_integer() {
  ret i32 -3
}

define i32 @src_wrong_integer_out_of_range_becomes_poison(half noundef %a) {
  %r = call i32 @llvm.lrint.i32.f16(half %a)
  ret i32 %r
}
define i32 @tgt_wrong_integer_out_of_range_becomes_poison(half noundef %a) {
  %x = call half @llvm.rint.f16(half %a)
  %r = fptosi half %x to i32
  ret i32 %r
}

define { half, i32 } @src_proved_subnormal_taken_apart() {
  %r = call { half, i32 } @llvm.frexp.f16.i32(half 0xH8003)
  ret { half, i32 } %r
}
define { half, i32 } @tgt_proved_subnormal_taken_apart() {
  ret { half, i32 } { half -0.75, i32 -22 }
}

define { float, i32 } @src_proved_normal_taken_apart() {
  %r = call { float, i32 } @llvm.frexp.f32.i32(float 8.0)
  ret { float, i32 } %r
}
define { float, i32 } @tgt_proved_normal_taken_apart() {
  ret { float, i32 } { float 0.5, i32 4 }
}

define i16 @src_proved_half_in_an_integer(i16 %h) {
  %r = call i16 @llvm.convert.to.fp16.f32(float 1.0)
  %f = call float @llvm.convert.from.fp16.f32(i16 %r)
  %i = fptoui float %f to i16
  %s = add i16 %i, %r
  ret i16 %s
}
define i16 @tgt_proved_half_in_an_integer(i16 %h) {
  ret i16 15361
}

define i1 @src_wrong_dynamic_mode_keeps_subnormals() "denormal-fp-math"="dynamic" {
  %c = fcmp oeq half 0xH0001, 0.0
  ret i1 %c
}
define i1 @tgt_wrong_dynamic_mode_keeps_subnormals() "denormal-fp-math"="dynamic" {
  ret i1 false
}

define i1 @src_proved_class_of_a_long_double() {
  %c = call i1 @llvm.is.fpclass.f80(x86_fp80 0xK3FFF8000000000000000, i32 256)
  ret i1 %c
}
define i1 @tgt_proved_class_of_a_long_double() {
  ret i1 true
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

define i1 @src_undecided_dynamic_callee_inlined(half %a) {
  %c = call i1 @in_any_mode(half %a)
  ret i1 %c
}
define i1 @tgt_undecided_dynamic_callee_inlined(half %a) {
  %c = fcmp oeq half %a, 0.0
  ret i1 %c
}

define half @src_undecided_moved_past_a_call_that_keeps_the_mode(ptr %p) strictfp {
  %r = call half @llvm.experimental.constrained.fdiv.f16(half 1.0, half 3.0, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  call void @writes(ptr %p) strictfp
  ret half %r
}
define half @tgt_undecided_moved_past_a_call_that_keeps_the_mode(ptr %p) strictfp {
  call void @writes(ptr %p) strictfp
  %r = call half @llvm.experimental.constrained.fdiv.f16(half 1.0, half 3.0, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret half %r
}

define i1 @src_unproved_moved_past_a_call_that_may_flush(half noundef %a) strictfp "denormal-fp-math"="dynamic" {
  %r = call i1 @llvm.experimental.constrained.fcmp.f16(half %a, half 0.0, metadata !"oeq", metadata !"fpexcept.ignore") strictfp
  call void @effect() strictfp
  ret i1 %r
}
define i1 @tgt_unproved_moved_past_a_call_that_may_flush(half noundef %a) strictfp "denormal-fp-math"="dynamic" {
  call void @effect() strictfp
  %r = call i1 @llvm.experimental.constrained.fcmp.f16(half %a, half 0.0, metadata !"oeq", metadata !"fpexcept.ignore") strictfp
  ret i1 %r
}

define void @src_unproved_exception_is_lost_in_a_loop(i8 noundef %n) strictfp {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp ne i8 %i, %n
  br i1 %more, label %body, label %exit
body:
  %x = call i1 @llvm.experimental.constrained.fcmps.f16(half 0xH7E00, half 0.0, metadata !"olt", metadata !"fpexcept.strict") strictfp
  %y = call half @llvm.experimental.constrained.fdiv.f16(half 1.0, half 0.0, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %next = add i8 %i, 1
  br label %loop
exit:
  ret void
}
define void @tgt_unproved_exception_is_lost_in_a_loop(i8 noundef %n) strictfp {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp ne i8 %i, %n
  br i1 %more, label %body, label %exit
body:
  %x = call i1 @llvm.experimental.constrained.fcmps.f16(half 0xH7E00, half 0.0, metadata !"olt", metadata !"fpexcept.strict") strictfp
  %next = add i8 %i, 1
  br label %loop
exit:
  ret void
}

define void @src_proved_exception_is_kept_in_a_loop(i8 noundef %n) strictfp {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp ne i8 %i, %n
  br i1 %more, label %body, label %exit
body:
  %x = call i1 @llvm.experimental.constrained.fcmps.f16(half 0xH7E00, half 0.0, metadata !"olt", metadata !"fpexcept.strict") strictfp
  %next = sub i8 %i, -1
  br label %loop
exit:
  ret void
}
define void @tgt_proved_exception_is_kept_in_a_loop(i8 noundef %n) strictfp {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp ne i8 %i, %n
  br i1 %more, label %body, label %exit
body:
  %x = call i1 @llvm.experimental.constrained.fcmps.f16(half 0xH7E00, half 0.0, metadata !"olt", metadata !"fpexcept.strict") strictfp
  %next = add i8 %i, 1
  br label %loop
exit:
  ret void
}

define void @src_unproved_exception_of_a_flushed_operand_is_lost() strictfp "denormal-fp-math"="preserve-sign" {
  %r = call half @llvm.experimental.constrained.fdiv.f16(half 0xH0001, half 0xH0001, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret void
}
define void @tgt_unproved_exception_of_a_flushed_operand_is_lost() strictfp "denormal-fp-math"="preserve-sign" {
  ret void
}
