; RUN: opt -passes=licm -verify-each -pass-remarks-missed=licm --validate --timeout=300
define void @hoisted_and_promoted(ptr noalias %sum, ptr noalias %step, i1 %c) {
entry:
  br label %loop
loop:
  %s = load i8, ptr %step
  %old = load i8, ptr %sum
  %new = add i8 %old, %s
  store i8 %new, ptr %sum
  br i1 %c, label %loop, label %end
end:
  ret void
}
; OUT: define void @hoisted_and_promoted(ptr noalias %sum, ptr noalias %step, i1 %c) {
; OUT: entry:
; OUT:   %s = load i8, ptr %step, align 1
; OUT:   %0 = load i8, ptr %sum, align 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %1 = phi i8 [ %0, %entry ], [ %new, %loop ]
; OUT:   %new = add i8 %1, %s
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   store i8 %new, ptr %sum, align 1
; OUT:   ret void
; OUT: }
define void @the_store_may_change_the_step(ptr %sum, ptr %step, i1 %c) {
entry:
  br label %loop
loop:
  %s = load i8, ptr %step
  %new = add i8 %s, 1
  store i8 %new, ptr %sum
  br i1 %c, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_store_may_change_the_step(ptr %sum, ptr %step, i1 %c) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %s = load i8, ptr %step, align 1
; OUT:   %new = add i8 %s, 1
; OUT:   store i8 %new, ptr %sum, align 1
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define i8 @a_freeze_leaves_a_loop_but_a_division_waits(i8 %a, i1 %c, i1 %d) {
entry:
  br label %loop
loop:
  %f = freeze i8 %a
  br i1 %c, label %divide, label %end
divide:
  %q = udiv i8 1, %f
  %again = icmp eq i8 %q, 0
  br i1 %again, label %loop, label %end
end:
  ret i8 %f
}
; OUT: define i8 @a_freeze_leaves_a_loop_but_a_division_waits(i8 %a, i1 %c, i1 %d) {
; OUT: entry:
; OUT:   %f = freeze i8 %a
; OUT:   br label %loop
; OUT: loop:
; OUT:   br i1 %c, label %divide, label %end
; OUT: divide:
; OUT:   %q = udiv i8 1, %f
; OUT:   %again = icmp eq i8 %q, 0
; OUT:   br i1 %again, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %f
; OUT: }
; ERR: <stdin>:18:3: remark: load with a loop-invariant address not hoisted: its memory may be written by the store at <stdin>:20:3 [licm]
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=licm -verify-each --unroll=1 --validate --timeout=300
declare void @may_exit() memory(none)
define i8 @a_load_that_surely_runs(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %r = load i8, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: declare void @may_exit() #0
; OUT: define i8 @a_load_that_surely_runs(ptr %p, i64 %n) {
; OUT: entry:
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }
define void @a_speculated_load_loses_noundef(ptr dereferenceable(1) %p, ptr noalias %out, i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %v = load i8, ptr %p, !noundef !{}
  store volatile i8 %v, ptr %out
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_speculated_load_loses_noundef(ptr dereferenceable(1) %p, ptr noalias %out, i1 %c, i64 %n) {
; OUT: entry:
; OUT:   %v = load i8, ptr %p, align 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   br i1 %c, label %then, label %latch
; OUT: then:
; OUT:   store volatile i8 %v, ptr %out, align 1
; OUT:   br label %latch
; OUT: latch:
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define i64 @only_the_code_after_the_loop_needs_it(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %r = mul i64 %i, 3
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %r
}
; OUT: define i64 @only_the_code_after_the_loop_needs_it(i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   %r = mul i64 %i, 3
; OUT:   ret i64 %r
; OUT: }
define void @only_the_last_store_counts(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = trunc i64 %i to i8
  store i8 %v, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @only_the_last_store_counts(ptr %p, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   %v = trunc i64 %i to i8
; OUT:   store i8 %v, ptr %p, align 1
; OUT:   ret void
; OUT: }
define void @a_conditional_load_may_trap(ptr %p, ptr noalias %out, i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %v = load i8, ptr %p
  store volatile i8 %v, ptr %out
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_conditional_load_may_trap(ptr %p, ptr noalias %out, i1 %c, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   br i1 %c, label %then, label %latch
; OUT: then:
; OUT:   %v = load i8, ptr %p, align 1
; OUT:   store volatile i8 %v, ptr %out, align 1
; OUT:   br label %latch
; OUT: latch:
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define i8 @a_call_may_exit_before_the_load(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @may_exit()
  %r = load i8, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @a_call_may_exit_before_the_load(ptr %p, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   call void @may_exit()
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }
define void @a_conditional_store_would_race(ptr dereferenceable(1) %p, i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  store i8 1, ptr %p
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_conditional_store_would_race(ptr dereferenceable(1) %p, i1 %c, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   br i1 %c, label %then, label %latch
; OUT: then:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br label %latch
; OUT: latch:
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @the_store_must_be_seen_after_unwinding(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i8 1, ptr %p
  call void @may_exit()
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_store_must_be_seen_after_unwinding(ptr %p, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   store i8 1, ptr %p, align 1
; OUT:   call void @may_exit()
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define i8 @another_access_has_another_size(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %r = load i8, ptr %p
  store i16 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @another_access_has_another_size(ptr %p, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   store i16 1, ptr %p, align 2
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }
; OUT: attributes #0 = { memory(none) }
; ERR: assuming in 1 proof that a volatile access changes no memory but what it stores to
; ERR: validated: 2 proved, 2 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=licm -verify-each --validate --timeout=300
declare i8 @reads(ptr) memory(argmem: read) nounwind willreturn
declare i8 @vote() convergent memory(none) nounwind willreturn
define i8 @a_call_that_only_reads(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %r = call i8 @reads(ptr %p)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: declare i8 @reads(ptr) #0
; OUT: declare i8 @vote() #1
; OUT: define i8 @a_call_that_only_reads(ptr %p, i64 %n) {
; OUT: entry:
; OUT:   %r = call i8 @reads(ptr %p)
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }
define i8 @with_another_reader_the_store_stays(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i8, ptr %p
  %w = add i8 %v, 1
  store i8 %w, ptr %p
  %r = load i8, ptr %q
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @with_another_reader_the_store_stays(ptr %p, ptr %q, i64 %n) {
; OUT: entry:
; OUT:   %0 = load i8, ptr %p, align 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %1 = phi i8 [ %0, %entry ], [ %w, %loop ]
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %w = add i8 %1, 1
; OUT:   store i8 %w, ptr %p, align 1
; OUT:   %r = load i8, ptr %q, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }
define i8 @a_private_slot_may_be_stored_needlessly(i1 %c, i64 %n) {
entry:
  %p = alloca i8
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  store i8 1, ptr %p
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @a_private_slot_may_be_stored_needlessly(i1 %c, i64 %n) {
; OUT: entry:
; OUT:   %p = alloca i8, align 1
; OUT:   %0 = load i8, ptr %p, align 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %1 = phi i8 [ %0, %entry ], [ %2, %latch ]
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   br i1 %c, label %then, label %latch
; OUT: then:
; OUT:   br label %latch
; OUT: latch:
; OUT:   %2 = phi i8 [ %1, %loop ], [ 1, %then ]
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   store i8 %2, ptr %p, align 1
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }
define i8 @a_convergent_call(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %r = call i8 @vote()
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @a_convergent_call(i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %r = call i8 @vote()
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }
define void @a_spin_lock_loads_every_time(ptr %p) {
entry:
  br label %loop
loop:
  %v = load atomic i8, ptr %p monotonic, align 1
  %t = icmp eq i8 %v, 0
  br i1 %t, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_spin_lock_loads_every_time(ptr %p) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %v = load atomic i8, ptr %p monotonic, align 1
; OUT:   %t = icmp eq i8 %v, 0
; OUT:   br i1 %t, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define i8 @a_load_stays_behind_an_acquire(ptr %p, ptr noalias %flag, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %f = load atomic i8, ptr %flag acquire, align 1
  %r = load i8, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @a_load_stays_behind_an_acquire(ptr %p, ptr noalias %flag, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %f = load atomic i8, ptr %flag acquire, align 1
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }
define void @a_store_stays_before_a_release(ptr %p, ptr noalias %flag, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i8 1, ptr %p
  store atomic i8 1, ptr %flag release, align 1
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_store_stays_before_a_release(ptr %p, ptr noalias %flag, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   store i8 1, ptr %p, align 1
; OUT:   store atomic i8 1, ptr %flag release, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @an_atomic_store_is_not_promoted(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store atomic i8 1, ptr %p monotonic, align 1
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @an_atomic_store_is_not_promoted(ptr %p, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   store atomic i8 1, ptr %p monotonic, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { nounwind willreturn memory(argmem: read) }
; OUT: attributes #1 = { convergent nounwind willreturn memory(none) }
; ERR: validated: 3 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=licm -verify-each
@weak = extern_weak global i8
@per_thread = thread_local global i8 0
declare align 4 dereferenceable(4) ptr @object()
declare void @may_free() memory(inaccessiblemem: readwrite) nounwind willreturn

define void @metadata_and_attributes_vouch_for_the_addresses(ptr %p, i1 %c, i64 %n) {
entry:
  %called = call ptr @object()
  %loaded = load ptr, ptr %p, !dereferenceable !{i64 4}, !align !{i64 4}
  %own = call ptr @llvm.threadlocal.address.p0(ptr @per_thread)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %a = load i32, ptr %called
  %b = load i32, ptr %loaded
  %d = load i8, ptr %own
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: @weak = extern_weak global i8
; OUT: @per_thread = thread_local global i8 0
; OUT: declare align 4 dereferenceable(4) ptr @object()
; OUT: declare void @may_free() #0
; OUT: define void @metadata_and_attributes_vouch_for_the_addresses(ptr %p, i1 %c, i64 %n) {
; OUT: entry:
; OUT:   %called = call ptr @object()
; OUT:   %loaded = load ptr, ptr %p, align 8, !dereferenceable !2, !align !2
; OUT:   %own = call ptr @llvm.threadlocal.address.p0(ptr @per_thread)
; OUT:   %a = load i32, ptr %called, align 4
; OUT:   %b = load i32, ptr %loaded, align 4
; OUT:   %d = load i8, ptr %own, align 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   br i1 %c, label %then, label %latch
; OUT: then:
; OUT:   br label %latch
; OUT: latch:
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @none_of_these_loads_is_safe(ptr dereferenceable(4) %unaligned, ptr align 4 dereferenceable_or_null(4) %optional, ptr align 4 dereferenceable(3) %short, i1 %c, i64 %n) {
entry:
  %before = getelementptr i8, ptr %unaligned, i64 -1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %a = load i32, ptr %unaligned
  %b = load i32, ptr %optional
  %d = load i32, ptr %short
  %e = load i8, ptr %before
  %f = load i8, ptr @weak
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @none_of_these_loads_is_safe(ptr dereferenceable(4) %unaligned, ptr align 4 dereferenceable_or_null(4) %optional, ptr align 4 dereferenceable(3) %short, i1 %c, i64 %n) {
; OUT: entry:
; OUT:   %before = getelementptr i8, ptr %unaligned, i64 -1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   br i1 %c, label %then, label %latch
; OUT: then:
; OUT:   %a = load i32, ptr %unaligned, align 4
; OUT:   %b = load i32, ptr %optional, align 4
; OUT:   %d = load i32, ptr %short, align 4
; OUT:   %e = load i8, ptr %before, align 1
; OUT:   %f = load i8, ptr @weak, align 1
; OUT:   br label %latch
; OUT: latch:
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @the_object_may_be_gone_before_the_loop(ptr dereferenceable(1) %p, i1 %c, i64 %n) {
entry:
  call void @may_free()
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %a = load i8, ptr %p
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_object_may_be_gone_before_the_loop(ptr dereferenceable(1) %p, i1 %c, i64 %n) {
; OUT: entry:
; OUT:   call void @may_free()
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   br i1 %c, label %then, label %latch
; OUT: then:
; OUT:   %a = load i8, ptr %p, align 1
; OUT:   br label %latch
; OUT: latch:
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @the_object_may_be_gone_after_the_loop(ptr noalias %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i8 1, ptr %p
  call void @may_free()
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_object_may_be_gone_after_the_loop(ptr noalias %p, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   store i8 1, ptr %p, align 1
; OUT:   call void @may_free()
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define i8 @accesses_of_two_types_leave_a_store_without_a_type(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i8 1, ptr %p, !tbaa !{!1, !1, i64 0}
  %r = load i8, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @accesses_of_two_types_leave_a_store_without_a_type(ptr %p, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   ret i8 1
; OUT: }

define void @the_loop_never_ends(ptr %p) {
entry:
  br label %loop
loop:
  store i8 1, ptr %p
  br label %loop
}
; OUT: define void @the_loop_never_ends(ptr %p) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br label %loop
; OUT: }

!1 = !{!"byte", !{!"root"}, i64 0}
; OUT: declare ptr @llvm.threadlocal.address.p0(ptr) #1
; OUT: attributes #0 = { nounwind willreturn memory(inaccessiblemem: readwrite) }
; OUT: attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; OUT: !2 = !{i64 4}

; ---
; RUN: opt -passes=licm -verify-each
declare void @keep(ptr)
declare void @may_exit() memory(none)

define void @a_conditional_access_may_trap(ptr %p, i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %v = load i8, ptr %p
  %w = add i8 %v, 1
  store i8 %w, ptr %p
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: declare void @keep(ptr)
; OUT: declare void @may_exit() #0
; OUT: define void @a_conditional_access_may_trap(ptr %p, i1 %c, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   br i1 %c, label %then, label %latch
; OUT: then:
; OUT:   %v = load i8, ptr %p, align 1
; OUT:   %w = add i8 %v, 1
; OUT:   store i8 %w, ptr %p, align 1
; OUT:   br label %latch
; OUT: latch:
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @another_thread_may_use_an_escaped_slot(i1 %c, i64 %n) {
entry:
  %p = alloca i8
  call void @keep(ptr %p)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  store i8 1, ptr %p
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @another_thread_may_use_an_escaped_slot(i1 %c, i64 %n) {
; OUT: entry:
; OUT:   %p = alloca i8, align 1
; OUT:   call void @keep(ptr %p)
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   br i1 %c, label %then, label %latch
; OUT: then:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br label %latch
; OUT: latch:
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define i8 @nobody_sees_a_private_slot_after_unwinding(i64 %n) {
entry:
  %p = alloca i8
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i8 1, ptr %p
  call void @may_exit()
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @nobody_sees_a_private_slot_after_unwinding(i64 %n) {
; OUT: entry:
; OUT:   %p = alloca i8, align 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   call void @may_exit()
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }

define void @an_exit_that_is_shared_gets_no_store(ptr %p, ptr %to) {
entry:
  indirectbr ptr %to, [label %before, label %end]
before:
  br label %loop
loop:
  store i8 1, ptr %p
  indirectbr ptr %to, [label %loop, label %end]
end:
  ret void
}
; OUT: define void @an_exit_that_is_shared_gets_no_store(ptr %p, ptr %to) {
; OUT: entry:
; OUT:   indirectbr ptr %to, [label %before, label %end]
; OUT: before:
; OUT:   br label %loop
; OUT: loop:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   indirectbr ptr %to, [label %loop, label %end]
; OUT: end:
; OUT:   ret void
; OUT: }

define i8 @a_loop_without_a_preheader(ptr %to, i8 %x, i1 %c) {
entry:
  indirectbr ptr %to, [label %loop, label %other]
other:
  ret i8 0
loop:
  %r = add i8 %x, 1
  br i1 %c, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @a_loop_without_a_preheader(ptr %to, i8 %x, i1 %c) {
; OUT: entry:
; OUT:   indirectbr ptr %to, [label %loop, label %other]
; OUT: other:
; OUT:   ret i8 0
; OUT: loop:
; OUT:   %r = add i8 %x, 1
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }

define void @a_speculated_load_keeps_what_only_gives_poison(ptr dereferenceable(1) %p, i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %v = load i8, ptr %p, !range !{i8 0, i8 2}, !invariant.load !{}
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_speculated_load_keeps_what_only_gives_poison(ptr dereferenceable(1) %p, i1 %c, i64 %n) {
; OUT: entry:
; OUT:   %v = load i8, ptr %p, align 1, !range !0
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   br i1 %c, label %then, label %latch
; OUT: then:
; OUT:   br label %latch
; OUT: latch:
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { memory(none) }
; OUT: !0 = !{i8 0, i8 2}

; ---
; RUN: opt -passes=licm -verify-each
; A scope that the loop declares anew says nothing across iterations.
define i8 @a_scope_from_before_the_loop(ptr %p, ptr %q, i64 %n) {
entry:
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %r = load i8, ptr %p, !alias.scope !2
  %at = getelementptr inbounds i8, ptr %q, i64 %i
  store i8 0, ptr %at, !noalias !2
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @a_scope_from_before_the_loop(ptr %p, ptr %q, i64 %n) {
; OUT: entry:
; OUT:   call void @llvm.experimental.noalias.scope.decl(metadata !2)
; OUT:   %r = load i8, ptr %p, align 1, !alias.scope !2
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %at = getelementptr inbounds i8, ptr %q, i64 %i
; OUT:   store i8 0, ptr %at, align 1, !noalias !2
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }

define i8 @a_scope_that_is_declared_again_inside(ptr %p, ptr %q, i64 %n) {
entry:
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  %r = load i8, ptr %p, !alias.scope !2
  %at = getelementptr inbounds i8, ptr %q, i64 %i
  store i8 0, ptr %at, !noalias !2
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @a_scope_that_is_declared_again_inside(ptr %p, ptr %q, i64 %n) {
; OUT: entry:
; OUT:   call void @llvm.experimental.noalias.scope.decl(metadata !2)
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   call void @llvm.experimental.noalias.scope.decl(metadata !2)
; OUT:   %r = load i8, ptr %p, align 1, !alias.scope !2
; OUT:   %at = getelementptr inbounds i8, ptr %q, i64 %i
; OUT:   store i8 0, ptr %at, align 1, !noalias !2
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
; OUT: declare void @llvm.experimental.noalias.scope.decl(metadata) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
; OUT: !0 = distinct !{!0}
; OUT: !1 = distinct !{!1, !0}
; OUT: !2 = !{!1}
