; RUN: opt -passes=instcombine -verify-each --validate --timeout=300
@text = constant [4 x i8] c"abcd"
define { i8, i1 } @a_sum_that_cannot_overflow(i8 %x) {
  %a = and i8 %x, 15
  %r = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 %a, i8 1)
  ret { i8, i1 } %r
}
; OUT: @text = constant [4 x i8] c"abcd"
; OUT: define { i8, i1 } @a_sum_that_cannot_overflow(i8 %x) {
; OUT:   %a = and i8 %x, 15
; OUT:   %1 = add nuw nsw i8 %a, 1
; OUT:   %r = insertvalue { i8, i1 } { i8 poison, i1 false }, i8 %1, 0
; OUT:   ret { i8, i1 } %r
; OUT: }
define { i8, i1 } @a_borrow_is_a_comparison(i8 noundef %x, i8 noundef %y) {
  %r = call { i8, i1 } @llvm.usub.with.overflow.i8(i8 %x, i8 %y)
  ret { i8, i1 } %r
}
; OUT: define { i8, i1 } @a_borrow_is_a_comparison(i8 noundef %x, i8 noundef %y) {
; OUT:   %1 = sub i8 %x, %y
; OUT:   %2 = icmp ult i8 %x, %y
; OUT:   %3 = insertvalue { i8, i1 } poison, i8 %1, 0
; OUT:   %r = insertvalue { i8, i1 } %3, i1 %2, 1
; OUT:   ret { i8, i1 } %r
; OUT: }
define { i8, i1 } @so_is_a_carry(i8 noundef %x) {
  %r = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %x, i8 10)
  ret { i8, i1 } %r
}
; OUT: define { i8, i1 } @so_is_a_carry(i8 noundef %x) {
; OUT:   %1 = add i8 %x, 10
; OUT:   %2 = icmp ugt i8 %x, -11
; OUT:   %3 = insertvalue { i8, i1 } poison, i8 %1, 0
; OUT:   %r = insertvalue { i8, i1 } %3, i1 %2, 1
; OUT:   ret { i8, i1 } %r
; OUT: }
define { i8, i1 } @and_the_overflow_of_a_product(i8 noundef %x) {
  %r = call { i8, i1 } @llvm.umul.with.overflow.i8(i8 %x, i8 10)
  ret { i8, i1 } %r
}
; OUT: define { i8, i1 } @and_the_overflow_of_a_product(i8 noundef %x) {
; OUT:   %1 = mul i8 %x, 10
; OUT:   %2 = icmp ugt i8 %x, 25
; OUT:   %3 = insertvalue { i8, i1 } poison, i8 %1, 0
; OUT:   %r = insertvalue { i8, i1 } %3, i1 %2, 1
; OUT:   ret { i8, i1 } %r
; OUT: }
define void @a_true_assumption() {
  call void @llvm.assume(i1 true)
  ret void
}
; OUT: define void @a_true_assumption() {
; OUT:   ret void
; OUT: }
define void @copies_that_do_nothing(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 0, i1 false)
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %p, i64 2, i1 false)
  ret void
}
; OUT: define void @copies_that_do_nothing(ptr %p, ptr %q) {
; OUT:   ret void
; OUT: }
define void @a_short_fill_is_a_store(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 2, i1 false)
  ret void
}
; OUT: define void @a_short_fill_is_a_store(ptr %p) {
; OUT:   store i16 257, ptr %p, align 1
; OUT:   ret void
; OUT: }
define void @a_short_copy_of_a_constant_is_a_store(ptr %p) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @text, i64 4, i1 false)
  ret void
}
; OUT: define void @a_short_copy_of_a_constant_is_a_store(ptr %p) {
; OUT:   store i32 1684234849, ptr %p, align 1
; OUT:   ret void
; OUT: }
define i8 @a_defined_value_needs_no_freeze(i8 noundef %x) {
  %r = freeze i8 %x
  ret i8 %r
}
; OUT: define i8 @a_defined_value_needs_no_freeze(i8 noundef %x) {
; OUT:   ret i8 %x
; OUT: }
define { i8, i1 } @undef_may_not_be_used_twice(i8 %x, i8 noundef %y) {
  %r = call { i8, i1 } @llvm.usub.with.overflow.i8(i8 %x, i8 %y)
  ret { i8, i1 } %r
}
; OUT: define { i8, i1 } @undef_may_not_be_used_twice(i8 %x, i8 noundef %y) {
; OUT:   %r = call { i8, i1 } @llvm.usub.with.overflow.i8(i8 %x, i8 %y)
; OUT:   ret { i8, i1 } %r
; OUT: }
define void @a_copy_of_unknown_bytes_keeps_poison_apart(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 2, i1 false)
  ret void
}
; OUT: define void @a_copy_of_unknown_bytes_keeps_poison_apart(ptr %p, ptr %q) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 2, i1 false)
; OUT:   ret void
; OUT: }
define void @a_fill_of_three_bytes(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 3, i1 false)
  ret void
}
; OUT: define void @a_fill_of_three_bytes(ptr %p) {
; OUT:   call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 3, i1 false)
; OUT:   ret void
; OUT: }
define void @a_volatile_fill(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 2, i1 true)
  ret void
}
; OUT: define void @a_volatile_fill(ptr %p) {
; OUT:   call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 2, i1 true)
; OUT:   ret void
; OUT: }
define i8 @a_flag_goes_with_the_freeze(i8 noundef %x) {
  %a = add nsw i8 %x, 1
  %r = freeze i8 %a
  ret i8 %r
}
; OUT: define i8 @a_flag_goes_with_the_freeze(i8 noundef %x) {
; OUT:   %r = add i8 %x, 1
; OUT:   ret i8 %r
; OUT: }
; OUT: declare void @llvm.assume(i1 noundef) #0
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1
; OUT: declare void @llvm.memmove.p0.p0.i64(ptr writeonly captures(none), ptr readonly captures(none), i64, i1 immarg) #1
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #2
; OUT: declare { i8, i1 } @llvm.sadd.with.overflow.i8(i8, i8) #3
; OUT: declare { i8, i1 } @llvm.uadd.with.overflow.i8(i8, i8) #3
; OUT: declare { i8, i1 } @llvm.umul.with.overflow.i8(i8, i8) #3
; OUT: declare { i8, i1 } @llvm.usub.with.overflow.i8(i8, i8) #3
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
; OUT: attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: write) }
; OUT: attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ERR: validated: 10 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=instcombine -verify-each
@aligned = global [32 x i8] zeroinitializer, align 16
define ptr @a_mask_within_the_alignment() {
  %r = call ptr @llvm.ptrmask.p0.i64(ptr getelementptr (i8, ptr @aligned, i64 13), i64 -8)
  ret ptr %r
}
; OUT: @aligned = global [32 x i8] zeroinitializer, align 16
; OUT: define ptr @a_mask_within_the_alignment() {
; OUT:   ret ptr getelementptr (i8, ptr @aligned, i64 8)
; OUT: }
define i64 @a_certain_object_size() {
  %r = call i64 @llvm.objectsize.i64.p0(ptr @aligned, i1 false, i1 true, i1 false)
  ret i64 %r
}
; OUT: define i64 @a_certain_object_size() {
; OUT:   ret i64 32
; OUT: }
define i1 @a_certain_constant() {
  %r = call i1 @llvm.is.constant.i8(i8 1)
  ret i1 %r
}
; OUT: define i1 @a_certain_constant() {
; OUT:   ret i1 true
; OUT: }
define float @a_subnormal_input_is_flushed(float %x) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = fmul float %x, 0xB6A0000000000000
  ret float %r
}
; OUT: define float @a_subnormal_input_is_flushed(float %x) #0 {
; OUT:   %r = fmul float %x, -0.000000e+00
; OUT:   ret float %r
; OUT: }
define ptr @a_mask_beyond_the_alignment() {
  %r = call ptr @llvm.ptrmask.p0.i64(ptr getelementptr (i8, ptr @aligned, i64 13), i64 -32)
  ret ptr %r
}
; OUT: define ptr @a_mask_beyond_the_alignment() {
; OUT:   %r = call ptr @llvm.ptrmask.p0.i64(ptr getelementptr (i8, ptr @aligned, i64 13), i64 -32)
; OUT:   ret ptr %r
; OUT: }
define i64 @inlining_may_yet_reveal_the_object(ptr %p) {
  %r = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 true, i1 false)
  ret i64 %r
}
; OUT: define i64 @inlining_may_yet_reveal_the_object(ptr %p) {
; OUT:   %r = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 true, i1 false)
; OUT:   ret i64 %r
; OUT: }
define i1 @or_the_constant(i8 %x) {
  %r = call i1 @llvm.is.constant.i8(i8 %x)
  ret i1 %r
}
; OUT: define i1 @or_the_constant(i8 %x) {
; OUT:   %r = call i1 @llvm.is.constant.i8(i8 %x)
; OUT:   ret i1 %r
; OUT: }
define float @a_subnormal_input_counts_by_default(float %x) {
  %r = fmul float %x, 0xB6A0000000000000
  ret float %r
}
; OUT: define float @a_subnormal_input_counts_by_default(float %x) {
; OUT:   %r = fmul float %x, 0xB6A0000000000000
; OUT:   ret float %r
; OUT: }
; OUT: declare i1 @llvm.is.constant.i8(i8) #1
; OUT: declare i64 @llvm.objectsize.i64.p0(ptr, i1 immarg, i1 immarg, i1 immarg) #2
; OUT: declare ptr @llvm.ptrmask.p0.i64(ptr, i64) #2
; OUT: attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" }
; OUT: attributes #1 = { convergent nocallback nofree nosync nounwind willreturn memory(none) }
; OUT: attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

; ---
; RUN: opt -passes=instcombine -verify-each --validate --timeout=300
define { i8, i1 } @the_second_operand_may_be_undef(i8 noundef %x, i8 %y) {
  %r = call { i8, i1 } @llvm.usub.with.overflow.i8(i8 %x, i8 %y)
  ret { i8, i1 } %r
}
; OUT: define { i8, i1 } @the_second_operand_may_be_undef(i8 noundef %x, i8 %y) {
; OUT:   %r = call { i8, i1 } @llvm.usub.with.overflow.i8(i8 %x, i8 %y)
; OUT:   ret { i8, i1 } %r
; OUT: }

define { i8, i1 } @a_product_of_two_variables_has_no_limit(i8 noundef %x, i8 noundef %y) {
  %r = call { i8, i1 } @llvm.umul.with.overflow.i8(i8 %x, i8 %y)
  ret { i8, i1 } %r
}
; OUT: define { i8, i1 } @a_product_of_two_variables_has_no_limit(i8 noundef %x, i8 noundef %y) {
; OUT:   %r = call { i8, i1 } @llvm.umul.with.overflow.i8(i8 %x, i8 %y)
; OUT:   ret { i8, i1 } %r
; OUT: }

define void @an_assumption_with_a_bundle_stays(ptr %p) {
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %p) ]
  ret void
}
; OUT: define void @an_assumption_with_a_bundle_stays(ptr %p) {
; OUT:   call void @llvm.assume(i1 true) [ "nonnull"(ptr %p) ]
; OUT:   ret void
; OUT: }

define void @a_fill_with_an_unknown_byte(ptr %p, i8 %x) {
  call void @llvm.memset.p0.i64(ptr %p, i8 %x, i64 2, i1 false)
  ret void
}
; OUT: define void @a_fill_with_an_unknown_byte(ptr %p, i8 %x) {
; OUT:   call void @llvm.memset.p0.i64(ptr %p, i8 %x, i64 2, i1 false)
; OUT:   ret void
; OUT: }

define i8 @a_shift_by_too_much_is_poison(i8 noundef %x, i8 noundef %y) {
  %a = shl i8 %x, %y
  %r = freeze i8 %a
  ret i8 %r
}
; OUT: define i8 @a_shift_by_too_much_is_poison(i8 noundef %x, i8 noundef %y) {
; OUT:   %a = shl i8 %x, %y
; OUT:   %r = freeze i8 %a
; OUT:   ret i8 %r
; OUT: }

define i8 @so_is_a_lane_that_does_not_exist(<2 x i8> noundef %v, i8 noundef %i) {
  %a = extractelement <2 x i8> %v, i8 %i
  %r = freeze i8 %a
  ret i8 %r
}
; OUT: define i8 @so_is_a_lane_that_does_not_exist(<2 x i8> noundef %v, i8 noundef %i) {
; OUT:   %a = extractelement <2 x i8> %v, i8 %i
; OUT:   %r = freeze i8 %a
; OUT:   ret i8 %r
; OUT: }
; OUT: declare void @llvm.assume(i1 noundef) #0
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #1
; OUT: declare { i8, i1 } @llvm.umul.with.overflow.i8(i8, i8) #2
; OUT: declare { i8, i1 } @llvm.usub.with.overflow.i8(i8, i8) #2
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
; OUT: attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: write) }
; OUT: attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ERR: validated: 0 proved, 0 up to a bound, 0 wrong, 0 undecided
