; RUN: opt -passes=instcombine -verify-each --validate --timeout=300
declare void @effect()
define i8 @an_operation_on_a_select_of_constants(i1 %c) {
  %s = select i1 %c, i8 2, i8 5
  %r = mul i8 %s, 3
  ret i8 %r
}
; OUT: declare void @effect()
; OUT: define i8 @an_operation_on_a_select_of_constants(i1 %c) {
; OUT:   %r = select i1 %c, i8 6, i8 15
; OUT:   ret i8 %r
; OUT: }
define i1 @a_test_of_a_select_with_one_constant(i1 %c, i8 %x) {
  %s = select i1 %c, i8 %x, i8 5
  %r = icmp ult i8 %s, 3
  ret i1 %r
}
; OUT: define i1 @a_test_of_a_select_with_one_constant(i1 %c, i8 %x) {
; OUT:   %r = icmp ult i8 %x, 3
; OUT:   %r.1 = select i1 %c, i1 %r, i1 false
; OUT:   ret i1 %r.1
; OUT: }
define i8 @an_operation_moves_to_the_one_unknown_edge(i1 %c, i8 %x) {
entry:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %v = phi i8 [ %x, %left ], [ 2, %entry ]
  %r = mul i8 %v, 3
  ret i8 %r
}
; OUT: define i8 @an_operation_moves_to_the_one_unknown_edge(i1 %c, i8 %x) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   %r = mul i8 %x, 3
; OUT:   br label %join
; OUT: join:
; OUT:   %v = phi i8 [ 6, %entry ], [ %r, %left ]
; OUT:   ret i8 %v
; OUT: }
define i8 @a_phi_of_widened_booleans(i1 %c, i1 %d, i1 %e) {
entry:
  %first = zext i1 %e to i8
  br i1 %c, label %left, label %join
left:
  %second = zext i1 %d to i8
  br label %join
join:
  %r = phi i8 [ %second, %left ], [ %first, %entry ]
  ret i8 %r
}
; OUT: define i8 @a_phi_of_widened_booleans(i1 %c, i1 %d, i1 %e) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i1 [ %e, %entry ], [ %d, %left ]
; OUT:   %r.1 = zext i1 %r to i8
; OUT:   ret i8 %r.1
; OUT: }
define i8 @one_widened_boolean_is_not_moved_back_and_forth(i1 %c, i1 %d) {
entry:
  br i1 %c, label %left, label %join
left:
  %wide = zext i1 %d to i8
  br label %join
join:
  %r = phi i8 [ %wide, %left ], [ 0, %entry ]
  ret i8 %r
}
; OUT: define i8 @one_widened_boolean_is_not_moved_back_and_forth(i1 %c, i1 %d) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   %wide = zext i1 %d to i8
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ %wide, %left ], [ 0, %entry ]
; OUT:   ret i8 %r
; OUT: }
define i8 @a_negated_branch(i1 %c) {
entry:
  %not = xor i1 %c, true
  br i1 %not, label %yes, label %no
yes:
  ret i8 1
no:
  ret i8 0
}
; OUT: define i8 @a_negated_branch(i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %no, label %yes
; OUT: yes:
; OUT:   ret i8 1
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define i8 @a_switch_on_a_sum(i8 %x) {
entry:
  %s = add i8 %x, 3
  switch i8 %s, label %other [ i8 1, label %one ]
one:
  ret i8 1
other:
  ret i8 0
}
; OUT: define i8 @a_switch_on_a_sum(i8 %x) {
; OUT: entry:
; OUT:   switch i8 %x, label %other [
; OUT:     i8 -2, label %one
; OUT:   ]
; OUT: one:
; OUT:   ret i8 1
; OUT: other:
; OUT:   ret i8 0
; OUT: }
define i8 @a_switch_on_an_extension(i8 %x) {
entry:
  %s = sext i8 %x to i32
  switch i32 %s, label %other [ i32 -1, label %one ]
one:
  ret i8 1
other:
  ret i8 0
}
; OUT: define i8 @a_switch_on_an_extension(i8 %x) {
; OUT: entry:
; OUT:   switch i8 %x, label %other [
; OUT:     i8 -1, label %one
; OUT:   ]
; OUT: one:
; OUT:   ret i8 1
; OUT: other:
; OUT:   ret i8 0
; OUT: }
define i8 @a_load_from_one_of_two_good_addresses(i1 %c, ptr dereferenceable(1) %p, ptr %q) {
  store i8 1, ptr %q
  %a = select i1 %c, ptr %p, ptr %q
  %r = load i8, ptr %a
  ret i8 %r
}
; OUT: define i8 @a_load_from_one_of_two_good_addresses(i1 %c, ptr dereferenceable(1) %p, ptr %q) {
; OUT:   store i8 1, ptr %q, align 1
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   %r.1 = load i8, ptr %q, align 1
; OUT:   %r.2 = select i1 %c, i8 %r, i8 %r.1
; OUT:   ret i8 %r.2
; OUT: }
define i8 @a_load_from_a_phi_with_a_slot(i1 %c, ptr %p) {
entry:
  %slot = alloca i8
  store i8 1, ptr %slot
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %a = phi ptr [ %p, %left ], [ %slot, %entry ]
  %r = load i8, ptr %a
  ret i8 %r
}
; OUT: define i8 @a_load_from_a_phi_with_a_slot(i1 %c, ptr %p) {
; OUT: entry:
; OUT:   %slot = alloca i8, align 1
; OUT:   store i8 1, ptr %slot, align 1
; OUT:   %r = load i8, ptr %slot, align 1
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   %r.1 = load i8, ptr %p, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   %r.2 = phi i8 [ %r, %entry ], [ %r.1, %left ]
; OUT:   ret i8 %r.2
; OUT: }
define i8 @a_division_does_not_move_above_a_call(i1 %c, i8 %x) {
entry:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %v = phi i8 [ %x, %left ], [ 2, %entry ]
  call void @effect()
  %r = udiv i8 7, %v
  ret i8 %r
}
; OUT: define i8 @a_division_does_not_move_above_a_call(i1 %c, i8 %x) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   br label %join
; OUT: join:
; OUT:   %v = phi i8 [ %x, %left ], [ 2, %entry ]
; OUT:   call void @effect()
; OUT:   %r = udiv i8 7, %v
; OUT:   ret i8 %r
; OUT: }
define i8 @two_is_no_boolean(i1 %c, i1 %d) {
entry:
  br i1 %c, label %left, label %join
left:
  %wide = zext i1 %d to i8
  br label %join
join:
  %r = phi i8 [ %wide, %left ], [ 2, %entry ]
  ret i8 %r
}
; OUT: define i8 @two_is_no_boolean(i1 %c, i1 %d) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   %wide = zext i1 %d to i8
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ %wide, %left ], [ 2, %entry ]
; OUT:   ret i8 %r
; OUT: }
define i8 @a_case_does_not_fit_the_narrow_type(i8 %x) {
entry:
  %s = zext i8 %x to i32
  switch i32 %s, label %other [ i32 256, label %one ]
one:
  ret i8 1
other:
  ret i8 0
}
; OUT: define i8 @a_case_does_not_fit_the_narrow_type(i8 %x) {
; OUT: entry:
; OUT:   %s = zext i8 %x to i32
; OUT:   switch i32 %s, label %other [
; OUT:     i32 256, label %one
; OUT:   ]
; OUT: one:
; OUT:   ret i8 1
; OUT: other:
; OUT:   ret i8 0
; OUT: }
define i8 @one_address_may_be_bad(i1 %c, ptr dereferenceable(1) %p, ptr %q) {
  %a = select i1 %c, ptr %p, ptr %q
  %r = load i8, ptr %a
  ret i8 %r
}
; OUT: define i8 @one_address_may_be_bad(i1 %c, ptr dereferenceable(1) %p, ptr %q) {
; OUT:   %a = select i1 %c, ptr %p, ptr %q
; OUT:   %r = load i8, ptr %a, align 1
; OUT:   ret i8 %r
; OUT: }
define i8 @a_call_may_have_freed_it(i1 %c, ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 1, ptr %q
  call void @effect()
  %a = select i1 %c, ptr %p, ptr %q
  %r = load i8, ptr %a
  ret i8 %r
}
; OUT: define i8 @a_call_may_have_freed_it(i1 %c, ptr %p, ptr %q) {
; OUT:   store i8 1, ptr %p, align 1
; OUT:   store i8 1, ptr %q, align 1
; OUT:   call void @effect()
; OUT:   %a = select i1 %c, ptr %p, ptr %q
; OUT:   %r = load i8, ptr %a, align 1
; OUT:   ret i8 %r
; OUT: }
define i8 @a_store_comes_between_the_phi_and_the_load(i1 %c, ptr %p) {
entry:
  %slot = alloca i8
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %a = phi ptr [ %p, %left ], [ %slot, %entry ]
  store i8 1, ptr %p
  %r = load i8, ptr %a
  ret i8 %r
}
; OUT: define i8 @a_store_comes_between_the_phi_and_the_load(i1 %c, ptr %p) {
; OUT: entry:
; OUT:   %slot = alloca i8, align 1
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   br label %join
; OUT: join:
; OUT:   %a = phi ptr [ %p, %left ], [ %slot, %entry ]
; OUT:   store i8 1, ptr %p, align 1
; OUT:   %r = load i8, ptr %a, align 1
; OUT:   ret i8 %r
; OUT: }
define i8 @the_edge_of_the_bad_address_is_critical(i1 %c, ptr %p) {
entry:
  %slot = alloca i8
  br i1 %c, label %left, label %end
left:
  br i1 %c, label %join, label %end
end:
  br i1 %c, label %join, label %out
out:
  ret i8 0
join:
  %a = phi ptr [ %p, %left ], [ %slot, %end ]
  %r = load i8, ptr %a
  ret i8 %r
}
; OUT: define i8 @the_edge_of_the_bad_address_is_critical(i1 %c, ptr %p) {
; OUT: entry:
; OUT:   %slot = alloca i8, align 1
; OUT:   br i1 %c, label %left, label %end
; OUT: left:
; OUT:   br i1 %c, label %join, label %end
; OUT: end:
; OUT:   br i1 %c, label %join, label %out
; OUT: out:
; OUT:   ret i8 0
; OUT: join:
; OUT:   %a = phi ptr [ %p, %left ], [ %slot, %end ]
; OUT:   %r = load i8, ptr %a, align 1
; OUT:   ret i8 %r
; OUT: }
; ERR: validated: 9 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=simplify -verify-each --validate --timeout=300
declare i32 @__gxx_personality_v0(...)
declare void @effect()
define void @an_exception_that_is_taken_apart_and_resumed() personality ptr @__gxx_personality_v0 {
entry:
  invoke void @effect() to label %second unwind label %one
second:
  invoke void @effect() to label %end unwind label %two
one:
  %a = landingpad { ptr, i32 } cleanup
  %a0 = extractvalue { ptr, i32 } %a, 0
  %a1 = extractvalue { ptr, i32 } %a, 1
  br label %out
two:
  %b = landingpad { ptr, i32 } cleanup
  %b0 = extractvalue { ptr, i32 } %b, 0
  %b1 = extractvalue { ptr, i32 } %b, 1
  br label %out
out:
  %e0 = phi ptr [ %a0, %one ], [ %b0, %two ]
  %e1 = phi i32 [ %a1, %one ], [ %b1, %two ]
  %half = insertvalue { ptr, i32 } poison, ptr %e0, 0
  %e = insertvalue { ptr, i32 } %half, i32 %e1, 1
  resume { ptr, i32 } %e
end:
  ret void
}
; OUT: declare i32 @__gxx_personality_v0(...)
; OUT: declare void @effect()
; OUT: define void @an_exception_that_is_taken_apart_and_resumed() personality ptr @__gxx_personality_v0 {
; OUT: entry:
; OUT:   invoke void @effect()
; OUT:           to label %second unwind label %one
; OUT: second:
; OUT:   invoke void @effect()
; OUT:           to label %end unwind label %two
; OUT: one:
; OUT:   %a = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:   br label %out
; OUT: two:
; OUT:   %b = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:   br label %out
; OUT: out:
; OUT:   %e0 = phi { ptr, i32 } [ %a, %one ], [ %b, %two ]
; OUT:   resume { ptr, i32 } %e0
; OUT: end:
; OUT:   ret void
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=instcombine -verify-each --validate --timeout=300
define i1 @a_test_undoes_the_extension(i1 %c, i1 %d) {
  %wide = zext i1 %d to i16
  %s = select i1 %c, i16 %wide, i16 0
  %r = icmp ne i16 %s, 0
  ret i1 %r
}
; OUT: define i1 @a_test_undoes_the_extension(i1 %c, i1 %d) {
; OUT:   %r = select i1 %c, i1 %d, i1 false
; OUT:   ret i1 %r
; OUT: }

define i8 @an_operation_does_not_chase_a_loop(i1 %c) {
entry:
  br label %loop
loop:
  %v = phi i8 [ 1, %entry ], [ 2, %loop ]
  %r = mul i8 %v, 3
  br i1 %c, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @an_operation_does_not_chase_a_loop(i1 %c) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %v = phi i8 [ 1, %entry ], [ 2, %loop ]
; OUT:   %r = mul nuw nsw i8 %v, 3
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }

define i8 @a_volatile_load_keeps_its_choice(i1 %c, ptr dereferenceable(1) %p, ptr dereferenceable(1) %q) {
  %a = select i1 %c, ptr %p, ptr %q
  %r = load volatile i8, ptr %a
  ret i8 %r
}
; OUT: define i8 @a_volatile_load_keeps_its_choice(i1 %c, ptr dereferenceable(1) %p, ptr dereferenceable(1) %q) {
; OUT:   %a = select i1 %c, ptr %p, ptr %q
; OUT:   %r = load volatile i8, ptr %a, align 1
; OUT:   ret i8 %r
; OUT: }

define i16 @the_earlier_access_is_too_small(i1 %c, ptr dereferenceable(2) %p, ptr %q) {
  store i8 1, ptr %q
  %a = select i1 %c, ptr %p, ptr %q
  %r = load i16, ptr %a, align 1
  ret i16 %r
}
; OUT: define i16 @the_earlier_access_is_too_small(i1 %c, ptr dereferenceable(2) %p, ptr %q) {
; OUT:   store i8 1, ptr %q, align 1
; OUT:   %a = select i1 %c, ptr %p, ptr %q
; OUT:   %r = load i16, ptr %a, align 1
; OUT:   ret i16 %r
; OUT: }

define i16 @the_earlier_access_is_less_aligned(i1 %c, ptr align 2 dereferenceable(2) %p, ptr %q) {
  store i16 1, ptr %q, align 1
  %a = select i1 %c, ptr %p, ptr %q
  %r = load i16, ptr %a, align 2
  ret i16 %r
}
; OUT: define i16 @the_earlier_access_is_less_aligned(i1 %c, ptr align 2 dereferenceable(2) %p, ptr %q) {
; OUT:   store i16 1, ptr %q, align 1
; OUT:   %a = select i1 %c, ptr %p, ptr %q
; OUT:   %r = load i16, ptr %a, align 2
; OUT:   ret i16 %r
; OUT: }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=instcombine -verify-each --validate --timeout=300
define i8 @a_division_is_not_pushed_onto_an_edge(i1 %c, i8 %x) {
entry:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %v = phi i8 [ %x, %left ], [ 2, %entry ]
  %r = sdiv i8 %v, 0
  ret i8 %r
}
; OUT: define i8 @a_division_is_not_pushed_onto_an_edge(i1 %c, i8 %x) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   br label %join
; OUT: join:
; OUT:   %v = phi i8 [ %x, %left ], [ 2, %entry ]
; OUT:   %r = sdiv i8 %v, 0
; OUT:   ret i8 %r
; OUT: }

define i8 @undef_in_a_phi_may_be_a_value_that_is_never_poison(i1 %c, i8 noundef %x) {
entry:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %r = phi i8 [ undef, %left ], [ %x, %entry ]
  ret i8 %r
}
; OUT: define i8 @undef_in_a_phi_may_be_a_value_that_is_never_poison(i1 %c, i8 noundef %x) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   br label %join
; OUT: join:
; OUT:   ret i8 %x
; OUT: }

define i8 @a_branch_on_another_xor(i1 %c, i1 %d) {
entry:
  %either = xor i1 %c, %d
  br i1 %either, label %yes, label %no
yes:
  ret i8 1
no:
  ret i8 0
}
; OUT: define i8 @a_branch_on_another_xor(i1 %c, i1 %d) {
; OUT: entry:
; OUT:   %either = xor i1 %c, %d
; OUT:   br i1 %either, label %yes, label %no
; OUT: yes:
; OUT:   ret i8 1
; OUT: no:
; OUT:   ret i8 0
; OUT: }

define i8 @the_earlier_access_is_to_another_place(i1 %c, ptr dereferenceable(1) %p, ptr %q, ptr %other) {
  store i8 1, ptr %other
  %a = select i1 %c, ptr %p, ptr %q
  %r = load i8, ptr %a
  ret i8 %r
}
; OUT: define i8 @the_earlier_access_is_to_another_place(i1 %c, ptr dereferenceable(1) %p, ptr %q, ptr %other) {
; OUT:   store i8 1, ptr %other, align 1
; OUT:   %a = select i1 %c, ptr %p, ptr %q
; OUT:   %r = load i8, ptr %a, align 1
; OUT:   ret i8 %r
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
