; RUN: opt -passes=adce -verify-each --validate --timeout=300
define i8 @a_branch_that_decides_nothing(i1 %c, i8 %a) {
entry:
  br i1 %c, label %then, label %join
then:
  %unused = add i8 %a, 1
  br label %join
join:
  ret i8 %a
}
; OUT: define i8 @a_branch_that_decides_nothing(i1 %c, i8 %a) {
; OUT: entry:
; OUT:   br label %then
; OUT: then:
; OUT:   br label %join
; OUT: join:
; OUT:   ret i8 %a
; OUT: }
define void @a_loop_that_may_not_end(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_loop_that_may_not_end(i1 %c) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=adce -verify-each --validate --timeout=300
declare void @effect()
define void @a_switch_that_decides_nothing(i8 %x) {
entry:
  switch i8 %x, label %a [ i8 1, label %b ]
a:
  %dead = add i8 %x, 1
  br label %end
b:
  br label %end
end:
  ret void
}
; OUT: declare void @effect()
; OUT: define void @a_switch_that_decides_nothing(i8 %x) {
; OUT: entry:
; OUT:   br label %a
; OUT: a:
; OUT:   br label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define i8 @a_live_phi_needs_the_branch(i1 %c) {
entry:
  br i1 %c, label %then, label %end
then:
  br label %end
end:
  %r = phi i8 [ 0, %entry ], [ 1, %then ]
  ret i8 %r
}
; OUT: define i8 @a_live_phi_needs_the_branch(i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %then, label %end
; OUT: then:
; OUT:   br label %end
; OUT: end:
; OUT:   %r = phi i8 [ 0, %entry ], [ 1, %then ]
; OUT:   ret i8 %r
; OUT: }
define void @a_call_needs_the_branch(i1 %c) {
entry:
  br i1 %c, label %then, label %end
then:
  call void @effect()
  br label %end
end:
  ret void
}
; OUT: define void @a_call_needs_the_branch(i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %then, label %end
; OUT: then:
; OUT:   call void @effect()
; OUT:   br label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @one_arm_never_ends(i1 %c) {
entry:
  br i1 %c, label %spin, label %end
spin:
  br label %spin
end:
  ret void
}
; OUT: define void @one_arm_never_ends(i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %spin, label %end
; OUT: spin:
; OUT:   br label %spin
; OUT: end:
; OUT:   ret void
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
