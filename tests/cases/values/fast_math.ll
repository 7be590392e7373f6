; The flags that allow rewrites.

define float @src_proved_regrouped_product(float noundef %a, float noundef %b, float noundef %c) {
  %x = fmul reassoc float %a, %b
  %r = fmul reassoc arcp float %x, %c
  ret float %r
}
define float @tgt_proved_regrouped_product(float noundef %a, float noundef %b, float noundef %c) {
  %x = fmul reassoc float %b, %c
  %r = fmul reassoc float %a, %x
  ret float %r
}

define float @src_unproved_inner_operation_is_strict(float noundef %a, float noundef %b, float noundef %c) {
  %x = fmul float %a, %b
  %r = fmul reassoc float %x, %c
  ret float %r
}
define float @tgt_unproved_inner_operation_is_strict(float noundef %a, float noundef %b, float noundef %c) {
  %x = fmul float %b, %c
  %r = fmul float %a, %x
  ret float %r
}

define float @src_unproved_flag_of_only_one_operation_spreads(float noundef %a, float noundef %b, float noundef %c) {
  %x = fmul reassoc float %a, %b
  %r = fmul reassoc afn float %x, %c
  ret float %r
}
define float @tgt_unproved_flag_of_only_one_operation_spreads(float noundef %a, float noundef %b, float noundef %c) {
  %x = fmul reassoc afn float %b, %c
  %r = fmul reassoc afn float %a, %x
  ret float %r
}

define float @src_proved_factored(float noundef %a, float noundef %b, float noundef %c) {
  %x = fmul fast float %a, %c
  %y = fmul fast float %b, %c
  %r = fsub fast float %x, %y
  ret float %r
}
define float @tgt_proved_factored(float noundef %a, float noundef %b, float noundef %c) {
  %x = fsub fast float %a, %b
  %r = fmul fast float %x, %c
  ret float %r
}

define float @src_unproved_other_operand(float noundef %a, float noundef %b, float noundef %c) {
  %x = fmul fast float %a, %c
  %y = fmul fast float %b, %c
  %r = fsub fast float %x, %y
  ret float %r
}
define float @tgt_unproved_other_operand(float noundef %a, float noundef %b, float noundef %c) {
  %x = fsub fast float %a, %c
  %r = fmul fast float %x, %b
  ret float %r
}

define float @src_unproved_undef_is_used_more_often(float %a, float %b, float %c) {
  %x = fadd fast float %a, %b
  %r = fmul fast float %x, %c
  ret float %r
}
define float @tgt_unproved_undef_is_used_more_often(float %a, float %b, float %c) {
  %x = fmul fast float %a, %c
  %y = fmul fast float %b, %c
  %r = fadd fast float %x, %y
  ret float %r
}

define float @src_proved_distributed(float noundef %a, float noundef %b, float noundef %c) {
  %x = fadd fast float %a, %b
  %r = fmul fast float %x, %c
  ret float %r
}
define float @tgt_proved_distributed(float noundef %a, float noundef %b, float noundef %c) {
  %x = fmul fast float %a, %c
  %y = fmul fast float %b, %c
  %r = fadd fast float %x, %y
  ret float %r
}

define float @src_proved_exact_operations_exchanged(float noundef %a, float noundef %b, i1 noundef %c) {
  %x = select reassoc i1 %c, float %a, float %b
  %r = fneg reassoc float %x
  ret float %r
}
define float @tgt_proved_exact_operations_exchanged(float noundef %a, float noundef %b, i1 noundef %c) {
  %x = fneg reassoc float %a
  %y = fneg reassoc float %b
  %r = select reassoc i1 %c, float %x, float %y
  ret float %r
}

define float @src_unproved_negation_of_an_open_result_gains_a_flag(float noundef %a, float noundef %b) {
  %x = fadd reassoc float %a, %b
  %r = fneg float %x
  ret float %r
}
define float @tgt_unproved_negation_of_an_open_result_gains_a_flag(float noundef %a, float noundef %b) {
  %x = fadd reassoc float %a, %b
  %r = fneg afn float %x
  ret float %r
}

define float @src_proved_constants_rounded(float %a) {
  %x = fdiv reassoc arcp float %a, 3.0
  %r = fmul reassoc arcp float %x, 5.0
  ret float %r
}
define float @tgt_proved_constants_rounded(float %a) {
  %r = fmul reassoc arcp float %a, 0x3FFAAAAAA0000000
  ret float %r
}

define float @src_unproved_constant_one_place_off(float %a) {
  %x = fdiv reassoc arcp float %a, 3.0
  %r = fmul reassoc arcp float %x, 5.0
  ret float %r
}
define float @tgt_unproved_constant_one_place_off(float %a) {
  %r = fmul reassoc arcp float %a, 0x3FFAAAAAC0000000
  ret float %r
}

define <2 x float> @src_proved_lanes_have_their_own_constants(ptr %p) {
  %v = load <2 x float>, ptr %p
  %x = fadd fast <2 x float> %v, <float 1.0, float 2.0>
  %r = fadd fast <2 x float> %x, splat (float 4.0)
  ret <2 x float> %r
}
define <2 x float> @tgt_proved_lanes_have_their_own_constants(ptr %p) {
  %v = load <2 x float>, ptr %p
  %r = fadd fast <2 x float> %v, <float 5.0, float 6.0>
  ret <2 x float> %r
}

define <2 x float> @src_unproved_second_lane_differs(<2 x float> %v) {
  %x = fadd fast <2 x float> %v, <float 1.0, float 2.0>
  %r = fadd fast <2 x float> %x, splat (float 4.0)
  ret <2 x float> %r
}
define <2 x float> @tgt_unproved_second_lane_differs(<2 x float> %v) {
  %r = fadd fast <2 x float> %v, splat (float 5.0)
  ret <2 x float> %r
}

define float @src_proved_cancelled(float noundef %a, float noundef %b, float noundef %c) {
  %x = fadd fast float %a, %b
  %r = fsub fast float %x, %b
  ret float %r
}
define float @tgt_proved_cancelled(float noundef %a, float noundef %b, float noundef %c) {
  ret float %a
}

define float @src_unproved_cancelled_without_nnan(float noundef %a, float noundef %b, float noundef %c) {
  %x = fadd reassoc nsz float %a, %b
  %r = fsub reassoc nsz float %x, %b
  ret float %r
}
define float @tgt_unproved_cancelled_without_nnan(float noundef %a, float noundef %b, float noundef %c) {
  ret float %a
}

define float @src_unproved_zero_added_without_nsz(float %a) {
  %r = fadd reassoc float %a, 0.0
  ret float %r
}
define float @tgt_unproved_zero_added_without_nsz(float %a) {
  ret float %a
}

define float @src_proved_reciprocal(float %a) {
  %r = fdiv arcp float %a, 3.0
  ret float %r
}
define float @tgt_proved_reciprocal(float %a) {
  %r = fmul arcp float %a, 0x3FD5555560000000
  ret float %r
}

define half @src_unproved_reciprocal_without_arcp(half noundef %a) {
  %r = fdiv reassoc half %a, 3.0
  ret half %r
}
define half @tgt_unproved_reciprocal_without_arcp(half noundef %a) {
  %r = fmul reassoc half %a, 0xH3555
  ret half %r
}

define float @src_proved_contracted(float noundef %a, float noundef %b, float noundef %c) {
  %x = fmul contract float %a, %b
  %r = fsub contract float %c, %x
  ret float %r
}
define float @tgt_proved_contracted(float noundef %a, float noundef %b, float noundef %c) {
  %n = fneg contract float %a
  %r = call contract float @llvm.fma.f32(float %n, float %b, float %c)
  ret float %r
}

define half @src_unproved_contracted_with_one_flag(half noundef %a) {
  %x = fmul half %a, 3.0
  %r = fadd contract half %x, 1.0
  ret half %r
}
define half @tgt_unproved_contracted_with_one_flag(half noundef %a) {
  %r = call half @llvm.fma.f16(half %a, half 3.0, half 1.0)
  ret half %r
}

define float @src_wrong_sum_gains_reassoc(float noundef %a, float noundef %b, float noundef %c) {
  %x = fadd float %a, %b
  %r = fadd float %x, %c
  ret float %r
}
define float @tgt_wrong_sum_gains_reassoc(float noundef %a, float noundef %b, float noundef %c) {
  %x = fadd reassoc float %a, %b
  %r = fadd reassoc float %x, %c
  ret float %r
}

define float @src_wrong_quotient_gains_arcp(float noundef %a) {
  %r = fdiv float %a, 3.0
  ret float %r
}
define float @tgt_wrong_quotient_gains_arcp(float noundef %a) {
  %r = fdiv arcp float %a, 3.0
  ret float %r
}

define i8 @src_wrong_beside_fast_arithmetic(float %a, ptr %p) {
  %x = fmul fast float %a, %a
  store float %x, ptr %p
  ret i8 1
}
define i8 @tgt_wrong_beside_fast_arithmetic(float %a, ptr %p) {
  %x = fmul fast float %a, %a
  store float %x, ptr %p
  ret i8 2
}

define float @src_proved_in_a_loop(float noundef %a, i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi float [ %a, %entry ], [ %r, %loop ]
  %x = fmul fast float %s, 3.0
  %r = fmul fast float %x, 5.0
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %r
}
define float @tgt_proved_in_a_loop(float noundef %a, i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi float [ %a, %entry ], [ %r, %loop ]
  %r = fmul fast float %s, 15.0
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %r
}

define float @src_unproved_new_division_by_zero(float noundef %a, float noundef %b) {
  %r = fmul reassoc float %a, %b
  ret float %r
}
define float @tgt_unproved_new_division_by_zero(float noundef %a, float noundef %b) {
  %x = fmul reassoc float %a, %a
  %y = fmul reassoc float %x, %b
  %r = fdiv reassoc float %y, %a
  ret float %r
}

define <2 x half> @src_wrong_reversal_gains_nnan(<2 x half> %v) {
  %r = call <2 x half> @llvm.vector.reverse.v2f16(<2 x half> %v)
  ret <2 x half> %r
}
define <2 x half> @tgt_wrong_reversal_gains_nnan(<2 x half> %v) {
  %r = call nnan <2 x half> @llvm.vector.reverse.v2f16(<2 x half> %v)
  ret <2 x half> %r
}

define <2 x half> @src_wrong_masked_load_gains_ninf(ptr %p) {
  %r = call <2 x half> @llvm.masked.load.v2f16.p0(ptr %p, <2 x i1> <i1 true, i1 false>, <2 x half> zeroinitializer)
  ret <2 x half> %r
}
define <2 x half> @tgt_wrong_masked_load_gains_ninf(ptr %p) {
  %r = call ninf <2 x half> @llvm.masked.load.v2f16.p0(ptr %p, <2 x i1> <i1 true, i1 false>, <2 x half> zeroinitializer)
  ret <2 x half> %r
}

define <2 x half> @src_proved_reversal_keeps_nnan(<2 x half> noundef %v) {
  %a = call nnan <2 x half> @llvm.vector.reverse.v2f16(<2 x half> %v)
  %r = call nnan <2 x half> @llvm.vector.reverse.v2f16(<2 x half> %a)
  ret <2 x half> %r
}
define <2 x half> @tgt_proved_reversal_keeps_nnan(<2 x half> noundef %v) {
  ret <2 x half> %v
}

define <1 x half> @src_unproved_lane_that_is_left_out_gains_nnan(half noundef %a) {
  ret <1 x half> zeroinitializer
}
define <1 x half> @tgt_unproved_lane_that_is_left_out_gains_nnan(half noundef %a) {
  %v = insertelement <2 x half> zeroinitializer, half %a, i32 1
  %r = call nnan <1 x half> @llvm.vector.extract.v1f16.v2f16(<2 x half> %v, i64 0)
  ret <1 x half> %r
}

define float @src_unproved_divisor_is_replaced(float noundef %a, float noundef %b) {
  %x = fmul fast float %a, %b
  %y = fdiv fast float %x, %b
  %r = fmul fast float %y, %a
  ret float %r
}
define float @tgt_unproved_divisor_is_replaced(float noundef %a, float noundef %b) {
  %d = fadd fast float %b, 1.0
  %x = fmul fast float %a, %d
  %y = fmul fast float %x, %a
  %r = fdiv fast float %y, %d
  ret float %r
}

define float @src_proved_common_divisor(float noundef %a, float noundef %b, float noundef %c) {
  %x = fdiv reassoc nsz arcp float %a, %c
  %y = fdiv reassoc nsz arcp float %b, %c
  %r = fadd reassoc nsz arcp float %x, %y
  ret float %r
}
define float @tgt_proved_common_divisor(float noundef %a, float noundef %b, float noundef %c) {
  %x = fadd reassoc nsz arcp float %a, %b
  %r = fdiv reassoc nsz arcp float %x, %c
  ret float %r
}

define float @src_proved_divisor_cancelled(float noundef %a, float noundef %b) {
  %x = fmul fast float %a, %b
  %r = fdiv fast float %x, %b
  ret float %r
}
define float @tgt_proved_divisor_cancelled(float noundef %a, float noundef %b) {
  ret float %a
}
