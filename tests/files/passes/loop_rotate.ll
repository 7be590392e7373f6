; RUN: opt -passes=loop-rotate -verify-each --validate --timeout=300
declare void @work(i8)
define i8 @top_tested(i8 %n) {
entry:
  br label %head
head:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i8 %i, %n
  br i1 %more, label %body, label %end
body:
  call void @work(i8 %i)
  %next = add i8 %i, 1
  br label %head
end:
  ret i8 %i
}
; OUT: declare void @work(i8)
; OUT: define i8 @top_tested(i8 %n) {
; OUT: entry:
; OUT:   %more = icmp ult i8 0, %n
; OUT:   br i1 %more, label %body, label %end
; OUT: body:
; OUT:   %i = phi i8 [ %next, %body ], [ 0, %entry ]
; OUT:   call void @work(i8 %i)
; OUT:   %next = add i8 %i, 1
; OUT:   %more.1 = icmp ult i8 %next, %n
; OUT:   br i1 %more.1, label %body, label %end
; OUT: end:
; OUT:   %i.1 = phi i8 [ %next, %body ], [ 0, %entry ]
; OUT:   ret i8 %i.1
; OUT: }
declare i1 @vote() convergent
define void @a_convergent_test_is_not_copied() {
entry:
  br label %head
head:
  %more = call i1 @vote()
  br i1 %more, label %body, label %end
body:
  call void @work(i8 0)
  br label %head
end:
  ret void
}
; OUT: declare i1 @vote() #0
; OUT: define void @a_convergent_test_is_not_copied() {
; OUT: entry:
; OUT:   br label %head
; OUT: head:
; OUT:   %more = call i1 @vote()
; OUT:   br i1 %more, label %body, label %end
; OUT: body:
; OUT:   call void @work(i8 0)
; OUT:   br label %head
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { convergent }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=loop-rotate -verify-each --validate --timeout=300
declare void @effect()
declare i1 @test()
define void @a_latch_that_only_panics_has_no_real_exit(i1 %ok) {
entry:
  br label %loop
loop:
  %t = call i1 @test()
  br i1 %t, label %body, label %end
body:
  call void @effect()
  br i1 %ok, label %loop, label %panic, !llvm.loop !0
panic:
  unreachable
end:
  ret void
}
; OUT: declare void @effect()
; OUT: declare i1 @test()
; OUT: define void @a_latch_that_only_panics_has_no_real_exit(i1 %ok) {
; OUT: entry:
; OUT:   %t = call i1 @test()
; OUT:   br i1 %t, label %body, label %end
; OUT: body:
; OUT:   call void @effect()
; OUT:   br i1 %ok, label %loop, label %panic
; OUT: loop:
; OUT:   %t.1 = call i1 @test()
; OUT:   br i1 %t.1, label %body, label %end, !llvm.loop !0
; OUT: panic:
; OUT:   unreachable
; OUT: end:
; OUT:   ret void
; OUT: }
define void @the_latch_tests_already(i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %latch, label %out
out:
  ret void
latch:
  call void @effect()
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_latch_tests_already(i1 %c, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   br i1 %c, label %latch, label %out
; OUT: out:
; OUT:   ret void
; OUT: latch:
; OUT:   call void @effect()
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @only_a_jump_follows_the_test() {
entry:
  br label %loop
loop:
  %t = call i1 @test()
  br i1 %t, label %latch, label %end
latch:
  br label %loop
end:
  ret void
}
; OUT: define void @only_a_jump_follows_the_test() {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %t = call i1 @test()
; OUT:   br i1 %t, label %latch, label %end
; OUT: latch:
; OUT:   br label %loop
; OUT: end:
; OUT:   ret void
; OUT: }
define void @too_large_for_minsize() minsize {
entry:
  br label %loop
loop:
  call void @effect()
  call void @effect()
  %t = call i1 @test()
  br i1 %t, label %body, label %end
body:
  call void @effect()
  br label %loop
end:
  ret void
}
; OUT: define void @too_large_for_minsize() #0 {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   call void @effect()
; OUT:   call void @effect()
; OUT:   %t = call i1 @test()
; OUT:   br i1 %t, label %body, label %end
; OUT: body:
; OUT:   call void @effect()
; OUT:   br label %loop
; OUT: end:
; OUT:   ret void
; OUT: }
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
; OUT: attributes #0 = { minsize }
; OUT: !0 = distinct !{!0, !1}
; OUT: !1 = !{!"llvm.loop.mustprogress"}
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=loop-rotate -verify-each --validate --timeout=300
declare void @effect()
declare i1 @test()

define void @the_body_begins_with_an_inner_loop() {
entry:
  br label %loop
loop:
  %t = call i1 @test()
  br i1 %t, label %inner, label %end
inner:
  %again = call i1 @test()
  br i1 %again, label %inner, label %latch
latch:
  call void @effect()
  br label %loop
end:
  ret void
}
; OUT: declare void @effect()
; OUT: declare i1 @test()
; OUT: define void @the_body_begins_with_an_inner_loop() {
; OUT: entry:
; OUT:   %t = call i1 @test()
; OUT:   br i1 %t, label %preheader, label %end
; OUT: preheader:
; OUT:   br label %inner
; OUT: inner:
; OUT:   %again = call i1 @test()
; OUT:   br i1 %again, label %inner, label %latch
; OUT: latch:
; OUT:   call void @effect()
; OUT:   %t.1 = call i1 @test()
; OUT:   br i1 %t.1, label %preheader, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=loop-rotate --validate --timeout=300
define ptr @only_the_address_for_the_body_is_sunk(ptr %p, i2 %n) {
entry:
  br label %header
header:
  %i = phi i2 [ 0, %entry ], [ %next, %body ]
  %for_body = getelementptr i8, ptr %p, i2 %i
  %for_exit = getelementptr i16, ptr %p, i2 %i
  %more = icmp ult i2 %i, %n
  br i1 %more, label %body, label %exit
body:
  store i8 0, ptr %for_body
  %next = add i2 %i, 1
  br label %header
exit:
  ret ptr %for_exit
}
; OUT: define ptr @only_the_address_for_the_body_is_sunk(ptr %p, i2 %n) {
; OUT: entry:
; OUT:   %for_exit = getelementptr i16, ptr %p, i2 0
; OUT:   %more = icmp ult i2 0, %n
; OUT:   br i1 %more, label %body, label %exit
; OUT: body:
; OUT:   %i = phi i2 [ %next, %body ], [ 0, %entry ]
; OUT:   %for_body = getelementptr i8, ptr %p, i2 %i
; OUT:   store i8 0, ptr %for_body, align 1
; OUT:   %next = add i2 %i, 1
; OUT:   %for_exit.1 = getelementptr i16, ptr %p, i2 %next
; OUT:   %more.1 = icmp ult i2 %next, %n
; OUT:   br i1 %more.1, label %body, label %exit
; OUT: exit:
; OUT:   %for_exit.2 = phi ptr [ %for_exit.1, %body ], [ %for_exit, %entry ]
; OUT:   ret ptr %for_exit.2
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
