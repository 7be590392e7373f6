; RUN: opt -passes=sccp -verify-each --validate --timeout=300
define i8 @constant_around_a_loop(i1 %c) {
entry:
  br label %loop
loop:
  %same = phi i8 [ 1, %entry ], [ %square, %loop ]
  %grows = phi i8 [ 2, %entry ], [ %double, %loop ]
  %square = mul i8 %same, %same
  %double = add i8 %grows, %grows
  br i1 %c, label %loop, label %end
end:
  %r = add i8 %double, %square
  ret i8 %r
}
; OUT: define i8 @constant_around_a_loop(i1 %c) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %grows = phi i8 [ 2, %entry ], [ %double, %loop ]
; OUT:   %double = add i8 %grows, %grows
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   %r = add i8 %double, 1
; OUT:   ret i8 %r
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=sccp -verify-each --validate --timeout=300
define i8 @a_dead_arm_does_not_count(i8 %x) {
entry:
  %t = icmp ult i8 1, 2
  br i1 %t, label %live, label %dead
live:
  br label %join
dead:
  br label %join
join:
  %r = phi i8 [ 5, %live ], [ %x, %dead ]
  ret i8 %r
}
; OUT: define i8 @a_dead_arm_does_not_count(i8 %x) {
; OUT: entry:
; OUT:   br label %live
; OUT: live:
; OUT:   br label %join
; OUT: join:
; OUT:   ret i8 5
; OUT: }
define i8 @a_switch_on_a_constant() {
entry:
  %x = add i8 1, 1
  switch i8 %x, label %other [ i8 1, label %one i8 2, label %two ]
one:
  ret i8 10
two:
  ret i8 20
other:
  ret i8 0
}
; OUT: define i8 @a_switch_on_a_constant() {
; OUT: entry:
; OUT:   br label %two
; OUT: two:
; OUT:   ret i8 20
; OUT: }
define i8 @a_select_on_a_constant(i8 %x) {
  %t = icmp eq i8 1, 1
  %r = select i1 %t, i8 4, i8 %x
  ret i8 %r
}
; OUT: define i8 @a_select_on_a_constant(i8 %x) {
; OUT:   ret i8 4
; OUT: }
define i8 @two_constants_make_a_variable(i1 %c) {
entry:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %r = phi i8 [ 1, %left ], [ 2, %entry ]
  ret i8 %r
}
; OUT: define i8 @two_constants_make_a_variable(i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ 1, %left ], [ 2, %entry ]
; OUT:   ret i8 %r
; OUT: }
define i64 @a_counter_is_no_constant(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}
; OUT: define i64 @a_counter_is_no_constant(i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i64 %i
; OUT: }
; ERR: validated: 3 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=sccp -verify-each --validate --timeout=300
@constant = constant i8 3

define i8 @a_load_of_a_constant_folds_unless_it_is_volatile() {
  %a = load i8, ptr @constant
  %b = load volatile i8, ptr @constant
  %r = add i8 %a, %b
  ret i8 %r
}
; OUT: @constant = constant i8 3
; OUT: define i8 @a_load_of_a_constant_folds_unless_it_is_volatile() {
; OUT:   %b = load volatile i8, ptr @constant, align 1
; OUT:   %r = add i8 3, %b
; OUT:   ret i8 %r
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
