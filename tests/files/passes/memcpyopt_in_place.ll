; RUN: opt -passes=memcpyopt -verify-each
; A temporary that is filled and then copied is built at its destination.
declare void @make(ptr captures(none)) memory(argmem: write) nounwind nofree nosync willreturn
declare void @make_or_throw(ptr captures(none)) memory(argmem: write) nofree nosync willreturn
declare void @make_and_keep(ptr) nounwind nofree nosync willreturn
declare void @update(ptr captures(none)) memory(argmem: readwrite) nounwind nofree nosync willreturn
declare void @use(ptr)
define void @into_an_argument(ptr noalias writable dereferenceable(8) %out) {
  %t = alloca [8 x i8]
  call void @llvm.lifetime.start.p0(ptr %t)
  call void @make(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  call void @llvm.lifetime.end.p0(ptr %t)
  ret void
}
; OUT: declare void @make(ptr captures(none)) #0
; OUT: declare void @make_or_throw(ptr captures(none)) #1
; OUT: declare void @make_and_keep(ptr) #2
; OUT: declare void @update(ptr captures(none)) #3
; OUT: declare void @use(ptr)
; OUT: define void @into_an_argument(ptr noalias writable dereferenceable(8) %out) {
; OUT:   call void @make(ptr %out)
; OUT:   ret void
; OUT: }
define void @into_a_part_of_a_slot() {
  %t = alloca [8 x i8]
  call void @make_or_throw(ptr %t)
  %out = alloca [16 x i8]
  %half = getelementptr inbounds i8, ptr %out, i64 8
  call void @llvm.memcpy.p0.p0.i64(ptr %half, ptr %t, i64 8, i1 false)
  call void @use(ptr %out)
  ret void
}
; OUT: define void @into_a_part_of_a_slot() {
; OUT:   %out = alloca [16 x i8], align 1
; OUT:   %1 = getelementptr inbounds i8, ptr %out, i64 8
; OUT:   call void @make_or_throw(ptr %1)
; OUT:   call void @use(ptr %out)
; OUT:   ret void
; OUT: }
define void @the_destination_starts_its_life_earlier() {
  %t = alloca [8 x i8]
  %out = alloca [8 x i8]
  call void @make(ptr %t)
  call void @llvm.lifetime.start.p0(ptr %out)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  call void @use(ptr %out)
  ret void
}
; OUT: define void @the_destination_starts_its_life_earlier() {
; OUT:   %out = alloca [8 x i8], align 1
; OUT:   call void @llvm.lifetime.start.p0(ptr %out)
; OUT:   call void @make(ptr %out)
; OUT:   call void @use(ptr %out)
; OUT:   ret void
; OUT: }
define void @nobody_looks_after_unwinding(ptr noalias writable dead_on_unwind dereferenceable(8) %out) {
  %t = alloca [8 x i8]
  call void @make_or_throw(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}
; OUT: define void @nobody_looks_after_unwinding(ptr dead_on_unwind noalias writable dereferenceable(8) %out) {
; OUT:   call void @make_or_throw(ptr %out)
; OUT:   ret void
; OUT: }
define void @the_caller_may_look_after_unwinding(ptr noalias writable dereferenceable(8) %out) {
  %t = alloca [8 x i8]
  call void @make_or_throw(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}
; OUT: define void @the_caller_may_look_after_unwinding(ptr noalias writable dereferenceable(8) %out) {
; OUT:   %t = alloca [8 x i8], align 1
; OUT:   call void @make_or_throw(ptr %t)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
; OUT:   ret void
; OUT: }
define void @the_destination_may_be_shared(ptr writable dereferenceable(8) %out) {
  %t = alloca [8 x i8]
  call void @make(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}
; OUT: define void @the_destination_may_be_shared(ptr writable dereferenceable(8) %out) {
; OUT:   %t = alloca [8 x i8], align 1
; OUT:   call void @make(ptr %t)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
; OUT:   ret void
; OUT: }
define void @the_destination_may_be_read_only(ptr noalias dereferenceable(8) %out) {
  %t = alloca [8 x i8]
  call void @make(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}
; OUT: define void @the_destination_may_be_read_only(ptr noalias dereferenceable(8) %out) {
; OUT:   %t = alloca [8 x i8], align 1
; OUT:   call void @make(ptr %t)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
; OUT:   ret void
; OUT: }
define void @the_destination_may_be_too_small(ptr noalias writable dereferenceable(4) %out) {
  %t = alloca [8 x i8]
  call void @make(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}
; OUT: define void @the_destination_may_be_too_small(ptr noalias writable dereferenceable(4) %out) {
; OUT:   %t = alloca [8 x i8], align 1
; OUT:   call void @make(ptr %t)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
; OUT:   ret void
; OUT: }
define void @the_destination_is_less_aligned(ptr noalias writable dereferenceable(8) %out) {
  %t = alloca [8 x i8], align 8
  call void @make(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}
; OUT: define void @the_destination_is_less_aligned(ptr noalias writable dereferenceable(8) %out) {
; OUT:   %t = alloca [8 x i8], align 8
; OUT:   call void @make(ptr %t)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
; OUT:   ret void
; OUT: }
define void @only_a_part_is_copied(ptr noalias writable dereferenceable(8) %out) {
  %t = alloca [8 x i8]
  call void @make(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 4, i1 false)
  ret void
}
; OUT: define void @only_a_part_is_copied(ptr noalias writable dereferenceable(8) %out) {
; OUT:   %t = alloca [8 x i8], align 1
; OUT:   call void @make(ptr %t)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 4, i1 false)
; OUT:   ret void
; OUT: }
define void @the_address_is_kept(ptr noalias writable dereferenceable(8) %out) {
  %t = alloca [8 x i8]
  call void @make_and_keep(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}
; OUT: define void @the_address_is_kept(ptr noalias writable dereferenceable(8) %out) {
; OUT:   %t = alloca [8 x i8], align 1
; OUT:   call void @make_and_keep(ptr %t)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
; OUT:   ret void
; OUT: }
define i8 @the_destination_is_read_in_between(ptr noalias writable dereferenceable(8) %out) {
  %t = alloca [8 x i8]
  call void @make(ptr %t)
  %old = load i8, ptr %out
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret i8 %old
}
; OUT: define i8 @the_destination_is_read_in_between(ptr noalias writable dereferenceable(8) %out) {
; OUT:   %t = alloca [8 x i8], align 1
; OUT:   call void @make(ptr %t)
; OUT:   %old = load i8, ptr %out, align 1
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
; OUT:   ret i8 %old
; OUT: }
define void @the_temporary_is_used_afterwards(ptr noalias writable dereferenceable(8) %out) {
  %t = alloca [8 x i8]
  call void @make(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  call void @update(ptr %t)
  ret void
}
; OUT: define void @the_temporary_is_used_afterwards(ptr noalias writable dereferenceable(8) %out) {
; OUT:   %t = alloca [8 x i8], align 1
; OUT:   call void @make(ptr %t)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
; OUT:   call void @update(ptr %t)
; OUT:   ret void
; OUT: }
define void @the_copy_may_be_skipped(ptr noalias writable dereferenceable(8) %out, i1 %c) {
entry:
  %t = alloca [8 x i8]
  call void @make(ptr %t)
  br i1 %c, label %copy, label %end
copy:
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  br label %end
end:
  ret void
}
; OUT: define void @the_copy_may_be_skipped(ptr noalias writable dereferenceable(8) %out, i1 %c) {
; OUT: entry:
; OUT:   %t = alloca [8 x i8], align 1
; OUT:   call void @make(ptr %t)
; OUT:   br i1 %c, label %copy, label %end
; OUT: copy:
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
; OUT:   br label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @the_temporary_outlives_an_iteration(ptr noalias writable dereferenceable(8) %out, i64 %n) {
entry:
  %t = alloca [8 x i8]
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @update(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  call void @use(ptr %out)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_temporary_outlives_an_iteration(ptr noalias writable dereferenceable(8) %out, i64 %n) {
; OUT: entry:
; OUT:   %t = alloca [8 x i8], align 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   call void @update(ptr %t)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
; OUT:   call void @use(ptr %out)
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.lifetime.end.p0(ptr captures(none)) #4
; OUT: declare void @llvm.lifetime.start.p0(ptr captures(none)) #4
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #5
; OUT: attributes #0 = { nofree nosync nounwind willreturn memory(argmem: write) }
; OUT: attributes #1 = { nofree nosync willreturn memory(argmem: write) }
; OUT: attributes #2 = { nofree nosync nounwind willreturn }
; OUT: attributes #3 = { nofree nosync nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #4 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #5 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }

; ---
; RUN: opt -passes=memcpyopt -verify-each --validate --timeout=300
define i8 @the_destination_was_alive_before_it_starts_afresh(i1 %c) {
entry:
  %t = alloca i8
  %out = alloca i8
  call void @llvm.lifetime.start.p0(ptr %out)
  store i8 5, ptr %out
  store i8 1, ptr %t
  br i1 %c, label %copy, label %end
copy:
  call void @llvm.lifetime.start.p0(ptr %out)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 1, i1 false)
  br label %end
end:
  %r = load i8, ptr %out
  ret i8 %r
}
; OUT: define i8 @the_destination_was_alive_before_it_starts_afresh(i1 %c) {
; OUT: entry:
; OUT:   %t = alloca i8, align 1
; OUT:   %out = alloca i8, align 1
; OUT:   call void @llvm.lifetime.start.p0(ptr %out)
; OUT:   store i8 5, ptr %out, align 1
; OUT:   store i8 1, ptr %t, align 1
; OUT:   br i1 %c, label %copy, label %end
; OUT: copy:
; OUT:   call void @llvm.lifetime.start.p0(ptr %out)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 1, i1 false)
; OUT:   br label %end
; OUT: end:
; OUT:   %r = load i8, ptr %out, align 1
; OUT:   ret i8 %r
; OUT: }

define i8 @another_part_of_it_is_read_before_it_starts_afresh() {
  %t = alloca i8
  %out = alloca [2 x i8]
  %other = getelementptr inbounds i8, ptr %out, i64 1
  call void @llvm.lifetime.start.p0(ptr %out)
  store i8 5, ptr %other
  store i8 1, ptr %t
  %r = load i8, ptr %other
  call void @llvm.lifetime.start.p0(ptr %out)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 1, i1 false)
  ret i8 %r
}
; OUT: define i8 @another_part_of_it_is_read_before_it_starts_afresh() {
; OUT:   %t = alloca i8, align 1
; OUT:   %out = alloca [2 x i8], align 1
; OUT:   %other = getelementptr inbounds i8, ptr %out, i64 1
; OUT:   call void @llvm.lifetime.start.p0(ptr %out)
; OUT:   store i8 5, ptr %other, align 1
; OUT:   store i8 1, ptr %t, align 1
; OUT:   %r = load i8, ptr %other, align 1
; OUT:   call void @llvm.lifetime.start.p0(ptr %out)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 1, i1 false)
; OUT:   ret i8 %r
; OUT: }

define i8 @its_earlier_life_has_ended(i1 %c) {
entry:
  %t = alloca i8
  %out = alloca i8
  call void @llvm.lifetime.start.p0(ptr %out)
  call void @llvm.lifetime.end.p0(ptr %out)
  store i8 1, ptr %t
  br i1 %c, label %copy, label %end
copy:
  call void @llvm.lifetime.start.p0(ptr %out)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 1, i1 false)
  %r = load i8, ptr %out
  ret i8 %r
end:
  ret i8 0
}
; OUT: define i8 @its_earlier_life_has_ended(i1 %c) {
; OUT: entry:
; OUT:   %out = alloca i8, align 1
; OUT:   call void @llvm.lifetime.start.p0(ptr %out)
; OUT:   call void @llvm.lifetime.end.p0(ptr %out)
; OUT:   call void @llvm.lifetime.start.p0(ptr %out)
; OUT:   store i8 1, ptr %out, align 1
; OUT:   br i1 %c, label %copy, label %end
; OUT: copy:
; OUT:   %r = load i8, ptr %out, align 1
; OUT:   ret i8 %r
; OUT: end:
; OUT:   ret i8 0
; OUT: }

define i8 @a_volatile_store_keeps_its_address() {
  %t = alloca i8
  %out = alloca i8
  store volatile i8 1, ptr %t
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 1, i1 false)
  %r = load i8, ptr %out
  ret i8 %r
}
; OUT: define i8 @a_volatile_store_keeps_its_address() {
; OUT:   %t = alloca i8, align 1
; OUT:   %out = alloca i8, align 1
; OUT:   store volatile i8 1, ptr %t, align 1
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 1, i1 false)
; OUT:   %r = load i8, ptr %out, align 1
; OUT:   ret i8 %r
; OUT: }

define i1 @the_two_addresses_are_compared() {
  %t = alloca i8
  %out = alloca i8
  store i8 1, ptr %t
  %r = icmp eq ptr %t, %out
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 1, i1 false)
  ret i1 %r
}
; OUT: define i1 @the_two_addresses_are_compared() {
; OUT:   %t = alloca i8, align 1
; OUT:   %out = alloca i8, align 1
; OUT:   store i8 1, ptr %t, align 1
; OUT:   %r = icmp eq ptr %t, %out
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 1, i1 false)
; OUT:   ret i1 %r
; OUT: }
; OUT: declare void @llvm.lifetime.end.p0(ptr captures(none)) #0
; OUT: declare void @llvm.lifetime.start.p0(ptr captures(none)) #0
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=memcpyopt -verify-each
declare void @use(ptr)
@global = global i8 0

define void @the_last_iteration_left_the_destination_alive(i64 %n) {
entry:
  %t = alloca i8
  %out = alloca i8
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  call void @llvm.lifetime.start.p0(ptr %t)
  store i8 1, ptr %t
  %first = icmp eq i64 %i, 0
  br i1 %first, label %copy, label %latch
copy:
  call void @llvm.lifetime.start.p0(ptr %out)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 1, i1 false)
  br label %latch
latch:
  call void @use(ptr %out)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: @global = global i8 0
; OUT: declare void @use(ptr)
; OUT: define void @the_last_iteration_left_the_destination_alive(i64 %n) {
; OUT: entry:
; OUT:   %t = alloca i8, align 1
; OUT:   %out = alloca i8, align 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   call void @llvm.lifetime.start.p0(ptr %t)
; OUT:   store i8 1, ptr %t, align 1
; OUT:   %first = icmp eq i64 %i, 0
; OUT:   br i1 %first, label %copy, label %latch
; OUT: copy:
; OUT:   call void @llvm.lifetime.start.p0(ptr %out)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 1, i1 false)
; OUT:   br label %latch
; OUT: latch:
; OUT:   call void @use(ptr %out)
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @each_iteration_ends_its_life(i64 %n) {
entry:
  %t = alloca i8
  %out = alloca i8
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.lifetime.start.p0(ptr %t)
  store i8 1, ptr %t
  call void @llvm.lifetime.start.p0(ptr %out)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 1, i1 false)
  call void @use(ptr %out)
  call void @llvm.lifetime.end.p0(ptr %out)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @each_iteration_ends_its_life(i64 %n) {
; OUT: entry:
; OUT:   %out = alloca i8, align 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   call void @llvm.lifetime.start.p0(ptr %out)
; OUT:   store i8 1, ptr %out, align 1
; OUT:   call void @use(ptr %out)
; OUT:   call void @llvm.lifetime.end.p0(ptr %out)
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @types_described_a_separate_object(ptr noalias writable dereferenceable(1) %out) {
  %t = alloca i8
  store i8 1, ptr %t, !tbaa !{!0, !0, i64 0}
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 1, i1 false)
  ret void
}
; OUT: define void @types_described_a_separate_object(ptr noalias writable dereferenceable(1) %out) {
; OUT:   store i8 1, ptr %out, align 1
; OUT:   ret void
; OUT: }

define void @another_thread_may_see_a_global() {
  %t = alloca i8
  store i8 1, ptr %t
  call void @llvm.memcpy.p0.p0.i64(ptr @global, ptr %t, i64 1, i1 false)
  ret void
}
; OUT: define void @another_thread_may_see_a_global() {
; OUT:   %t = alloca i8, align 1
; OUT:   store i8 1, ptr %t, align 1
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr @global, ptr %t, i64 1, i1 false)
; OUT:   ret void
; OUT: }

!0 = !{!"byte", !{!"root"}, i64 0}
; OUT: declare void @llvm.lifetime.end.p0(ptr captures(none)) #0
; OUT: declare void @llvm.lifetime.start.p0(ptr captures(none)) #0
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }

; ---
; RUN: opt -passes=memcpyopt -verify-each
declare void @use(ptr)
declare void @update(ptr captures(none)) memory(argmem: readwrite) nounwind nofree nosync willreturn

define void @fields_are_stored_and_loaded(ptr noalias writable dereferenceable(2) %out) {
  %t = alloca [2 x i8]
  store i8 1, ptr %t
  %first = load i8, ptr %t
  %second = getelementptr inbounds i8, ptr %t, i64 1
  store i8 %first, ptr %second
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 2, i1 false)
  ret void
}
; OUT: declare void @use(ptr)
; OUT: declare void @update(ptr captures(none)) #0
; OUT: define void @fields_are_stored_and_loaded(ptr noalias writable dereferenceable(2) %out) {
; OUT:   store i8 1, ptr %out, align 1
; OUT:   %first = load i8, ptr %out, align 1
; OUT:   %second = getelementptr inbounds i8, ptr %out, i64 1
; OUT:   store i8 %first, ptr %second, align 1
; OUT:   ret void
; OUT: }

define void @the_temporary_holds_its_own_address(ptr noalias writable align 8 dereferenceable(8) %out) {
  %t = alloca ptr
  store ptr %t, ptr %t
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}
; OUT: define void @the_temporary_holds_its_own_address(ptr noalias writable align 8 dereferenceable(8) %out) {
; OUT:   %t = alloca ptr, align 8
; OUT:   store ptr %t, ptr %t, align 8
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
; OUT:   ret void
; OUT: }

define void @the_destination_changes_while_the_temporary_waits(ptr noalias writable dereferenceable(1) %out, i64 %n) {
entry:
  %t = alloca i8
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @update(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 1, i1 false)
  store i8 0, ptr %out
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_destination_changes_while_the_temporary_waits(ptr noalias writable dereferenceable(1) %out, i64 %n) {
; OUT: entry:
; OUT:   %t = alloca i8, align 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   call void @update(ptr %t)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 1, i1 false)
; OUT:   store i8 0, ptr %out, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @the_address_spaces_differ(ptr addrspace(1) noalias writable dereferenceable(1) %out) {
  %t = alloca i8
  call void @update(ptr %t)
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %out, ptr %t, i64 1, i1 false)
  ret void
}
; OUT: define void @the_address_spaces_differ(ptr addrspace(1) noalias writable dereferenceable(1) %out) {
; OUT:   %t = alloca i8, align 1
; OUT:   call void @update(ptr %t)
; OUT:   call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %out, ptr %t, i64 1, i1 false)
; OUT:   ret void
; OUT: }

define void @each_object_takes_part_once() {
  %first = alloca i8
  %second = alloca i8
  %out = alloca i8
  call void @update(ptr %first)
  call void @llvm.memcpy.p0.p0.i64(ptr %second, ptr %first, i64 1, i1 false)
  call void @update(ptr %second)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %second, i64 1, i1 false)
  call void @use(ptr %out)
  ret void
}
; OUT: define void @each_object_takes_part_once() {
; OUT:   %second = alloca i8, align 1
; OUT:   %out = alloca i8, align 1
; OUT:   call void @update(ptr %second)
; OUT:   call void @update(ptr %second)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %second, i64 1, i1 false)
; OUT:   call void @use(ptr %out)
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1
; OUT: declare void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1
; OUT: attributes #0 = { nofree nosync nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
