; RUN: opt -passes=simplifycfg -verify-each --validate --timeout=300
declare void @effect(i8)
define i8 @a_conditional_sum_becomes_a_select(i1 %c, i8 %a) {
entry:
  br i1 %c, label %then, label %join
then:
  %sum = add nsw i8 %a, 1
  br label %join
join:
  %r = phi i8 [ %sum, %then ], [ %a, %entry ]
  ret i8 %r
}
; OUT: declare void @effect(i8)
; OUT: define i8 @a_conditional_sum_becomes_a_select(i1 %c, i8 %a) {
; OUT: entry:
; OUT:   %sum = add nsw i8 %a, 1
; OUT:   %r = select i1 %c, i8 %sum, i8 %a
; OUT:   ret i8 %r
; OUT: }
define i8 @a_division_may_trap(i1 %c, i8 %a) {
entry:
  br i1 %c, label %then, label %join
then:
  %quotient = udiv i8 1, %a
  br label %join
join:
  %r = phi i8 [ %quotient, %then ], [ %a, %entry ]
  ret i8 %r
}
; OUT: define i8 @a_division_may_trap(i1 %c, i8 %a) {
; OUT: entry:
; OUT:   br i1 %c, label %then, label %join
; OUT: then:
; OUT:   %quotient = udiv i8 1, %a
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ %quotient, %then ], [ %a, %entry ]
; OUT:   ret i8 %r
; OUT: }
define void @a_second_condition_may_be_poison(i1 %a, i1 %b) {
entry:
  br i1 %a, label %second, label %end
second:
  br i1 %b, label %then, label %end
then:
  call void @effect(i8 0)
  br label %end
end:
  ret void
}
; OUT: define void @a_second_condition_may_be_poison(i1 %a, i1 %b) {
; OUT: entry:
; OUT:   %0 = select i1 %a, i1 %b, i1 false
; OUT:   br i1 %0, label %then, label %end
; OUT: then:
; OUT:   call void @effect(i8 0)
; OUT:   br label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @tests_of_one_value_become_a_switch(i8 %x) {
entry:
  %is1 = icmp eq i8 %x, 1
  br i1 %is1, label %one, label %next
next:
  %is7 = icmp eq i8 %x, 7
  br i1 %is7, label %seven, label %end
one:
  call void @effect(i8 1)
  br label %end
seven:
  call void @effect(i8 7)
  br label %end
end:
  ret void
}
; OUT: define void @tests_of_one_value_become_a_switch(i8 %x) {
; OUT: entry:
; OUT:   %0 = freeze i8 %x
; OUT:   switch i8 %0, label %end [
; OUT:     i8 1, label %one
; OUT:     i8 7, label %seven
; OUT:   ]
; OUT: one:
; OUT:   call void @effect(i8 1)
; OUT:   br label %end
; OUT: seven:
; OUT:   call void @effect(i8 7)
; OUT:   br label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; ERR: validated: 3 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
declare void @may_throw()
declare i32 @personality(...)
define void @an_empty_cleanup_goes() personality ptr @personality {
entry:
  invoke void @may_throw() to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
done:
  ret void
}
; OUT: declare void @may_throw()
; OUT: declare i32 @personality(...)
; OUT: define void @an_empty_cleanup_goes() personality ptr @personality {
; OUT: entry:
; OUT:   call void @may_throw()
; OUT:   ret void
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
