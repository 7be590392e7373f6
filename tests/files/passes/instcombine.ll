; RUN: opt -passes=instcombine -verify-each --validate --timeout=300
; FIRES: order_with_own_addend
define i1 @a_sum_that_cannot_wrap(i8 %a, i8 %b) {
  %s = add nsw i8 %a, %b
  %r = icmp sgt i8 %s, %a
  ret i1 %r
}
; OUT: define i1 @a_sum_that_cannot_wrap(i8 %a, i8 %b) {
; OUT:   %r = icmp sgt i8 %b, 0
; OUT:   ret i1 %r
; OUT: }
define i1 @a_sum_that_can(i8 %a, i8 %b) {
  %s = add i8 %a, %b
  %r = icmp sgt i8 %s, %a
  ret i1 %r
}
; OUT: define i1 @a_sum_that_can(i8 %a, i8 %b) {
; OUT:   %s = add i8 %a, %b
; OUT:   %r = icmp sgt i8 %s, %a
; OUT:   ret i1 %r
; OUT: }
define ptr @addresses_become_byte_steps(ptr %p, i64 %i) {
  %r = getelementptr inbounds { i32, [4 x i16] }, ptr %p, i64 1, i32 1, i64 %i
  ret ptr %r
}
; OUT: define ptr @addresses_become_byte_steps(ptr %p, i64 %i) {
; OUT:   %1 = getelementptr inbounds nuw i8, ptr %p, i64 16
; OUT:   %r = getelementptr inbounds [2 x i8], ptr %1, i64 %i
; OUT:   ret ptr %r
; OUT: }
define i8 @a_member_of_a_chosen_pair(i1 noundef %c, i8 %a) {
  %pair = insertvalue { i8, i8 } zeroinitializer, i8 %a, 1
  %chosen = select i1 %c, { i8, i8 } %pair, { i8, i8 } { i8 1, i8 2 }
  %r = extractvalue { i8, i8 } %chosen, 1
  ret i8 %r
}
; OUT: define i8 @a_member_of_a_chosen_pair(i1 noundef %c, i8 %a) {
; OUT:   %chosen = select i1 %c, i8 %a, i8 2
; OUT:   ret i8 %chosen
; OUT: }
define i8 @undef_may_not_become_poison(i1 %c, i8 %a) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %r = phi i8 [ undef, %entry ], [ %a, %then ]
  ret i8 %r
}
; OUT: define i8 @undef_may_not_become_poison(i1 %c, i8 %a) {
; OUT: entry:
; OUT:   br i1 %c, label %then, label %join
; OUT: then:
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ undef, %entry ], [ %a, %then ]
; OUT:   ret i8 %r
; OUT: }
; ERR: validated: 3 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=instcombine -verify-each --validate --timeout=300
define i16 @a_remainder_by_a_widened_power_of_two(i16 %x, i8 %n) {
  %bit = shl i8 1, %n
  %wide = zext i8 %bit to i16
  %r = urem i16 %x, %wide
  ret i16 %r
}
; OUT: define i16 @a_remainder_by_a_widened_power_of_two(i16 %x, i8 %n) {
; OUT:   %bit = shl i8 1, %n
; OUT:   %wide = zext i8 %bit to i16
; OUT:   %1 = add nsw i16 %wide, -1
; OUT:   %r = and i16 %x, %1
; OUT:   ret i16 %r
; OUT: }

define i16 @a_sign_extension_may_set_more_bits(i16 %x, i8 %n) {
  %bit = shl i8 1, %n
  %wide = sext i8 %bit to i16
  %r = urem i16 %x, %wide
  ret i16 %r
}
; OUT: define i16 @a_sign_extension_may_set_more_bits(i16 %x, i8 %n) {
; OUT:   %bit = shl i8 1, %n
; OUT:   %wide = sext i8 %bit to i16
; OUT:   %r = urem i16 %x, %wide
; OUT:   ret i16 %r
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
