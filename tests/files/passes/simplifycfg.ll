; RUN: opt -passes=simplifycfg -verify-each --validate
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
