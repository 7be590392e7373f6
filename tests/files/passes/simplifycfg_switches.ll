; RUN: opt -passes=simplifycfg -verify-each --validate --timeout=300
@seen = global i8 0
declare void @effect()
define i8 @a_case_like_the_default_goes(i8 %x) {
entry:
  switch i8 %x, label %other [ i8 1, label %other i8 2, label %two ]
two:
  ret i8 2
other:
  store i8 0, ptr @seen
  ret i8 0
}
; OUT: @seen = global i8 0
; OUT: declare void @effect()
; OUT: define i8 @a_case_like_the_default_goes(i8 %x) {
; OUT: entry:
; OUT:   %0 = icmp eq i8 %x, 2
; OUT:   br i1 %0, label %two, label %other
; OUT: two:
; OUT:   ret i8 2
; OUT: other:
; OUT:   store i8 0, ptr @seen, align 1
; OUT:   ret i8 0
; OUT: }
define i8 @consecutive_cases_become_a_range(i8 noundef %x) {
entry:
  switch i8 %x, label %other [ i8 -1, label %hit i8 0, label %hit i8 1, label %hit ]
hit:
  ret i8 1
other:
  store i8 0, ptr @seen
  ret i8 0
}
; OUT: define i8 @consecutive_cases_become_a_range(i8 noundef %x) {
; OUT: entry:
; OUT:   %0 = add i8 %x, 1
; OUT:   %1 = icmp ult i8 %0, 3
; OUT:   br i1 %1, label %hit, label %other
; OUT: hit:
; OUT:   ret i8 1
; OUT: other:
; OUT:   store i8 0, ptr @seen, align 1
; OUT:   ret i8 0
; OUT: }
define i8 @a_switch_on_a_select(i1 %c) {
entry:
  %x = select i1 %c, i8 1, i8 7
  switch i8 %x, label %other [ i8 1, label %one i8 2, label %two ], !prof !{!"branch_weights", i32 10, i32 20, i32 30}
one:
  ret i8 1
two:
  ret i8 2
other:
  store i8 0, ptr @seen
  ret i8 0
}
; OUT: define i8 @a_switch_on_a_select(i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %one, label %other, !prof !0
; OUT: one:
; OUT:   ret i8 1
; OUT: other:
; OUT:   store i8 0, ptr @seen, align 1
; OUT:   ret i8 0
; OUT: }
define i8 @two_targets_and_no_default(i8 %x) {
entry:
  switch i8 %x, label %never [ i8 1, label %one i8 4, label %two i8 9, label %two ]
never:
  unreachable
one:
  ret i8 1
two:
  ret i8 2
}
; OUT: define i8 @two_targets_and_no_default(i8 %x) {
; OUT: entry:
; OUT:   %0 = icmp eq i8 %x, 1
; OUT:   %1 = select i1 %0, i8 1, i8 2
; OUT:   ret i8 %1
; OUT: }
define i8 @one_target_and_no_default(i8 %x) {
entry:
  switch i8 %x, label %never [ i8 1, label %one i8 4, label %one ]
never:
  unreachable
one:
  ret i8 1
}
; OUT: define i8 @one_target_and_no_default(i8 %x) {
; OUT: entry:
; OUT:   ret i8 1
; OUT: }
define i8 @the_first_of_two_equal_cases_wins(i8 %x) {
entry:
  switch i8 %x, label %inner [ i8 1, label %one i8 2, label %two ]
inner:
  switch i8 %x, label %other [ i8 2, label %one i8 3, label %three ]
one:
  ret i8 1
two:
  ret i8 2
three:
  ret i8 3
other:
  store i8 0, ptr @seen
  ret i8 0
}
; OUT: define i8 @the_first_of_two_equal_cases_wins(i8 %x) {
; OUT: entry:
; OUT:   switch i8 %x, label %other [
; OUT:     i8 1, label %one
; OUT:     i8 2, label %two
; OUT:     i8 3, label %three
; OUT:   ]
; OUT: one:
; OUT:   ret i8 1
; OUT: two:
; OUT:   ret i8 2
; OUT: three:
; OUT:   ret i8 3
; OUT: other:
; OUT:   store i8 0, ptr @seen, align 1
; OUT:   ret i8 0
; OUT: }
define i8 @cases_with_a_gap(i8 %x) {
entry:
  switch i8 %x, label %other [ i8 0, label %hit i8 2, label %hit ]
hit:
  ret i8 1
other:
  store i8 0, ptr @seen
  ret i8 0
}
; OUT: define i8 @cases_with_a_gap(i8 %x) {
; OUT: entry:
; OUT:   switch i8 %x, label %other [
; OUT:     i8 0, label %hit
; OUT:     i8 2, label %hit
; OUT:   ]
; OUT: hit:
; OUT:   ret i8 1
; OUT: other:
; OUT:   store i8 0, ptr @seen, align 1
; OUT:   ret i8 0
; OUT: }
define i8 @the_cases_cover_the_whole_type(i1 %x) {
entry:
  switch i1 %x, label %other [ i1 0, label %hit i1 1, label %hit ]
hit:
  ret i8 1
other:
  store i8 0, ptr @seen
  ret i8 0
}
; OUT: define i8 @the_cases_cover_the_whole_type(i1 %x) {
; OUT: entry:
; OUT:   switch i1 %x, label %other [
; OUT:     i1 false, label %hit
; OUT:     i1 true, label %hit
; OUT:   ]
; OUT: hit:
; OUT:   ret i8 1
; OUT: other:
; OUT:   store i8 0, ptr @seen, align 1
; OUT:   ret i8 0
; OUT: }
define i8 @something_runs_between_the_tests(i8 %x) {
entry:
  %a = icmp eq i8 %x, 1
  br i1 %a, label %one, label %second
second:
  call void @effect()
  %b = icmp eq i8 %x, 2
  br i1 %b, label %two, label %other
one:
  ret i8 1
two:
  ret i8 2
other:
  store i8 0, ptr @seen
  ret i8 0
}
; OUT: define i8 @something_runs_between_the_tests(i8 %x) {
; OUT: entry:
; OUT:   %a = icmp eq i8 %x, 1
; OUT:   br i1 %a, label %one, label %second
; OUT: second:
; OUT:   call void @effect()
; OUT:   %b = icmp eq i8 %x, 2
; OUT:   br i1 %b, label %two, label %other
; OUT: one:
; OUT:   ret i8 1
; OUT: two:
; OUT:   ret i8 2
; OUT: other:
; OUT:   store i8 0, ptr @seen, align 1
; OUT:   ret i8 0
; OUT: }
define i8 @the_tests_are_of_different_values(i8 %x, i8 %y) {
entry:
  %a = icmp eq i8 %x, 1
  br i1 %a, label %one, label %second
second:
  %b = icmp eq i8 %y, 2
  br i1 %b, label %two, label %other
one:
  ret i8 1
two:
  ret i8 2
other:
  store i8 0, ptr @seen
  ret i8 0
}
; OUT: define i8 @the_tests_are_of_different_values(i8 %x, i8 %y) {
; OUT: entry:
; OUT:   %a = icmp eq i8 %x, 1
; OUT:   br i1 %a, label %one, label %second
; OUT: second:
; OUT:   %b = icmp eq i8 %y, 2
; OUT:   br i1 %b, label %two, label %other
; OUT: one:
; OUT:   ret i8 1
; OUT: two:
; OUT:   ret i8 2
; OUT: other:
; OUT:   store i8 0, ptr @seen, align 1
; OUT:   ret i8 0
; OUT: }
; OUT: !0 = !{!"branch_weights", i32 20, i32 10}
; ERR: validated: 6 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=simplifycfg -verify-each --validate --timeout=300
@seen = global i8 0
declare void @effect()

define i8 @the_two_tests_give_a_phi_different_values(i8 noundef %x) {
entry:
  switch i8 %x, label %inner [ i8 1, label %join i8 5, label %five ]
inner:
  switch i8 %x, label %other [ i8 2, label %join i8 7, label %five ]
five:
  call void @effect()
  br label %join
join:
  %r = phi i8 [ 1, %entry ], [ 2, %inner ], [ 5, %five ]
  ret i8 %r
other:
  store i8 0, ptr @seen
  ret i8 0
}
; OUT: @seen = global i8 0
; OUT: declare void @effect()
; OUT: define i8 @the_two_tests_give_a_phi_different_values(i8 noundef %x) {
; OUT: entry:
; OUT:   switch i8 %x, label %inner [
; OUT:     i8 1, label %join
; OUT:     i8 5, label %five
; OUT:   ]
; OUT: inner:
; OUT:   switch i8 %x, label %other [
; OUT:     i8 2, label %join
; OUT:     i8 7, label %five
; OUT:   ]
; OUT: five:
; OUT:   call void @effect()
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ 1, %entry ], [ 2, %inner ], [ 5, %five ]
; OUT:   ret i8 %r
; OUT: other:
; OUT:   store i8 0, ptr @seen, align 1
; OUT:   ret i8 0
; OUT: }

define i8 @a_switch_on_a_select_of_a_variable(i1 %c, i8 %y) {
entry:
  %x = select i1 %c, i8 1, i8 %y
  switch i8 %x, label %other [ i8 1, label %one i8 2, label %two ]
one:
  ret i8 1
two:
  ret i8 2
other:
  store i8 0, ptr @seen
  ret i8 0
}
; OUT: define i8 @a_switch_on_a_select_of_a_variable(i1 %c, i8 %y) {
; OUT: entry:
; OUT:   %x = select i1 %c, i8 1, i8 %y
; OUT:   switch i8 %x, label %other [
; OUT:     i8 1, label %one
; OUT:     i8 2, label %two
; OUT:   ]
; OUT: one:
; OUT:   ret i8 1
; OUT: two:
; OUT:   ret i8 2
; OUT: other:
; OUT:   store i8 0, ptr @seen, align 1
; OUT:   ret i8 0
; OUT: }

define i8 @a_third_test_joins_the_frozen_switch(i8 %x) {
entry:
  %a = icmp eq i8 %x, 1
  br i1 %a, label %one, label %second
second:
  %b = icmp eq i8 %x, 2
  br i1 %b, label %two, label %third
third:
  %d = icmp eq i8 %x, 4
  br i1 %d, label %four, label %other
one:
  ret i8 1
two:
  ret i8 2
four:
  ret i8 4
other:
  store i8 0, ptr @seen
  ret i8 0
}
; OUT: define i8 @a_third_test_joins_the_frozen_switch(i8 %x) {
; OUT: entry:
; OUT:   %0 = freeze i8 %x
; OUT:   switch i8 %0, label %other [
; OUT:     i8 1, label %one
; OUT:     i8 2, label %two
; OUT:     i8 4, label %four
; OUT:   ]
; OUT: one:
; OUT:   ret i8 1
; OUT: two:
; OUT:   ret i8 2
; OUT: four:
; OUT:   ret i8 4
; OUT: other:
; OUT:   store i8 0, ptr @seen, align 1
; OUT:   ret i8 0
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=simplifycfg --validate --timeout=300
@seen = global i8 0
define i8 @two_cases_choose_a_value(i8 %x, ptr %p) {
entry:
  switch i8 %x, label %other [ i8 3, label %join  i8 12, label %join ]
other:
  br label %join
join:
  %r = phi i8 [ 1, %entry ], [ 1, %entry ], [ %x, %other ]
  ret i8 %r
}
; OUT: @seen = global i8 0
; OUT: define i8 @two_cases_choose_a_value(i8 %x, ptr %p) {
; OUT: entry:
; OUT:   %0 = icmp eq i8 %x, 3
; OUT:   %1 = icmp eq i8 %x, 12
; OUT:   %2 = or i1 %0, %1
; OUT:   %r = select i1 %2, i8 1, i8 %x
; OUT:   ret i8 %r
; OUT: }
define i8 @default_does_something(i8 %x, ptr %p) {
entry:
  switch i8 %x, label %other [ i8 3, label %join  i8 12, label %join ]
other:
  store i8 0, ptr %p
  br label %join
join:
  %r = phi i8 [ 1, %entry ], [ 1, %entry ], [ %x, %other ]
  ret i8 %r
}
; OUT: define i8 @default_does_something(i8 %x, ptr %p) {
; OUT: entry:
; OUT:   switch i8 %x, label %other [
; OUT:     i8 3, label %join
; OUT:     i8 12, label %join
; OUT:   ]
; OUT: other:
; OUT:   store i8 0, ptr %p, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ 1, %entry ], [ 1, %entry ], [ %x, %other ]
; OUT:   ret i8 %r
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=simplifycfg -verify-each
@seen = global i8 0
define i8 @weights_of_two_cases_add_up(i8 %x) {
entry:
  switch i8 %x, label %other [ i8 1, label %join i8 7, label %join ], !prof !{!"branch_weights", i32 10, i32 1, i32 900}
other:
  br label %join
join:
  %r = phi i8 [ 1, %entry ], [ 1, %entry ], [ 5, %other ]
  ret i8 %r
}
; OUT: @seen = global i8 0
; OUT: define i8 @weights_of_two_cases_add_up(i8 %x) {
; OUT: entry:
; OUT:   %0 = icmp eq i8 %x, 1
; OUT:   %1 = icmp eq i8 %x, 7
; OUT:   %2 = or i1 %0, %1
; OUT:   %r = select i1 %2, i8 1, i8 5, !prof !0
; OUT:   ret i8 %r
; OUT: }
define i8 @weights_of_a_range_are_scaled_to_fit(i8 %x) {
entry:
  switch i8 %x, label %other [ i8 1, label %hit i8 2, label %hit ], !prof !{!"branch_weights", i32 10, i32 3000000000, i32 3000000000}
hit:
  ret i8 1
other:
  store i8 0, ptr @seen
  ret i8 0
}
; OUT: define i8 @weights_of_a_range_are_scaled_to_fit(i8 %x) {
; OUT: entry:
; OUT:   %0 = add i8 %x, -1
; OUT:   %1 = icmp ult i8 %0, 2
; OUT:   br i1 %1, label %hit, label %other, !prof !1
; OUT: hit:
; OUT:   ret i8 1
; OUT: other:
; OUT:   store i8 0, ptr @seen, align 1
; OUT:   ret i8 0
; OUT: }
; OUT: !0 = !{!"branch_weights", i32 901, i32 10}
; OUT: !1 = !{!"branch_weights", i32 -1294967296, i32 5}
