; RUN: opt -passes=instcombine,early-cse --validate --timeout=300
define <2 x i8> @splat_with_a_poison_lane(<2 x i8> %x) {
  %r = mul <2 x i8> %x, <i8 poison, i8 4>
  ret <2 x i8> %r
}
; OUT: define <2 x i8> @splat_with_a_poison_lane(<2 x i8> %x) {
; OUT:   %r = shl <2 x i8> %x, splat (i8 2)
; OUT:   ret <2 x i8> %r
; OUT: }
define <3 x i8> @lanes_differ(<3 x i8> %x) {
  %r = mul <3 x i8> %x, <i8 poison, i8 4, i8 3>
  ret <3 x i8> %r
}
; OUT: define <3 x i8> @lanes_differ(<3 x i8> %x) {
; OUT:   %r = mul <3 x i8> %x, <i8 poison, i8 4, i8 3>
; OUT:   ret <3 x i8> %r
; OUT: }
define i8 @poison_argument(i8 %x) {
  %r = call i8 @llvm.fshl.i8(i8 %x, i8 poison, i8 %x)
  ret i8 %r
}
; OUT: define i8 @poison_argument(i8 %x) {
; OUT:   ret i8 poison
; OUT: }
define half @nan_operand(half %x) {
  %r = fmul half %x, 0xH7E01
  ret half %r
}
; OUT: define half @nan_operand(half %x) {
; OUT:   ret half 0xH7E00
; OUT: }
define half @infinite_operand(half %x) {
  %r = fmul half %x, 0xH7C00
  ret half %r
}
; OUT: define half @infinite_operand(half %x) {
; OUT:   %r = fmul half %x, 0xH7C00
; OUT:   ret half %r
; OUT: }
define half @rounding_a_whole_number(i8 %x) {
  %f = sitofp i8 %x to half
  %r = call half @llvm.floor.f16(half %f)
  ret half %r
}
; OUT: define half @rounding_a_whole_number(i8 %x) {
; OUT:   %f = sitofp i8 %x to half
; OUT:   ret half %f
; OUT: }
define half @rounding_any_number(half %x) {
  %r = call half @llvm.floor.f16(half %x)
  ret half %r
}
; OUT: define half @rounding_any_number(half %x) {
; OUT:   %r = call half @llvm.floor.f16(half %x)
; OUT:   ret half %r
; OUT: }
define i8 @selected_divisors(i1 %c) {
  %s = select i1 %c, i8 3, i8 7
  %r = udiv i8 42, %s
  ret i8 %r
}
; OUT: define i8 @selected_divisors(i1 %c) {
; OUT:   %r = select i1 %c, i8 14, i8 6
; OUT:   ret i8 %r
; OUT: }
define i8 @selected_divisor_is_zero(i1 %c) {
  %s = select i1 %c, i8 3, i8 0
  %r = udiv i8 42, %s
  ret i8 %r
}
; OUT: define i8 @selected_divisor_is_zero(i1 %c) {
; OUT:   ret i8 14
; OUT: }
define i8 @selected_arguments(i1 %c) {
  %s = select i1 %c, i8 3, i8 127
  %r = call i8 @llvm.ctpop.i8(i8 %s)
  ret i8 %r
}
; OUT: define i8 @selected_arguments(i1 %c) {
; OUT:   %r = select i1 %c, i8 2, i8 7
; OUT:   ret i8 %r
; OUT: }
define i8 @commuted_calls(i8 %x, i8 %y) {
  %a = call i8 @llvm.uadd.sat.i8(i8 %x, i8 %y)
  %b = call i8 @llvm.uadd.sat.i8(i8 %y, i8 %x)
  %r = sub i8 %a, %b
  ret i8 %r
}
; OUT: define i8 @commuted_calls(i8 %x, i8 %y) {
; OUT:   %a = call i8 @llvm.uadd.sat.i8(i8 %x, i8 %y)
; OUT:   %r = sub i8 %a, %a
; OUT:   ret i8 %r
; OUT: }
define i8 @calls_do_not_commute(i8 %x, i8 %y) {
  %a = call i8 @llvm.usub.sat.i8(i8 %x, i8 %y)
  %b = call i8 @llvm.usub.sat.i8(i8 %y, i8 %x)
  %r = sub i8 %a, %b
  ret i8 %r
}
; OUT: define i8 @calls_do_not_commute(i8 %x, i8 %y) {
; OUT:   %a = call i8 @llvm.usub.sat.i8(i8 %x, i8 %y)
; OUT:   %b = call i8 @llvm.usub.sat.i8(i8 %y, i8 %x)
; OUT:   %r = sub i8 %a, %b
; OUT:   ret i8 %r
; OUT: }
define i1 @only_overflow_of_uadd_five(i8 %x) {
  %p = call {i8, i1} @llvm.uadd.with.overflow.i8(i8 %x, i8 5)
  %r = extractvalue {i8, i1} %p, 1
  ret i1 %r
}
; OUT: define i1 @only_overflow_of_uadd_five(i8 %x) {
; OUT:   %r = icmp ugt i8 %x, -6
; OUT:   ret i1 %r
; OUT: }
define i1 @only_overflow_of_usub_five(i8 %x) {
  %p = call {i8, i1} @llvm.usub.with.overflow.i8(i8 %x, i8 5)
  %r = extractvalue {i8, i1} %p, 1
  ret i1 %r
}
; OUT: define i1 @only_overflow_of_usub_five(i8 %x) {
; OUT:   %r = icmp ult i8 %x, 5
; OUT:   ret i1 %r
; OUT: }
define i1 @only_overflow_of_umul_five(i8 %x) {
  %p = call {i8, i1} @llvm.umul.with.overflow.i8(i8 %x, i8 5)
  %r = extractvalue {i8, i1} %p, 1
  ret i1 %r
}
; OUT: define i1 @only_overflow_of_umul_five(i8 %x) {
; OUT:   %r = icmp ugt i8 %x, 51
; OUT:   ret i1 %r
; OUT: }
define i1 @only_overflow_of_sadd_five(i8 %x) {
  %p = call {i8, i1} @llvm.sadd.with.overflow.i8(i8 %x, i8 5)
  %r = extractvalue {i8, i1} %p, 1
  ret i1 %r
}
; OUT: define i1 @only_overflow_of_sadd_five(i8 %x) {
; OUT:   %r = icmp sgt i8 %x, 122
; OUT:   ret i1 %r
; OUT: }
define i1 @only_overflow_of_sadd_least(i8 %x) {
  %p = call {i8, i1} @llvm.sadd.with.overflow.i8(i8 %x, i8 -128)
  %r = extractvalue {i8, i1} %p, 1
  ret i1 %r
}
; OUT: define i1 @only_overflow_of_sadd_least(i8 %x) {
; OUT:   %r = icmp slt i8 %x, 0
; OUT:   ret i1 %r
; OUT: }
define i1 @only_overflow_of_ssub_five(i8 %x) {
  %p = call {i8, i1} @llvm.ssub.with.overflow.i8(i8 %x, i8 5)
  %r = extractvalue {i8, i1} %p, 1
  ret i1 %r
}
; OUT: define i1 @only_overflow_of_ssub_five(i8 %x) {
; OUT:   %r = icmp slt i8 %x, -123
; OUT:   ret i1 %r
; OUT: }
define i1 @only_overflow_of_ssub_least(i8 %x) {
  %p = call {i8, i1} @llvm.ssub.with.overflow.i8(i8 %x, i8 -128)
  %r = extractvalue {i8, i1} %p, 1
  ret i1 %r
}
; OUT: define i1 @only_overflow_of_ssub_least(i8 %x) {
; OUT:   %r = icmp sgt i8 %x, -1
; OUT:   ret i1 %r
; OUT: }
define i1 @only_overflow_of_smul_five(i8 %x) {
  %p = call {i8, i1} @llvm.smul.with.overflow.i8(i8 %x, i8 5)
  %r = extractvalue {i8, i1} %p, 1
  ret i1 %r
}
; OUT: define i1 @only_overflow_of_smul_five(i8 %x) {
; OUT:   %p = call { i8, i1 } @llvm.smul.with.overflow.i8(i8 %x, i8 5)
; OUT:   %r = extractvalue { i8, i1 } %p, 1
; OUT:   ret i1 %r
; OUT: }
define i1 @flag_rules_out_nan(half %x) {
  %a = fadd nnan half %x, 1.0
  %b = call half @llvm.ceil.f16(half %a)
  %r = fcmp uno half %b, 0.0
  ret i1 %r
}
; OUT: define i1 @flag_rules_out_nan(half %x) {
; OUT:   ret i1 false
; OUT: }
define i1 @flag_rules_out_infinity(half %x) {
  %a = fadd ninf half %x, 1.0
  %b = call half @llvm.fabs.f16(half %a)
  %r = fcmp oeq half %b, 0xH7C00
  ret i1 %r
}
; OUT: define i1 @flag_rules_out_infinity(half %x) {
; OUT:   ret i1 false
; OUT: }
define i1 @flag_rules_out_only_nan(half %x) {
  %a = fadd nnan half %x, 1.0
  %r = fcmp oeq half %a, 0xH7C00
  ret i1 %r
}
; OUT: define i1 @flag_rules_out_only_nan(half %x) {
; OUT:   %a = fadd nnan half %x, 0xH3C00
; OUT:   %r = fcmp oeq half %a, 0xH7C00
; OUT:   ret i1 %r
; OUT: }
define <4 x i8> @two_vector_casts(<2 x i16> %x) {
  %a = bitcast <2 x i16> %x to i32
  %r = bitcast i32 %a to <4 x i8>
  ret <4 x i8> %r
}
; OUT: define <4 x i8> @two_vector_casts(<2 x i16> %x) {
; OUT:   %r = bitcast <2 x i16> %x to <4 x i8>
; OUT:   ret <4 x i8> %r
; OUT: }
define ptr @index_from_bytes(ptr %p, i64 %n) {
  %i = ashr exact i64 %n, 2
  %r = getelementptr inbounds [4 x i8], ptr %p, i64 %i
  ret ptr %r
}
; OUT: define ptr @index_from_bytes(ptr %p, i64 %n) {
; OUT:   %r = getelementptr inbounds i8, ptr %p, i64 %n
; OUT:   ret ptr %r
; OUT: }
define ptr @index_is_rounded(ptr %p, i64 %n) {
  %i = ashr i64 %n, 2
  %r = getelementptr inbounds [4 x i8], ptr %p, i64 %i
  ret ptr %r
}
; OUT: define ptr @index_is_rounded(ptr %p, i64 %n) {
; OUT:   %i = ashr i64 %n, 2
; OUT:   %r = getelementptr inbounds [4 x i8], ptr %p, i64 %i
; OUT:   ret ptr %r
; OUT: }
define ptr @index_has_another_stride(ptr %p, i64 %n) {
  %i = ashr exact i64 %n, 3
  %r = getelementptr inbounds [4 x i8], ptr %p, i64 %i
  ret ptr %r
}
; OUT: define ptr @index_has_another_stride(ptr %p, i64 %n) {
; OUT:   %i = ashr exact i64 %n, 3
; OUT:   %r = getelementptr inbounds [4 x i8], ptr %p, i64 %i
; OUT:   ret ptr %r
; OUT: }
define i64 @address_from_distance(ptr %p, i64 %n) {
  %a = ptrtoint ptr %p to i64
  %d = sub i64 %n, %a
  %q = getelementptr i8, ptr %p, i64 %d
  %r = ptrtoint ptr %q to i64
  ret i64 %r
}
; OUT: define i64 @address_from_distance(ptr %p, i64 %n) {
; OUT:   ret i64 %n
; OUT: }
define i64 @distance_from_another_pointer(ptr %p, ptr %o, i64 %n) {
  %a = ptrtoint ptr %o to i64
  %d = sub i64 %n, %a
  %q = getelementptr i8, ptr %p, i64 %d
  %r = ptrtoint ptr %q to i64
  ret i64 %r
}
; OUT: define i64 @distance_from_another_pointer(ptr %p, ptr %o, i64 %n) {
; OUT:   %a = ptrtoint ptr %o to i64
; OUT:   %d = sub i64 %n, %a
; OUT:   %q = getelementptr i8, ptr %p, i64 %d
; OUT:   %r = ptrtoint ptr %q to i64
; OUT:   ret i64 %r
; OUT: }
define i1 @step_cannot_reach_null(ptr %p) {
  %q = getelementptr nuw i8, ptr %p, i64 8
  %r = icmp eq ptr %q, null
  ret i1 %r
}
; OUT: define i1 @step_cannot_reach_null(ptr %p) {
; OUT:   ret i1 false
; OUT: }
define i1 @step_may_wrap_to_null(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 8
  %r = icmp eq ptr %q, null
  ret i1 %r
}
; OUT: define i1 @step_may_wrap_to_null(ptr %p) {
; OUT:   %q = getelementptr i8, ptr %p, i64 8
; OUT:   %r = icmp eq ptr %q, null
; OUT:   ret i1 %r
; OUT: }
; OUT: declare half @llvm.ceil.f16(half) #0
; OUT: declare i8 @llvm.ctpop.i8(i8) #0
; OUT: declare half @llvm.fabs.f16(half) #0
; OUT: declare half @llvm.floor.f16(half) #0
; OUT: declare i8 @llvm.fshl.i8(i8, i8, i8) #0
; OUT: declare { i8, i1 } @llvm.sadd.with.overflow.i8(i8, i8) #0
; OUT: declare { i8, i1 } @llvm.smul.with.overflow.i8(i8, i8) #0
; OUT: declare { i8, i1 } @llvm.ssub.with.overflow.i8(i8, i8) #0
; OUT: declare i8 @llvm.uadd.sat.i8(i8, i8) #0
; OUT: declare { i8, i1 } @llvm.uadd.with.overflow.i8(i8, i8) #0
; OUT: declare { i8, i1 } @llvm.umul.with.overflow.i8(i8, i8) #0
; OUT: declare i8 @llvm.usub.sat.i8(i8, i8) #0
; OUT: declare { i8, i1 } @llvm.usub.with.overflow.i8(i8, i8) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ERR: validated: 21 proved, 0 up to a bound, 0 wrong, 0 undecided
