; RUN: opt -passes=instcombine --validate --timeout=300
define i8 @table_drops_an_input(i8 %a, i8 %b) {
  %n = xor i8 %b, -1
  %x = and i8 %a, %b
  %y = and i8 %a, %n
  %r = or i8 %x, %y
  ret i8 %r
}
; OUT: define i8 @table_drops_an_input(i8 %a, i8 %b) {
; OUT:   ret i8 %a
; OUT: }
define i1 @table_keeps_the_shield(i1 %a, i1 %b, i1 %c) {
  %x = select i1 %a, i1 %b, i1 false
  %y = select i1 %a, i1 %c, i1 false
  %r = select i1 %x, i1 true, i1 %y
  ret i1 %r
}
; OUT: define i1 @table_keeps_the_shield(i1 %a, i1 %b, i1 %c) {
; OUT:   %1 = select i1 %b, i1 true, i1 %c
; OUT:   %r = select i1 %a, i1 %1, i1 false
; OUT:   ret i1 %r
; OUT: }
define i1 @table_finds_a_select(i1 %a, i1 %b, i1 %c) {
  %x = select i1 %a, i1 %b, i1 false
  %y = select i1 %a, i1 false, i1 %c
  %r = or i1 %x, %y
  ret i1 %r
}
; OUT: define i1 @table_finds_a_select(i1 %a, i1 %b, i1 %c) {
; OUT:   %r = select i1 %a, i1 %b, i1 %c
; OUT:   ret i1 %r
; OUT: }
define i8 @majority_reads_an_input_twice(i8 %a, i8 %b, i8 %c) {
  %x = and i8 %a, %b
  %y = or i8 %a, %b
  %z = and i8 %y, %c
  %r = or i8 %x, %z
  ret i8 %r
}
; OUT: define i8 @majority_reads_an_input_twice(i8 %a, i8 %b, i8 %c) {
; OUT:   %x = and i8 %a, %b
; OUT:   %y = or i8 %a, %b
; OUT:   %z = and i8 %y, %c
; OUT:   %r = or i8 %x, %z
; OUT:   ret i8 %r
; OUT: }
define i8 @table_has_four_inputs(i8 %a, i8 %b, i8 %c, i8 %d) {
  %x = and i8 %a, %b
  %y = and i8 %c, %d
  %r = or i8 %x, %y
  ret i8 %r
}
; OUT: define i8 @table_has_four_inputs(i8 %a, i8 %b, i8 %c, i8 %d) {
; OUT:   %x = and i8 %a, %b
; OUT:   %y = and i8 %c, %d
; OUT:   %r = or i8 %x, %y
; OUT:   ret i8 %r
; OUT: }
define i1 @ranges_meet(i8 %x) {
  %o = add i8 %x, -10
  %a = icmp ult i8 %o, 5
  %b = icmp eq i8 %x, 15
  %r = select i1 %a, i1 true, i1 %b
  ret i1 %r
}
; OUT: define i1 @ranges_meet(i8 %x) {
; OUT:   %1 = add i8 %x, -10
; OUT:   %r = icmp ult i8 %1, 6
; OUT:   ret i1 %r
; OUT: }
define i1 @ranges_leave_a_gap(i8 %x) {
  %o = add i8 %x, -10
  %a = icmp ult i8 %o, 5
  %b = icmp eq i8 %x, 16
  %r = or i1 %a, %b
  ret i1 %r
}
; OUT: define i1 @ranges_leave_a_gap(i8 %x) {
; OUT:   %o = add i8 %x, -10
; OUT:   %a = icmp ult i8 %o, 5
; OUT:   %b = icmp eq i8 %x, 16
; OUT:   %r = or i1 %a, %b
; OUT:   ret i1 %r
; OUT: }
define i1 @order_implies_non_zero(i8 %x, i8 %y) {
  %a = icmp ugt i8 %x, %y
  %b = icmp ne i8 %x, 0
  %r = and i1 %b, %a
  ret i1 %r
}
; OUT: define i1 @order_implies_non_zero(i8 %x, i8 %y) {
; OUT:   %a = icmp ugt i8 %x, %y
; OUT:   ret i1 %a
; OUT: }
define i1 @implying_test_may_be_poison(i8 %x, i8 %y) {
  %a = icmp ugt i8 %x, %y
  %b = icmp ne i8 %x, 0
  %r = select i1 %b, i1 %a, i1 false
  ret i1 %r
}
; OUT: define i1 @implying_test_may_be_poison(i8 %x, i8 %y) {
; OUT:   %a = icmp ugt i8 %x, %y
; OUT:   %b = icmp ne i8 %x, 0
; OUT:   %r = select i1 %b, i1 %a, i1 false
; OUT:   ret i1 %r
; OUT: }
define i1 @order_of_addresses(ptr %p, ptr %q) {
  %a = icmp ugt ptr %p, %q
  %b = icmp ne ptr %p, null
  %r = and i1 %a, %b
  ret i1 %r
}
; OUT: define i1 @order_of_addresses(ptr %p, ptr %q) {
; OUT:   %a = icmp ugt ptr %p, %q
; OUT:   ret i1 %a
; OUT: }
define i16 @clamp(i16 %x) {
  %n = icmp slt i16 %x, 0
  %e = select i1 %n, i16 0, i16 255
  %c = icmp ugt i16 %x, 255
  %r = select i1 %c, i16 %e, i16 %x
  ret i16 %r
}
; OUT: define i16 @clamp(i16 %x) {
; OUT:   %1 = call i16 @llvm.smax.i16(i16 %x, i16 0)
; OUT:   %r = call i16 @llvm.umin.i16(i16 %1, i16 255)
; OUT:   ret i16 %r
; OUT: }
define i8 @select_of_own_minimum(i8 %x, i8 %y) {
  %m = call i8 @llvm.smin.i8(i8 %x, i8 %y)
  %c = icmp eq i8 %x, %y
  %r = select i1 %c, i8 %y, i8 %m
  ret i8 %r
}
; OUT: define i8 @select_of_own_minimum(i8 %x, i8 %y) {
; OUT:   %r = call i8 @llvm.smin.i8(i8 %x, i8 %y)
; OUT:   ret i8 %r
; OUT: }
define i1 @extended_test_against_its_subject(i8 %x) {
  %c = icmp ne i8 %x, 0
  %e = zext i1 %c to i8
  %r = icmp eq i8 %e, %x
  ret i1 %r
}
; OUT: define i1 @extended_test_against_its_subject(i8 %x) {
; OUT:   %r = icmp ult i8 %x, 2
; OUT:   ret i1 %r
; OUT: }
define <2 x i1> @one_condition_for_all_lanes(i8 %x, <2 x i1> %v) {
  %c = icmp eq i8 %x, 3
  %r = select i1 %c, <2 x i1> %v, <2 x i1> zeroinitializer
  ret <2 x i1> %r
}
; OUT: define <2 x i1> @one_condition_for_all_lanes(i8 %x, <2 x i1> %v) {
; OUT:   %c = icmp eq i8 %x, 3
; OUT:   %r = select i1 %c, <2 x i1> %v, <2 x i1> zeroinitializer
; OUT:   ret <2 x i1> %r
; OUT: }
define i1 @two_flags(i8 %x) {
  %m = and i8 %x, 4
  %a = icmp ne i8 %m, 0
  %n = and i8 %x, 1
  %b = icmp eq i8 %n, 0
  %r = select i1 %a, i1 %b, i1 false
  ret i1 %r
}
; OUT: define i1 @two_flags(i8 %x) {
; OUT:   %1 = and i8 %x, 5
; OUT:   %r = icmp eq i8 %1, 4
; OUT:   ret i1 %r
; OUT: }
define i1 @some_of_each_mask(i8 %x) {
  %m = and i8 %x, 12
  %a = icmp ne i8 %m, 0
  %n = and i8 %x, 3
  %b = icmp ne i8 %n, 0
  %r = and i1 %a, %b
  ret i1 %r
}
; OUT: define i1 @some_of_each_mask(i8 %x) {
; OUT:   %m = and i8 %x, 12
; OUT:   %a = icmp ne i8 %m, 0
; OUT:   %n = and i8 %x, 3
; OUT:   %b = icmp ne i8 %n, 0
; OUT:   %r = and i1 %a, %b
; OUT:   ret i1 %r
; OUT: }
define i1 @flags_of_two_values(i8 %x, i8 %y) {
  %m = and i8 %x, 4
  %a = icmp ne i8 %m, 0
  %n = and i8 %y, 1
  %b = icmp ne i8 %n, 0
  %r = and i1 %a, %b
  ret i1 %r
}
; OUT: define i1 @flags_of_two_values(i8 %x, i8 %y) {
; OUT:   %m = and i8 %x, 4
; OUT:   %a = icmp ne i8 %m, 0
; OUT:   %n = and i8 %y, 1
; OUT:   %b = icmp ne i8 %n, 0
; OUT:   %r = and i1 %a, %b
; OUT:   ret i1 %r
; OUT: }
define i1 @field_in_place(i32 %x) {
  %s = lshr i32 %x, 4
  %t = trunc i32 %s to i8
  %r = icmp eq i8 %t, 7
  ret i1 %r
}
; OUT: define i1 @field_in_place(i32 %x) {
; OUT:   %1 = and i32 %x, 4080
; OUT:   %r = icmp eq i32 %1, 112
; OUT:   ret i1 %r
; OUT: }
define i8 @clear_bit_if_set(i8 %x) {
  %m = and i8 %x, 8
  %c = icmp ne i8 %m, 0
  %a = and i8 %x, -9
  %r = select i1 %c, i8 %a, i8 %x
  ret i8 %r
}
; OUT: define i8 @clear_bit_if_set(i8 %x) {
; OUT:   %a = and i8 %x, -9
; OUT:   ret i8 %a
; OUT: }
define i8 @clear_another_bit_if_set(i8 %x) {
  %m = and i8 %x, 8
  %c = icmp ne i8 %m, 0
  %a = and i8 %x, -5
  %r = select i1 %c, i8 %a, i8 %x
  ret i8 %r
}
; OUT: define i8 @clear_another_bit_if_set(i8 %x) {
; OUT:   %m = and i8 %x, 8
; OUT:   %c = icmp ne i8 %m, 0
; OUT:   %a = and i8 %x, -5
; OUT:   %r = select i1 %c, i8 %a, i8 %x
; OUT:   ret i8 %r
; OUT: }
define i1 @shift_hits_low_bits(i8 %n) {
  %s = shl i8 1, %n
  %m = and i8 %s, 7
  %r = icmp ne i8 %m, 0
  ret i1 %r
}
; OUT: define i1 @shift_hits_low_bits(i8 %n) {
; OUT:   %r = icmp ult i8 %n, 3
; OUT:   ret i1 %r
; OUT: }
define i1 @shift_hits_scattered_bits(i8 %n) {
  %s = shl i8 1, %n
  %m = and i8 %s, 21
  %r = icmp ne i8 %m, 0
  ret i1 %r
}
; OUT: define i1 @shift_hits_scattered_bits(i8 %n) {
; OUT:   %s = shl i8 1, %n
; OUT:   %m = and i8 %s, 21
; OUT:   %r = icmp ne i8 %m, 0
; OUT:   ret i1 %r
; OUT: }
define i1 @float_outcomes(half %x, half %y) {
  %a = fcmp nnan olt half %x, %y
  %b = fcmp oeq half %y, %x
  %r = or i1 %a, %b
  ret i1 %r
}
; OUT: define i1 @float_outcomes(half %x, half %y) {
; OUT:   %r = fcmp ole half %x, %y
; OUT:   ret i1 %r
; OUT: }
define i1 @float_outcomes_of_other_pairs(half %x, half %y, half %z) {
  %a = fcmp olt half %x, %y
  %b = fcmp oeq half %x, %z
  %r = or i1 %a, %b
  ret i1 %r
}
; OUT: define i1 @float_outcomes_of_other_pairs(half %x, half %y, half %z) {
; OUT:   %a = fcmp olt half %x, %y
; OUT:   %b = fcmp oeq half %x, %z
; OUT:   %r = or i1 %a, %b
; OUT:   ret i1 %r
; OUT: }
define i1 @zero_is_no_nan(half %x) {
  %a = fcmp oeq half %x, 0.0
  %b = fcmp uno half %x, 0.0
  %r = select i1 %a, i1 false, i1 %b
  ret i1 %r
}
; OUT: define i1 @zero_is_no_nan(half %x) {
; OUT:   %r = fcmp uno half %x, 0xH0000
; OUT:   ret i1 %r
; OUT: }
define i1 @class_is_a_comparison(half %x) {
  %r = call i1 @llvm.is.fpclass.f16(half %x, i32 96)
  ret i1 %r
}
; OUT: define i1 @class_is_a_comparison(half %x) {
; OUT:   %r = fcmp oeq half %x, 0xH0000
; OUT:   ret i1 %r
; OUT: }
define i1 @subnormals_may_compare_as_zero(half %x) "denormal-fp-math"="dynamic" {
  %r = call i1 @llvm.is.fpclass.f16(half %x, i32 96)
  ret i1 %r
}
; OUT: define i1 @subnormals_may_compare_as_zero(half %x) #0 {
; OUT:   %r = call i1 @llvm.is.fpclass.f16(half %x, i32 96)
; OUT:   ret i1 %r
; OUT: }
define i1 @bound_fits_the_narrow_float(half %x) {
  %e = fpext half %x to float
  %r = fcmp ogt float %e, 1.5
  ret i1 %r
}
; OUT: define i1 @bound_fits_the_narrow_float(half %x) {
; OUT:   %r = fcmp ogt half %x, 0xH3E00
; OUT:   ret i1 %r
; OUT: }
define i1 @bound_needs_the_wide_float(half %x) {
  %e = fpext half %x to float
  %r = fcmp ogt float %e, 4097.0
  ret i1 %r
}
; OUT: define i1 @bound_needs_the_wide_float(half %x) {
; OUT:   %e = fpext half %x to float
; OUT:   %r = fcmp ogt float %e, 4.097000e+03
; OUT:   ret i1 %r
; OUT: }
define i8 @high_bit_is_not_demanded(i8 %x, i8 %y) {
  %o = or i8 %x, 64
  %s = add nsw i8 %o, %y
  %r = and i8 %s, 15
  ret i8 %r
}
; OUT: define i8 @high_bit_is_not_demanded(i8 %x, i8 %y) {
; OUT:   %1 = add i8 %x, %y
; OUT:   %r = and i8 %1, 15
; OUT:   ret i8 %r
; OUT: }
define i8 @low_bit_carries_into_the_mask(i8 %x, i8 %y) {
  %o = or i8 %x, 1
  %s = add i8 %o, %y
  %r = and i8 %s, 12
  ret i8 %r
}
; OUT: define i8 @low_bit_carries_into_the_mask(i8 %x, i8 %y) {
; OUT:   %o = or i8 %x, 1
; OUT:   %s = add i8 %o, %y
; OUT:   %r = and i8 %s, 12
; OUT:   ret i8 %r
; OUT: }
define i8 @adding_zero_changes_nothing(i8 %x, i8 %y) {
  %c = icmp eq i8 %x, 0
  %s = add nsw i8 %y, %x
  %r = select i1 %c, i8 %y, i8 %s
  ret i8 %r
}
; OUT: define i8 @adding_zero_changes_nothing(i8 %x, i8 %y) {
; OUT:   %s = add nsw i8 %y, %x
; OUT:   ret i8 %s
; OUT: }
define i8 @other_arm_overflows_at_the_constant(i8 %x) {
  %c = icmp eq i8 %x, 127
  %s = add nsw i8 %x, 1
  %r = select i1 %c, i8 -128, i8 %s
  ret i8 %r
}
; OUT: define i8 @other_arm_overflows_at_the_constant(i8 %x) {
; OUT:   %c = icmp eq i8 %x, 127
; OUT:   %s = add nsw i8 %x, 1
; OUT:   %r = select i1 %c, i8 -128, i8 %s
; OUT:   ret i8 %r
; OUT: }
; OUT: declare i1 @llvm.is.fpclass.f16(half, i32 immarg) #1
; OUT: declare i16 @llvm.smax.i16(i16, i16) #1
; OUT: declare i16 @llvm.smin.i16(i16, i16) #1
; OUT: declare i8 @llvm.smin.i8(i8, i8) #1
; OUT: declare i16 @llvm.umin.i16(i16, i16) #1
; OUT: attributes #0 = { "denormal-fp-math"="dynamic" }
; OUT: attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ERR: validated: 19 proved, 0 up to a bound, 0 wrong, 0 undecided
