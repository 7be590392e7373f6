; RUN: opt -passes=instcombine --validate --timeout=300
; FIRES: step_by_zero
; FIRES: step_by_poison
; FIRES: step_from_poison
; FIRES: step_by_undef
; FIRES: step_from_undef
; FIRES: two_constant_steps
; FIRES: two_constant_steps_wrapping
; FIRES: step_forward_cannot_wrap
; FIRES: step_undoes_division
; FIRES: step_undoes_shift
; FIRES: step_in_bounds_undoes_shift
; FIRES: step_back_again
; FIRES: step_the_rest_of_the_way
; FIRES: step_is_null
; FIRES: step_stays_in_place
; FIRES: unsigned_step_against_its_base
; FIRES: unsigned_steps_from_one_base
; FIRES: signed_steps_from_one_base
; FIRES: elements_against_bytes
; FIRES: equal_after_equal_steps
; FIRES: order_after_equal_steps
; FIRES: address_after_step_to_it
; FIRES: address_of_step_from_null
; FIRES: address_of_step_from_integer
; FIRES: distance_of_two_steps
; FIRES: select_of_steps_from_one_base
; FIRES: select_of_equal_steps
target datalayout = "p:16:16"
define ptr @step_by_zero(ptr noundef %p) {
  %r = getelementptr i8, ptr %p, i16 0
  ret ptr %r
}
; OUT: target datalayout = "p:16:16"
; OUT: define ptr @step_by_zero(ptr noundef %p) {
; OUT:   ret ptr %p
; OUT: }
define ptr @step_by_poison(ptr noundef %p) {
  %r = getelementptr i8, ptr %p, i16 poison
  ret ptr %r
}
; OUT: define ptr @step_by_poison(ptr noundef %p) {
; OUT:   ret ptr poison
; OUT: }
define ptr @step_from_poison(i16 %n) {
  %r = getelementptr i8, ptr poison, i16 %n
  ret ptr %r
}
; OUT: define ptr @step_from_poison(i16 %n) {
; OUT:   ret ptr poison
; OUT: }
define ptr @step_by_undef(ptr noundef %p) {
  %r = getelementptr i8, ptr %p, i16 undef
  ret ptr %r
}
; OUT: define ptr @step_by_undef(ptr noundef %p) {
; OUT:   ret ptr %p
; OUT: }
define ptr @step_from_undef(i16 noundef %n) {
  %r = getelementptr i8, ptr undef, i16 %n
  ret ptr %r
}
; OUT: define ptr @step_from_undef(i16 noundef %n) {
; OUT:   ret ptr undef
; OUT: }
define ptr @two_constant_steps(ptr noundef %p) {
  %q = getelementptr inbounds i8, ptr %p, i16 8
  %r = getelementptr inbounds i8, ptr %q, i16 -3
  ret ptr %r
}
; OUT: define ptr @two_constant_steps(ptr noundef %p) {
; OUT:   %r = getelementptr inbounds nuw i8, ptr %p, i16 5
; OUT:   ret ptr %r
; OUT: }
define ptr @two_constant_steps_wrapping(ptr noundef %p) {
  %q = getelementptr nusw i8, ptr %p, i16 30000
  %r = getelementptr nusw i8, ptr %q, i16 30000
  ret ptr %r
}
; OUT: define ptr @two_constant_steps_wrapping(ptr noundef %p) {
; OUT:   %r = getelementptr i8, ptr %p, i16 -5536
; OUT:   ret ptr %r
; OUT: }
define ptr @step_forward_cannot_wrap(ptr noundef %p) {
  %r = getelementptr inbounds i8, ptr %p, i16 8
  ret ptr %r
}
; OUT: define ptr @step_forward_cannot_wrap(ptr noundef %p) {
; OUT:   %r = getelementptr inbounds nuw i8, ptr %p, i16 8
; OUT:   ret ptr %r
; OUT: }
define ptr @step_undoes_division(ptr noundef %p, i16 noundef %n) {
  %i = sdiv exact i16 %n, 3
  %r = getelementptr inbounds [3 x i8], ptr %p, i16 %i
  ret ptr %r
}
; OUT: define ptr @step_undoes_division(ptr noundef %p, i16 noundef %n) {
; OUT:   %r = getelementptr inbounds i8, ptr %p, i16 %n
; OUT:   ret ptr %r
; OUT: }
define ptr @step_undoes_shift(ptr noundef %p, i16 noundef %n) {
  %i = lshr exact i16 %n, 2
  %r = getelementptr inbounds i32, ptr %p, i16 %i
  ret ptr %r
}
; OUT: define ptr @step_undoes_shift(ptr noundef %p, i16 noundef %n) {
; OUT:   %r = getelementptr i8, ptr %p, i16 %n
; OUT:   ret ptr %r
; OUT: }
define ptr @step_in_bounds_undoes_shift(ptr noundef %p, i16 noundef %n) {
  %i = ashr exact i16 %n, 2
  %r = getelementptr inbounds i32, ptr %p, i16 %i
  ret ptr %r
}
; OUT: define ptr @step_in_bounds_undoes_shift(ptr noundef %p, i16 noundef %n) {
; OUT:   %r = getelementptr inbounds i8, ptr %p, i16 %n
; OUT:   ret ptr %r
; OUT: }
define ptr @step_back_again(ptr noundef %p, i16 noundef %n) {
  %q = getelementptr i32, ptr %p, i16 %n
  %m = sub i16 0, %n
  %r = getelementptr float, ptr %q, i16 %m
  ret ptr %r
}
; OUT: define ptr @step_back_again(ptr noundef %p, i16 noundef %n) {
; OUT:   ret ptr %p
; OUT: }
define ptr @step_the_rest_of_the_way(ptr noundef %p, i16 noundef %i, i16 noundef %j) {
  %q = getelementptr i32, ptr %p, i16 %i
  %m = sub i16 %j, %i
  %r = getelementptr i32, ptr %q, i16 %m
  ret ptr %r
}
; OUT: define ptr @step_the_rest_of_the_way(ptr noundef %p, i16 noundef %i, i16 noundef %j) {
; OUT:   %r = getelementptr [4 x i8], ptr %p, i16 %j
; OUT:   ret ptr %r
; OUT: }
define i1 @step_is_null(ptr noundef %p, i16 noundef %n) {
  %q = getelementptr inbounds i32, ptr %p, i16 %n
  %r = icmp eq ptr %q, null
  ret i1 %r
}
; OUT: define i1 @step_is_null(ptr noundef %p, i16 noundef %n) {
; OUT:   %r = icmp eq ptr %p, null
; OUT:   ret i1 %r
; OUT: }
define i1 @step_stays_in_place(ptr noundef %p, i16 noundef %n) {
  %q = getelementptr nusw i32, ptr %p, i16 %n
  %r = icmp eq ptr %q, %p
  ret i1 %r
}
; OUT: define i1 @step_stays_in_place(ptr noundef %p, i16 noundef %n) {
; OUT:   %r = icmp eq i16 %n, 0
; OUT:   ret i1 %r
; OUT: }
define i1 @unsigned_step_against_its_base(ptr noundef %p, i16 noundef %n) {
  %q = getelementptr nuw i32, ptr %p, i16 %n
  %r = icmp ult ptr %p, %q
  ret i1 %r
}
; OUT: define i1 @unsigned_step_against_its_base(ptr noundef %p, i16 noundef %n) {
; OUT:   %r = icmp ne i16 %n, 0
; OUT:   ret i1 %r
; OUT: }
define i1 @unsigned_steps_from_one_base(ptr noundef %p, i16 noundef %i, i16 noundef %j) {
  %a = getelementptr nuw i32, ptr %p, i16 %i
  %b = getelementptr nuw i32, ptr %p, i16 %j
  %r = icmp ult ptr %a, %b
  ret i1 %r
}
; OUT: define i1 @unsigned_steps_from_one_base(ptr noundef %p, i16 noundef %i, i16 noundef %j) {
; OUT:   %r = icmp ult i16 %i, %j
; OUT:   ret i1 %r
; OUT: }
define i1 @signed_steps_from_one_base(ptr noundef %p, i16 noundef %i, i16 noundef %j) {
  %a = getelementptr nusw i32, ptr %p, i16 %i
  %b = getelementptr nusw i32, ptr %p, i16 %j
  %r = icmp ult ptr %a, %b
  ret i1 %r
}
; OUT: define i1 @signed_steps_from_one_base(ptr noundef %p, i16 noundef %i, i16 noundef %j) {
; OUT:   %r = icmp slt i16 %i, %j
; OUT:   ret i1 %r
; OUT: }
define i1 @elements_against_bytes(ptr noundef %p, i16 noundef %i, i16 noundef %j) {
  %a = getelementptr nusw i32, ptr %p, i16 %i
  %b = getelementptr nusw i8, ptr %p, i16 %j
  %r = icmp ult ptr %b, %a
  ret i1 %r
}
; OUT: define i1 @elements_against_bytes(ptr noundef %p, i16 noundef %i, i16 noundef %j) {
; OUT:   %1 = shl nsw i16 %i, 2
; OUT:   %r = icmp sgt i16 %1, %j
; OUT:   ret i1 %r
; OUT: }
define i1 @equal_after_equal_steps(ptr noundef %p, i16 noundef %n, ptr noundef %q) {
  %a = getelementptr i32, ptr %p, i16 %n
  %b = getelementptr i32, ptr %q, i16 %n
  %r = icmp eq ptr %a, %b
  ret i1 %r
}
; OUT: define i1 @equal_after_equal_steps(ptr noundef %p, i16 noundef %n, ptr noundef %q) {
; OUT:   %r = icmp eq ptr %p, %q
; OUT:   ret i1 %r
; OUT: }
define i1 @order_after_equal_steps(ptr noundef %p, i16 noundef %n, ptr noundef %q) {
  %a = getelementptr nuw i32, ptr %p, i16 %n
  %b = getelementptr nuw i32, ptr %q, i16 %n
  %r = icmp ult ptr %a, %b
  ret i1 %r
}
; OUT: define i1 @order_after_equal_steps(ptr noundef %p, i16 noundef %n, ptr noundef %q) {
; OUT:   %r = icmp ult ptr %p, %q
; OUT:   ret i1 %r
; OUT: }
define i16 @address_after_step_to_it(ptr noundef %p, i16 noundef %n) {
  %a = ptrtoint ptr %p to i16
  %d = sub i16 %n, %a
  %q = getelementptr i8, ptr %p, i16 %d
  %r = ptrtoint ptr %q to i16
  ret i16 %r
}
; OUT: define i16 @address_after_step_to_it(ptr noundef %p, i16 noundef %n) {
; OUT:   ret i16 %n
; OUT: }
define i16 @address_of_step_from_null(i16 noundef %n) {
  %q = getelementptr i32, ptr null, i16 %n
  %r = ptrtoint ptr %q to i16
  ret i16 %r
}
; OUT: define i16 @address_of_step_from_null(i16 noundef %n) {
; OUT:   %r = shl i16 %n, 2
; OUT:   ret i16 %r
; OUT: }
define i16 @address_of_step_from_integer(i16 noundef %x, i16 noundef %n) {
  %p = inttoptr i16 %x to ptr
  %q = getelementptr nuw i8, ptr %p, i16 %n
  %r = ptrtoint ptr %q to i16
  ret i16 %r
}
; OUT: define i16 @address_of_step_from_integer(i16 noundef %x, i16 noundef %n) {
; OUT:   %r = add nuw i16 %x, %n
; OUT:   ret i16 %r
; OUT: }
define i16 @distance_of_two_steps(ptr noundef %p, i16 noundef %i, i16 noundef %j) {
  %a = getelementptr i32, ptr %p, i16 %i
  %b = getelementptr i16, ptr %a, i16 %j
  %e = ptrtoint ptr %b to i16
  %s = ptrtoint ptr %p to i16
  %r = sub i16 %e, %s
  ret i16 %r
}
; OUT: define i16 @distance_of_two_steps(ptr noundef %p, i16 noundef %i, i16 noundef %j) {
; OUT:   %1 = shl i16 %i, 2
; OUT:   %2 = shl i16 %j, 1
; OUT:   %r = add i16 %1, %2
; OUT:   ret i16 %r
; OUT: }
define ptr @select_of_steps_from_one_base(ptr noundef %p, i16 noundef %i, i16 noundef %j, i1 noundef %c) {
  %a = getelementptr inbounds i32, ptr %p, i16 %i
  %b = getelementptr i32, ptr %p, i16 %j
  %r = select i1 %c, ptr %a, ptr %b
  ret ptr %r
}
; OUT: define ptr @select_of_steps_from_one_base(ptr noundef %p, i16 noundef %i, i16 noundef %j, i1 noundef %c) {
; OUT:   %1 = select i1 %c, i16 %i, i16 %j
; OUT:   %r = getelementptr [4 x i8], ptr %p, i16 %1
; OUT:   ret ptr %r
; OUT: }
define ptr @select_of_equal_steps(ptr noundef %p, i16 noundef %n, ptr noundef %q, i1 noundef %c) {
  %a = getelementptr nuw i32, ptr %p, i16 %n
  %b = getelementptr nuw i32, ptr %q, i16 %n
  %r = select i1 %c, ptr %a, ptr %b
  ret ptr %r
}
; OUT: define ptr @select_of_equal_steps(ptr noundef %p, i16 noundef %n, ptr noundef %q, i1 noundef %c) {
; OUT:   %1 = select i1 %c, ptr %p, ptr %q
; OUT:   %r = getelementptr nuw [4 x i8], ptr %1, i16 %n
; OUT:   ret ptr %r
; OUT: }
define ptr @other_strides_do_not_cancel(ptr noundef %p, i16 noundef %n) {
  %q = getelementptr i32, ptr %p, i16 %n
  %m = sub i16 0, %n
  %r = getelementptr i16, ptr %q, i16 %m
  ret ptr %r
}
; OUT: define ptr @other_strides_do_not_cancel(ptr noundef %p, i16 noundef %n) {
; OUT:   %q = getelementptr [4 x i8], ptr %p, i16 %n
; OUT:   %m = sub i16 0, %n
; OUT:   %r = getelementptr [2 x i8], ptr %q, i16 %m
; OUT:   ret ptr %r
; OUT: }
define i1 @a_step_that_may_wrap_may_reach_null(ptr noundef %p, i16 noundef %n) {
  %q = getelementptr i32, ptr %p, i16 %n
  %r = icmp eq ptr %q, null
  ret i1 %r
}
; OUT: define i1 @a_step_that_may_wrap_may_reach_null(ptr noundef %p, i16 noundef %n) {
; OUT:   %q = getelementptr [4 x i8], ptr %p, i16 %n
; OUT:   %r = icmp eq ptr %q, null
; OUT:   ret i1 %r
; OUT: }
define i1 @an_object_may_begin_at_null(ptr noundef %p, i16 noundef %n) null_pointer_is_valid {
  %q = getelementptr inbounds i32, ptr %p, i16 %n
  %r = icmp eq ptr %q, null
  ret i1 %r
}
; OUT: define i1 @an_object_may_begin_at_null(ptr noundef %p, i16 noundef %n) #0 {
; OUT:   %q = getelementptr inbounds [4 x i8], ptr %p, i16 %n
; OUT:   %r = icmp eq ptr %q, null
; OUT:   ret i1 %r
; OUT: }
; OUT: attributes #0 = { null_pointer_is_valid }
; ERR: assuming in 1 proof that a pointer made from an integer reaches only one object
; ERR: validated: 30 proved, 0 up to a bound, 0 wrong, 0 undecided
