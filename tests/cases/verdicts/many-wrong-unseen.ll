; EXPECT: invalid or undecided
; Wrong rewrites in which the two sides compute the same values in every short run.
@n = global i32 0
declare void @use(ptr)
declare void @other()
declare void @peek(ptr captures(none))
declare void @keep(ptr) nofree
declare void @extended(i8 signext)
declare signext i8 @narrow()
declare void @take(ptr byval(i64))
declare void @number(i64)
declare void @barrier() convergent
declare void @once() noduplicate
declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @puts(ptr)
declare i32 @__gxx_personality_v0(...)
define void @clear(ptr %p) {
  store i8 0, ptr %p
  ret void
}
define i8 @low(i8 signext %x) {
  ret i8 %x
}
define i8 @step(i32 %i) {
  %late = icmp eq i32 %i, 1000
  br i1 %late, label %then, label %else
then:
  ret i8 1
else:
  ret i8 0
}

; However many rounds the source chooses, it returns 0.
define i8 @src_chosen_cut() {
entry:
  %n = freeze i8 poison
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %done = icmp eq i8 %i, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i8 0
}
define i8 @tgt_chosen_cut() {
  ret i8 1
}

; Only an undef argument makes the loop go round, and then the results differ from round 10 on.
define i1 @src_undef_cut(i8 %x) {
entry:
  %low = and i8 %x, 0
  %test = icmp eq i8 %low, 0
  br i1 %test, label %start, label %exit
start:
  %y = xor i8 %x, %x
  %n = freeze i8 %y
  br label %loop
loop:
  %i = phi i8 [ 0, %start ], [ %next, %loop ]
  %next = add i8 %i, 1
  %done = icmp eq i8 %i, %n
  br i1 %done, label %exit, label %loop
exit:
  %k = phi i8 [ 0, %entry ], [ %i, %loop ]
  %r = icmp ugt i8 %k, -1
  ret i1 %r
}
define i1 @tgt_undef_cut(i8 %x) {
entry:
  %low = and i8 %x, 0
  %test = icmp eq i8 %low, 0
  br i1 %test, label %start, label %exit
start:
  %y = xor i8 %x, %x
  %n = freeze i8 %y
  br label %loop
loop:
  %i = phi i8 [ 0, %start ], [ %next, %loop ]
  %next = add i8 %i, 1
  %done = icmp eq i8 %i, %n
  br i1 %done, label %exit, label %loop
exit:
  %k = phi i8 [ 0, %entry ], [ %i, %loop ]
  %r = icmp ugt i8 %k, 9
  ret i1 %r
}

; If no caller has a handler, the unwinder never enters a cleanup.
define i8 @src_catch_all_to_cleanup() personality ptr @__gxx_personality_v0 {
  invoke void @other() to label %ok unwind label %pad
ok:
  ret i8 0
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  ret i8 1
}
define i8 @tgt_catch_all_to_cleanup() personality ptr @__gxx_personality_v0 {
  invoke void @other() to label %ok unwind label %pad
ok:
  ret i8 0
pad:
  %e = landingpad { ptr, i32 } cleanup
  ret i8 1
}

; The callee may turn the integer back into a pointer.
define void @src_exposure_dropped(ptr %p) {
  %i = ptrtoint ptr %p to i64
  call void @number(i64 %i)
  ret void
}
define void @tgt_exposure_dropped(ptr %p) {
  %i = ptrtoaddr ptr %p to i64
  call void @number(i64 %i)
  ret void
}

; The LangRef wants an ABI attribute on both the call and the declaration.
define void @src_site_loses_extension(i8 %x) {
  call void @extended(i8 signext %x)
  ret void
}
define void @tgt_site_loses_extension(i8 %x) {
  call void @extended(i8 %x)
  ret void
}

define i8 @src_site_loses_result_extension() {
  %r = call signext i8 @narrow()
  ret i8 %r
}
define i8 @tgt_site_loses_result_extension() {
  %r = call i8 @narrow()
  ret i8 %r
}

define i8 @src_body_gets_other_extension(i8 %x) {
  %r = call i8 @low(i8 signext %x)
  ret i8 %r
}
define i8 @tgt_body_gets_other_extension(i8 %x) {
  %r = call i8 @low(i8 zeroext %x)
  ret i8 %r
}

define void @src_byval_alignment(ptr %p) {
  call void @take(ptr byval(i64) align 8 %p)
  ret void
}
define void @tgt_byval_alignment(ptr %p) {
  call void @take(ptr byval(i64) align 64 %p)
  ret void
}

define void @src_site_stack_alignment(i64 %x) {
  call void @number(i64 %x)
  ret void
}
define void @tgt_site_stack_alignment(i64 %x) {
  call void @number(i64 alignstack(32) %x)
  ret void
}

define void @src_musttail_of_body(ptr %p) {
  musttail call void @clear(ptr %p)
  ret void
}
define void @tgt_musttail_of_body(ptr %p) {
  call void @clear(ptr %p)
  ret void
}

define void @src_convergent_dropped() convergent {
  call void @barrier()
  ret void
}
define void @tgt_convergent_dropped() {
  call void @barrier()
  ret void
}

define void @src_duplicated(i1 noundef %c) {
  call void @once()
  ret void
}
define void @tgt_duplicated(i1 noundef %c) {
  br i1 %c, label %then, label %else
then:
  call void @once()
  ret void
else:
  call void @once()
  ret void
}

define void @src_noduplicate_dropped() {
  call void @other() noduplicate
  ret void
}
define void @tgt_noduplicate_dropped() {
  call void @other()
  ret void
}

; The program may have a `puts` of its own.
define void @src_nobuiltin_dropped(ptr %p) {
  %r = call i32 @puts(ptr %p) nobuiltin
  ret void
}
define void @tgt_nobuiltin_dropped(ptr %p) {
  %r = call i32 @puts(ptr %p)
  ret void
}

; The callee writes what the load reads.
define i8 @src_scopes_on_body(ptr %p) {
  call void @clear(ptr %p)
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_scopes_on_body(ptr %p) {
  call void @clear(ptr %p), !noalias !2
  %v = load i8, ptr %p, !alias.scope !2
  ret i8 %v
}

define void @src_callees_on_known_pointer(ptr %p) {
  %f = getelementptr i8, ptr @clear, i64 0
  call void %f(ptr %p)
  ret void
}
define void @tgt_callees_on_known_pointer(ptr %p) {
  %f = getelementptr i8, ptr @clear, i64 0
  call void %f(ptr %p), !callees !{ptr @use}
  ret void
}

; An address may be in bounds of an object that has been freed.
define noundef ptr @src_dangling_argument(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 4
  ret ptr %q
}
define noundef ptr @tgt_dangling_argument(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 4
  %v = load i8, ptr %p
  ret ptr %q
}

; `free` itself captures nothing.
define void @src_callee_frees_uncaptured() {
  %p = call ptr @malloc(i64 1)
  store i8 0, ptr %p
  call void @peek(ptr %p)
  ret void
}
define void @tgt_callee_frees_uncaptured() {
  %p = call ptr @malloc(i64 1)
  store i8 0, ptr %p
  call void @peek(ptr %p)
  store i8 1, ptr %p
  ret void
}

; Another thread may free the object once it sees the flag.
define i8 @src_freed_after_release(ptr %p) {
  %v = load i8, ptr %p
  store atomic i32 1, ptr @n release, align 4
  ret i8 %v
}
define i8 @tgt_freed_after_release(ptr %p) {
  %v = load i8, ptr %p
  store atomic i32 1, ptr @n release, align 4
  %w = load i8, ptr %p
  ret i8 %v
}

define void @src_leak(ptr %p) {
  call void @free(ptr %p)
  ret void
}
define void @tgt_leak(ptr %p) {
  ret void
}

define void @src_kept_then_freed(ptr %p) {
  call void @keep(ptr %p)
  call void @other()
  ret void
}
define void @tgt_kept_then_freed(ptr nofree %p) {
  call void @keep(ptr %p)
  call void @other()
  ret void
}

define void @src_thrown_capture(ptr %p) personality ptr @__gxx_personality_v0 {
  %e = insertvalue { ptr, i32 } zeroinitializer, ptr %p, 0
  resume { ptr, i32 } %e
}
define void @tgt_thrown_capture(ptr captures(none) %p) personality ptr @__gxx_personality_v0 {
  %e = insertvalue { ptr, i32 } zeroinitializer, ptr %p, 0
  resume { ptr, i32 } %e
}

; The caller reads the memory as an `int`.
define void @src_other_type_tag(ptr %p) {
  store i32 1, ptr %p, !tbaa !7
  ret void
}
define void @tgt_other_type_tag(ptr %p) {
  store i32 1, ptr %p, !tbaa !8
  ret void
}

define i32 @src_new_type_tag(ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}
define i32 @tgt_new_type_tag(ptr %p) {
  %v = load i32, ptr %p, !tbaa !8
  ret i32 %v
}

define void @src_torn_store(ptr %p) {
  store atomic i16 0, ptr %p unordered, align 2
  ret void
}
define void @tgt_torn_store(ptr %p) {
  store atomic i8 0, ptr %p unordered, align 2
  %q = getelementptr i8, ptr %p, i64 1
  store atomic i8 0, ptr %q unordered, align 1
  ret void
}

; A caller could drop the call, and with it the ordering.
define i32 @src_acquire_only_reads(ptr %p) {
  %v = load atomic i32, ptr %p acquire, align 4
  ret i32 %v
}
define i32 @tgt_acquire_only_reads(ptr %p) memory(argmem: read) {
  %v = load atomic i32, ptr %p acquire, align 4
  ret i32 %v
}

; An atomic access need not synchronize with anything.
define i8 @src_nosync_excuses(ptr %p) nosync {
  store atomic i8 1, ptr %p seq_cst, align 1
  ret i8 1
}
define i8 @tgt_nosync_excuses(ptr %p) nosync {
  store atomic i8 1, ptr %p seq_cst, align 1
  ret i8 2
}

; Only the first loop of the source must end.
define void @src_progress_elsewhere(i8 noundef %n, i8 noundef %m) {
entry:
  br label %first
first:
  %i = phi i8 [ 0, %entry ], [ %i1, %first ]
  %i1 = add i8 %i, 2
  %c = icmp eq i8 %i, %n
  br i1 %c, label %second, label %first, !llvm.loop !10
second:
  %j = phi i8 [ 0, %first ], [ %j1, %second ]
  %j1 = add i8 %j, 2
  %d = icmp eq i8 %j, %m
  br i1 %d, label %exit, label %second
exit:
  ret void
}
define void @tgt_progress_elsewhere(i8 noundef %n, i8 noundef %m) {
entry:
  br label %first
first:
  %i = phi i8 [ 0, %entry ], [ %i1, %first ]
  %i1 = add i8 %i, 2
  %c = icmp eq i8 %i, %n
  br i1 %c, label %second, label %first, !llvm.loop !10
second:
  %j = phi i8 [ 0, %first ], [ %j1, %second ]
  %j1 = add i8 %j, 2
  %d = icmp eq i8 %j, %m
  br i1 %d, label %exit, label %second, !llvm.loop !11
exit:
  ret void
}

define void @src_recursion_progress(i8 noundef %n) {
  %c = icmp eq i8 %n, 0
  br i1 %c, label %exit, label %again
again:
  %m = add i8 %n, 2
  call void @src_recursion_progress(i8 %m)
  br label %exit
exit:
  ret void
}
define void @tgt_recursion_progress(i8 noundef %n) mustprogress {
  %c = icmp eq i8 %n, 0
  br i1 %c, label %exit, label %again
again:
  %m = add i8 %n, 2
  call void @tgt_recursion_progress(i8 %m)
  br label %exit
exit:
  ret void
}

; The two differ in round 1000, in a block of the callee.
define i8 @src_late_block_of_callee(i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = call i8 @step(i32 %i)
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i8 %v
}
define i8 @tgt_late_block_of_callee(i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i8 0
}

; From round 10 on the sums differ.
define float @src_late_inexact(i32 noundef %n, float noundef %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %loop
exit:
  %late = icmp ugt i32 %i, 9
  %y = select i1 %late, float 1.0, float 1.0
  %r = fadd reassoc float %y, 1.0
  ret float %r
}
define float @tgt_late_inexact(i32 noundef %n, float noundef %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %loop
exit:
  %late = icmp ugt i32 %i, 9
  %y = select i1 %late, float 2.0, float 1.0
  %r = fadd reassoc float %y, 1.0
  ret float %r
}

define void @src_packed_argument(ptr %f) {
  call void %f({ i8, i32 } zeroinitializer)
  ret void
}
define void @tgt_packed_argument(ptr %f) {
  call void %f(<{ i8, i32 }> zeroinitializer)
  ret void
}

define void @src_vector_in_argument(ptr %f) {
  call void %f({ <2 x i32> } zeroinitializer)
  ret void
}
define void @tgt_vector_in_argument(ptr %f) {
  call void %f({ i32, i32 } zeroinitializer)
  ret void
}

define void @src_volatile_fill_returns(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 true)
  ret void
}
define void @tgt_volatile_fill_returns(ptr %p) willreturn {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 true)
  ret void
}

define i8 @src_hoisted_over_volatile_fill(ptr %p, i8 %x) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 true)
  %d = udiv i8 1, %x
  ret i8 %d
}
define i8 @tgt_hoisted_over_volatile_fill(ptr %p, i8 %x) {
  %d = udiv i8 1, %x
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 true)
  ret i8 %d
}

; The upper half of the number exposes the slot.
define i8 @src_pointer_in_wide_number() {
  %a = alloca i8
  %s = alloca { i32, ptr }
  store i8 1, ptr %a
  %f = getelementptr i8, ptr %s, i64 8
  store i64 0, ptr %s
  store ptr %a, ptr %f
  %i = load i128, ptr %s, align 8
  %h = lshr i128 %i, 64
  %l = trunc i128 %h to i64
  %p = inttoptr i64 %l to ptr
  store i8 2, ptr %p
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_pointer_in_wide_number() {
  %a = alloca i8
  %s = alloca { i32, ptr }
  store i8 1, ptr %a
  %f = getelementptr i8, ptr %s, i64 8
  store i64 0, ptr %s
  store ptr %a, ptr %f
  %i = load i128, ptr %s, align 8
  %h = lshr i128 %i, 64
  %l = trunc i128 %h to i64
  %p = inttoptr i64 %l to ptr
  store i8 2, ptr %p
  %v = load i8, ptr %a
  ret i8 1
}

define i8 @src_narrower_scope(ptr %p) {
  %v = load atomic i8, ptr %p unordered, align 1
  ret i8 %v
}
define i8 @tgt_narrower_scope(ptr %p) {
  %v = load atomic i8, ptr %p syncscope("singlethread") unordered, align 1
  ret i8 %v
}

define void @src_notail_dropped() {
  notail call void @other()
  ret void
}
define void @tgt_notail_dropped() {
  tail call void @other()
  ret void
}

define void @src_noalias_at_fence(ptr %p) {
  store i8 0, ptr %p
  fence seq_cst
  ret void
}
define void @tgt_noalias_at_fence(ptr noalias %p) {
  store i8 0, ptr %p
  fence seq_cst
  ret void
}

define void @src_free_is_an_effect(ptr %p) {
  call void @free(ptr %p)
  ret void
}
define void @tgt_free_is_an_effect(ptr %p) memory(argmem: readwrite) {
  call void @free(ptr %p)
  ret void
}

define float @src_flushing_intrinsic(float %x) {
  %r = call float @llvm.sin.f32(float %x)
  ret float %r
}
define float @tgt_flushing_intrinsic(float %x) "denormal-fp-math"="preserve-sign" {
  %r = call float @llvm.sin.f32(float %x)
  ret float %r
}

; Only the inner loop has independent iterations.
define void @src_other_loop_parallel(ptr noundef %p, i8 noundef %n) {
entry:
  br label %outer
outer:
  %i = phi i8 [ 0, %entry ], [ %i1, %latch ]
  br label %inner
inner:
  %j = phi i8 [ 0, %outer ], [ %j1, %inner ]
  %a = getelementptr i8, ptr %p, i8 %j
  store i8 %i, ptr %a, !llvm.access.group !12
  %j1 = add i8 %j, 1
  %c = icmp eq i8 %j1, 2
  br i1 %c, label %latch, label %inner, !llvm.loop !14
latch:
  %i1 = add i8 %i, 1
  %d = icmp eq i8 %i1, 2
  br i1 %d, label %exit, label %outer
exit:
  ret void
}
define void @tgt_other_loop_parallel(ptr noundef %p, i8 noundef %n) {
entry:
  br label %outer
outer:
  %i = phi i8 [ 0, %entry ], [ %i1, %latch ]
  br label %inner
inner:
  %j = phi i8 [ 0, %outer ], [ %j1, %inner ]
  %a = getelementptr i8, ptr %p, i8 %j
  store i8 %i, ptr %a, !llvm.access.group !12
  %j1 = add i8 %j, 1
  %c = icmp eq i8 %j1, 2
  br i1 %c, label %latch, label %inner
latch:
  %i1 = add i8 %i, 1
  %d = icmp eq i8 %i1, 2
  br i1 %d, label %exit, label %outer, !llvm.loop !14
exit:
  ret void
}

; Only the target's slots may share an address.
define i1 @src_shorter_lives() {
  %a = alloca i8
  %b = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @llvm.lifetime.end.p0(ptr %a)
  %i = ptrtoint ptr %a to i64
  %j = ptrtoint ptr %b to i64
  %c = icmp eq i64 %i, %j
  ret i1 %c
}
define i1 @tgt_shorter_lives() {
  %a = alloca i8
  %b = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  %i = ptrtoint ptr %a to i64
  %j = ptrtoint ptr %b to i64
  %c = icmp eq i64 %i, %j
  ret i1 %c
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
!3 = !{!"root"}
!4 = !{!"char", !3, i64 0}
!5 = !{!"int", !4, i64 0}
!6 = !{!"float", !4, i64 0}
!7 = !{!5, !5, i64 0}
!8 = !{!6, !6, i64 0}
!9 = !{!"llvm.loop.mustprogress"}
!10 = distinct !{!10, !9}
!11 = distinct !{!11, !9}
!12 = distinct !{}
!13 = !{!"llvm.loop.parallel_accesses", !12}
!14 = distinct !{!14, !13}
