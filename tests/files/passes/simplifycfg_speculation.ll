; RUN: opt -passes=simplifycfg -verify-each --validate --timeout=300
declare void @effect()
declare void @other()
define i8 @a_dereferenceable_load_loses_noundef(i1 %c, ptr dereferenceable(1) %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %v = load i8, ptr %p, !noundef !{}
  br label %join
join:
  %r = phi i8 [ %v, %then ], [ 0, %entry ]
  ret i8 %r
}
; OUT: declare void @effect()
; OUT: declare void @other()
; OUT: define i8 @a_dereferenceable_load_loses_noundef(i1 %c, ptr dereferenceable(1) %p) {
; OUT: entry:
; OUT:   %v = load i8, ptr %p, align 1
; OUT:   %r = select i1 %c, i8 %v, i8 0
; OUT:   ret i8 %r
; OUT: }
define i8 @common_code_keeps_common_flags(i1 %c, i8 %x) {
entry:
  br i1 %c, label %left, label %right
left:
  %a = add nsw nuw i8 %x, 1
  call void @effect()
  ret i8 %a
right:
  %b = add nuw i8 %x, 1
  call void @other()
  ret i8 %b
}
; OUT: define i8 @common_code_keeps_common_flags(i1 %c, i8 %x) {
; OUT: entry:
; OUT:   %a = add nuw i8 %x, 1
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   call void @effect()
; OUT:   ret i8 %a
; OUT: right:
; OUT:   call void @other()
; OUT:   ret i8 %a
; OUT: }
define void @two_stores_become_one(i1 %c, ptr %p) {
entry:
  br i1 %c, label %left, label %right
left:
  store i8 1, ptr %p
  br label %join
right:
  store i8 2, ptr %p
  br label %join
join:
  ret void
}
; OUT: define void @two_stores_become_one(i1 %c, ptr %p) {
; OUT: entry:
; OUT:   %0 = select i1 %c, i8 1, i8 2
; OUT:   store i8 %0, ptr %p, align 1
; OUT:   ret void
; OUT: }
define void @either_condition_is_enough(i1 %c, i8 %x) {
entry:
  br i1 %c, label %yes, label %second
second:
  %d = icmp eq i8 %x, 0
  br i1 %d, label %yes, label %no
yes:
  call void @effect()
  ret void
no:
  ret void
}
; OUT: define void @either_condition_is_enough(i1 %c, i8 %x) {
; OUT: entry:
; OUT:   %d = icmp eq i8 %x, 0
; OUT:   %0 = select i1 %c, i1 true, i1 %d
; OUT:   br i1 %0, label %yes, label %no
; OUT: yes:
; OUT:   call void @effect()
; OUT:   ret void
; OUT: no:
; OUT:   ret void
; OUT: }
define void @the_first_condition_is_inverted(i1 %c, i1 %d) {
entry:
  br i1 %c, label %second, label %yes
second:
  br i1 %d, label %yes, label %no
yes:
  call void @effect()
  ret void
no:
  ret void
}
; OUT: define void @the_first_condition_is_inverted(i1 %c, i1 %d) {
; OUT: entry:
; OUT:   %0 = xor i1 %c, true
; OUT:   %1 = select i1 %0, i1 true, i1 %d
; OUT:   br i1 %1, label %yes, label %no
; OUT: yes:
; OUT:   call void @effect()
; OUT:   ret void
; OUT: no:
; OUT:   ret void
; OUT: }
define i8 @a_load_may_trap(i1 %c, ptr %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %v = load i8, ptr %p
  br label %join
join:
  %r = phi i8 [ %v, %then ], [ 0, %entry ]
  ret i8 %r
}
; OUT: define i8 @a_load_may_trap(i1 %c, ptr %p) {
; OUT: entry:
; OUT:   br i1 %c, label %then, label %join
; OUT: then:
; OUT:   %v = load i8, ptr %p, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ %v, %then ], [ 0, %entry ]
; OUT:   ret i8 %r
; OUT: }
define void @a_store_is_not_speculated(i1 %c, ptr dereferenceable(1) %p) {
entry:
  br i1 %c, label %then, label %join
then:
  store i8 1, ptr %p
  br label %join
join:
  ret void
}
; OUT: define void @a_store_is_not_speculated(i1 %c, ptr dereferenceable(1) %p) {
; OUT: entry:
; OUT:   br i1 %c, label %then, label %join
; OUT: then:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   ret void
; OUT: }
define void @two_stores_to_different_places(i1 %c, ptr %p, ptr %q) {
entry:
  br i1 %c, label %left, label %right
left:
  store i8 1, ptr %p
  br label %join
right:
  store i8 2, ptr %q
  br label %join
join:
  ret void
}
; OUT: define void @two_stores_to_different_places(i1 %c, ptr %p, ptr %q) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br label %join
; OUT: right:
; OUT:   store i8 2, ptr %q, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   ret void
; OUT: }
define void @only_one_store_is_volatile(i1 %c, ptr %p) {
entry:
  br i1 %c, label %left, label %right
left:
  store i8 1, ptr %p
  br label %join
right:
  store volatile i8 1, ptr %p
  br label %join
join:
  ret void
}
; OUT: define void @only_one_store_is_volatile(i1 %c, ptr %p) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br label %join
; OUT: right:
; OUT:   store volatile i8 1, ptr %p, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   ret void
; OUT: }
define i8 @too_much_work(i1 %c, i8 %x) {
entry:
  br i1 %c, label %then, label %join
then:
  %a = mul i8 %x, %x
  %b = mul i8 %a, %x
  %d = mul i8 %b, %x
  %e = mul i8 %d, %x
  %f = mul i8 %e, %x
  br label %join
join:
  %r = phi i8 [ %f, %then ], [ 0, %entry ]
  ret i8 %r
}
; OUT: define i8 @too_much_work(i1 %c, i8 %x) {
; OUT: entry:
; OUT:   br i1 %c, label %then, label %join
; OUT: then:
; OUT:   %a = mul i8 %x, %x
; OUT:   %b = mul i8 %a, %x
; OUT:   %d = mul i8 %b, %x
; OUT:   %e = mul i8 %d, %x
; OUT:   %f = mul i8 %e, %x
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ %f, %then ], [ 0, %entry ]
; OUT:   ret i8 %r
; OUT: }
define i8 @a_predictable_branch_is_cheaper(i1 %c, i8 %x) {
entry:
  br i1 %c, label %then, label %join, !prof !{!"branch_weights", i32 1, i32 2000}
then:
  %v = add i8 %x, 1
  br label %join
join:
  %r = phi i8 [ %v, %then ], [ 0, %entry ]
  ret i8 %r
}
; OUT: define i8 @a_predictable_branch_is_cheaper(i1 %c, i8 %x) {
; OUT: entry:
; OUT:   br i1 %c, label %then, label %join, !prof !0
; OUT: then:
; OUT:   %v = add i8 %x, 1
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ %v, %then ], [ 0, %entry ]
; OUT:   ret i8 %r
; OUT: }
define i8 @left_for_jump_threading(i1 %c, i8 %x) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %tag = phi i8 [ 1, %then ], [ 0, %entry ]
  %v = phi i8 [ %x, %then ], [ 0, %entry ]
  %some = icmp eq i8 %tag, 1
  br i1 %some, label %yes, label %no
yes:
  %share = udiv i8 1, %v
  ret i8 %share
no:
  ret i8 9
}
; OUT: define i8 @left_for_jump_threading(i1 %c, i8 %x) {
; OUT: entry:
; OUT:   br i1 %c, label %then, label %join
; OUT: then:
; OUT:   br label %join
; OUT: join:
; OUT:   %tag = phi i8 [ 1, %then ], [ 0, %entry ]
; OUT:   %v = phi i8 [ %x, %then ], [ 0, %entry ]
; OUT:   %some = icmp eq i8 %tag, 1
; OUT:   br i1 %some, label %yes, label %no
; OUT: yes:
; OUT:   %share = udiv i8 1, %v
; OUT:   ret i8 %share
; OUT: no:
; OUT:   ret i8 9
; OUT: }
; OUT: !0 = !{!"branch_weights", i32 1, i32 2000}
; ERR: validated: 5 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=simplifycfg -verify-each
declare void @distinct() nomerge
declare void @barrier() convergent
define i8 @nomerge_calls_stay_apart(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @distinct()
  ret i8 1
right:
  call void @distinct()
  ret i8 2
}
; OUT: declare void @distinct() #0
; OUT: declare void @barrier() #1
; OUT: define i8 @nomerge_calls_stay_apart(i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   call void @distinct()
; OUT:   ret i8 1
; OUT: right:
; OUT:   call void @distinct()
; OUT:   ret i8 2
; OUT: }
define i8 @convergent_calls_stay_apart(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @barrier()
  ret i8 1
right:
  call void @barrier()
  ret i8 2
}
; OUT: define i8 @convergent_calls_stay_apart(i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   call void @barrier()
; OUT:   ret i8 1
; OUT: right:
; OUT:   call void @barrier()
; OUT:   ret i8 2
; OUT: }
define i8 @an_atomic_load_is_not_speculated(i1 %c, ptr dereferenceable(1) %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %v = load atomic i8, ptr %p acquire, align 1
  br label %join
join:
  %r = phi i8 [ %v, %then ], [ 0, %entry ]
  ret i8 %r
}
; OUT: define i8 @an_atomic_load_is_not_speculated(i1 %c, ptr dereferenceable(1) %p) {
; OUT: entry:
; OUT:   br i1 %c, label %then, label %join
; OUT: then:
; OUT:   %v = load atomic i8, ptr %p acquire, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ %v, %then ], [ 0, %entry ]
; OUT:   ret i8 %r
; OUT: }
define void @stores_with_different_orderings(i1 %c, ptr %p) {
entry:
  br i1 %c, label %left, label %right
left:
  store atomic i8 1, ptr %p monotonic, align 1
  br label %join
right:
  store atomic i8 1, ptr %p release, align 1
  br label %join
join:
  ret void
}
; OUT: define void @stores_with_different_orderings(i1 %c, ptr %p) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   store atomic i8 1, ptr %p monotonic, align 1
; OUT:   br label %join
; OUT: right:
; OUT:   store atomic i8 1, ptr %p release, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   ret void
; OUT: }
define i8 @exchanges_with_different_orderings(i1 %c, ptr %p) {
entry:
  br i1 %c, label %left, label %right
left:
  %a = cmpxchg ptr %p, i8 0, i8 1 seq_cst monotonic
  ret i8 1
right:
  %b = cmpxchg ptr %p, i8 0, i8 1 seq_cst seq_cst
  ret i8 2
}
; OUT: define i8 @exchanges_with_different_orderings(i1 %c, ptr %p) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   %a = cmpxchg ptr %p, i8 0, i8 1 seq_cst monotonic, align 1
; OUT:   ret i8 1
; OUT: right:
; OUT:   %b = cmpxchg ptr %p, i8 0, i8 1 seq_cst seq_cst, align 1
; OUT:   ret i8 2
; OUT: }
define i8 @only_one_exchange_may_fail_spuriously(i1 %c, ptr %p) {
entry:
  br i1 %c, label %left, label %right
left:
  %a = cmpxchg weak ptr %p, i8 0, i8 1 seq_cst seq_cst
  ret i8 1
right:
  %b = cmpxchg ptr %p, i8 0, i8 1 seq_cst seq_cst
  ret i8 2
}
; OUT: define i8 @only_one_exchange_may_fail_spuriously(i1 %c, ptr %p) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   %a = cmpxchg weak ptr %p, i8 0, i8 1 seq_cst seq_cst, align 1
; OUT:   ret i8 1
; OUT: right:
; OUT:   %b = cmpxchg ptr %p, i8 0, i8 1 seq_cst seq_cst, align 1
; OUT:   ret i8 2
; OUT: }
define i8 @fences_with_different_scopes(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  fence syncscope("singlethread") seq_cst
  ret i8 1
right:
  fence seq_cst
  ret i8 2
}
; OUT: define i8 @fences_with_different_scopes(i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   fence syncscope("singlethread") seq_cst
; OUT:   ret i8 1
; OUT: right:
; OUT:   fence seq_cst
; OUT:   ret i8 2
; OUT: }
; OUT: attributes #0 = { nomerge }
; OUT: attributes #1 = { convergent }

; ---
; RUN: opt -passes=simplifycfg -verify-each --validate --timeout=300
declare void @effect()

define i8 @the_shared_block_tells_the_two_edges_apart(i1 %c, i1 %d) {
entry:
  br i1 %c, label %yes, label %second
second:
  br i1 %d, label %yes, label %no
yes:
  %r = phi i8 [ 1, %entry ], [ 2, %second ]
  call void @effect()
  ret i8 %r
no:
  ret i8 0
}
; OUT: declare void @effect()
; OUT: define i8 @the_shared_block_tells_the_two_edges_apart(i1 %c, i1 %d) {
; OUT: entry:
; OUT:   br i1 %c, label %yes, label %second
; OUT: second:
; OUT:   br i1 %d, label %yes, label %no
; OUT: yes:
; OUT:   %r = phi i8 [ 1, %entry ], [ 2, %second ]
; OUT:   call void @effect()
; OUT:   ret i8 %r
; OUT: no:
; OUT:   ret i8 0
; OUT: }

define void @the_second_condition_may_trap(i1 %c, i8 %x) {
entry:
  br i1 %c, label %yes, label %second
second:
  %q = udiv i8 1, %x
  %d = icmp eq i8 %q, 0
  br i1 %d, label %yes, label %no
yes:
  call void @effect()
  ret void
no:
  ret void
}
; OUT: define void @the_second_condition_may_trap(i1 %c, i8 %x) {
; OUT: entry:
; OUT:   br i1 %c, label %yes, label %second
; OUT: second:
; OUT:   %q = udiv i8 1, %x
; OUT:   %d = icmp eq i8 %q, 0
; OUT:   br i1 %d, label %yes, label %no
; OUT: yes:
; OUT:   call void @effect()
; OUT:   ret void
; OUT: no:
; OUT:   ret void
; OUT: }

define void @two_stores_of_different_types(i1 %c, ptr %p) {
entry:
  br i1 %c, label %left, label %right
left:
  store i8 1, ptr %p, align 1
  br label %join
right:
  store i16 1, ptr %p, align 1
  br label %join
join:
  ret void
}
; OUT: define void @two_stores_of_different_types(i1 %c, ptr %p) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br label %join
; OUT: right:
; OUT:   store i16 1, ptr %p, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   ret void
; OUT: }
; ERR: validated: 0 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=simplifycfg -verify-each
declare void @effect()

define void @musttail_calls_stay_before_their_returns(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  musttail call void @takes(i1 %c)
  ret void
right:
  musttail call void @takes(i1 %c)
  ret void
}
; OUT: declare void @effect()
; OUT: define void @musttail_calls_stay_before_their_returns(i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   musttail call void @takes(i1 %c)
; OUT:   ret void
; OUT: right:
; OUT:   musttail call void @takes(i1 %c)
; OUT:   ret void
; OUT: }

declare void @takes(i1)

define i8 @bundles_of_different_kinds(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @effect() [ "one"() ]
  ret i8 1
right:
  call void @effect() [ "two"() ]
  ret i8 2
}
; OUT: declare void @takes(i1)
; OUT: define i8 @bundles_of_different_kinds(i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   call void @effect() [ "one"() ]
; OUT:   ret i8 1
; OUT: right:
; OUT:   call void @effect() [ "two"() ]
; OUT:   ret i8 2
; OUT: }

define void @two_atomic_stores_stay_apart(i1 %c, ptr %p) {
entry:
  br i1 %c, label %left, label %right
left:
  store atomic i8 1, ptr %p release, align 1
  br label %join
right:
  store atomic i8 2, ptr %p release, align 1
  br label %join
join:
  ret void
}
; OUT: define void @two_atomic_stores_stay_apart(i1 %c, ptr %p) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   store atomic i8 1, ptr %p release, align 1
; OUT:   br label %join
; OUT: right:
; OUT:   store atomic i8 2, ptr %p release, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   ret void
; OUT: }

define void @a_profile_describes_each_condition(i1 %c, i1 %d) {
entry:
  br i1 %c, label %yes, label %second, !prof !{!"branch_weights", i32 1, i32 3}
second:
  br i1 %d, label %yes, label %no
yes:
  call void @effect()
  ret void
no:
  ret void
}
; OUT: define void @a_profile_describes_each_condition(i1 %c, i1 %d) {
; OUT: entry:
; OUT:   br i1 %c, label %yes, label %second, !prof !0
; OUT: second:
; OUT:   br i1 %d, label %yes, label %no
; OUT: yes:
; OUT:   call void @effect()
; OUT:   ret void
; OUT: no:
; OUT:   ret void
; OUT: }
; OUT: !0 = !{!"branch_weights", i32 1, i32 3}
