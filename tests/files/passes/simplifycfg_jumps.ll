; RUN: opt -passes=simplifycfg -verify-each --validate --timeout=300
declare void @effect()
define i8 @a_branch_on_a_constant() {
entry:
  br i1 true, label %yes, label %no
yes:
  ret i8 1
no:
  ret i8 0
}
; OUT: declare void @effect()
; OUT: define i8 @a_branch_on_a_constant() {
; OUT: entry:
; OUT:   ret i8 1
; OUT: }
define i8 @a_branch_on_undef_goes_on() {
entry:
  br i1 undef, label %yes, label %no
yes:
  ret i8 1
no:
  ret i8 0
}
; OUT: define i8 @a_branch_on_undef_goes_on() {
; OUT: entry:
; OUT:   ret i8 0
; OUT: }
define i8 @both_edges_lead_to_one_block(i1 %c) {
entry:
  br i1 %c, label %end, label %end
end:
  ret i8 1
}
; OUT: define i8 @both_edges_lead_to_one_block(i1 %c) {
; OUT: entry:
; OUT:   ret i8 1
; OUT: }
define i8 @the_phis_of_an_empty_block_move_on(i1 %c, i1 %d) {
entry:
  br i1 %c, label %outer, label %join
outer:
  call void @effect()
  br i1 %d, label %left, label %inner
left:
  call void @effect()
  br label %inner
inner:
  %v = phi i8 [ 1, %left ], [ 2, %outer ]
  br label %join
join:
  %r = phi i8 [ %v, %inner ], [ 3, %entry ]
  ret i8 %r
}
; OUT: define i8 @the_phis_of_an_empty_block_move_on(i1 %c, i1 %d) {
; OUT: entry:
; OUT:   br i1 %c, label %outer, label %join
; OUT: outer:
; OUT:   call void @effect()
; OUT:   br i1 %d, label %left, label %join
; OUT: left:
; OUT:   call void @effect()
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ 3, %entry ], [ 2, %outer ], [ 1, %left ]
; OUT:   ret i8 %r
; OUT: }
define i8 @two_edges_from_one_block_would_disagree(i8 %x) {
entry:
  switch i8 %x, label %join [ i8 1, label %one i8 2, label %two ]
one:
  br label %join
two:
  call void @effect()
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ 1, %one ], [ 2, %two ]
  ret i8 %r
}
; OUT: define i8 @two_edges_from_one_block_would_disagree(i8 %x) {
; OUT: entry:
; OUT:   switch i8 %x, label %join [
; OUT:     i8 1, label %one
; OUT:     i8 2, label %two
; OUT:   ]
; OUT: one:
; OUT:   br label %join
; OUT: two:
; OUT:   call void @effect()
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ 0, %entry ], [ 1, %one ], [ 2, %two ]
; OUT:   ret i8 %r
; OUT: }
; ERR: validated: 4 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=simplifycfg -verify-each --validate --timeout=300
declare void @effect()
define ptr @a_block_whose_address_is_taken() {
entry:
  br label %target
target:
  ret ptr blockaddress(@a_block_whose_address_is_taken, %target)
}
; OUT: declare void @effect()
; OUT: define ptr @a_block_whose_address_is_taken() {
; OUT: entry:
; OUT:   br label %target
; OUT: target:
; OUT:   ret ptr blockaddress(@a_block_whose_address_is_taken, %target)
; OUT: }
define void @hints_move_with_the_back_edge(i1 %c) {
entry:
  br label %loop
loop:
  call void @effect()
  br i1 %c, label %latch, label %end
latch:
  br label %loop, !llvm.loop !0
end:
  ret void
}
; OUT: define void @hints_move_with_the_back_edge(i1 %c) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   call void @effect()
; OUT:   br i1 %c, label %loop, label %end, !llvm.loop !0
; OUT: end:
; OUT:   ret void
; OUT: }
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
; OUT: !0 = distinct !{!0, !1}
; OUT: !1 = !{!"llvm.loop.mustprogress"}
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=simplifycfg -verify-each
declare void @effect()
declare i1 @test()

define void @hints_stay_off_the_latch_of_an_inner_loop() {
entry:
  br label %outer
outer:
  call void @effect()
  br label %inner
inner:
  %again = call i1 @test()
  br i1 %again, label %inner, label %latch
latch:
  br label %outer, !llvm.loop !0
}
; OUT: declare void @effect()
; OUT: declare i1 @test()
; OUT: define void @hints_stay_off_the_latch_of_an_inner_loop() {
; OUT: entry:
; OUT:   br label %outer
; OUT: outer:
; OUT:   call void @effect()
; OUT:   br label %inner
; OUT: inner:
; OUT:   %again = call i1 @test()
; OUT:   br i1 %again, label %inner, label %latch
; OUT: latch:
; OUT:   br label %outer, !llvm.loop !0
; OUT: }

define i8 @a_phi_of_the_empty_block_has_another_use(i1 %c, i1 %d) {
entry:
  br i1 %c, label %left, label %empty
left:
  call void @effect()
  br label %empty
empty:
  %v = phi i8 [ 1, %left ], [ 2, %entry ]
  br label %loop
loop:
  %again = call i1 @test()
  br i1 %again, label %loop, label %end
end:
  ret i8 %v
}
; OUT: define i8 @a_phi_of_the_empty_block_has_another_use(i1 %c, i1 %d) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %empty
; OUT: left:
; OUT:   call void @effect()
; OUT:   br label %empty
; OUT: empty:
; OUT:   %v = phi i8 [ 1, %left ], [ 2, %entry ]
; OUT:   br label %loop
; OUT: loop:
; OUT:   %again = call i1 @test()
; OUT:   br i1 %again, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %v
; OUT: }

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
; OUT: !0 = distinct !{!0, !1}
; OUT: !1 = !{!"llvm.loop.mustprogress"}
