; RUN: opt -passes=function-attrs -verify-each --validate --timeout=300
@slot = global ptr null
define i8 @reads(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
; OUT: @slot = global ptr null
; OUT: define i8 @reads(ptr readonly captures(none) %p) #0 {
; OUT:   %v = load i8, ptr %p, align 1
; OUT:   ret i8 %v
; OUT: }
define void @keeps(ptr %p) {
  store ptr %p, ptr @slot
  ret void
}
; OUT: define void @keeps(ptr %p) #1 {
; OUT:   store ptr %p, ptr @slot, align 8
; OUT:   ret void
; OUT: }
define i8 @learns_from_its_callee(ptr %p) {
  %v = call i8 @reads(ptr %p)
  ret i8 %v
}
; OUT: define i8 @learns_from_its_callee(ptr readonly captures(none) %p) #0 {
; OUT:   %v = call i8 @reads(ptr %p)
; OUT:   ret i8 %v
; OUT: }
define linkonce_odr i8 @another_copy_may_differ(ptr %p) {
  ret i8 0
}
; OUT: define linkonce_odr i8 @another_copy_may_differ(ptr %p) {
; OUT:   ret i8 0
; OUT: }
; OUT: attributes #0 = { nofree norecurse nosync nounwind willreturn memory(argmem: read) }
; OUT: attributes #1 = { nofree norecurse nosync nounwind willreturn memory(write, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) }
; ERR: validated: 3 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=function-attrs -verify-each
declare void @may_throw()
declare void @abort() nounwind
declare i32 @personality(...)
define void @the_search_for_a_handler_passes_through() personality ptr @personality {
entry:
  invoke void @may_throw() to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @abort()
  unreachable
done:
  ret void
}
; OUT: declare void @may_throw()
; OUT: declare void @abort() #0
; OUT: declare i32 @personality(...)
; OUT: define void @the_search_for_a_handler_passes_through() personality ptr @personality {
; OUT: entry:
; OUT:   invoke void @may_throw()
; OUT:           to label %done unwind label %pad
; OUT: pad:
; OUT:   %e = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:   call void @abort()
; OUT:   unreachable
; OUT: done:
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { nounwind }
; ---
; RUN: opt -passes=function-attrs -verify-each --validate --timeout=300
@variable = global i8 0
declare void @unknown()
define void @only_writes(ptr %p, ptr %unused) {
  %q = getelementptr inbounds i8, ptr %p, i64 1
  store i8 0, ptr %q
  ret void
}
; OUT: @variable = global i8 0
; OUT: declare void @unknown()
; OUT: define void @only_writes(ptr writeonly captures(none) %p, ptr readnone captures(none) %unused) #0 {
; OUT:   %q = getelementptr inbounds i8, ptr %p, i64 1
; OUT:   store i8 0, ptr %q, align 1
; OUT:   ret void
; OUT: }
define void @writes_either(i1 %c, ptr %p, ptr %q) {
  %a = select i1 %c, ptr %p, ptr %q
  store i8 0, ptr %a
  ret void
}
; OUT: define void @writes_either(i1 %c, ptr writeonly captures(none) %p, ptr writeonly captures(none) %q) #0 {
; OUT:   %a = select i1 %c, ptr %p, ptr %q
; OUT:   store i8 0, ptr %a, align 1
; OUT:   ret void
; OUT: }
define i8 @reads_a_global() {
  %r = load i8, ptr @variable
  ret i8 %r
}
; OUT: define i8 @reads_a_global() #1 {
; OUT:   %r = load i8, ptr @variable, align 1
; OUT:   ret i8 %r
; OUT: }
define void @writes_through_a_loaded_pointer(ptr %p) {
  %q = load ptr, ptr %p
  store i8 0, ptr %q
  ret void
}
; OUT: define void @writes_through_a_loaded_pointer(ptr readonly captures(none) %p) #2 {
; OUT:   %q = load ptr, ptr %p, align 8
; OUT:   store i8 0, ptr %q, align 1
; OUT:   ret void
; OUT: }
define i1 @only_compares(ptr %p, ptr %q) {
  %r = icmp eq ptr %p, %q
  ret i1 %r
}
; OUT: define i1 @only_compares(ptr readnone captures(address) %p, ptr readnone captures(address) %q) #3 {
; OUT:   %r = icmp eq ptr %p, %q
; OUT:   ret i1 %r
; OUT: }
define ptr @returns_its_argument(ptr %p) {
  ret ptr %p
}
; OUT: define ptr @returns_its_argument(ptr readnone captures(ret: address, provenance) %p) #3 {
; OUT:   ret ptr %p
; OUT: }
define i64 @makes_an_integer_of_it(ptr %p) {
  %r = ptrtoint ptr %p to i64
  ret i64 %r
}
; OUT: define i64 @makes_an_integer_of_it(ptr %p) #3 {
; OUT:   %r = ptrtoint ptr %p to i64
; OUT:   ret i64 %r
; OUT: }
define ptr @never_returns_null() {
  ret ptr @variable
}
; OUT: define nonnull ptr @never_returns_null() #3 {
; OUT:   ret ptr @variable
; OUT: }
define void @never_returns() {
  call void @unknown()
  unreachable
}
; OUT: define void @never_returns() #4 {
; OUT:   call void @unknown()
; OUT:   unreachable
; OUT: }
define void @a_loop_may_not_end(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_loop_may_not_end(i1 %c) #5 {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @unless_it_must_progress(i1 %c) mustprogress {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %end
end:
  ret void
}
; OUT: define void @unless_it_must_progress(i1 %c) #6 {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @recursion_swaps_the_pointers(ptr %p, ptr %q, i1 %c) {
entry:
  store i8 0, ptr %p
  br i1 %c, label %again, label %end
again:
  call void @recursion_swaps_the_pointers(ptr %q, ptr %p, i1 false)
  br label %end
end:
  ret void
}
; OUT: define void @recursion_swaps_the_pointers(ptr %p, ptr %q, i1 %c) #7 {
; OUT: entry:
; OUT:   store i8 0, ptr %p, align 1
; OUT:   br i1 %c, label %again, label %end
; OUT: again:
; OUT:   call void @recursion_swaps_the_pointers(ptr %q, ptr %p, i1 false)
; OUT:   br label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @a_plain_copy_does_not_synchronize(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 false)
  ret void
}
; OUT: define void @a_plain_copy_does_not_synchronize(ptr writeonly captures(none) %p, ptr readonly captures(none) %q) #8 {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 false)
; OUT:   ret void
; OUT: }
define void @a_volatile_copy_may(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 true)
  ret void
}
; OUT: define void @a_volatile_copy_may(ptr %p, ptr %q) #9 {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 true)
; OUT:   ret void
; OUT: }
define i8 @an_acquire_may(ptr %p) {
  %r = load atomic i8, ptr %p acquire, align 1
  ret i8 %r
}
; OUT: define i8 @an_acquire_may(ptr %p) #10 {
; OUT:   %r = load atomic i8, ptr %p acquire, align 1
; OUT:   ret i8 %r
; OUT: }
define void @calls_a_pointer(ptr %f) {
  call void %f()
  ret void
}
; OUT: define void @calls_a_pointer(ptr %f) {
; OUT:   call void %f()
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #11
; OUT: attributes #0 = { nofree norecurse nosync nounwind willreturn memory(argmem: write) }
; OUT: attributes #1 = { nofree norecurse nosync nounwind willreturn memory(read, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) }
; OUT: attributes #2 = { nofree norecurse nosync nounwind willreturn memory(write, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) }
; OUT: attributes #3 = { nofree norecurse nosync nounwind willreturn memory(none) }
; OUT: attributes #4 = { noreturn }
; OUT: attributes #5 = { nofree norecurse nosync nounwind memory(none) }
; OUT: attributes #6 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) }
; OUT: attributes #7 = { nofree nosync nounwind memory(argmem: write) }
; OUT: attributes #8 = { nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #9 = { nofree norecurse nounwind }
; OUT: attributes #10 = { norecurse nounwind willreturn }
; OUT: attributes #11 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; ERR: validated: 15 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=function-attrs -verify-each --validate --timeout=300
define void @a_volatile_fill_captures_its_address(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 1, i1 true)
  ret void
}
; OUT: define void @a_volatile_fill_captures_its_address(ptr %p) #0 {
; OUT:   call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 1, i1 true)
; OUT:   ret void
; OUT: }

define ptr @null_on_one_path(i1 %c, ptr nonnull %p) {
  %r = select i1 %c, ptr %p, ptr null
  ret ptr %r
}
; OUT: define ptr @null_on_one_path(i1 %c, ptr nonnull readnone captures(ret: address, provenance) %p) #1 {
; OUT:   %r = select i1 %c, ptr %p, ptr null
; OUT:   ret ptr %r
; OUT: }

define ptr @an_integer_that_is_not_zero(i64 %x) {
  %odd = or i64 %x, 1
  %r = inttoptr i64 %odd to ptr
  ret ptr %r
}
; OUT: define nonnull ptr @an_integer_that_is_not_zero(i64 %x) #1 {
; OUT:   %odd = or i64 %x, 1
; OUT:   %r = inttoptr i64 %odd to ptr
; OUT:   ret ptr %r
; OUT: }

define ptr @a_wider_one_may_be_cut_to_zero(i128 %x) {
  %large = or i128 %x, 18446744073709551616
  %r = inttoptr i128 %large to ptr
  ret ptr %r
}
; OUT: define ptr @a_wider_one_may_be_cut_to_zero(i128 %x) #1 {
; OUT:   %large = or i128 %x, 18446744073709551616
; OUT:   %r = inttoptr i128 %large to ptr
; OUT:   ret ptr %r
; OUT: }

define void @writable_goes_with_the_writes(ptr writable %p) {
  ret void
}
; OUT: define void @writable_goes_with_the_writes(ptr readnone captures(none) %p) #1 {
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #2
; OUT: attributes #0 = { nofree norecurse nounwind }
; OUT: attributes #1 = { nofree norecurse nosync nounwind willreturn memory(none) }
; OUT: attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: write) }
; ERR: assuming in 1 proof that a pointer made from an integer reaches only one object
; ERR: validated: 5 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=function-attrs -verify-each
declare void @vote() convergent memory(none)
declare void @reads() memory(read) nounwind willreturn
declare void @gathers(<2 x ptr>) memory(argmem: read) nounwind willreturn

define void @a_convergent_call_synchronizes() {
  call void @vote()
  ret void
}
; OUT: declare void @vote() #0
; OUT: declare void @reads() #1
; OUT: declare void @gathers(<2 x ptr>) #2
; OUT: define void @a_convergent_call_synchronizes() #3 {
; OUT:   call void @vote()
; OUT:   ret void
; OUT: }

define void @a_bundle_lets_its_operands_escape(ptr %p) {
  call void @reads() [ "unknown"(ptr %p) ]
  ret void
}
; OUT: define void @a_bundle_lets_its_operands_escape(ptr %p) #4 {
; OUT:   call void @reads() [ "unknown"(ptr %p) ]
; OUT:   ret void
; OUT: }

define void @a_vector_of_pointers_may_point_anywhere(<2 x ptr> %lanes) {
  call void @gathers(<2 x ptr> %lanes)
  ret void
}
; OUT: define void @a_vector_of_pointers_may_point_anywhere(<2 x ptr> %lanes) #5 {
; OUT:   call void @gathers(<2 x ptr> %lanes)
; OUT:   ret void
; OUT: }

define ptr @the_result_of_the_recursion_is_written(ptr %p, i1 %c) {
entry:
  br i1 %c, label %again, label %end
again:
  %q = call ptr @the_result_of_the_recursion_is_written(ptr %p, i1 false)
  store i8 0, ptr %q
  br label %end
end:
  ret ptr %p
}
; OUT: define ptr @the_result_of_the_recursion_is_written(ptr %p, i1 %c) #6 {
; OUT: entry:
; OUT:   br i1 %c, label %again, label %end
; OUT: again:
; OUT:   %q = call ptr @the_result_of_the_recursion_is_written(ptr %p, i1 false)
; OUT:   store i8 0, ptr %q, align 1
; OUT:   br label %end
; OUT: end:
; OUT:   ret ptr %p
; OUT: }

define void @argument_memory_belongs_to_the_callee(ptr inalloca(i8) %p) {
  ret void
}
; OUT: define void @argument_memory_belongs_to_the_callee(ptr inalloca(i8) %p) #7 {
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { convergent memory(none) }
; OUT: attributes #1 = { nounwind willreturn memory(read) }
; OUT: attributes #2 = { nounwind willreturn memory(argmem: read) }
; OUT: attributes #3 = { nofree memory(none) }
; OUT: attributes #4 = { nounwind willreturn }
; OUT: attributes #5 = { nofree nounwind willreturn memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none) }
; OUT: attributes #6 = { nofree nosync nounwind memory(write, inaccessiblemem: none, target_mem0: none, target_mem1: none) }
; OUT: attributes #7 = { nofree norecurse nosync nounwind willreturn memory(none) }
