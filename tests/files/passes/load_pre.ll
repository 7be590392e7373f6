; RUN: opt -passes=load-pre -verify-each --no-undef-input --validate --timeout=300
declare void @writes()
define i8 @both_edges_bring_the_value(ptr %p, i1 %c, i8 %x) {
entry:
  br i1 %c, label %left, label %right
left:
  store i8 %x, ptr %p
  br label %join
right:
  %y = load i8, ptr %p
  br label %join
join:
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: declare void @writes()
; OUT: define i8 @both_edges_bring_the_value(ptr %p, i1 %c, i8 %x) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   store i8 %x, ptr %p, align 1
; OUT:   br label %join
; OUT: right:
; OUT:   %y = load i8, ptr %p, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ %x, %left ], [ %y, %right ]
; OUT:   ret i8 %r
; OUT: }
define i8 @the_address_is_a_phi(ptr %p, ptr %q, i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  store i8 1, ptr %p
  br label %join
right:
  store i8 2, ptr %q
  br label %join
join:
  %a = phi ptr [ %p, %left ], [ %q, %right ]
  %r = load i8, ptr %a
  ret i8 %r
}
; OUT: define i8 @the_address_is_a_phi(ptr %p, ptr %q, i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br label %join
; OUT: right:
; OUT:   store i8 2, ptr %q, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ 1, %left ], [ 2, %right ]
; OUT:   ret i8 %r
; OUT: }
define i8 @a_join_inside_a_join(ptr %p, i1 %c, i1 %d) {
entry:
  br i1 %c, label %outer, label %right
outer:
  br i1 %d, label %one, label %two
one:
  store i8 1, ptr %p
  br label %inner
two:
  store i8 2, ptr %p
  br label %inner
inner:
  br label %join
right:
  store i8 3, ptr %p
  br label %join
join:
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @a_join_inside_a_join(ptr %p, i1 %c, i1 %d) {
; OUT: entry:
; OUT:   br i1 %c, label %outer, label %right
; OUT: outer:
; OUT:   br i1 %d, label %one, label %two
; OUT: one:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br label %inner
; OUT: two:
; OUT:   store i8 2, ptr %p, align 1
; OUT:   br label %inner
; OUT: inner:
; OUT:   %r = phi i8 [ 1, %one ], [ 2, %two ]
; OUT:   br label %join
; OUT: right:
; OUT:   store i8 3, ptr %p, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   %r.1 = phi i8 [ %r, %inner ], [ 3, %right ]
; OUT:   ret i8 %r.1
; OUT: }
define i8 @an_edge_selects_the_address(ptr %p, ptr %q, i1 %c, i1 %d) {
entry:
  br i1 %c, label %left, label %right
left:
  %x = load i8, ptr %p
  %y = load i8, ptr %q
  %s = select i1 %d, ptr %p, ptr %q
  br label %join
right:
  store i8 2, ptr %q
  br label %join
join:
  %a = phi ptr [ %s, %left ], [ %q, %right ]
  %r = load i8, ptr %a
  ret i8 %r
}
; OUT: define i8 @an_edge_selects_the_address(ptr %p, ptr %q, i1 %c, i1 %d) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   %x = load i8, ptr %p, align 1
; OUT:   %y = load i8, ptr %q, align 1
; OUT:   %0 = select i1 %d, i8 %x, i8 %y
; OUT:   br label %join
; OUT: right:
; OUT:   store i8 2, ptr %q, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ %0, %left ], [ 2, %right ]
; OUT:   ret i8 %r
; OUT: }
define i16 @from_a_memset(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 4, i1 false)
  %q = getelementptr inbounds i8, ptr %p, i64 2
  %r = load i16, ptr %q, align 1
  ret i16 %r
}
; OUT: define i16 @from_a_memset(ptr %p) {
; OUT:   call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 4, i1 false)
; OUT:   %1 = zext i8 1 to i16
; OUT:   %2 = mul nuw i16 %1, 257
; OUT:   ret i16 %2
; OUT: }
define i8 @from_the_source_of_a_copy(ptr noalias %p, ptr noalias %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %from, i64 2, i1 false)
  %q = getelementptr inbounds i8, ptr %p, i64 1
  %r = load i8, ptr %q
  ret i8 %r
}
; OUT: define i8 @from_the_source_of_a_copy(ptr noalias %p, ptr noalias %from) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %from, i64 2, i1 false)
; OUT:   %1 = getelementptr inbounds i8, ptr %from, i64 1
; OUT:   %2 = load i8, ptr %1, align 1
; OUT:   ret i8 %2
; OUT: }
define i32 @the_bits_of_a_float(ptr %p, float %x) {
  store float %x, ptr %p
  %r = load i32, ptr %p
  ret i32 %r
}
; OUT: define i32 @the_bits_of_a_float(ptr %p, float %x) {
; OUT:   store float %x, ptr %p, align 4
; OUT:   %1 = bitcast float %x to i32
; OUT:   ret i32 %1
; OUT: }
define i8 @a_new_lifetime_is_undef() {
  %slot = alloca i8
  store i8 1, ptr %slot
  call void @llvm.lifetime.start.p0(ptr %slot)
  %r = load i8, ptr %slot
  ret i8 %r
}
; OUT: define i8 @a_new_lifetime_is_undef() {
; OUT:   %slot = alloca i8, align 1
; OUT:   store i8 1, ptr %slot, align 1
; OUT:   call void @llvm.lifetime.start.p0(ptr %slot)
; OUT:   ret i8 undef
; OUT: }
define i16 @the_store_covers_only_half(ptr %p) {
  store i8 1, ptr %p
  %r = load i16, ptr %p
  ret i16 %r
}
; OUT: define i16 @the_store_covers_only_half(ptr %p) {
; OUT:   store i8 1, ptr %p, align 1
; OUT:   %r = load i16, ptr %p, align 2
; OUT:   ret i16 %r
; OUT: }
define i16 @the_memset_ends_too_soon(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 3, i1 false)
  %q = getelementptr inbounds i8, ptr %p, i64 2
  %r = load i16, ptr %q
  ret i16 %r
}
; OUT: define i16 @the_memset_ends_too_soon(ptr %p) {
; OUT:   call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 3, i1 false)
; OUT:   %q = getelementptr inbounds i8, ptr %p, i64 2
; OUT:   %r = load i16, ptr %q, align 2
; OUT:   ret i16 %r
; OUT: }
define i8 @the_source_of_the_copy_has_changed(ptr noalias %p, ptr noalias %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %from, i64 2, i1 false)
  store i8 0, ptr %from
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @the_source_of_the_copy_has_changed(ptr noalias %p, ptr noalias %from) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %from, i64 2, i1 false)
; OUT:   store i8 0, ptr %from, align 1
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }
define ptr @an_integer_has_no_provenance(ptr %p, i64 %x) {
  store i64 %x, ptr %p
  %r = load ptr, ptr %p
  ret ptr %r
}
; OUT: define ptr @an_integer_has_no_provenance(ptr %p, i64 %x) {
; OUT:   store i64 %x, ptr %p, align 4
; OUT:   %r = load ptr, ptr %p, align 8
; OUT:   ret ptr %r
; OUT: }
define i8 @two_edges_lack_the_value(ptr %p, i8 %x) {
entry:
  switch i8 %x, label %one [ i8 0, label %two i8 1, label %three ]
one:
  store i8 1, ptr %p
  br label %join
two:
  call void @writes()
  br label %join
three:
  br label %join
join:
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @two_edges_lack_the_value(ptr %p, i8 %x) {
; OUT: entry:
; OUT:   switch i8 %x, label %one [
; OUT:     i8 0, label %two
; OUT:     i8 1, label %three
; OUT:   ]
; OUT: one:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br label %join
; OUT: two:
; OUT:   call void @writes()
; OUT:   br label %join
; OUT: three:
; OUT:   br label %join
; OUT: join:
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }
define i8 @a_critical_edge_gets_no_load(ptr %p, i1 %c) {
entry:
  br i1 %c, label %left, label %join
left:
  store i8 1, ptr %p
  br label %join
join:
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @a_critical_edge_gets_no_load(ptr %p, i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }
define i8 @a_volatile_load_stays(ptr %p) {
  store i8 1, ptr %p
  %r = load volatile i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @a_volatile_load_stays(ptr %p) {
; OUT:   store i8 1, ptr %p, align 1
; OUT:   %r = load volatile i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }
; OUT: declare void @llvm.lifetime.start.p0(ptr captures(none)) #0
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #2
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: write) }
; ERR: validated: 8 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=load-pre -verify-each --validate --timeout=300
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare noalias ptr @calloc(i64, i64)
define i32 @fresh_from_calloc() {
  %p = call ptr @calloc(i64 1, i64 4)
  %r = load i32, ptr %p
  ret i32 %r
}
; OUT: target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: declare noalias ptr @calloc(i64, i64)
; OUT: define i32 @fresh_from_calloc() {
; OUT:   %p = call ptr @calloc(i64 1, i64 4)
; OUT:   ret i32 0
; OUT: }
define i8 @another_thread_may_write_before_an_acquire(ptr %p, ptr noalias %flag) {
  store i8 1, ptr %p
  %f = load atomic i8, ptr %flag acquire, align 1
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @another_thread_may_write_before_an_acquire(ptr %p, ptr noalias %flag) {
; OUT:   store i8 1, ptr %p, align 1
; OUT:   %f = load atomic i8, ptr %flag acquire, align 1
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }
define i8 @an_atomic_load_stays(ptr %p) {
  store i8 1, ptr %p
  %r = load atomic i8, ptr %p monotonic, align 1
  ret i8 %r
}
; OUT: define i8 @an_atomic_load_stays(ptr %p) {
; OUT:   store i8 1, ptr %p, align 1
; OUT:   %r = load atomic i8, ptr %p monotonic, align 1
; OUT:   ret i8 %r
; OUT: }
define i8 @an_atomic_store_is_not_forwarded(ptr %p) {
  store atomic i8 1, ptr %p seq_cst, align 1
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @an_atomic_store_is_not_forwarded(ptr %p) {
; OUT:   store atomic i8 1, ptr %p seq_cst, align 1
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }
define i8 @an_exchange_writes(ptr %p) {
  store i8 1, ptr %p
  %old = atomicrmw xchg ptr %p, i8 2 monotonic
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @an_exchange_writes(ptr %p) {
; OUT:   store i8 1, ptr %p, align 1
; OUT:   %old = atomicrmw xchg ptr %p, i8 2 monotonic, align 1
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }
; ERR: assuming in 1 proof that `malloc` and `calloc` align to 8 bytes and leave `errno` alone
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=load-pre -verify-each
declare void @may_exit() memory(none)
declare void @may_free() memory(inaccessiblemem: readwrite) nounwind willreturn

define i16 @from_stored_bytes(ptr %p, i32 %x) {
  %bytes = bitcast i32 %x to <4 x i8>
  store <4 x i8> %bytes, ptr %p
  %r = load i16, ptr %p
  ret i16 %r
}
; OUT: declare void @may_exit() #0
; OUT: declare void @may_free() #1
; OUT: define i16 @from_stored_bytes(ptr %p, i32 %x) {
; OUT:   %bytes = bitcast i32 %x to <4 x i8>
; OUT:   %1 = trunc i32 %x to i16
; OUT:   store <4 x i8> %bytes, ptr %p, align 4
; OUT:   ret i16 %1
; OUT: }

define i8 @one_edge_gets_a_load(ptr %p, i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  store i8 1, ptr %p
  br label %join
right:
  br label %join
join:
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @one_edge_gets_a_load(ptr %p, i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br label %join
; OUT: right:
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   %r.1 = phi i8 [ 1, %left ], [ %r, %right ]
; OUT:   ret i8 %r.1
; OUT: }

define i8 @unless_a_call_may_exit_before_the_load(ptr %p, i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  store i8 1, ptr %p
  br label %join
right:
  br label %join
join:
  call void @may_exit()
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @unless_a_call_may_exit_before_the_load(ptr %p, i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br label %join
; OUT: right:
; OUT:   br label %join
; OUT: join:
; OUT:   call void @may_exit()
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }

define i8 @or_a_branch_may_skip_it(ptr %p, i1 %c, i1 %d) {
entry:
  br i1 %c, label %left, label %right
left:
  store i8 1, ptr %p
  br label %join
right:
  br label %join
join:
  br i1 %d, label %use, label %end
use:
  %r = load i8, ptr %p
  ret i8 %r
end:
  ret i8 0
}
; OUT: define i8 @or_a_branch_may_skip_it(ptr %p, i1 %c, i1 %d) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br label %join
; OUT: right:
; OUT:   br label %join
; OUT: join:
; OUT:   br i1 %d, label %use, label %end
; OUT: use:
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: end:
; OUT:   ret i8 0
; OUT: }

define i8 @the_source_of_the_copy_may_have_been_freed(ptr noalias %p, ptr noalias %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %from, i64 2, i1 false)
  call void @may_free()
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @the_source_of_the_copy_may_have_been_freed(ptr noalias %p, ptr noalias %from) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %from, i64 2, i1 false)
; OUT:   call void @may_free()
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }

define i8 @a_move_may_have_changed_its_own_source(ptr %p, ptr %from) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %from, i64 2, i1 false)
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @a_move_may_have_changed_its_own_source(ptr %p, ptr %from) {
; OUT:   call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %from, i64 2, i1 false)
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }

define i8 @a_boolean_leaves_the_other_bits_open(ptr %p, i1 %c) {
  store i1 %c, ptr %p
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @a_boolean_leaves_the_other_bits_open(ptr %p, i1 %c) {
; OUT:   store i1 %c, ptr %p, align 1
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }

define i8 @a_volatile_fill(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 4, i1 true)
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @a_volatile_fill(ptr %p) {
; OUT:   call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 4, i1 true)
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #2
; OUT: declare void @llvm.memmove.p0.p0.i64(ptr writeonly captures(none), ptr readonly captures(none), i64, i1 immarg) #2
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #3
; OUT: attributes #0 = { memory(none) }
; OUT: attributes #1 = { nounwind willreturn memory(inaccessiblemem: readwrite) }
; OUT: attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #3 = { nocallback nofree nounwind willreturn memory(argmem: write) }

; ---
; RUN: opt -passes=load-pre -verify-each
target datalayout = "ni:1"

define i8 @the_edges_bring_another_type(ptr %p, i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  store i16 1, ptr %p
  br label %join
right:
  store i16 2, ptr %p
  br label %join
join:
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: target datalayout = "ni:1"
; OUT: define i8 @the_edges_bring_another_type(ptr %p, i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   store i16 1, ptr %p, align 2
; OUT:   br label %join
; OUT: right:
; OUT:   store i16 2, ptr %p, align 2
; OUT:   br label %join
; OUT: join:
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }

define i8 @a_back_edge_gets_no_load(ptr %p, ptr %q, i1 %c) {
entry:
  store i8 1, ptr %p
  br label %loop
loop:
  %r = load i8, ptr %p
  br i1 %c, label %latch, label %end
latch:
  store i8 0, ptr %q
  br label %loop
end:
  ret i8 %r
}
; OUT: define i8 @a_back_edge_gets_no_load(ptr %p, ptr %q, i1 %c) {
; OUT: entry:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   br i1 %c, label %latch, label %end
; OUT: latch:
; OUT:   store i8 0, ptr %q, align 1
; OUT:   br label %loop
; OUT: end:
; OUT:   ret i8 %r
; OUT: }

define i8 @two_edges_from_one_block_get_one_value(ptr %p, i8 %x) {
entry:
  store i8 1, ptr %p
  switch i8 %x, label %other [ i8 0, label %join i8 1, label %join ]
other:
  store i8 2, ptr %p
  br label %join
join:
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @two_edges_from_one_block_get_one_value(ptr %p, i8 %x) {
; OUT: entry:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   switch i8 %x, label %other [
; OUT:     i8 0, label %join
; OUT:     i8 1, label %join
; OUT:   ]
; OUT: other:
; OUT:   store i8 2, ptr %p, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ 1, %entry ], [ 1, %entry ], [ 2, %other ]
; OUT:   ret i8 %r
; OUT: }

define ptr addrspace(1) @a_fill_makes_no_pointer_that_is_more_than_its_bytes(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 8, i1 false)
  %r = load ptr addrspace(1), ptr %p
  ret ptr addrspace(1) %r
}
; OUT: define ptr addrspace(1) @a_fill_makes_no_pointer_that_is_more_than_its_bytes(ptr %p) {
; OUT:   call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 8, i1 false)
; OUT:   %r = load ptr addrspace(1), ptr %p, align 8
; OUT:   ret ptr addrspace(1) %r
; OUT: }

define i8 @a_volatile_store_is_not_forwarded(ptr %p) {
  store i8 0, ptr %p
  store volatile i8 1, ptr %p
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @a_volatile_store_is_not_forwarded(ptr %p) {
; OUT:   store i8 0, ptr %p, align 1
; OUT:   store volatile i8 1, ptr %p, align 1
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #0
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: write) }
