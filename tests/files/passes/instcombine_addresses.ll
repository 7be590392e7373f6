; RUN: opt -passes=instcombine -verify-each --validate --timeout=300
define ptr @two_constant_steps_become_one(ptr %p) {
  %a = getelementptr inbounds i8, ptr %p, i64 8
  %r = getelementptr inbounds i8, ptr %a, i64 -3
  ret ptr %r
}
; OUT: define ptr @two_constant_steps_become_one(ptr %p) {
; OUT:   %r = getelementptr inbounds nuw i8, ptr %p, i64 5
; OUT:   ret ptr %r
; OUT: }
define ptr @one_step_may_leave_the_object(ptr %p) {
  %a = getelementptr i8, ptr %p, i64 8
  %r = getelementptr inbounds i8, ptr %a, i64 -3
  ret ptr %r
}
; OUT: define ptr @one_step_may_leave_the_object(ptr %p) {
; OUT:   %r = getelementptr i8, ptr %p, i64 5
; OUT:   ret ptr %r
; OUT: }
define ptr @a_step_of_nothing(ptr %p) {
  %r = getelementptr { i8, i8 }, ptr %p, i64 0, i32 0
  ret ptr %r
}
; OUT: define ptr @a_step_of_nothing(ptr %p) {
; OUT:   ret ptr %p
; OUT: }
define i1 @in_bounds_from_null_is_null(ptr %p, i64 %i) {
  %a = getelementptr inbounds i8, ptr %p, i64 %i
  %r = icmp eq ptr %a, null
  ret i1 %r
}
; OUT: define i1 @in_bounds_from_null_is_null(ptr %p, i64 %i) {
; OUT:   %r = icmp eq ptr %p, null
; OUT:   ret i1 %r
; OUT: }
define i1 @two_constant_offsets(ptr %p) {
  %a = getelementptr inbounds i8, ptr %p, i64 1
  %b = getelementptr inbounds i8, ptr %p, i64 2
  %r = icmp ult ptr %a, %b
  ret i1 %r
}
; OUT: define i1 @two_constant_offsets(ptr %p) {
; OUT:   ret i1 true
; OUT: }
define i1 @equal_bytes_need_no_bounds(ptr %p, i64 %i, i64 %j) {
  %a = getelementptr i8, ptr %p, i64 %i
  %b = getelementptr i8, ptr %p, i64 %j
  %r = icmp eq ptr %a, %b
  ret i1 %r
}
; OUT: define i1 @equal_bytes_need_no_bounds(ptr %p, i64 %i, i64 %j) {
; OUT:   %r = icmp eq i64 %i, %j
; OUT:   ret i1 %r
; OUT: }
define i64 @the_distance_from_the_base(ptr noundef %p, i64 %i) {
  %a = getelementptr [4 x i8], ptr %p, i64 %i
  %x = ptrtoint ptr %a to i64
  %y = ptrtoint ptr %p to i64
  %r = sub i64 %x, %y
  ret i64 %r
}
; OUT: define i64 @the_distance_from_the_base(ptr noundef %p, i64 %i) {
; OUT:   %r = shl i64 %i, 2
; OUT:   ret i64 %r
; OUT: }
define i1 @out_of_bounds_may_reach_null(ptr %p, i64 %i) {
  %a = getelementptr i8, ptr %p, i64 %i
  %r = icmp eq ptr %a, null
  ret i1 %r
}
; OUT: define i1 @out_of_bounds_may_reach_null(ptr %p, i64 %i) {
; OUT:   %a = getelementptr i8, ptr %p, i64 %i
; OUT:   %r = icmp eq ptr %a, null
; OUT:   ret i1 %r
; OUT: }
define i1 @null_may_lie_in_an_object(ptr %p, i64 %i) null_pointer_is_valid {
  %a = getelementptr inbounds i8, ptr %p, i64 %i
  %r = icmp eq ptr %a, null
  ret i1 %r
}
; OUT: define i1 @null_may_lie_in_an_object(ptr %p, i64 %i) #0 {
; OUT:   %a = getelementptr inbounds i8, ptr %p, i64 %i
; OUT:   %r = icmp eq ptr %a, null
; OUT:   ret i1 %r
; OUT: }
define i1 @an_ordering_needs_bounds(ptr %p, i64 %i) {
  %a = getelementptr i8, ptr %p, i64 %i
  %r = icmp ult ptr %a, %p
  ret i1 %r
}
; OUT: define i1 @an_ordering_needs_bounds(ptr %p, i64 %i) {
; OUT:   %a = getelementptr i8, ptr %p, i64 %i
; OUT:   %r = icmp ult ptr %a, %p
; OUT:   ret i1 %r
; OUT: }
define i1 @a_scaled_subscript_may_wrap(ptr %p, i64 %i) {
  %a = getelementptr [4 x i8], ptr %p, i64 %i
  %r = icmp eq ptr %a, %p
  ret i1 %r
}
; OUT: define i1 @a_scaled_subscript_may_wrap(ptr %p, i64 %i) {
; OUT:   %a = getelementptr [4 x i8], ptr %p, i64 %i
; OUT:   %r = icmp eq ptr %a, %p
; OUT:   ret i1 %r
; OUT: }
define i1 @a_signed_ordering(ptr %p, i64 %i) {
  %a = getelementptr inbounds i8, ptr %p, i64 %i
  %r = icmp slt ptr %a, %p
  ret i1 %r
}
; OUT: define i1 @a_signed_ordering(ptr %p, i64 %i) {
; OUT:   %a = getelementptr inbounds i8, ptr %p, i64 %i
; OUT:   %r = icmp slt ptr %a, %p
; OUT:   ret i1 %r
; OUT: }
define i1 @different_bases(ptr %p, ptr %q, i64 %i, i64 %j) {
  %a = getelementptr inbounds i8, ptr %p, i64 %i
  %b = getelementptr inbounds i8, ptr %q, i64 %j
  %r = icmp ult ptr %a, %b
  ret i1 %r
}
; OUT: define i1 @different_bases(ptr %p, ptr %q, i64 %i, i64 %j) {
; OUT:   %a = getelementptr inbounds i8, ptr %p, i64 %i
; OUT:   %b = getelementptr inbounds i8, ptr %q, i64 %j
; OUT:   %r = icmp ult ptr %a, %b
; OUT:   ret i1 %r
; OUT: }
; OUT: attributes #0 = { null_pointer_is_valid }
; ERR: validated: 7 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=instcombine -verify-each --no-undef-input --validate --timeout=300
define i1 @subscripts_are_ordered_with_sign(ptr %p, i64 %i, i64 %j) {
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  %b = getelementptr inbounds i32, ptr %p, i64 %j
  %r = icmp ult ptr %a, %b
  ret i1 %r
}
; OUT: define i1 @subscripts_are_ordered_with_sign(ptr %p, i64 %i, i64 %j) {
; OUT:   %r = icmp slt i64 %i, %j
; OUT:   ret i1 %r
; OUT: }
define i1 @a_subscript_and_an_offset(ptr %p, i64 %i) {
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  %b = getelementptr inbounds i8, ptr %p, i64 8
  %r = icmp ult ptr %a, %b
  ret i1 %r
}
; OUT: define i1 @a_subscript_and_an_offset(ptr %p, i64 %i) {
; OUT:   %r = icmp slt i64 %i, 2
; OUT:   ret i1 %r
; OUT: }
define i1 @an_offset_and_a_subscript(ptr %p, i64 %i) {
  %a = getelementptr inbounds i8, ptr %p, i64 8
  %b = getelementptr inbounds i32, ptr %p, i64 %i
  %r = icmp ult ptr %a, %b
  ret i1 %r
}
; OUT: define i1 @an_offset_and_a_subscript(ptr %p, i64 %i) {
; OUT:   %r = icmp sgt i64 %i, 2
; OUT:   ret i1 %r
; OUT: }
define i1 @an_offset_between_two_elements(ptr %p, i64 %i) {
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  %b = getelementptr inbounds i8, ptr %p, i64 6
  %r = icmp ult ptr %a, %b
  ret i1 %r
}
; OUT: define i1 @an_offset_between_two_elements(ptr %p, i64 %i) {
; OUT:   %a = getelementptr inbounds [4 x i8], ptr %p, i64 %i
; OUT:   %b = getelementptr inbounds nuw i8, ptr %p, i64 6
; OUT:   %r = icmp ult ptr %a, %b
; OUT:   ret i1 %r
; OUT: }
define ptr @a_scalable_type_has_no_stride(ptr %p) {
  %r = getelementptr <vscale x 4 x i8>, ptr %p, i64 1
  ret ptr %r
}
; OUT: define ptr @a_scalable_type_has_no_stride(ptr %p) {
; OUT:   %r = getelementptr <vscale x 4 x i8>, ptr %p, i64 1
; OUT:   ret ptr %r
; OUT: }
define ptr @the_offset_overflows(ptr %p) {
  %r = getelementptr i64, ptr %p, i64 4611686018427387904
  ret ptr %r
}
; OUT: define ptr @the_offset_overflows(ptr %p) {
; OUT:   %r = getelementptr i64, ptr %p, i64 4611686018427387904
; OUT:   ret ptr %r
; OUT: }
; ERR: validated: 4 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=instcombine -verify-each --validate --timeout=300
define i1 @the_strides_differ(ptr %p, i64 %i, i64 %j) {
  %a = getelementptr inbounds [2 x i8], ptr %p, i64 %i
  %b = getelementptr inbounds [4 x i8], ptr %p, i64 %j
  %r = icmp eq ptr %a, %b
  ret i1 %r
}
; OUT: define i1 @the_strides_differ(ptr %p, i64 %i, i64 %j) {
; OUT:   %a = getelementptr inbounds [2 x i8], ptr %p, i64 %i
; OUT:   %b = getelementptr inbounds [4 x i8], ptr %p, i64 %j
; OUT:   %r = icmp eq ptr %a, %b
; OUT:   ret i1 %r
; OUT: }

define i1 @a_gap_besides_the_subscripts(ptr %p, i64 %i, i64 %j) {
  %a = getelementptr inbounds i8, ptr %p, i64 %i
  %after = getelementptr inbounds nuw i8, ptr %p, i64 1
  %b = getelementptr inbounds i8, ptr %after, i64 %j
  %r = icmp eq ptr %a, %b
  ret i1 %r
}
; OUT: define i1 @a_gap_besides_the_subscripts(ptr %p, i64 %i, i64 %j) {
; OUT:   %a = getelementptr inbounds i8, ptr %p, i64 %i
; OUT:   %after = getelementptr inbounds nuw i8, ptr %p, i64 1
; OUT:   %b = getelementptr inbounds i8, ptr %after, i64 %j
; OUT:   %r = icmp eq ptr %a, %b
; OUT:   ret i1 %r
; OUT: }

define i1 @two_subscripts_on_one_side(ptr %p, i64 %i, i64 %j) {
  %a = getelementptr inbounds i8, ptr %p, i64 %i
  %b = getelementptr inbounds i8, ptr %a, i64 %j
  %r = icmp eq ptr %b, %p
  ret i1 %r
}
; OUT: define i1 @two_subscripts_on_one_side(ptr %p, i64 %i, i64 %j) {
; OUT:   %a = getelementptr inbounds i8, ptr %p, i64 %i
; OUT:   %b = getelementptr inbounds i8, ptr %a, i64 %j
; OUT:   %r = icmp eq ptr %b, %p
; OUT:   ret i1 %r
; OUT: }

define i1 @only_the_left_side_is_in_bounds(ptr %p, i64 %i, i64 %j) {
  %a = getelementptr inbounds i8, ptr %p, i64 %i
  %b = getelementptr i8, ptr %p, i64 %j
  %r = icmp ult ptr %a, %b
  ret i1 %r
}
; OUT: define i1 @only_the_left_side_is_in_bounds(ptr %p, i64 %i, i64 %j) {
; OUT:   %a = getelementptr inbounds i8, ptr %p, i64 %i
; OUT:   %b = getelementptr i8, ptr %p, i64 %j
; OUT:   %r = icmp ult ptr %a, %b
; OUT:   ret i1 %r
; OUT: }

define <2 x ptr> @a_vector_of_addresses(ptr %p, <2 x i64> %i) {
  %r = getelementptr i32, ptr %p, <2 x i64> %i
  ret <2 x ptr> %r
}
; OUT: define <2 x ptr> @a_vector_of_addresses(ptr %p, <2 x i64> %i) {
; OUT:   %r = getelementptr i32, ptr %p, <2 x i64> %i
; OUT:   ret <2 x ptr> %r
; OUT: }
; ERR: validated: 0 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=instcombine -verify-each
target datalayout = "p:32:32:32:16"

define i1 @an_offset_changes_only_the_low_bits(ptr %p, i16 %i) {
  %a = getelementptr inbounds i8, ptr %p, i16 %i
  %r = icmp ult ptr %a, %p
  ret i1 %r
}
; OUT: target datalayout = "p:32:32:32:16"
; OUT: define i1 @an_offset_changes_only_the_low_bits(ptr %p, i16 %i) {
; OUT:   %a = getelementptr inbounds i8, ptr %p, i16 %i
; OUT:   %r = icmp ult ptr %a, %p
; OUT:   ret i1 %r
; OUT: }

define ptr @no_rule_is_proved_for_an_index_narrower_than_its_pointer(ptr %p) {
  %a = getelementptr inbounds i8, ptr %p, i16 -32768
  %r = getelementptr inbounds i8, ptr %a, i16 -1
  ret ptr %r
}
; OUT: define ptr @no_rule_is_proved_for_an_index_narrower_than_its_pointer(ptr %p) {
; OUT:   %a = getelementptr inbounds i8, ptr %p, i16 -32768
; OUT:   %r = getelementptr inbounds i8, ptr %a, i16 -1
; OUT:   ret ptr %r
; OUT: }

define ptr @an_offset_that_does_not_fit_the_index(ptr %p) {
  %r = getelementptr i64, ptr %p, i16 16384
  ret ptr %r
}
; OUT: define ptr @an_offset_that_does_not_fit_the_index(ptr %p) {
; OUT:   %r = getelementptr i64, ptr %p, i16 16384
; OUT:   ret ptr %r
; OUT: }
