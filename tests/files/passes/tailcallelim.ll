; RUN: opt -passes=tailcallelim -verify-each
define i8 @factorial(i8 %n) {
entry:
  %done = icmp eq i8 %n, 0
  br i1 %done, label %base, label %step
base:
  ret i8 1
step:
  %less = add i8 %n, -1
  %rest = call i8 @factorial(i8 %less)
  %r = mul nsw i8 %rest, %n
  ret i8 %r
}
; OUT: define i8 @factorial(i8 %n) {
; OUT: entry:
; OUT:   br label %tailrecurse
; OUT: tailrecurse:
; OUT:   %0 = phi i8 [ 1, %entry ], [ %r, %step ]
; OUT:   %n.1 = phi i8 [ %n, %entry ], [ %less, %step ]
; OUT:   %done = icmp eq i8 %n.1, 0
; OUT:   br i1 %done, label %base, label %step
; OUT: base:
; OUT:   %1 = mul i8 %0, 1
; OUT:   ret i8 %1
; OUT: step:
; OUT:   %less = add i8 %n.1, -1
; OUT:   %r = mul i8 %0, %n.1
; OUT:   br label %tailrecurse
; OUT: }
define void @the_callee_sees_the_stack(ptr %outer) {
  %own = alloca ptr
  store ptr %outer, ptr %own
  call void @the_callee_sees_the_stack(ptr %own)
  ret void
}
; OUT: define void @the_callee_sees_the_stack(ptr %outer) {
; OUT:   %own = alloca ptr, align 8
; OUT:   store ptr %outer, ptr %own, align 8
; OUT:   call void @the_callee_sees_the_stack(ptr %own)
; OUT:   ret void
; OUT: }
; ---
declare i32 @g(i32)
define i32 @nothing_follows_a_musttail_call(i32 %n) {
  %c = icmp eq i32 %n, 0
  br i1 %c, label %a, label %b
a:
  %r = musttail call i32 @g(i32 %n)
  ret i32 %r
b:
  %m = sub i32 %n, 1
  %x = call i32 @nothing_follows_a_musttail_call(i32 %m)
  %y = add i32 %x, %n
  ret i32 %y
}
; OUT: declare i32 @g(i32)
; OUT: define i32 @nothing_follows_a_musttail_call(i32 %n) {
; OUT:   %c = icmp eq i32 %n, 0
; OUT:   br i1 %c, label %a, label %b
; OUT: a:
; OUT:   %r = musttail call i32 @g(i32 %n)
; OUT:   ret i32 %r
; OUT: b:
; OUT:   %m = sub i32 %n, 1
; OUT:   %x = tail call i32 @nothing_follows_a_musttail_call(i32 %m)
; OUT:   %y = add i32 %x, %n
; OUT:   ret i32 %y
; OUT: }
; ---
; RUN: opt -passes=tailcallelim -verify-each
declare void @effect()
declare void @reads(ptr captures(none))
declare i32 @setjmp(ptr) returns_twice
define void @through_a_shared_return(ptr %p) {
entry:
  %null = icmp eq ptr %p, null
  br i1 %null, label %end, label %again
again:
  %q = load ptr, ptr %p
  call void @through_a_shared_return(ptr %q)
  br label %end
end:
  ret void
}
; OUT: declare void @effect()
; OUT: declare void @reads(ptr captures(none))
; OUT: declare i32 @setjmp(ptr) #0
; OUT: define void @through_a_shared_return(ptr %p) {
; OUT: entry:
; OUT:   br label %tailrecurse
; OUT: tailrecurse:
; OUT:   %p.1 = phi ptr [ %p, %entry ], [ %q, %again ]
; OUT:   %null = icmp eq ptr %p.1, null
; OUT:   br i1 %null, label %end, label %again
; OUT: again:
; OUT:   %q = load ptr, ptr %p.1, align 8
; OUT:   br label %tailrecurse
; OUT: end:
; OUT:   ret void
; OUT: }
define i8 @an_and_starts_from_all_ones(i8 %n) {
entry:
  %done = icmp eq i8 %n, 0
  br i1 %done, label %end, label %again
again:
  %m = lshr i8 %n, 1
  %v = call i8 @an_and_starts_from_all_ones(i8 %m)
  %r = and i8 %v, %n
  ret i8 %r
end:
  ret i8 7
}
; OUT: define i8 @an_and_starts_from_all_ones(i8 %n) {
; OUT: entry:
; OUT:   br label %tailrecurse
; OUT: tailrecurse:
; OUT:   %0 = phi i8 [ -1, %entry ], [ %r, %again ]
; OUT:   %n.1 = phi i8 [ %n, %entry ], [ %m, %again ]
; OUT:   %done = icmp eq i8 %n.1, 0
; OUT:   br i1 %done, label %end, label %again
; OUT: again:
; OUT:   %m = lshr i8 %n.1, 1
; OUT:   %r = and i8 %0, %n.1
; OUT:   br label %tailrecurse
; OUT: end:
; OUT:   %1 = and i8 %0, 7
; OUT:   ret i8 %1
; OUT: }
define i8 @a_subtraction_does_not_accumulate(i8 %n) {
entry:
  %done = icmp eq i8 %n, 0
  br i1 %done, label %end, label %again
again:
  %m = lshr i8 %n, 1
  %v = call i8 @a_subtraction_does_not_accumulate(i8 %m)
  %r = sub i8 %n, %v
  ret i8 %r
end:
  ret i8 7
}
; OUT: define i8 @a_subtraction_does_not_accumulate(i8 %n) {
; OUT: entry:
; OUT:   %done = icmp eq i8 %n, 0
; OUT:   br i1 %done, label %end, label %again
; OUT: again:
; OUT:   %m = lshr i8 %n, 1
; OUT:   %v = tail call i8 @a_subtraction_does_not_accumulate(i8 %m)
; OUT:   %r = sub i8 %n, %v
; OUT:   ret i8 %r
; OUT: end:
; OUT:   ret i8 7
; OUT: }
define i8 @the_result_is_used_twice(i8 %n) {
  %v = call i8 @the_result_is_used_twice(i8 %n)
  %r = add i8 %v, %v
  ret i8 %r
}
; OUT: define i8 @the_result_is_used_twice(i8 %n) {
; OUT:   %v = tail call i8 @the_result_is_used_twice(i8 %n)
; OUT:   %r = add i8 %v, %v
; OUT:   ret i8 %r
; OUT: }
define i8 @something_else_is_returned(i8 %n) {
  %v = call i8 @something_else_is_returned(i8 %n)
  ret i8 %n
}
; OUT: define i8 @something_else_is_returned(i8 %n) {
; OUT:   %v = tail call i8 @something_else_is_returned(i8 %n)
; OUT:   ret i8 %n
; OUT: }
define void @a_store_follows(ptr %p) {
  call void @a_store_follows(ptr %p)
  store i8 0, ptr %p
  ret void
}
; OUT: define void @a_store_follows(ptr %p) {
; OUT:   tail call void @a_store_follows(ptr %p)
; OUT:   store i8 0, ptr %p, align 1
; OUT:   ret void
; OUT: }
define void @only_the_call_without_the_slot_is_marked() {
  %slot = alloca i8
  call void @reads(ptr %slot)
  call void @effect()
  ret void
}
; OUT: define void @only_the_call_without_the_slot_is_marked() {
; OUT:   %slot = alloca i8, align 1
; OUT:   call void @reads(ptr %slot)
; OUT:   tail call void @effect()
; OUT:   ret void
; OUT: }
define void @a_notail_call() {
  notail call void @a_notail_call()
  ret void
}
; OUT: define void @a_notail_call() {
; OUT:   notail call void @a_notail_call()
; OUT:   ret void
; OUT: }
define void @a_call_with_a_bundle() {
  call void @a_call_with_a_bundle() [ "deopt"() ]
  ret void
}
; OUT: define void @a_call_with_a_bundle() {
; OUT:   call void @a_call_with_a_bundle() [ "deopt"() ]
; OUT:   ret void
; OUT: }
define void @a_byval_argument_is_in_the_frame(ptr byval(i8) %p) {
  call void @reads(ptr %p)
  ret void
}
; OUT: define void @a_byval_argument_is_in_the_frame(ptr byval(i8) %p) {
; OUT:   call void @reads(ptr %p)
; OUT:   ret void
; OUT: }
define void @variable_arguments_are_in_the_frame(...) {
  call void @effect()
  ret void
}
; OUT: define void @variable_arguments_are_in_the_frame(...) {
; OUT:   call void @effect()
; OUT:   ret void
; OUT: }
define void @a_slot_of_varying_size(i64 %n) {
  %slot = alloca i8, i64 %n
  call void @a_slot_of_varying_size(i64 %n)
  ret void
}
; OUT: define void @a_slot_of_varying_size(i64 %n) {
; OUT:   %slot = alloca i8, i64 %n, align 1
; OUT:   call void @a_slot_of_varying_size(i64 %n)
; OUT:   ret void
; OUT: }
define void @longjmp_needs_the_frame(ptr %p) {
  %r = call i32 @setjmp(ptr %p)
  call void @effect()
  ret void
}
; OUT: define void @longjmp_needs_the_frame(ptr %p) {
; OUT:   %r = call i32 @setjmp(ptr %p)
; OUT:   call void @effect()
; OUT:   ret void
; OUT: }
define void @tail_calls_are_disabled() "disable-tail-calls"="true" {
  call void @tail_calls_are_disabled()
  ret void
}
; OUT: define void @tail_calls_are_disabled() #1 {
; OUT:   call void @tail_calls_are_disabled()
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { returns_twice }
; OUT: attributes #1 = { "disable-tail-calls"="true" }

; ---
; RUN: opt -passes=tailcallelim -verify-each
declare void @keeps(ptr)
declare void @effect()

define i8 @two_operations_do_not_share_an_accumulator(i8 %n) {
entry:
  switch i8 %n, label %odd [ i8 0, label %end i8 2, label %even ]
odd:
  %a = call i8 @two_operations_do_not_share_an_accumulator(i8 2)
  %sum = add i8 %a, %n
  ret i8 %sum
even:
  %b = call i8 @two_operations_do_not_share_an_accumulator(i8 0)
  %product = mul i8 %b, 3
  ret i8 %product
end:
  ret i8 1
}
; OUT: declare void @keeps(ptr)
; OUT: declare void @effect()
; OUT: define i8 @two_operations_do_not_share_an_accumulator(i8 %n) {
; OUT: entry:
; OUT:   br label %tailrecurse
; OUT: tailrecurse:
; OUT:   %0 = phi i8 [ 0, %entry ], [ %sum, %odd ]
; OUT:   %n.1 = phi i8 [ %n, %entry ], [ 2, %odd ]
; OUT:   switch i8 %n.1, label %odd [
; OUT:     i8 0, label %end
; OUT:     i8 2, label %even
; OUT:   ]
; OUT: odd:
; OUT:   %sum = add i8 %0, %n.1
; OUT:   br label %tailrecurse
; OUT: even:
; OUT:   %b = tail call i8 @two_operations_do_not_share_an_accumulator(i8 0)
; OUT:   %product = mul i8 %b, 3
; OUT:   %1 = add i8 %0, %product
; OUT:   ret i8 %1
; OUT: end:
; OUT:   %2 = add i8 %0, 1
; OUT:   ret i8 %2
; OUT: }

define void @an_escaped_slot_is_in_reach_of_every_call() {
  %slot = alloca i8
  call void @keeps(ptr %slot)
  call void @effect()
  ret void
}
; OUT: define void @an_escaped_slot_is_in_reach_of_every_call() {
; OUT:   %slot = alloca i8, align 1
; OUT:   call void @keeps(ptr %slot)
; OUT:   call void @effect()
; OUT:   ret void
; OUT: }

define void @so_is_the_slot_of_a_volatile_fill() {
  %slot = alloca i8
  call void @llvm.memset.p0.i64(ptr %slot, i8 0, i64 1, i1 true)
  call void @effect()
  ret void
}
; OUT: define void @so_is_the_slot_of_a_volatile_fill() {
; OUT:   %slot = alloca i8, align 1
; OUT:   call void @llvm.memset.p0.i64(ptr %slot, i8 0, i64 1, i1 true)
; OUT:   call void @effect()
; OUT:   ret void
; OUT: }

define void @another_calling_convention() {
  call fastcc void @another_calling_convention()
  ret void
}
; OUT: define void @another_calling_convention() {
; OUT:   tail call fastcc void @another_calling_convention()
; OUT:   ret void
; OUT: }

define swiftcc void @an_error_register_has_no_phi(ptr swifterror %error) {
  call swiftcc void @an_error_register_has_no_phi(ptr swifterror %error)
  ret void
}
; OUT: define swiftcc void @an_error_register_has_no_phi(ptr swifterror %error) {
; OUT:   tail call swiftcc void @an_error_register_has_no_phi(ptr swifterror %error)
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #0
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: write) }

; ---
; RUN: opt -passes=tailcallelim -verify-each
declare void @effect()

define void @the_recursion_reads_the_slot(ptr captures(none) %p) {
  %slot = alloca i8
  %v = load i8, ptr %p
  store i8 %v, ptr %slot
  call void @the_recursion_reads_the_slot(ptr %slot)
  ret void
}
; OUT: declare void @effect()
; OUT: define void @the_recursion_reads_the_slot(ptr captures(none) %p) {
; OUT:   %slot = alloca i8, align 1
; OUT:   %v = load i8, ptr %p, align 1
; OUT:   store i8 %v, ptr %slot, align 1
; OUT:   call void @the_recursion_reads_the_slot(ptr %slot)
; OUT:   ret void
; OUT: }

define void @work_follows_in_the_next_block() {
entry:
  call void @work_follows_in_the_next_block()
  br label %after
after:
  call void @effect()
  ret void
}
; OUT: define void @work_follows_in_the_next_block() {
; OUT: entry:
; OUT:   tail call void @work_follows_in_the_next_block()
; OUT:   br label %after
; OUT: after:
; OUT:   tail call void @effect()
; OUT:   ret void
; OUT: }

define i8 @the_sum_is_not_what_is_returned(i8 %n) {
  %v = call i8 @the_sum_is_not_what_is_returned(i8 %n)
  %r = add i8 %v, 1
  ret i8 %v
}
; OUT: define i8 @the_sum_is_not_what_is_returned(i8 %n) {
; OUT:   %v = tail call i8 @the_sum_is_not_what_is_returned(i8 %n)
; OUT:   %r = add i8 %v, 1
; OUT:   ret i8 %v
; OUT: }

define void @a_call_of_another_type(i8 %n) {
  call void @a_call_of_another_type()
  ret void
}
; OUT: define void @a_call_of_another_type(i8 %n) {
; OUT:   tail call void @a_call_of_another_type()
; OUT:   ret void
; OUT: }
