; RUN: opt -passes=dse -verify-each --validate --timeout=300
declare void @may_throw() memory(none)
define void @overwritten(ptr %p) {
  store i8 1, ptr %p
  store i16 2, ptr %p
  ret void
}
; OUT: declare void @may_throw() #0
; OUT: define void @overwritten(ptr %p) {
; OUT:   store i16 2, ptr %p, align 2
; OUT:   ret void
; OUT: }
define void @only_partly_overwritten(ptr %p, i16 %x) {
  store i16 %x, ptr %p
  store i8 1, ptr %p
  ret void
}
; OUT: define void @only_partly_overwritten(ptr %p, i16 %x) {
; OUT:   store i16 %x, ptr %p, align 2
; OUT:   store i8 1, ptr %p, align 1
; OUT:   ret void
; OUT: }
define void @visible_after_unwinding(ptr %p) {
  store i8 1, ptr %p
  call void @may_throw()
  store i8 2, ptr %p
  ret void
}
; OUT: define void @visible_after_unwinding(ptr %p) {
; OUT:   store i8 1, ptr %p, align 1
; OUT:   call void @may_throw()
; OUT:   store i8 2, ptr %p, align 1
; OUT:   ret void
; OUT: }
define i8 @perhaps_read(ptr %p, ptr %q) {
  store i8 1, ptr %p
  %v = load i8, ptr %q
  store i8 2, ptr %p
  ret i8 %v
}
; OUT: define i8 @perhaps_read(ptr %p, ptr %q) {
; OUT:   store i8 1, ptr %p, align 1
; OUT:   %v = load i8, ptr %q, align 1
; OUT:   store i8 2, ptr %p, align 1
; OUT:   ret i8 %v
; OUT: }
; OUT: attributes #0 = { memory(none) }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=dse -verify-each --validate --timeout=300
declare void @reads(ptr captures(none)) memory(argmem: read) nounwind willreturn
declare void @may_hang() memory(none) nounwind
define void @two_halves_cover_a_store(ptr %p) {
  store i16 1, ptr %p
  store i8 2, ptr %p
  %q = getelementptr inbounds i8, ptr %p, i64 1
  store i8 3, ptr %q
  ret void
}
; OUT: declare void @reads(ptr captures(none)) #0
; OUT: declare void @may_hang() #1
; OUT: define void @two_halves_cover_a_store(ptr %p) {
; OUT:   store i8 2, ptr %p, align 1
; OUT:   %q = getelementptr inbounds i8, ptr %p, i64 1
; OUT:   store i8 3, ptr %q, align 1
; OUT:   ret void
; OUT: }
define void @a_memset_covers_a_store(ptr %p) {
  store i8 1, ptr %p
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 false)
  ret void
}
; OUT: define void @a_memset_covers_a_store(ptr %p) {
; OUT:   call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 false)
; OUT:   ret void
; OUT: }
define void @overwritten_on_both_paths(ptr %p, i1 %c) {
entry:
  store i8 1, ptr %p
  br i1 %c, label %left, label %right
left:
  store i8 2, ptr %p
  ret void
right:
  store i8 3, ptr %p
  ret void
}
; OUT: define void @overwritten_on_both_paths(ptr %p, i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   store i8 2, ptr %p, align 1
; OUT:   ret void
; OUT: right:
; OUT:   store i8 3, ptr %p, align 1
; OUT:   ret void
; OUT: }
define void @the_frame_ends() {
  %slot = alloca i8
  store i8 1, ptr %slot
  call void @reads(ptr %slot)
  store i8 2, ptr %slot
  ret void
}
; OUT: define void @the_frame_ends() {
; OUT:   %slot = alloca i8, align 1
; OUT:   store i8 1, ptr %slot, align 1
; OUT:   call void @reads(ptr %slot)
; OUT:   ret void
; OUT: }
define void @the_lifetime_ends() {
  %slot = alloca i8
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i8 1, ptr %slot
  call void @llvm.lifetime.end.p0(ptr %slot)
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i8 2, ptr %slot
  call void @reads(ptr %slot)
  call void @llvm.lifetime.end.p0(ptr %slot)
  ret void
}
; OUT: define void @the_lifetime_ends() {
; OUT:   %slot = alloca i8, align 1
; OUT:   call void @llvm.lifetime.start.p0(ptr %slot)
; OUT:   call void @llvm.lifetime.end.p0(ptr %slot)
; OUT:   call void @llvm.lifetime.start.p0(ptr %slot)
; OUT:   store i8 2, ptr %slot, align 1
; OUT:   call void @reads(ptr %slot)
; OUT:   call void @llvm.lifetime.end.p0(ptr %slot)
; OUT:   ret void
; OUT: }
define void @overwritten_on_one_path(ptr %p, i1 %c) {
entry:
  store i8 1, ptr %p
  br i1 %c, label %left, label %end
left:
  store i8 2, ptr %p
  br label %end
end:
  ret void
}
; OUT: define void @overwritten_on_one_path(ptr %p, i1 %c) {
; OUT: entry:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br i1 %c, label %left, label %end
; OUT: left:
; OUT:   store i8 2, ptr %p, align 1
; OUT:   br label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @a_signal_handler_may_look(ptr %p) {
  store i8 1, ptr %p
  call void @may_hang()
  store i8 2, ptr %p
  ret void
}
; OUT: define void @a_signal_handler_may_look(ptr %p) {
; OUT:   store i8 1, ptr %p, align 1
; OUT:   call void @may_hang()
; OUT:   store i8 2, ptr %p, align 1
; OUT:   ret void
; OUT: }
define void @a_fill_of_unknown_length_kills_nothing(ptr %p, i64 %n) {
  store i8 1, ptr %p
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %n, i1 false)
  ret void
}
; OUT: define void @a_fill_of_unknown_length_kills_nothing(ptr %p, i64 %n) {
; OUT:   store i8 1, ptr %p, align 1
; OUT:   call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %n, i1 false)
; OUT:   ret void
; OUT: }
define void @the_next_iteration_writes_elsewhere(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  store i8 1, ptr %q
  call void @reads(ptr %p)
  store i8 2, ptr %q
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_next_iteration_writes_elsewhere(ptr %p, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %q = getelementptr inbounds i8, ptr %p, i64 %i
; OUT:   store i8 1, ptr %q, align 1
; OUT:   call void @reads(ptr %p)
; OUT:   store i8 2, ptr %q, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @the_next_iteration_reads_the_slot(i64 %n) {
entry:
  %slot = alloca i8
  store i8 0, ptr %slot
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @reads(ptr %slot)
  store i8 1, ptr %slot
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_next_iteration_reads_the_slot(i64 %n) {
; OUT: entry:
; OUT:   %slot = alloca i8, align 1
; OUT:   store i8 0, ptr %slot, align 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   call void @reads(ptr %slot)
; OUT:   store i8 1, ptr %slot, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @volatile_writes_stay(ptr %p) {
  store volatile i8 1, ptr %p
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 1, i1 true)
  store i8 2, ptr %p
  ret void
}
; OUT: define void @volatile_writes_stay(ptr %p) {
; OUT:   store volatile i8 1, ptr %p, align 1
; OUT:   call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 1, i1 true)
; OUT:   store i8 2, ptr %p, align 1
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.lifetime.end.p0(ptr captures(none)) #2
; OUT: declare void @llvm.lifetime.start.p0(ptr captures(none)) #2
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #3
; OUT: attributes #0 = { nounwind willreturn memory(argmem: read) }
; OUT: attributes #1 = { nounwind memory(none) }
; OUT: attributes #2 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #3 = { nocallback nofree nounwind willreturn memory(argmem: write) }
; ERR: validated: 5 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=dse -verify-each --validate --timeout=300
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare noalias ptr @malloc(i64)
declare void @free(ptr)
declare void @keep(ptr)
define void @freed_before_it_is_read(ptr %p) {
  store i8 1, ptr %p
  call void @free(ptr %p)
  ret void
}
; OUT: target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: declare noalias ptr @malloc(i64)
; OUT: declare void @free(ptr)
; OUT: declare void @keep(ptr)
; OUT: define void @freed_before_it_is_read(ptr %p) {
; OUT:   call void @free(ptr %p)
; OUT:   ret void
; OUT: }
define i1 @an_allocation_that_is_only_written() {
  %p = call ptr @malloc(i64 8)
  %failed = icmp eq ptr %p, null
  %q = getelementptr inbounds i8, ptr %p, i64 4
  call void @llvm.memset.p0.i64(ptr %q, i8 0, i64 4, i1 false)
  call void @free(ptr %p)
  ret i1 %failed
}
; OUT: define i1 @an_allocation_that_is_only_written() {
; OUT:   ret i1 false
; OUT: }
define i1 @an_allocation_that_must_fail() {
  %p = call ptr @malloc(i64 -1)
  %failed = icmp eq ptr %p, null
  call void @free(ptr %p)
  ret i1 %failed
}
; OUT: define i1 @an_allocation_that_must_fail() {
; OUT:   %p = call ptr @malloc(i64 -1)
; OUT:   %failed = icmp eq ptr %p, null
; OUT:   call void @free(ptr %p)
; OUT:   ret i1 %failed
; OUT: }
define void @an_allocation_whose_address_is_stored(ptr %out) {
  %p = call ptr @malloc(i64 8)
  store ptr %p, ptr %out
  ret void
}
; OUT: define void @an_allocation_whose_address_is_stored(ptr %out) {
; OUT:   %p = call ptr @malloc(i64 8)
; OUT:   store ptr %p, ptr %out, align 8
; OUT:   ret void
; OUT: }
define void @an_allocation_with_a_volatile_store() {
  %p = call ptr @malloc(i64 8)
  store volatile i8 1, ptr %p
  call void @free(ptr %p)
  ret void
}
; OUT: define void @an_allocation_with_a_volatile_store() {
; OUT:   %p = call ptr @malloc(i64 8)
; OUT:   store volatile i8 1, ptr %p, align 1
; OUT:   call void @free(ptr %p)
; OUT:   ret void
; OUT: }
define void @a_release_publishes_the_first_store(ptr %p, ptr noalias %flag) {
  store i8 1, ptr %p
  store atomic i8 1, ptr %flag release, align 1
  store i8 2, ptr %p
  ret void
}
; OUT: define void @a_release_publishes_the_first_store(ptr %p, ptr noalias %flag) {
; OUT:   store i8 1, ptr %p, align 1
; OUT:   store atomic i8 1, ptr %flag release, align 1
; OUT:   store i8 2, ptr %p, align 1
; OUT:   ret void
; OUT: }
define void @so_does_a_fence(ptr %p) {
  store i8 1, ptr %p
  fence release
  store i8 2, ptr %p
  ret void
}
; OUT: define void @so_does_a_fence(ptr %p) {
; OUT:   store i8 1, ptr %p, align 1
; OUT:   fence release
; OUT:   store i8 2, ptr %p, align 1
; OUT:   ret void
; OUT: }
define void @an_atomic_store_stays(ptr %p) {
  store atomic i8 1, ptr %p seq_cst, align 1
  store i8 2, ptr %p
  ret void
}
; OUT: define void @an_atomic_store_stays(ptr %p) {
; OUT:   store atomic i8 1, ptr %p seq_cst, align 1
; OUT:   store i8 2, ptr %p, align 1
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #0
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: write) }
; ERR: assuming in 1 proof that `malloc` and `calloc` align to 8 bytes and leave `errno` alone
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=dse -verify-each
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare noalias ptr @calloc(i64, i64)
declare noalias ptr @aligned_alloc(i64, i64)
declare void @free(ptr)
declare i32 @setjmp(ptr) returns_twice
declare void @may_jump() memory(inaccessiblemem: readwrite)
declare void @reads(ptr captures(none)) memory(argmem: read) nounwind willreturn

define i1 @an_aligned_block_can_be_had() {
  %p = call ptr @aligned_alloc(i64 16, i64 32)
  %failed = icmp eq ptr %p, null
  call void @free(ptr %p)
  ret i1 %failed
}
; OUT: target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: declare noalias ptr @calloc(i64, i64)
; OUT: declare noalias ptr @aligned_alloc(i64, i64)
; OUT: declare void @free(ptr)
; OUT: declare i32 @setjmp(ptr) #0
; OUT: declare void @may_jump() #1
; OUT: declare void @reads(ptr captures(none)) #2
; OUT: define i1 @an_aligned_block_can_be_had() {
; OUT:   ret i1 false
; OUT: }

define i1 @its_size_is_no_multiple_of_the_alignment() {
  %p = call ptr @aligned_alloc(i64 16, i64 24)
  %failed = icmp eq ptr %p, null
  call void @free(ptr %p)
  ret i1 %failed
}
; OUT: define i1 @its_size_is_no_multiple_of_the_alignment() {
; OUT:   %p = call ptr @aligned_alloc(i64 16, i64 24)
; OUT:   %failed = icmp eq ptr %p, null
; OUT:   call void @free(ptr %p)
; OUT:   ret i1 %failed
; OUT: }

define i1 @the_product_may_be_too_large(i64 %n) {
  %p = call ptr @calloc(i64 %n, i64 4)
  %failed = icmp eq ptr %p, null
  call void @free(ptr %p)
  ret i1 %failed
}
; OUT: define i1 @the_product_may_be_too_large(i64 %n) {
; OUT:   %p = call ptr @calloc(i64 %n, i64 4)
; OUT:   %failed = icmp eq ptr %p, null
; OUT:   call void @free(ptr %p)
; OUT:   ret i1 %failed
; OUT: }

define i1 @the_address_is_compared_with_another(ptr %q) {
  %p = call ptr @calloc(i64 1, i64 4)
  %r = icmp eq ptr %p, %q
  ret i1 %r
}
; OUT: define i1 @the_address_is_compared_with_another(ptr %q) {
; OUT:   %p = call ptr @calloc(i64 1, i64 4)
; OUT:   %r = icmp eq ptr %p, %q
; OUT:   ret i1 %r
; OUT: }

define void @the_block_is_the_source_of_a_copy(ptr %q) {
  %p = call ptr @calloc(i64 1, i64 4)
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %p, i64 4, i1 false)
  ret void
}
; OUT: define void @the_block_is_the_source_of_a_copy(ptr %q) {
; OUT:   %p = call ptr @calloc(i64 1, i64 4)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %p, i64 4, i1 false)
; OUT:   ret void
; OUT: }

define void @longjmp_may_come_back_to_read_the_slot(ptr %buffer) {
  %slot = alloca i8
  %again = call i32 @setjmp(ptr %buffer)
  call void @reads(ptr %slot)
  store i8 1, ptr %slot
  call void @may_jump()
  ret void
}
; OUT: define void @longjmp_may_come_back_to_read_the_slot(ptr %buffer) {
; OUT:   %slot = alloca i8, align 1
; OUT:   %again = call i32 @setjmp(ptr %buffer)
; OUT:   call void @reads(ptr %slot)
; OUT:   store i8 1, ptr %slot, align 1
; OUT:   call void @may_jump()
; OUT:   ret void
; OUT: }

define void @a_long_write_with_one_byte_left(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 200, i1 false)
  call void @llvm.memset.p0.i64(ptr %p, i8 2, i64 100, i1 false)
  %rest = getelementptr inbounds i8, ptr %p, i64 101
  call void @llvm.memset.p0.i64(ptr %rest, i8 3, i64 99, i1 false)
  ret void
}
; OUT: define void @a_long_write_with_one_byte_left(ptr %p) {
; OUT:   call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 200, i1 false)
; OUT:   call void @llvm.memset.p0.i64(ptr %p, i8 2, i64 100, i1 false)
; OUT:   %rest = getelementptr inbounds i8, ptr %p, i64 101
; OUT:   call void @llvm.memset.p0.i64(ptr %rest, i8 3, i64 99, i1 false)
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #3
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #4
; OUT: attributes #0 = { returns_twice }
; OUT: attributes #1 = { memory(inaccessiblemem: readwrite) }
; OUT: attributes #2 = { nounwind willreturn memory(argmem: read) }
; OUT: attributes #3 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #4 = { nocallback nofree nounwind willreturn memory(argmem: write) }

; ---
; RUN: opt -passes=dse -verify-each
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare i32 @__gxx_personality_v0(...)
declare noalias ptr @malloc(i64) nounwind
declare nonnull ptr @_Znwm(i64) nobuiltin

define void @the_later_write_ends_before_the_first(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 1
  store i8 1, ptr %q
  store i8 2, ptr %p
  ret void
}
; OUT: target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: declare i32 @__gxx_personality_v0(...)
; OUT: declare noalias ptr @malloc(i64) #0
; OUT: declare nonnull ptr @_Znwm(i64) #1
; OUT: define void @the_later_write_ends_before_the_first(ptr %p) {
; OUT:   %q = getelementptr inbounds i8, ptr %p, i64 1
; OUT:   store i8 1, ptr %q, align 1
; OUT:   store i8 2, ptr %p, align 1
; OUT:   ret void
; OUT: }

define void @nobody_notices_whether_the_allocation_fails(i64 %n) {
  %p = call ptr @malloc(i64 %n)
  ret void
}
; OUT: define void @nobody_notices_whether_the_allocation_fails(i64 %n) {
; OUT:   ret void
; OUT: }

define void @a_volatile_fill_keeps_it() {
  %p = call ptr @malloc(i64 1)
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 1, i1 true)
  ret void
}
; OUT: define void @a_volatile_fill_keeps_it() {
; OUT:   %p = call ptr @malloc(i64 1)
; OUT:   call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 1, i1 true)
; OUT:   ret void
; OUT: }

define i1 @so_does_an_ordering() {
  %p = call ptr @malloc(i64 1)
  %r = icmp slt ptr %p, null
  ret i1 %r
}
; OUT: define i1 @so_does_an_ordering() {
; OUT:   %p = call ptr @malloc(i64 1)
; OUT:   %r = icmp slt ptr %p, null
; OUT:   ret i1 %r
; OUT: }

define void @a_new_expression_goes_with_its_unwind_edge() personality ptr @__gxx_personality_v0 {
entry:
  %p = invoke ptr @_Znwm(i64 1) builtin to label %end unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
end:
  ret void
}
; OUT: define void @a_new_expression_goes_with_its_unwind_edge() personality ptr @__gxx_personality_v0 {
; OUT: entry:
; OUT:   br label %end
; OUT: pad:
; OUT:   %e = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:   resume { ptr, i32 } %e
; OUT: end:
; OUT:   ret void
; OUT: }

define void @a_plain_call_of_the_operator_stays() {
  %p = call ptr @_Znwm(i64 1)
  ret void
}
; OUT: define void @a_plain_call_of_the_operator_stays() {
; OUT:   %p = call ptr @_Znwm(i64 1)
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #2
; OUT: attributes #0 = { nounwind }
; OUT: attributes #1 = { nobuiltin }
; OUT: attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: write) }
