; RUN: opt -passes=correlated-propagation -verify-each --validate --timeout=300
define i1 @a_bounds_check_follows_from_two_tests(i8 %i, i8 %n, i8 %size) {
entry:
  %fits = icmp ule i8 %n, %size
  %inside = icmp ult i8 %i, %n
  %both = and i1 %fits, %inside
  br i1 %both, label %then, label %else
then:
  %r = icmp ult i8 %i, %size
  ret i1 %r
else:
  %unknown = icmp uge i8 %i, %n
  ret i1 %unknown
}
; OUT: define i1 @a_bounds_check_follows_from_two_tests(i8 %i, i8 %n, i8 %size) {
; OUT: entry:
; OUT:   %fits = icmp ule i8 %n, %size
; OUT:   %inside = icmp ult i8 %i, %n
; OUT:   %both = and i1 %fits, %inside
; OUT:   br i1 %both, label %then, label %else
; OUT: then:
; OUT:   ret i1 true
; OUT: else:
; OUT:   %unknown = icmp uge i8 %i, %n
; OUT:   ret i1 %unknown
; OUT: }
define i8 @a_positive_dividend(i8 %a) {
entry:
  %c = icmp sgt i8 %a, 0
  br i1 %c, label %then, label %else
then:
  %r = sdiv i8 %a, 3
  ret i8 %r
else:
  %s = sdiv i8 %a, 3
  ret i8 %s
}
; OUT: define i8 @a_positive_dividend(i8 %a) {
; OUT: entry:
; OUT:   %c = icmp sgt i8 %a, 0
; OUT:   br i1 %c, label %then, label %else
; OUT: then:
; OUT:   %r = udiv i8 %a, 3
; OUT:   ret i8 %r
; OUT: else:
; OUT:   %s = sdiv i8 %a, 3
; OUT:   ret i8 %s
; OUT: }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=correlated-propagation -verify-each --validate --timeout=300
define i8 @a_test_gives_flags(i8 noundef %x) {
entry:
  %t = icmp ult i8 %x, 100
  br i1 %t, label %yes, label %no
yes:
  %r = add i8 %x, 27
  ret i8 %r
no:
  ret i8 0
}
; OUT: define i8 @a_test_gives_flags(i8 noundef %x) {
; OUT: entry:
; OUT:   %t = icmp ult i8 %x, 100
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   %r = add nuw nsw i8 %x, 27
; OUT:   ret i8 %r
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define i8 @one_more_may_wrap_with_sign(i8 noundef %x) {
entry:
  %t = icmp ult i8 %x, 100
  br i1 %t, label %yes, label %no
yes:
  %r = add i8 %x, 29
  ret i8 %r
no:
  ret i8 0
}
; OUT: define i8 @one_more_may_wrap_with_sign(i8 noundef %x) {
; OUT: entry:
; OUT:   %t = icmp ult i8 %x, 100
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   %r = add nuw i8 %x, 29
; OUT:   ret i8 %r
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define i8 @the_lesser_is_subtracted(i8 noundef %x, i8 noundef %y) {
entry:
  %t = icmp ugt i8 %x, %y
  br i1 %t, label %yes, label %no
yes:
  %r = sub i8 %x, %y
  ret i8 %r
no:
  ret i8 0
}
; OUT: define i8 @the_lesser_is_subtracted(i8 noundef %x, i8 noundef %y) {
; OUT: entry:
; OUT:   %t = icmp ugt i8 %x, %y
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   %r = sub nuw i8 %x, %y
; OUT:   ret i8 %r
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define i16 @signs_go(i8 noundef %x) {
entry:
  %t = icmp sgt i8 %x, -1
  br i1 %t, label %yes, label %no
yes:
  %a = ashr i8 %x, 1
  %b = srem i8 %x, 3
  %c = xor i8 %a, %b
  %r = sext i8 %c to i16
  ret i16 %r
no:
  ret i16 0
}
; OUT: define i16 @signs_go(i8 noundef %x) {
; OUT: entry:
; OUT:   %t = icmp sgt i8 %x, -1
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   %a = lshr i8 %x, 1
; OUT:   %b = urem i8 %x, 3
; OUT:   %c = xor i8 %a, %b
; OUT:   %r = zext nneg i8 %c to i16
; OUT:   ret i16 %r
; OUT: no:
; OUT:   ret i16 0
; OUT: }
define i8 @a_remainder_and_a_minimum_are_decided(i8 noundef %x, i8 noundef %y) {
entry:
  %t = icmp ult i8 %x, %y
  br i1 %t, label %yes, label %no
yes:
  %a = urem i8 %x, %y
  %r = call i8 @llvm.umin.i8(i8 %y, i8 %a)
  ret i8 %r
no:
  ret i8 0
}
; OUT: define i8 @a_remainder_and_a_minimum_are_decided(i8 noundef %x, i8 noundef %y) {
; OUT: entry:
; OUT:   %t = icmp ult i8 %x, %y
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   ret i8 %x
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define i8 @a_case_gives_a_constant(i8 %x) {
entry:
  switch i8 %x, label %no [ i8 3, label %yes ]
yes:
  ret i8 %x
no:
  ret i8 0
}
; OUT: define i8 @a_case_gives_a_constant(i8 %x) {
; OUT: entry:
; OUT:   switch i8 %x, label %no [
; OUT:     i8 3, label %yes
; OUT:   ]
; OUT: yes:
; OUT:   ret i8 3
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define i8 @a_select_on_the_same_condition(i1 %c, i8 %x, i8 %y) {
entry:
  %s = select i1 %c, i8 %x, i8 %y
  br i1 %c, label %yes, label %no
yes:
  ret i8 %s
no:
  ret i8 0
}
; OUT: define i8 @a_select_on_the_same_condition(i1 %c, i8 %x, i8 %y) {
; OUT: entry:
; OUT:   br i1 %c, label %yes, label %no
; OUT: yes:
; OUT:   ret i8 %x
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define i8 @an_assumption_rules_out_a_case(i8 noundef %x) {
entry:
  %t = icmp ult i8 %x, 5
  call void @llvm.assume(i1 %t)
  switch i8 %x, label %other [ i8 4, label %four i8 5, label %five ]
four:
  ret i8 4
five:
  ret i8 5
other:
  ret i8 0
}
; OUT: define i8 @an_assumption_rules_out_a_case(i8 noundef %x) {
; OUT: entry:
; OUT:   %t = icmp ult i8 %x, 5
; OUT:   call void @llvm.assume(i1 %t)
; OUT:   switch i8 %x, label %other [
; OUT:     i8 4, label %four
; OUT:   ]
; OUT: four:
; OUT:   ret i8 4
; OUT: other:
; OUT:   ret i8 0
; OUT: }
define i1 @a_float_test_implies_a_weaker_one(float noundef %x, float noundef %y) {
entry:
  %t = fcmp olt float %x, %y
  br i1 %t, label %yes, label %no
yes:
  %r = fcmp ule float %x, %y
  ret i1 %r
no:
  ret i1 false
}
; OUT: define i1 @a_float_test_implies_a_weaker_one(float noundef %x, float noundef %y) {
; OUT: entry:
; OUT:   %t = fcmp olt float %x, %y
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   ret i1 true
; OUT: no:
; OUT:   ret i1 false
; OUT: }
define i1 @a_failed_float_test_allows_nan(float %x, float %y) {
entry:
  %t = fcmp olt float %x, %y
  br i1 %t, label %yes, label %no
yes:
  ret i1 false
no:
  %r = fcmp oge float %x, %y
  ret i1 %r
}
; OUT: define i1 @a_failed_float_test_allows_nan(float %x, float %y) {
; OUT: entry:
; OUT:   %t = fcmp olt float %x, %y
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   ret i1 false
; OUT: no:
; OUT:   %r = fcmp oge float %x, %y
; OUT:   ret i1 %r
; OUT: }
define i8 @a_signed_test_says_nothing_without_sign(i8 %x, i8 %y) {
entry:
  %t = icmp slt i8 %x, %y
  br i1 %t, label %yes, label %no
yes:
  %r = call i8 @llvm.umin.i8(i8 %x, i8 %y)
  ret i8 %r
no:
  ret i8 0
}
; OUT: define i8 @a_signed_test_says_nothing_without_sign(i8 %x, i8 %y) {
; OUT: entry:
; OUT:   %t = icmp slt i8 %x, %y
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   %r = call i8 @llvm.umin.i8(i8 %x, i8 %y)
; OUT:   ret i8 %r
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define i8 @the_divisor_may_be_negative(i8 %x, i8 %y) {
entry:
  %t = icmp sgt i8 %x, 0
  br i1 %t, label %yes, label %no
yes:
  %r = sdiv i8 %x, %y
  ret i8 %r
no:
  ret i8 0
}
; OUT: define i8 @the_divisor_may_be_negative(i8 %x, i8 %y) {
; OUT: entry:
; OUT:   %t = icmp sgt i8 %x, 0
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   %r = sdiv i8 %x, %y
; OUT:   ret i8 %r
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define i8 @two_cases_share_the_block(i8 %x) {
entry:
  switch i8 %x, label %no [ i8 3, label %yes i8 4, label %yes ]
yes:
  ret i8 %x
no:
  ret i8 0
}
; OUT: define i8 @two_cases_share_the_block(i8 %x) {
; OUT: entry:
; OUT:   switch i8 %x, label %no [
; OUT:     i8 3, label %yes
; OUT:     i8 4, label %yes
; OUT:   ]
; OUT: yes:
; OUT:   ret i8 %x
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define i8 @equal_pointers_differ_in_provenance(ptr %p, ptr %q) {
entry:
  %t = icmp eq ptr %p, %q
  br i1 %t, label %yes, label %no
yes:
  %r = load i8, ptr %p
  ret i8 %r
no:
  ret i8 0
}
; OUT: define i8 @equal_pointers_differ_in_provenance(ptr %p, ptr %q) {
; OUT: entry:
; OUT:   %t = icmp eq ptr %p, %q
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define float @zero_has_two_signs(float %x) {
entry:
  %t = fcmp oeq float %x, 0.0
  br i1 %t, label %yes, label %no
yes:
  ret float %x
no:
  ret float 1.0
}
; OUT: define float @zero_has_two_signs(float %x) {
; OUT: entry:
; OUT:   %t = fcmp oeq float %x, 0.000000e+00
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   ret float %x
; OUT: no:
; OUT:   ret float 1.000000e+00
; OUT: }
; OUT: declare void @llvm.assume(i1 noundef) #0
; OUT: declare i8 @llvm.umin.i8(i8, i8) #1
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
; OUT: attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ERR: validated: 9 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=correlated-propagation -verify-each --validate --timeout=300
define i1 @a_flag_that_ends_the_loop_never_changes_in_it(ptr %p) {
entry:
  br label %loop
loop:
  %found = phi i1 [ false, %entry ], [ %now, %loop ]
  store volatile i1 %found, ptr %p
  %now = load volatile i1, ptr %p
  br i1 %now, label %end, label %loop
end:
  ret i1 %found
}
; OUT: define i1 @a_flag_that_ends_the_loop_never_changes_in_it(ptr %p) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %found = phi i1 [ false, %entry ], [ false, %loop ]
; OUT:   store volatile i1 %found, ptr %p, align 1
; OUT:   %now = load volatile i1, ptr %p, align 1
; OUT:   br i1 %now, label %end, label %loop
; OUT: end:
; OUT:   ret i1 %found
; OUT: }

define ptr @a_pointer_that_equals_null_is_null(ptr %p) {
entry:
  %t = icmp eq ptr %p, null
  br i1 %t, label %yes, label %no
yes:
  ret ptr %p
no:
  ret ptr poison
}
; OUT: define ptr @a_pointer_that_equals_null_is_null(ptr %p) {
; OUT: entry:
; OUT:   %t = icmp eq ptr %p, null
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   ret ptr null
; OUT: no:
; OUT:   ret ptr poison
; OUT: }

define ptr @unless_an_object_may_lie_there(ptr %p) null_pointer_is_valid {
entry:
  %t = icmp eq ptr %p, null
  br i1 %t, label %yes, label %no
yes:
  ret ptr %p
no:
  ret ptr poison
}
; OUT: define ptr @unless_an_object_may_lie_there(ptr %p) #0 {
; OUT: entry:
; OUT:   %t = icmp eq ptr %p, null
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   ret ptr %p
; OUT: no:
; OUT:   ret ptr poison
; OUT: }
; OUT: attributes #0 = { null_pointer_is_valid }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=correlated-propagation -verify-each --validate --timeout=300
declare void @use(i1)

define void @a_counter_stays_below_a_bound_that_was_tested(i8 %n) {
entry:
  %enter = icmp sgt i8 %n, 0
  %bound = zext nneg i8 %n to i16
  br i1 %enter, label %before, label %end
before:
  br label %loop
loop:
  %i = phi i16 [ 0, %before ], [ %next, %loop ]
  %r = icmp ult i16 %i, 255
  call void @use(i1 %r)
  %next = add i16 %i, 1
  %more = icmp ne i16 %next, %bound
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: declare void @use(i1)
; OUT: define void @a_counter_stays_below_a_bound_that_was_tested(i8 %n) {
; OUT: entry:
; OUT:   %enter = icmp sgt i8 %n, 0
; OUT:   %bound = zext nneg i8 %n to i16
; OUT:   br i1 %enter, label %before, label %end
; OUT: before:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i16 [ 0, %before ], [ %next, %loop ]
; OUT:   call void @use(i1 true)
; OUT:   %next = add nuw nsw i16 %i, 1
; OUT:   %more = icmp ne i16 %next, %bound
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define i1 @a_bound_that_may_be_poison_says_nothing_of_the_first_iteration(i8 noundef %start, i1 %leave) {
entry:
  %bound = add nuw nsw i8 %start, -1
  br label %loop
loop:
  %i = phi i8 [ %start, %entry ], [ %next, %latch ]
  %r = icmp slt i8 %i, 0
  br i1 %leave, label %end, label %latch
latch:
  %next = add i8 %i, -1
  %more = icmp ne i8 %next, %bound
  br i1 %more, label %loop, label %end
end:
  ret i1 %r
}
; OUT: define i1 @a_bound_that_may_be_poison_says_nothing_of_the_first_iteration(i8 noundef %start, i1 %leave) {
; OUT: entry:
; OUT:   %bound = add nuw nsw i8 %start, -1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i8 [ %start, %entry ], [ %next, %latch ]
; OUT:   %r = icmp slt i8 %i, 0
; OUT:   br i1 %leave, label %end, label %latch
; OUT: latch:
; OUT:   %next = add i8 %i, -1
; OUT:   %more = icmp ne i8 %next, %bound
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i1 %r
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=correlated-propagation -verify-each --validate --timeout=300
declare void @use(i1)

define void @a_step_of_two_may_jump_over_the_bound(i8 noundef range(i8 1, 10) %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %r = icmp ult i8 %i, %n
  call void @use(i1 %r)
  %next = add i8 %i, 2
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: declare void @use(i1)
; OUT: define void @a_step_of_two_may_jump_over_the_bound(i8 noundef range(i8 1, 10) %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i8 [ 0, %entry ], [ %next, %loop ]
; OUT:   %r = icmp ult i8 %i, %n
; OUT:   call void @use(i1 %r)
; OUT:   %next = add i8 %i, 2
; OUT:   %more = icmp ne i8 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; ERR: validated: 0 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=correlated-propagation -verify-each
define i8 @first_step_ends_the_loop(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 1, %entry ], [ %next, %loop ]
  %ready = load volatile i1, ptr %p
  %step = add i8 %i, 1
  %next = select i1 %ready, i8 %step, i8 %i
  %more = icmp slt i8 %next, 2
  br i1 %more, label %loop, label %done
done:
  ret i8 %i
}
; OUT: define i8 @first_step_ends_the_loop(ptr %p) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i8 [ 1, %entry ], [ 1, %loop ]
; OUT:   %ready = load volatile i1, ptr %p, align 1
; OUT:   %step = add i8 %i, 1
; OUT:   %next = select i1 %ready, i8 %step, i8 %i
; OUT:   %more = icmp slt i8 %next, 2
; OUT:   br i1 %more, label %loop, label %done
; OUT: done:
; OUT:   ret i8 %i
; OUT: }
define i8 @second_step_ends_the_loop(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 1, %entry ], [ %next, %loop ]
  %ready = load volatile i1, ptr %p
  %step = add i8 %i, 1
  %next = select i1 %ready, i8 %step, i8 %i
  %more = icmp slt i8 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret i8 %i
}
; OUT: define i8 @second_step_ends_the_loop(ptr %p) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i8 [ 1, %entry ], [ %next, %loop ]
; OUT:   %ready = load volatile i1, ptr %p, align 1
; OUT:   %step = add i8 %i, 1
; OUT:   %next = select i1 %ready, i8 %step, i8 %i
; OUT:   %more = icmp slt i8 %next, 3
; OUT:   br i1 %more, label %loop, label %done
; OUT: done:
; OUT:   ret i8 %i
; OUT: }
