; RUN: opt -passes=reassociate -verify-each --validate --timeout=300
define i8 @opposite_terms_cancel(i8 %a, i8 %b, i8 %c) {
  %x = add i8 %a, %b
  %y = add i8 %x, %c
  %r = sub i8 %y, %a
  ret i8 %r
}
; OUT: define i8 @opposite_terms_cancel(i8 %a, i8 %b, i8 %c) {
; OUT:   %1 = add i8 %b, %c
; OUT:   ret i8 %1
; OUT: }
define i8 @flags_are_worth_more_than_order(i8 %a, i8 %b, i8 %c) {
  %x = add nsw i8 %c, %b
  %r = add nsw i8 %x, %a
  ret i8 %r
}
; OUT: define i8 @flags_are_worth_more_than_order(i8 %a, i8 %b, i8 %c) {
; OUT:   %x = add nsw i8 %c, %b
; OUT:   %r = add nsw i8 %x, %a
; OUT:   ret i8 %r
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=reassociate -verify-each --validate --timeout=300
define i8 @constants_meet_and_flags_go(i8 %x, i8 %y) {
  %a = add nsw i8 %x, 100
  %b = add nsw i8 %a, %y
  %r = add nsw i8 %b, 100
  ret i8 %r
}
; OUT: define i8 @constants_meet_and_flags_go(i8 %x, i8 %y) {
; OUT:   %1 = add i8 %x, %y
; OUT:   %2 = add i8 %1, 100
; OUT:   %3 = add i8 %2, 100
; OUT:   ret i8 %3
; OUT: }
define i8 @equal_terms_of_a_xor_cancel(i8 %x, i8 %y) {
  %a = xor i8 %x, %y
  %r = xor i8 %a, %x
  ret i8 %r
}
; OUT: define i8 @equal_terms_of_a_xor_cancel(i8 %x, i8 %y) {
; OUT:   ret i8 %y
; OUT: }
define i8 @an_and_keeps_one_of_two_equal_terms(i8 %x, i8 %y) {
  %a = and i8 %x, %y
  %r = and i8 %a, %x
  ret i8 %r
}
; OUT: define i8 @an_and_keeps_one_of_two_equal_terms(i8 %x, i8 %y) {
; OUT:   %1 = and i8 %x, %y
; OUT:   ret i8 %1
; OUT: }
define i8 @only_a_negated_term_is_left(i8 %x, i8 %y) {
  %a = sub i8 %x, %y
  %r = sub i8 %a, %x
  ret i8 %r
}
; OUT: define i8 @only_a_negated_term_is_left(i8 %x, i8 %y) {
; OUT:   %1 = sub i8 0, %y
; OUT:   ret i8 %1
; OUT: }
define i64 @invariant_terms_come_first(i64 %x, i64 %y) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %a = xor i64 %i, %x
  %r = xor i64 %a, %y
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 2
  br i1 %more, label %loop, label %end
end:
  ret i64 %r
}
; OUT: define i64 @invariant_terms_come_first(i64 %x, i64 %y) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %0 = xor i64 %x, %y
; OUT:   %1 = xor i64 %0, %i
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, 2
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i64 %1
; OUT: }
define i8 @equal_factors_do_not_cancel(i8 %x, i8 %y) {
  %a = mul i8 %x, %y
  %r = mul i8 %a, %x
  ret i8 %r
}
; OUT: define i8 @equal_factors_do_not_cancel(i8 %x, i8 %y) {
; OUT:   %a = mul i8 %x, %y
; OUT:   %r = mul i8 %a, %x
; OUT:   ret i8 %r
; OUT: }
define i8 @equal_terms_of_one_sign_do_not_cancel(i8 %x, i8 %y) {
  %a = add i8 %x, %y
  %r = add i8 %a, %x
  ret i8 %r
}
; OUT: define i8 @equal_terms_of_one_sign_do_not_cancel(i8 %x, i8 %y) {
; OUT:   %a = add i8 %x, %y
; OUT:   %r = add i8 %a, %x
; OUT:   ret i8 %r
; OUT: }
define i8 @a_shared_sum_is_a_leaf(i8 %x, i8 %y, ptr %p) {
  %a = add i8 %x, %y
  store i8 %a, ptr %p
  %r = sub i8 %a, %x
  ret i8 %r
}
; OUT: define i8 @a_shared_sum_is_a_leaf(i8 %x, i8 %y, ptr %p) {
; OUT:   %a = add i8 %x, %y
; OUT:   store i8 %a, ptr %p, align 1
; OUT:   %r = sub i8 %a, %x
; OUT:   ret i8 %r
; OUT: }
define float @floats_keep_their_order(float %x, float %y) {
  %a = fadd float %x, %y
  %r = fsub float %a, %x
  ret float %r
}
; OUT: define float @floats_keep_their_order(float %x, float %y) {
; OUT:   %a = fadd float %x, %y
; OUT:   %r = fsub float %a, %x
; OUT:   ret float %r
; OUT: }
; ERR: validated: 5 proved, 0 up to a bound, 0 wrong, 0 undecided
