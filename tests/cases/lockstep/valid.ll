; Rewrites that a walk in lockstep proves by itself. invalid.ll has near misses of each.
@g = global i32 0

declare void @use(i32)
declare void @take(ptr)
declare ptr @pass(ptr captures(none))
declare void @other()
declare i32 @peek() memory(read) nounwind willreturn
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
declare void @llvm.assume(i1)
declare i32 @stop() memory(none) nounwind
declare i1 @again()

define void @src_flag_from_a_branch(i32 %x) {
  %c = icmp ult i32 %x, 9
  br i1 %c, label %a, label %b
a:
  %y = add i32 %x, 1
  call void @use(i32 %y)
  br label %b
b:
  ret void
}
define void @tgt_flag_from_a_branch(i32 %x) {
  %c = icmp ult i32 %x, 9
  br i1 %c, label %a, label %b
a:
  %y = add nuw i32 %x, 1
  call void @use(i32 %y)
  br label %b
b:
  ret void
}

define i32 @src_second_mention(i32 noundef %x) {
  %y = mul i32 %x, 2
  ret i32 %y
}
define i32 @tgt_second_mention(i32 noundef %x) {
  %y = add i32 %x, %x
  ret i32 %y
}

define i1 @src_select_to_and(i1 %a, i1 noundef %b) {
  %y = select i1 %a, i1 %b, i1 false
  ret i1 %y
}
define i1 @tgt_select_to_and(i1 %a, i1 noundef %b) {
  %y = and i1 %a, %b
  ret i1 %y
}

define i32 @src_select_to_branch(i1 noundef %c) {
  %y = select i1 %c, i32 1, i32 2
  ret i32 %y
}
define i32 @tgt_select_to_branch(i1 noundef %c) {
  br i1 %c, label %a, label %b
a:
  ret i32 1
b:
  ret i32 2
}

define void @src_merged_branches(i1 %c, i1 %d) {
  br i1 %c, label %m, label %b
m:
  br i1 %d, label %a, label %b
a:
  call void @other()
  br label %b
b:
  ret void
}
define void @tgt_merged_branches(i1 %c, i1 %d) {
  %e = select i1 %c, i1 %d, i1 false
  br i1 %e, label %a, label %b
a:
  call void @other()
  br label %b
b:
  ret void
}

define i32 @src_switch_from_tests(i32 %x) {
  %c = icmp eq i32 %x, 1
  br i1 %c, label %a, label %m
m:
  %d = icmp eq i32 %x, 2
  br i1 %d, label %b, label %z
a:
  ret i32 5
b:
  ret i32 6
z:
  ret i32 7
}
define i32 @tgt_switch_from_tests(i32 %x) {
  %f = freeze i32 %x
  switch i32 %f, label %z [i32 1, label %a i32 2, label %b]
a:
  ret i32 5
b:
  ret i32 6
z:
  ret i32 7
}

define void @src_diamond_to_select(i1 %c, i32 %x) {
  br i1 %c, label %a, label %b
a:
  %y = udiv i32 %x, 3
  br label %b
b:
  %z = phi i32 [%y, %a], [0, %0]
  call void @use(i32 %z)
  ret void
}
define void @tgt_diamond_to_select(i1 %c, i32 %x) {
  %y = udiv i32 %x, 3
  %z = select i1 %c, i32 %y, i32 0
  call void @use(i32 %z)
  ret void
}

define i32 @src_load_past_another_type(ptr %p, ptr %q) {
  %a = load i32, ptr %p, !tbaa !3
  store float 0.0, ptr %q, !tbaa !4
  %b = load i32, ptr %p, !tbaa !3
  %r = sub i32 %a, %b
  ret i32 %r
}
define i32 @tgt_load_past_another_type(ptr %p, ptr %q) {
  %a = load i32, ptr %p, !tbaa !3
  store float 0.0, ptr %q, !tbaa !4
  %r = sub i32 %a, %a
  ret i32 %r
}

define i32 @src_load_past_another_offset(ptr %p) {
  store i32 1, ptr %p
  %q = getelementptr i8, ptr %p, i64 4
  store i8 0, ptr %q
  %b = load i32, ptr %p
  ret i32 %b
}
define i32 @tgt_load_past_another_offset(ptr %p) {
  store i32 1, ptr %p
  %q = getelementptr i8, ptr %p, i64 4
  store i8 0, ptr %q
  ret i32 1
}

define i32 @src_load_past_a_small_index(ptr %p, i64 %i) {
  %e = getelementptr i8, ptr %p, i64 8
  store i32 1, ptr %e
  %j = and i64 %i, 7
  %q = getelementptr i8, ptr %p, i64 %j
  store i8 0, ptr %q
  %b = load i32, ptr %e
  ret i32 %b
}
define i32 @tgt_load_past_a_small_index(ptr %p, i64 %i) {
  %e = getelementptr i8, ptr %p, i64 8
  store i32 1, ptr %e
  %j = and i64 %i, 7
  %q = getelementptr i8, ptr %p, i64 %j
  store i8 0, ptr %q
  ret i32 1
}

define i32 @src_private_slot() {
  %s = alloca i32
  call void @take(ptr captures(none) %s)
  store i32 1, ptr %s
  call void @other()
  %b = load i32, ptr %s
  ret i32 %b
}
define i32 @tgt_private_slot() {
  %s = alloca i32
  call void @take(ptr captures(none) %s)
  store i32 1, ptr %s
  call void @other()
  ret i32 1
}

define i32 @src_hoisted_load(ptr %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  %x = load i32, ptr %p, align 4
  ret i32 %x
b:
  %y = load i32, ptr %p, align 4
  ret i32 %y
}
define i32 @tgt_hoisted_load(ptr %p, i1 %c) {
  %x = load i32, ptr %p, align 4
  ret i32 %x
}

define i32 @src_speculated_load(ptr align 4 dereferenceable(4) %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  %x = load i32, ptr %p
  ret i32 %x
b:
  ret i32 0
}
define i32 @tgt_speculated_load(ptr align 4 dereferenceable(4) %p, i1 %c) {
  %x = load i32, ptr %p
  %r = select i1 %c, i32 %x, i32 0
  ret i32 %r
}

define void @src_dead_store(ptr %p, ptr %q) {
  store i32 1, ptr %p
  %a = add i32 0, 0
  store i32 2, ptr %p
  call void @use(i32 %a)
  ret void
}
define void @tgt_dead_store(ptr %p, ptr %q) {
  %a = add i32 0, 0
  store i32 2, ptr %p
  call void @use(i32 %a)
  ret void
}

define void @src_tail_call(ptr %p) {
  %s = alloca i32
  call void @take(ptr captures(none) %s)
  call void @take(ptr %p)
  ret void
}
define void @tgt_tail_call(ptr %p) {
  %s = alloca i32
  call void @take(ptr captures(none) %s)
  tail call void @take(ptr %p)
  ret void
}

define void @src_markers_dropped() {
  %s = alloca i32
  call void @llvm.lifetime.start.p0(ptr %s)
  call void @take(ptr %s)
  call void @take(ptr %s)
  call void @llvm.lifetime.end.p0(ptr %s)
  ret void
}
define void @tgt_markers_dropped() {
  %s = alloca i32
  call void @take(ptr %s)
  call void @take(ptr %s)
  ret void
}

define i32 @src_freezes_merged(i32 %x) {
  %a = freeze i32 %x
  %b = freeze i32 %x
  %r = sub i32 %a, %b
  ret i32 %r
}
define i32 @tgt_freezes_merged(i32 %x) {
  %a = freeze i32 %x
  %r = sub i32 %a, %a
  ret i32 %r
}

define double @src_floats_merged(double %x, double %y, ptr %p) {
  %a = fdiv double %x, %y
  %b = fdiv double %x, %y
  store double %a, ptr %p
  ret double %b
}
define double @tgt_floats_merged(double %x, double %y, ptr %p) {
  %a = fdiv double %x, %y
  store double %a, ptr %p
  ret double %a
}

define ptr @src_offsets_joined(ptr %p, i64 %i) {
  %a = getelementptr inbounds i8, ptr %p, i64 %i
  %b = getelementptr inbounds i8, ptr %a, i64 4
  ret ptr %b
}
define ptr @tgt_offsets_joined(ptr %p, i64 %i) {
  %j = add i64 %i, 4
  %b = getelementptr inbounds i8, ptr %p, i64 %j
  ret ptr %b
}

define void @src_rotated_and_hoisted(ptr %p, ptr %q, ptr %r, i32 %n) {
  br label %h
h:
  %i = phi i32 [0, %0], [%j, %b]
  %c = icmp slt i32 %i, %n
  br i1 %c, label %b, label %z
b:
  %v = load i32, ptr %p, !tbaa !3
  store float 0.0, ptr %q, !tbaa !4
  %w = add i32 %v, %i
  store i32 %w, ptr %r, !tbaa !4
  %j = add nsw i32 %i, 1
  br label %h
z:
  ret void
}
define void @tgt_rotated_and_hoisted(ptr %p, ptr %q, ptr %r, i32 %n) {
  %g = icmp sgt i32 %n, 0
  br i1 %g, label %e, label %z
e:
  %v = load i32, ptr %p, !tbaa !3
  br label %b
b:
  %i = phi i32 [0, %e], [%j, %b]
  store float 0.0, ptr %q, !tbaa !4
  %w = add i32 %v, %i
  store i32 %w, ptr %r, !tbaa !4
  %j = add nsw i32 %i, 1
  %c = icmp slt i32 %j, %n
  br i1 %c, label %b, label %z
z:
  ret void
}

define void @src_counter_is_not_negative() {
  br label %h
h:
  %i = phi i32 [0, %0], [%j, %h]
  call void @use(i32 %i)
  %j = add nsw i32 %i, 1
  %c = call i1 @again()
  br i1 %c, label %h, label %z
z:
  ret void
}
define void @tgt_counter_is_not_negative() {
  br label %h
h:
  %i = phi i32 [0, %0], [%j, %h]
  call void @use(i32 %i)
  %j = add nuw nsw i32 %i, 1
  %c = call i1 @again()
  br i1 %c, label %h, label %z
z:
  ret void
}

define void @src_widened_counter(ptr %p) {
  br label %h
h:
  %i = phi i32 [0, %0], [%j, %h]
  %x = sext i32 %i to i64
  %a = getelementptr i8, ptr %p, i64 %x
  store i8 0, ptr %a
  %j = add nsw i32 %i, 1
  %c = call i1 @again()
  br i1 %c, label %h, label %z
z:
  ret void
}
define void @tgt_widened_counter(ptr %p) {
  br label %h
h:
  %i = phi i64 [0, %0], [%j, %h]
  %a = getelementptr i8, ptr %p, i64 %i
  store i8 0, ptr %a
  %j = add nsw i64 %i, 1
  %c = call i1 @again()
  br i1 %c, label %h, label %z
z:
  ret void
}

define void @src_loop_that_must_end_removed(i1 %c) {
  br label %h
h:
  br i1 %c, label %h, label %z, !llvm.loop !5
z:
  ret void
}
define void @tgt_loop_that_must_end_removed(i1 %c) {
  ret void
}

define void @src_inferred_attributes(ptr %p, ptr %q) {
  %v = load i32, ptr %p
  store i32 %v, ptr %q
  ret void
}
define void @tgt_inferred_attributes(ptr readonly captures(none) %p, ptr writeonly captures(none) %q) nounwind nofree nosync willreturn norecurse memory(argmem: readwrite) {
  %v = load i32, ptr %p
  store i32 %v, ptr %q
  ret void
}

define i1 @src_test_for_null(ptr captures(address_is_null) %p, ptr captures(none) %q) {
  %r = call ptr @pass(ptr %q)
  %a = getelementptr inbounds i8, ptr %p, i64 4
  %c = icmp eq ptr %a, null
  %d = icmp eq ptr %r, @g
  %e = and i1 %c, %d
  ret i1 %e
}
define i1 @tgt_test_for_null(ptr captures(address_is_null) %p, ptr captures(none) %q) {
  %a = getelementptr inbounds i8, ptr %p, i64 4
  %c = icmp eq ptr %a, null
  %r = call ptr @pass(ptr %q)
  %d = icmp eq ptr %r, @g
  %e = and i1 %c, %d
  ret i1 %e
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = distinct !{!5, !6}
!6 = !{!"llvm.loop.mustprogress"}
