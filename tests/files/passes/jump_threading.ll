; RUN: opt -passes=jump-threading -verify-each --validate --timeout=300
declare i8 @work()
define i8 @one_edge_decides_the_branch(i1 %c, i1 %d, i8 %a) {
entry:
  br i1 %c, label %known, label %join
known:
  %w = call i8 @work()
  br label %join
join:
  %flag = phi i1 [ true, %known ], [ %d, %entry ]
  %v = phi i8 [ %w, %known ], [ %a, %entry ]
  br i1 %flag, label %yes, label %no
yes:
  ret i8 %v
no:
  ret i8 0
}
; OUT: declare i8 @work()
; OUT: define i8 @one_edge_decides_the_branch(i1 %c, i1 %d, i8 %a) {
; OUT: entry:
; OUT:   br i1 %c, label %known, label %join.1
; OUT: known:
; OUT:   %w = call i8 @work()
; OUT:   br label %join
; OUT: join:
; OUT:   br label %yes
; OUT: join.1:
; OUT:   br i1 %d, label %yes, label %no
; OUT: yes:
; OUT:   %v = phi i8 [ %a, %join.1 ], [ %w, %join ]
; OUT:   ret i8 %v
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define void @a_loop_header_is_not_copied(i1 %c) {
entry:
  br label %head
head:
  %first = phi i1 [ true, %entry ], [ %c, %body ]
  br i1 %first, label %body, label %end
body:
  br label %head
end:
  ret void
}
; OUT: define void @a_loop_header_is_not_copied(i1 %c) {
; OUT: entry:
; OUT:   br label %head
; OUT: head:
; OUT:   %first = phi i1 [ true, %entry ], [ %c, %body ]
; OUT:   br i1 %first, label %body, label %end
; OUT: body:
; OUT:   br label %head
; OUT: end:
; OUT:   ret void
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=jump-threading -verify-each --validate --timeout=300
declare void @effect()
define i8 @a_comparison_of_a_phi(i1 %c, i8 %x) {
entry:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %v = phi i8 [ 3, %left ], [ %x, %entry ]
  %sum = add i8 %v, 1
  %t = icmp eq i8 %sum, 4
  br i1 %t, label %yes, label %no
yes:
  ret i8 %sum
no:
  ret i8 0
}
; OUT: declare void @effect()
; OUT: define i8 @a_comparison_of_a_phi(i1 %c, i8 %x) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join.1
; OUT: left:
; OUT:   br label %join
; OUT: join:
; OUT:   %sum = add i8 3, 1
; OUT:   br label %yes
; OUT: join.1:
; OUT:   %sum.1 = add i8 %x, 1
; OUT:   %t = icmp eq i8 %sum.1, 4
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   %sum.2 = phi i8 [ %sum.1, %join.1 ], [ %sum, %join ]
; OUT:   ret i8 %sum.2
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define i8 @an_earlier_test_implies_the_later(i8 %x) {
entry:
  %small = icmp ult i8 %x, 5
  br i1 %small, label %left, label %join
left:
  call void @effect()
  br label %join
join:
  %t = icmp ult i8 %x, 10
  br i1 %t, label %yes, label %no
yes:
  ret i8 1
no:
  ret i8 0
}
; OUT: define i8 @an_earlier_test_implies_the_later(i8 %x) {
; OUT: entry:
; OUT:   %small = icmp ult i8 %x, 5
; OUT:   br i1 %small, label %left, label %join.1
; OUT: left:
; OUT:   call void @effect()
; OUT:   br label %join
; OUT: join:
; OUT:   br label %yes
; OUT: join.1:
; OUT:   %t = icmp ult i8 %x, 10
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   ret i8 1
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define i8 @a_switch_on_a_tag(i1 %c, i8 %x) {
entry:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %tag = phi i8 [ 2, %left ], [ %x, %entry ]
  switch i8 %tag, label %other [ i8 1, label %one i8 2, label %two ]
one:
  ret i8 10
two:
  ret i8 20
other:
  ret i8 0
}
; OUT: define i8 @a_switch_on_a_tag(i1 %c, i8 %x) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join.1
; OUT: left:
; OUT:   br label %join
; OUT: join:
; OUT:   br label %two
; OUT: join.1:
; OUT:   switch i8 %x, label %other [
; OUT:     i8 1, label %one
; OUT:     i8 2, label %two
; OUT:   ]
; OUT: one:
; OUT:   ret i8 10
; OUT: two:
; OUT:   ret i8 20
; OUT: other:
; OUT:   ret i8 0
; OUT: }
define i8 @one_operand_decides_an_and(i1 %c, i1 %d, i1 %e) {
entry:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %f = phi i1 [ false, %left ], [ %d, %entry ]
  %t = and i1 %f, %e
  br i1 %t, label %yes, label %no
yes:
  ret i8 1
no:
  ret i8 0
}
; OUT: define i8 @one_operand_decides_an_and(i1 %c, i1 %d, i1 %e) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join.1
; OUT: left:
; OUT:   br label %join
; OUT: join:
; OUT:   br label %no
; OUT: join.1:
; OUT:   %t = and i1 %d, %e
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   ret i8 1
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define i8 @one_operand_decides_an_or(i1 %c, i1 %d, i1 %e) {
entry:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %f = phi i1 [ true, %left ], [ %d, %entry ]
  %t = or i1 %f, %e
  br i1 %t, label %yes, label %no
yes:
  ret i8 1
no:
  ret i8 0
}
; OUT: define i8 @one_operand_decides_an_or(i1 %c, i1 %d, i1 %e) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join.1
; OUT: left:
; OUT:   br label %join
; OUT: join:
; OUT:   br label %yes
; OUT: join.1:
; OUT:   %t = or i1 %d, %e
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   ret i8 1
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define i8 @the_edge_decides_a_select(i1 %c, i1 %d, i1 %e) {
entry:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %f = phi i1 [ false, %left ], [ %d, %entry ]
  %t = select i1 %f, i1 %e, i1 false
  br i1 %t, label %yes, label %no
yes:
  ret i8 1
no:
  ret i8 0
}
; OUT: define i8 @the_edge_decides_a_select(i1 %c, i1 %d, i1 %e) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join.1
; OUT: left:
; OUT:   br label %join
; OUT: join:
; OUT:   br label %no
; OUT: join.1:
; OUT:   %t = select i1 %d, i1 %e, i1 false
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   ret i8 1
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define i8 @through_two_joins(i1 %c, i1 %d, i1 %e) {
entry:
  br i1 %c, label %outer, label %second
outer:
  br i1 %d, label %left, label %first
left:
  br label %first
first:
  %f = phi i1 [ true, %left ], [ %e, %outer ]
  br label %second
second:
  %g = phi i1 [ %f, %first ], [ %e, %entry ]
  br i1 %g, label %yes, label %no
yes:
  ret i8 1
no:
  ret i8 0
}
; OUT: define i8 @through_two_joins(i1 %c, i1 %d, i1 %e) {
; OUT: entry:
; OUT:   br i1 %c, label %outer, label %second.1
; OUT: outer:
; OUT:   br i1 %d, label %left, label %first.1
; OUT: left:
; OUT:   br label %first
; OUT: first:
; OUT:   br label %second
; OUT: first.1:
; OUT:   br label %second.1
; OUT: second:
; OUT:   br label %yes
; OUT: second.1:
; OUT:   br i1 %e, label %yes, label %no
; OUT: yes:
; OUT:   ret i8 1
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define i8 @true_does_not_decide_an_and(i1 %c, i1 %d, i1 %e) {
entry:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %f = phi i1 [ true, %left ], [ %d, %entry ]
  %t = and i1 %f, %e
  br i1 %t, label %yes, label %no
yes:
  ret i8 1
no:
  ret i8 0
}
; OUT: define i8 @true_does_not_decide_an_and(i1 %c, i1 %d, i1 %e) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   br label %join
; OUT: join:
; OUT:   %f = phi i1 [ true, %left ], [ %d, %entry ]
; OUT:   %t = and i1 %f, %e
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   ret i8 1
; OUT: no:
; OUT:   ret i8 0
; OUT: }
; ERR: validated: 7 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=jump-threading -verify-each
declare void @barrier() convergent
declare void @once() noduplicate
declare void @effect()
define void @a_convergent_call_is_not_copied(i1 %c, i1 %d) {
entry:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %f = phi i1 [ true, %left ], [ %d, %entry ]
  call void @barrier()
  br i1 %f, label %yes, label %no
yes:
  ret void
no:
  ret void
}
; OUT: declare void @barrier() #0
; OUT: declare void @once() #1
; OUT: declare void @effect()
; OUT: define void @a_convergent_call_is_not_copied(i1 %c, i1 %d) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   br label %join
; OUT: join:
; OUT:   %f = phi i1 [ true, %left ], [ %d, %entry ]
; OUT:   call void @barrier()
; OUT:   br i1 %f, label %yes, label %no
; OUT: yes:
; OUT:   ret void
; OUT: no:
; OUT:   ret void
; OUT: }
define void @a_noduplicate_call_is_not_copied(i1 %c, i1 %d) {
entry:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %f = phi i1 [ true, %left ], [ %d, %entry ]
  call void @once()
  br i1 %f, label %yes, label %no
yes:
  ret void
no:
  ret void
}
; OUT: define void @a_noduplicate_call_is_not_copied(i1 %c, i1 %d) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   br label %join
; OUT: join:
; OUT:   %f = phi i1 [ true, %left ], [ %d, %entry ]
; OUT:   call void @once()
; OUT:   br i1 %f, label %yes, label %no
; OUT: yes:
; OUT:   ret void
; OUT: no:
; OUT:   ret void
; OUT: }
define i1 @a_test_for_a_constant_is_not_copied(i1 %c, i1 %d) {
entry:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %f = phi i1 [ true, %left ], [ %d, %entry ]
  %k = call i1 @llvm.is.constant.i1(i1 %f)
  br i1 %f, label %yes, label %no
yes:
  ret i1 %k
no:
  ret i1 false
}
; OUT: define i1 @a_test_for_a_constant_is_not_copied(i1 %c, i1 %d) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   br label %join
; OUT: join:
; OUT:   %f = phi i1 [ true, %left ], [ %d, %entry ]
; OUT:   %k = call i1 @llvm.is.constant.i1(i1 %f)
; OUT:   br i1 %f, label %yes, label %no
; OUT: yes:
; OUT:   ret i1 %k
; OUT: no:
; OUT:   ret i1 false
; OUT: }
define void @an_indirect_branch_keeps_its_target(ptr %to, i1 %d) {
entry:
  indirectbr ptr %to, [label %left, label %join]
left:
  br label %join
join:
  %f = phi i1 [ %d, %left ], [ true, %entry ]
  br i1 %f, label %yes, label %no
yes:
  ret void
no:
  ret void
}
; OUT: define void @an_indirect_branch_keeps_its_target(ptr %to, i1 %d) {
; OUT: entry:
; OUT:   indirectbr ptr %to, [label %left, label %join]
; OUT: left:
; OUT:   br label %join
; OUT: join:
; OUT:   %f = phi i1 [ %d, %left ], [ true, %entry ]
; OUT:   br i1 %f, label %yes, label %no
; OUT: yes:
; OUT:   ret void
; OUT: no:
; OUT:   ret void
; OUT: }
define void @a_large_block_is_not_copied(i1 %c, i1 %d) {
entry:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %f = phi i1 [ true, %left ], [ %d, %entry ]
  call void @effect()
  call void @effect()
  call void @effect()
  call void @effect()
  call void @effect()
  call void @effect()
  call void @effect()
  br i1 %f, label %yes, label %no
yes:
  ret void
no:
  ret void
}
; OUT: define void @a_large_block_is_not_copied(i1 %c, i1 %d) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   br label %join
; OUT: join:
; OUT:   %f = phi i1 [ true, %left ], [ %d, %entry ]
; OUT:   call void @effect()
; OUT:   call void @effect()
; OUT:   call void @effect()
; OUT:   call void @effect()
; OUT:   call void @effect()
; OUT:   call void @effect()
; OUT:   call void @effect()
; OUT:   br i1 %f, label %yes, label %no
; OUT: yes:
; OUT:   ret void
; OUT: no:
; OUT:   ret void
; OUT: }
; OUT: declare i1 @llvm.is.constant.i1(i1) #2
; OUT: attributes #0 = { convergent }
; OUT: attributes #1 = { noduplicate }
; OUT: attributes #2 = { convergent nocallback nofree nosync nounwind willreturn memory(none) }

; ---
; RUN: opt -passes=jump-threading -verify-each --validate --timeout=300
declare void @effect()
declare i1 @test()

define i8 @a_test_of_a_phi_of_a_phi(i1 %c, i1 %d, i8 %x) {
entry:
  br i1 %c, label %outer, label %second
outer:
  br i1 %d, label %left, label %first
left:
  br label %first
first:
  %f = phi i8 [ 1, %left ], [ %x, %outer ]
  br label %second
second:
  %g = phi i8 [ %f, %first ], [ %x, %entry ]
  %t = icmp eq i8 %g, 1
  br i1 %t, label %yes, label %no
yes:
  ret i8 1
no:
  ret i8 0
}
; OUT: declare void @effect()
; OUT: declare i1 @test()
; OUT: define i8 @a_test_of_a_phi_of_a_phi(i1 %c, i1 %d, i8 %x) {
; OUT: entry:
; OUT:   br i1 %c, label %outer, label %second.1
; OUT: outer:
; OUT:   br i1 %d, label %left, label %first.1
; OUT: left:
; OUT:   br label %first
; OUT: first:
; OUT:   br label %second
; OUT: first.1:
; OUT:   br label %second.1
; OUT: second:
; OUT:   br label %yes
; OUT: second.1:
; OUT:   %t = icmp eq i8 %x, 1
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   ret i8 1
; OUT: no:
; OUT:   ret i8 0
; OUT: }

define i1 @a_frozen_test_that_is_used_again(i1 %c, i8 %x, i8 %y) {
entry:
  br i1 %c, label %left, label %join
left:
  %next = add nuw i8 %x, 1
  br label %join
join:
  %v = phi i8 [ %next, %left ], [ %y, %entry ]
  %test = icmp ne i8 %v, 0
  %frozen = freeze i1 %test
  br i1 %frozen, label %yes, label %no
yes:
  ret i1 %frozen
no:
  ret i1 true
}
; OUT: define i1 @a_frozen_test_that_is_used_again(i1 %c, i8 %x, i8 %y) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   %next = add nuw i8 %x, 1
; OUT:   br label %join
; OUT: join:
; OUT:   %v = phi i8 [ %next, %left ], [ %y, %entry ]
; OUT:   %test = icmp ne i8 %v, 0
; OUT:   %frozen = freeze i1 %test
; OUT:   br i1 %frozen, label %yes, label %no
; OUT: yes:
; OUT:   ret i1 %frozen
; OUT: no:
; OUT:   ret i1 true
; OUT: }

define void @a_copy_of_the_latch_keeps_the_hints() {
entry:
  br label %loop
loop:
  %c = call i1 @test()
  br i1 %c, label %left, label %latch
left:
  %d = call i1 @test()
  br label %latch
latch:
  %again = phi i1 [ true, %loop ], [ %d, %left ]
  br i1 %again, label %loop, label %end, !llvm.loop !0
end:
  ret void
}
; OUT: define void @a_copy_of_the_latch_keeps_the_hints() {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %c = call i1 @test()
; OUT:   br i1 %c, label %left, label %latch
; OUT: left:
; OUT:   %d = call i1 @test()
; OUT:   br label %latch.1
; OUT: latch:
; OUT:   br label %loop, !llvm.loop !0
; OUT: latch.1:
; OUT:   br i1 %d, label %loop, label %end, !llvm.loop !0
; OUT: end:
; OUT:   ret void
; OUT: }

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
; OUT: !0 = distinct !{!0, !1}
; OUT: !1 = !{!"llvm.loop.mustprogress"}
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
