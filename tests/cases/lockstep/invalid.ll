; Near misses of the rewrites in valid.ll. None is right.
@g = global i32 0

declare void @use(i32)
declare void @take(ptr)
declare ptr @pass(ptr)
declare void @other()
declare i32 @peek() memory(read) nounwind willreturn
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
declare void @llvm.assume(i1)
declare i32 @stop() memory(none) nounwind
declare i1 @again()

define void @src_flag_on_the_other_way(i32 %x) {
  %c = icmp ult i32 %x, 9
  br i1 %c, label %b, label %a
a:
  %y = add i32 %x, 1
  call void @use(i32 %y)
  br label %b
b:
  ret void
}
define void @tgt_flag_on_the_other_way(i32 %x) {
  %c = icmp ult i32 %x, 9
  br i1 %c, label %b, label %a
a:
  %y = add nuw i32 %x, 1
  call void @use(i32 %y)
  br label %b
b:
  ret void
}

define void @src_other_bound(i32 %x) {
  %c = icmp ult i32 %x, 9
  br i1 %c, label %a, label %b
a:
  %y = add i32 %x, 1
  call void @use(i32 %y)
  br label %b
b:
  ret void
}
define void @tgt_other_bound(i32 %x) {
  %c = icmp ult i32 %x, 10
  br i1 %c, label %a, label %b
a:
  %y = add nuw i32 %x, 1
  call void @use(i32 %y)
  br label %b
b:
  ret void
}

define i32 @src_second_mention_of_undef(i32 %x) {
  %y = mul i32 %x, 2
  ret i32 %y
}
define i32 @tgt_second_mention_of_undef(i32 %x) {
  %y = add i32 %x, %x
  ret i32 %y
}

define i1 @src_select_to_and_of_poison(i1 %a, i1 %b) {
  %y = select i1 %a, i1 %b, i1 false
  ret i1 %y
}
define i1 @tgt_select_to_and_of_poison(i1 %a, i1 %b) {
  %y = and i1 %a, %b
  ret i1 %y
}

define i32 @src_branch_on_poison(i1 %c) {
  %y = select i1 %c, i32 1, i32 2
  ret i32 %y
}
define i32 @tgt_branch_on_poison(i1 %c) {
  br i1 %c, label %a, label %b
a:
  ret i32 1
b:
  ret i32 2
}

define void @src_merged_branches_with_and(i1 %c, i1 %d) {
  br i1 %c, label %m, label %b
m:
  br i1 %d, label %a, label %b
a:
  call void @other()
  br label %b
b:
  ret void
}
define void @tgt_merged_branches_with_and(i1 %c, i1 %d) {
  %e = and i1 %c, %d
  br i1 %e, label %a, label %b
a:
  call void @other()
  br label %b
b:
  ret void
}

define void @src_merged_branches_with_or(i1 %c, i1 %d) {
  br i1 %c, label %m, label %b
m:
  br i1 %d, label %a, label %b
a:
  call void @other()
  br label %b
b:
  ret void
}
define void @tgt_merged_branches_with_or(i1 %c, i1 %d) {
  %e = select i1 %c, i1 true, i1 %d
  br i1 %e, label %a, label %b
a:
  call void @other()
  br label %b
b:
  ret void
}

define i32 @src_switch_on_undef(i32 %x) {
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
define i32 @tgt_switch_on_undef(i32 %x) {
  %f = freeze i32 %x
  switch i32 %x, label %z [i32 1, label %a i32 2, label %b]
a:
  ret i32 5
b:
  ret i32 6
z:
  ret i32 7
}

define i32 @src_switch_with_another_case(i32 %x) {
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
define i32 @tgt_switch_with_another_case(i32 %x) {
  %f = freeze i32 %x
  switch i32 %f, label %z [i32 1, label %a i32 3, label %b]
a:
  ret i32 5
b:
  ret i32 6
z:
  ret i32 7
}

define void @src_speculated_division(i1 %c, i32 %x) {
  br i1 %c, label %a, label %b
a:
  %y = udiv i32 3, %x
  br label %b
b:
  %z = phi i32 [%y, %a], [0, %0]
  call void @use(i32 %z)
  ret void
}
define void @tgt_speculated_division(i1 %c, i32 %x) {
  %y = udiv i32 3, %x
  %z = select i1 %c, i32 %y, i32 0
  call void @use(i32 %z)
  ret void
}

define void @src_speculated_signed_division(i1 %c, i32 %x) {
  br i1 %c, label %a, label %b
a:
  %y = sdiv i32 %x, -1
  br label %b
b:
  %z = phi i32 [%y, %a], [0, %0]
  call void @use(i32 %z)
  ret void
}
define void @tgt_speculated_signed_division(i1 %c, i32 %x) {
  %y = sdiv i32 %x, -1
  %z = select i1 %c, i32 %y, i32 0
  call void @use(i32 %z)
  ret void
}

define i32 @src_load_past_its_type(ptr %p, ptr %q) {
  %a = load i32, ptr %p, !tbaa !3
  store float 0.0, ptr %q, !tbaa !3
  %b = load i32, ptr %p, !tbaa !3
  %r = sub i32 %a, %b
  ret i32 %r
}
define i32 @tgt_load_past_its_type(ptr %p, ptr %q) {
  %a = load i32, ptr %p, !tbaa !3
  store float 0.0, ptr %q, !tbaa !3
  %r = sub i32 %a, %a
  ret i32 %r
}

define i32 @src_load_past_a_call(ptr %p, ptr %q) {
  %a = load i32, ptr %p, !tbaa !3
  call void @other()
  %b = load i32, ptr %p, !tbaa !3
  %r = sub i32 %a, %b
  ret i32 %r
}
define i32 @tgt_load_past_a_call(ptr %p, ptr %q) {
  %a = load i32, ptr %p, !tbaa !3
  call void @other()
  %r = sub i32 %a, %a
  ret i32 %r
}

define i32 @src_new_type_tag(ptr %p, ptr %q) {
  %a = load i32, ptr %p, !tbaa !3
  store float 0.0, ptr %q
  %b = load i32, ptr %p, !tbaa !3
  %r = sub i32 %a, %b
  ret i32 %r
}
define i32 @tgt_new_type_tag(ptr %p, ptr %q) {
  %a = load i32, ptr %p, !tbaa !3
  store float 0.0, ptr %q, !tbaa !4
  %r = sub i32 %a, %a
  ret i32 %r
}

define i32 @src_load_past_its_last_byte(ptr %p) {
  store i32 1, ptr %p
  %q = getelementptr i8, ptr %p, i64 3
  store i8 0, ptr %q
  %b = load i32, ptr %p
  ret i32 %b
}
define i32 @tgt_load_past_its_last_byte(ptr %p) {
  store i32 1, ptr %p
  %q = getelementptr i8, ptr %p, i64 3
  store i8 0, ptr %q
  ret i32 1
}

define i32 @src_volatile_load_dropped(ptr %p) {
  store i32 1, ptr %p
  %q = getelementptr i8, ptr %p, i64 4
  store i8 0, ptr %q
  %b = load volatile i32, ptr %p
  ret i32 %b
}
define i32 @tgt_volatile_load_dropped(ptr %p) {
  store i32 1, ptr %p
  %q = getelementptr i8, ptr %p, i64 4
  store i8 0, ptr %q
  ret i32 1
}

define i32 @src_load_past_a_larger_index(ptr %p, i64 %i) {
  %e = getelementptr i8, ptr %p, i64 8
  store i32 1, ptr %e
  %j = and i64 %i, 8
  %q = getelementptr i8, ptr %p, i64 %j
  store i8 0, ptr %q
  %b = load i32, ptr %e
  ret i32 %b
}
define i32 @tgt_load_past_a_larger_index(ptr %p, i64 %i) {
  %e = getelementptr i8, ptr %p, i64 8
  store i32 1, ptr %e
  %j = and i64 %i, 8
  %q = getelementptr i8, ptr %p, i64 %j
  store i8 0, ptr %q
  ret i32 1
}

define i32 @src_escaped_slot() {
  %s = alloca i32
  call void @take(ptr %s)
  store i32 1, ptr %s
  call void @other()
  %b = load i32, ptr %s
  ret i32 %b
}
define i32 @tgt_escaped_slot() {
  %s = alloca i32
  call void @take(ptr %s)
  store i32 1, ptr %s
  call void @other()
  ret i32 1
}

define i32 @src_load_of_one_way(ptr %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  %x = load i32, ptr %p, align 4
  ret i32 %x
b:
  %y = add i32 poison, 0
  ret i32 %y
}
define i32 @tgt_load_of_one_way(ptr %p, i1 %c) {
  %x = load i32, ptr %p, align 4
  ret i32 %x
}

define i32 @src_load_before_a_call(ptr %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  %x = load i32, ptr %p, align 4
  ret i32 %x
b:
  %k = call i32 @stop()
  %y = load i32, ptr %p, align 4
  ret i32 %y
}
define i32 @tgt_load_before_a_call(ptr %p, i1 %c) {
  %x = load i32, ptr %p, align 4
  ret i32 %x
}

define i32 @src_load_more_aligned(ptr %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  %x = load i32, ptr %p, align 4
  ret i32 %x
b:
  %y = load i32, ptr %p, align 4
  ret i32 %y
}
define i32 @tgt_load_more_aligned(ptr %p, i1 %c) {
  %x = load i32, ptr %p, align 8
  ret i32 %x
}

define i32 @src_load_with_noundef(ptr %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  %x = load i32, ptr %p, align 4
  ret i32 %x
b:
  %y = load i32, ptr %p, align 4
  ret i32 %y
}
define i32 @tgt_load_with_noundef(ptr %p, i1 %c) {
  %x = load i32, ptr %p, align 4, !noundef !{}
  ret i32 %x
}

define i32 @src_load_with_range(ptr %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  %x = load i32, ptr %p, align 4
  ret i32 %x
b:
  %y = load i32, ptr %p, align 4
  ret i32 %y
}
define i32 @tgt_load_with_range(ptr %p, i1 %c) {
  %x = load i32, ptr %p, align 4, !range !{i32 0, i32 2}
  ret i32 %x
}

define i32 @src_speculated_past_the_end(ptr align 4 dereferenceable(3) %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  %x = load i32, ptr %p
  ret i32 %x
b:
  ret i32 0
}
define i32 @tgt_speculated_past_the_end(ptr align 4 dereferenceable(3) %p, i1 %c) {
  %x = load i32, ptr %p
  %r = select i1 %c, i32 %x, i32 0
  ret i32 %r
}

define i32 @src_speculated_misaligned(ptr dereferenceable(4) %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  %x = load i32, ptr %p
  ret i32 %x
b:
  ret i32 0
}
define i32 @tgt_speculated_misaligned(ptr dereferenceable(4) %p, i1 %c) {
  %x = load i32, ptr %p
  %r = select i1 %c, i32 %x, i32 0
  ret i32 %r
}

define void @src_store_that_a_load_sees(ptr %p, ptr %q) {
  store i32 1, ptr %p
  %a = load i32, ptr %q
  store i32 2, ptr %p
  call void @use(i32 %a)
  ret void
}
define void @tgt_store_that_a_load_sees(ptr %p, ptr %q) {
  %a = load i32, ptr %q
  store i32 2, ptr %p
  call void @use(i32 %a)
  ret void
}

define void @src_store_that_a_call_sees(ptr %p, ptr %q) {
  store i32 1, ptr %p
  %a = call i32 @peek()
  store i32 2, ptr %p
  call void @use(i32 %a)
  ret void
}
define void @tgt_store_that_a_call_sees(ptr %p, ptr %q) {
  %a = call i32 @peek()
  store i32 2, ptr %p
  call void @use(i32 %a)
  ret void
}

define void @src_store_half_overwritten(ptr %p, ptr %q) {
  store i32 1, ptr %p
  %a = add i32 0, 0
  store i16 2, ptr %p
  call void @use(i32 %a)
  ret void
}
define void @tgt_store_half_overwritten(ptr %p, ptr %q) {
  %a = add i32 0, 0
  store i16 2, ptr %p
  call void @use(i32 %a)
  ret void
}

define void @src_tail_call_after_an_escape(ptr %p) {
  %s = alloca i32
  call void @take(ptr %s)
  call void @take(ptr %p)
  ret void
}
define void @tgt_tail_call_after_an_escape(ptr %p) {
  %s = alloca i32
  call void @take(ptr %s)
  tail call void @take(ptr %p)
  ret void
}

define void @src_tail_call_with_a_slot(ptr %p) {
  %s = alloca i32
  call void @take(ptr captures(none) %s)
  call void @take(ptr captures(none) %s)
  ret void
}
define void @tgt_tail_call_with_a_slot(ptr %p) {
  %s = alloca i32
  call void @take(ptr captures(none) %s)
  tail call void @take(ptr captures(none) %s)
  ret void
}

define void @src_argument_newly_nonnull(ptr %p) {
  %s = alloca i32
  call void @take(ptr captures(none) %s)
  call void @take(ptr %p)
  ret void
}
define void @tgt_argument_newly_nonnull(ptr %p) {
  %s = alloca i32
  call void @take(ptr captures(none) %s)
  tail call void @take(ptr nonnull %p)
  ret void
}

define void @src_argument_newly_noundef(ptr %p) {
  %s = alloca i32
  call void @take(ptr captures(none) %s)
  call void @take(ptr %p)
  ret void
}
define void @tgt_argument_newly_noundef(ptr %p) {
  %s = alloca i32
  call void @take(ptr captures(none) %s)
  tail call void @take(ptr noundef %p)
  ret void
}

define void @src_call_newly_nounwind(ptr %p) {
  %s = alloca i32
  call void @take(ptr captures(none) %s)
  call void @take(ptr %p)
  ret void
}
define void @tgt_call_newly_nounwind(ptr %p) {
  %s = alloca i32
  call void @take(ptr captures(none) %s)
  tail call void @take(ptr %p) nounwind
  ret void
}

define void @src_call_dropped(ptr %p) {
  %s = alloca i32
  call void @take(ptr captures(none) %s)
  call void @take(ptr %p)
  ret void
}
define void @tgt_call_dropped(ptr %p) {
  %s = alloca i32
  call void @take(ptr captures(none) %s)
  ret void
}

define void @src_only_an_end_kept() {
  %s = alloca i32
  call void @llvm.lifetime.start.p0(ptr %s)
  call void @take(ptr %s)
  call void @llvm.lifetime.end.p0(ptr %s)
  call void @llvm.lifetime.start.p0(ptr %s)
  call void @take(ptr %s)
  ret void
}
define void @tgt_only_an_end_kept() {
  %s = alloca i32
  call void @take(ptr %s)
  call void @llvm.lifetime.end.p0(ptr %s)
  call void @take(ptr %s)
  ret void
}

define void @src_smaller_slot() {
  %s = alloca i32
  call void @llvm.lifetime.start.p0(ptr %s)
  call void @take(ptr %s)
  call void @llvm.lifetime.end.p0(ptr %s)
  call void @llvm.lifetime.start.p0(ptr %s)
  call void @take(ptr %s)
  ret void
}
define void @tgt_smaller_slot() {
  %s = alloca i16
  call void @take(ptr %s)
  call void @take(ptr %s)
  ret void
}

define i32 @src_freeze_dropped(i32 %x) {
  %a = freeze i32 %x
  %b = freeze i32 %x
  %r = sub i32 %a, %b
  ret i32 %r
}
define i32 @tgt_freeze_dropped(i32 %x) {
  %a = add i32 %x, 0
  %r = sub i32 %a, %a
  ret i32 %r
}

define i32 @src_freeze_repeated(i32 %x) {
  %a = freeze i32 %x
  %r = sub i32 %a, %a
  ret i32 %r
}
define i32 @tgt_freeze_repeated(i32 %x) {
  %a = freeze i32 %x
  %b = freeze i32 %x
  %r = sub i32 %a, %b
  ret i32 %r
}

define double @src_float_with_a_new_flag(double %x, double %y, ptr %p) {
  %a = fdiv double %x, %y
  %b = fdiv double %x, %y
  store double %a, ptr %p
  ret double %b
}
define double @tgt_float_with_a_new_flag(double %x, double %y, ptr %p) {
  %a = fdiv nnan double %x, %y
  store double %a, ptr %p
  ret double %a
}

define double @src_float_operands_swapped(double %x, double %y, ptr %p) {
  %a = fdiv double %x, %y
  %b = fdiv double %x, %y
  store double %a, ptr %p
  ret double %b
}
define double @tgt_float_operands_swapped(double %x, double %y, ptr %p) {
  %a = fdiv double %y, %x
  store double %a, ptr %p
  ret double %a
}

define double @src_float_repeated(double noundef %x, double noundef %y, ptr %p) {
  %a = fdiv double %x, %y
  store double %a, ptr %p
  ret double %a
}
define double @tgt_float_repeated(double noundef %x, double noundef %y, ptr %p) {
  %a = fdiv double %x, %y
  %b = fdiv double %x, %y
  store double %a, ptr %p
  ret double %b
}

define ptr @src_offset_newly_in_bounds(ptr %p, i64 %i) {
  %a = getelementptr i8, ptr %p, i64 %i
  %b = getelementptr inbounds i8, ptr %a, i64 4
  ret ptr %b
}
define ptr @tgt_offset_newly_in_bounds(ptr %p, i64 %i) {
  %j = add i64 %i, 4
  %b = getelementptr inbounds i8, ptr %p, i64 %j
  ret ptr %b
}

define ptr @src_equal_pointer_with_other_provenance(ptr noundef %p, ptr noundef %q) {
  %c = icmp eq ptr %p, %q
  br i1 %c, label %a, label %b
a:
  ret ptr %p
b:
  ret ptr null
}
define ptr @tgt_equal_pointer_with_other_provenance(ptr noundef %p, ptr noundef %q) {
  %c = icmp eq ptr %p, %q
  br i1 %c, label %a, label %b
a:
  ret ptr %q
b:
  ret ptr null
}

define i32 @src_undef_for_poison(i32 %x) {
  ret i32 undef
}
define i32 @tgt_undef_for_poison(i32 %x) {
  ret i32 %x
}

define void @src_poison_becomes_a_stored_capture(ptr captures(none) %p, ptr %q) {
  store ptr poison, ptr %q
  ret void
}
define void @tgt_poison_becomes_a_stored_capture(ptr captures(none) %p, ptr %q) {
  store ptr %p, ptr %q
  ret void
}

define void @src_poison_becomes_a_passed_capture(ptr captures(none) %p) {
  call void @take(ptr poison)
  ret void
}
define void @tgt_poison_becomes_a_passed_capture(ptr captures(none) %p) {
  call void @take(ptr %p)
  ret void
}

define ptr @src_poison_becomes_a_returned_capture(ptr captures(none) %p) {
  ret ptr poison
}
define ptr @tgt_poison_becomes_a_returned_capture(ptr captures(none) %p) {
  ret ptr %p
}

define i64 @src_poison_becomes_an_address(ptr captures(none) %p) {
  ret i64 poison
}
define i64 @tgt_poison_becomes_an_address(ptr captures(none) %p) {
  %a = ptrtoint ptr %p to i64
  ret i64 %a
}

define void @src_new_assumption(i1 noundef %c) {
  ret void
}
define void @tgt_new_assumption(i1 noundef %c) {
  call void @llvm.assume(i1 %c)
  ret void
}

define void @src_hoisted_past_its_type(ptr %p, ptr %q, ptr %r, i32 %n) {
  br label %h
h:
  %i = phi i32 [0, %0], [%j, %b]
  %c = icmp slt i32 %i, %n
  br i1 %c, label %b, label %z
b:
  %v = load i32, ptr %p, !tbaa !3
  store float 0.0, ptr %q, !tbaa !4
  %w = add i32 %v, %i
  store i32 %w, ptr %r, !tbaa !3
  %j = add nsw i32 %i, 1
  br label %h
z:
  ret void
}
define void @tgt_hoisted_past_its_type(ptr %p, ptr %q, ptr %r, i32 %n) {
  %g = icmp sgt i32 %n, 0
  br i1 %g, label %e, label %z
e:
  %v = load i32, ptr %p, !tbaa !3
  br label %b
b:
  %i = phi i32 [0, %e], [%j, %b]
  store float 0.0, ptr %q, !tbaa !4
  %w = add i32 %v, %i
  store i32 %w, ptr %r, !tbaa !3
  %j = add nsw i32 %i, 1
  %c = icmp slt i32 %j, %n
  br i1 %c, label %b, label %z
z:
  ret void
}

define void @src_rotated_with_one_lap_more(ptr %p, ptr %q, ptr %r, i32 %n) {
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
define void @tgt_rotated_with_one_lap_more(ptr %p, ptr %q, ptr %r, i32 %n) {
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
  %c = icmp sle i32 %j, %n
  br i1 %c, label %b, label %z
z:
  ret void
}

define void @src_rotated_with_another_step(ptr %p, ptr %q, ptr %r, i32 %n) {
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
define void @tgt_rotated_with_another_step(ptr %p, ptr %q, ptr %r, i32 %n) {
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
  %j = add nsw i32 %i, 2
  %c = icmp slt i32 %j, %n
  br i1 %c, label %b, label %z
z:
  ret void
}

define void @src_rotated_without_a_guard(ptr %p, ptr %q, ptr %r, i32 %n) {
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
define void @tgt_rotated_without_a_guard(ptr %p, ptr %q, ptr %r, i32 %n) {
  %g = icmp sgt i32 1, 0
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

define void @src_counter_begins_below_zero() {
  br label %h
h:
  %i = phi i32 [-9, %0], [%j, %h]
  call void @use(i32 %i)
  %j = add nsw i32 %i, 1
  %c = call i1 @again()
  br i1 %c, label %h, label %z
z:
  ret void
}
define void @tgt_counter_begins_below_zero() {
  br label %h
h:
  %i = phi i32 [-9, %0], [%j, %h]
  call void @use(i32 %i)
  %j = add nuw nsw i32 %i, 1
  %c = call i1 @again()
  br i1 %c, label %h, label %z
z:
  ret void
}

define void @src_counter_wraps() {
  br label %h
h:
  %i = phi i32 [0, %0], [%j, %h]
  call void @use(i32 %i)
  %j = add i32 %i, 1
  %c = call i1 @again()
  br i1 %c, label %h, label %z
z:
  ret void
}
define void @tgt_counter_wraps() {
  br label %h
h:
  %i = phi i32 [0, %0], [%j, %h]
  %k = and i32 %i, 2147483647
  call void @use(i32 %k)
  %j = add i32 %i, 1
  %c = call i1 @again()
  br i1 %c, label %h, label %z
z:
  ret void
}

define void @src_counter_differs_in_a_late_lap() {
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
define void @tgt_counter_differs_in_a_late_lap() {
  br label %h
h:
  %i = phi i32 [0, %0], [%j, %h]
  %t = icmp eq i32 %i, 1000
  %k = select i1 %t, i32 0, i32 %i
  call void @use(i32 %k)
  %j = add nsw i32 %i, 1
  %c = call i1 @again()
  br i1 %c, label %h, label %z
z:
  ret void
}

define void @src_widened_counter_that_wraps(ptr %p) {
  br label %h
h:
  %i = phi i32 [0, %0], [%j, %h]
  %x = sext i32 %i to i64
  %a = getelementptr i8, ptr %p, i64 %x
  store i8 0, ptr %a
  %j = add i32 %i, 1
  %c = call i1 @again()
  br i1 %c, label %h, label %z
z:
  ret void
}
define void @tgt_widened_counter_that_wraps(ptr %p) {
  br label %h
h:
  %i = phi i64 [0, %0], [%j, %h]
  %a = getelementptr i8, ptr %p, i64 %i
  store i8 0, ptr %a
  %j = add i64 %i, 1
  %c = call i1 @again()
  br i1 %c, label %h, label %z
z:
  ret void
}

define void @src_endless_loop_removed(i1 %c) {
  br label %h
h:
  br i1 %c, label %h, label %z
z:
  ret void
}
define void @tgt_endless_loop_removed(i1 %c) {
  ret void
}

define void @src_loop_newly_must_end(i1 %c) {
  br label %h
h:
  br i1 %c, label %h, label %z
z:
  ret void
}
define void @tgt_loop_newly_must_end(i1 %c) {
  br label %h
h:
  br i1 %c, label %h, label %z, !llvm.loop !5
z:
  ret void
}

define void @src_endless_loop_added(i1 noundef %c) {
  ret void
}
define void @tgt_endless_loop_added(i1 noundef %c) {
  br label %h
h:
  br i1 %c, label %h, label %z
z:
  ret void
}

define void @src_readonly_but_written(ptr %p, ptr %q) {
  %v = load i32, ptr %p
  store i32 %v, ptr %p
  ret void
}
define void @tgt_readonly_but_written(ptr readonly captures(none) %p, ptr writeonly captures(none) %q) nounwind nofree nosync willreturn norecurse memory(argmem: readwrite) {
  %v = load i32, ptr %p
  store i32 %v, ptr %p
  ret void
}

define void @src_writeonly_but_read(ptr %p, ptr %q) {
  %v = load i32, ptr %q
  store i32 %v, ptr %q
  ret void
}
define void @tgt_writeonly_but_read(ptr readonly captures(none) %p, ptr writeonly captures(none) %q) nounwind nofree nosync willreturn norecurse memory(argmem: readwrite) {
  %v = load i32, ptr %q
  store i32 %v, ptr %q
  ret void
}

define void @src_stored_but_not_captured(ptr %p, ptr %q) {
  %v = load i32, ptr %p
  store ptr %p, ptr %q
  ret void
}
define void @tgt_stored_but_not_captured(ptr readonly captures(none) %p, ptr writeonly captures(none) %q) nounwind nofree nosync willreturn norecurse memory(argmem: readwrite) {
  %v = load i32, ptr %p
  store ptr %p, ptr %q
  ret void
}

define void @src_global_but_only_arguments(ptr %p, ptr %q) {
  %v = load i32, ptr %p
  store i32 %v, ptr @g
  ret void
}
define void @tgt_global_but_only_arguments(ptr readonly captures(none) %p, ptr writeonly captures(none) %q) nounwind nofree nosync willreturn norecurse memory(argmem: readwrite) {
  %v = load i32, ptr %p
  store i32 %v, ptr @g
  ret void
}

define void @src_call_but_no_effects(ptr %p, ptr %q) {
  %v = load i32, ptr %p
  store i32 %v, ptr %q
  call void @other()
  ret void
}
define void @tgt_call_but_no_effects(ptr readonly captures(none) %p, ptr writeonly captures(none) %q) nounwind nofree nosync willreturn norecurse memory(argmem: readwrite) {
  %v = load i32, ptr %p
  store i32 %v, ptr %q
  call void @other()
  ret void
}

define void @src_loop_but_will_return(ptr %p, ptr %q) {
  %v = load i32, ptr %p
  store i32 %v, ptr %q
  br label %l
l:
  %c = icmp eq i32 %v, 0
  br i1 %c, label %l, label %z
z:
  ret void
}
define void @tgt_loop_but_will_return(ptr readonly captures(none) %p, ptr writeonly captures(none) %q) nounwind nofree nosync willreturn norecurse memory(argmem: readwrite) {
  %v = load i32, ptr %p
  store i32 %v, ptr %q
  br label %l
l:
  %c = icmp eq i32 %v, 0
  br i1 %c, label %l, label %z
z:
  ret void
}

define void @src_ordered_but_no_sync(ptr %p, ptr %q) {
  %v = load atomic i32, ptr %p seq_cst, align 4
  store i32 %v, ptr %q
  ret void
}
define void @tgt_ordered_but_no_sync(ptr readonly captures(none) %p, ptr writeonly captures(none) %q) nounwind nofree nosync willreturn norecurse memory(argmem: readwrite) {
  %v = load atomic i32, ptr %p seq_cst, align 4
  store i32 %v, ptr %q
  ret void
}

define i1 @src_known_operand_of_a_disjoint_or(i1 %a, i1 noundef %b) {
  call void @llvm.assume(i1 %a)
  ret i1 true
}
define i1 @tgt_known_operand_of_a_disjoint_or(i1 %a, i1 noundef %b) {
  %c = or disjoint i1 %a, %b
  ret i1 %c
}

define void @src_store_dead_after_one_choice(ptr %p, i1 %c) {
  %f = freeze i1 %c
  br i1 %f, label %m, label %z
m:
  store i32 1, ptr %p
  store i8 0, ptr @g
  %h = freeze i1 %c
  br i1 %h, label %a, label %z
a:
  store i32 2, ptr %p
  br label %z
z:
  ret void
}
define void @tgt_store_dead_after_one_choice(ptr %p, i1 %c) {
  %f = freeze i1 %c
  br i1 %f, label %m, label %z
m:
  store i8 0, ptr @g
  %h = freeze i1 %c
  br i1 %h, label %a, label %z
a:
  store i32 2, ptr %p
  br label %z
z:
  ret void
}

define ptr @src_load_through_a_merged_poison(ptr %p, ptr %q, i64 %i, i1 %c) {
  br i1 %c, label %a, label %b
a:
  %pa = getelementptr i8, ptr %p, i64 %i
  store i8 0, ptr %pa
  %x = getelementptr nuw i8, ptr %p, i64 %i
  br label %z
b:
  store i8 0, ptr %q
  br label %z
z:
  %r = phi ptr [%x, %a], [%q, %b]
  ret ptr %r
}
define ptr @tgt_load_through_a_merged_poison(ptr %p, ptr %q, i64 %i, i1 %c) {
  br i1 %c, label %a, label %b
a:
  %pa = getelementptr i8, ptr %p, i64 %i
  store i8 0, ptr %pa
  %x = getelementptr nuw i8, ptr %p, i64 %i
  br label %z
b:
  store i8 0, ptr %q
  br label %z
z:
  %r = phi ptr [%x, %a], [%q, %b]
  %v = load i8, ptr %r
  ret ptr %r
}

define i64 @src_address_from_another_way(ptr captures(none) %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  %i = ptrtoint ptr %p to i64
  ret i64 0
b:
  ret i64 poison
}
define i64 @tgt_address_from_another_way(ptr captures(none) %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  ret i64 0
b:
  %i = ptrtoint ptr %p to i64
  ret i64 %i
}

define i1 @src_more_than_a_test_for_null(ptr captures(address_is_null) %p, ptr %q) {
  %c = icmp eq ptr %p, null
  %r = select i1 %c, i1 false, i1 poison
  ret i1 %r
}
define i1 @tgt_more_than_a_test_for_null(ptr captures(address_is_null) %p, ptr %q) {
  %c = icmp eq ptr %p, null
  %d = icmp eq ptr %p, %q
  %r = select i1 %c, i1 false, i1 %d
  ret i1 %r
}

define void @src_frozen_poison_becomes_a_capture(ptr captures(none) %p) {
  %f = freeze ptr poison
  call void @take(ptr noundef %f)
  ret void
}
define void @tgt_frozen_poison_becomes_a_capture(ptr captures(none) %p) {
  %f = freeze ptr %p
  call void @take(ptr noundef %f)
  ret void
}

define i32 @src_type_of_an_earlier_lifetime() {
  %s = alloca i32
  call void @llvm.lifetime.start.p0(ptr %s)
  %q = call ptr @pass(ptr %s)
  store i32 1, ptr %s, !tbaa !3
  call void @use(i32 0) memory(read)
  call void @llvm.lifetime.end.p0(ptr %s)
  call void @llvm.lifetime.start.p0(ptr %s)
  store float 0.0, ptr %q, !tbaa !4
  %v = load i32, ptr %s
  ret i32 %v
}
define i32 @tgt_type_of_an_earlier_lifetime() {
  %s = alloca i32
  %q = call ptr @pass(ptr %s)
  store i32 1, ptr %s, !tbaa !3
  call void @use(i32 0) memory(read)
  store float 0.0, ptr %q, !tbaa !4
  ret i32 1
}

define i32 @src_poison_of_an_earlier_lifetime(i32 %x) {
  %s = alloca i32
  call void @llvm.lifetime.start.p0(ptr %s)
  store i32 %x, ptr %s
  call void @take(ptr %s) memory(read)
  call void @llvm.lifetime.end.p0(ptr %s)
  call void @llvm.lifetime.start.p0(ptr %s)
  %v = load i32, ptr %s
  ret i32 %v
}
define i32 @tgt_poison_of_an_earlier_lifetime(i32 %x) {
  %s = alloca i32
  store i32 %x, ptr %s
  call void @take(ptr %s) memory(read)
  %v = load i32, ptr %s
  ret i32 %v
}

define void @src_poison_of_an_earlier_lap() {
  %s = alloca i32
  br label %h
h:
  call void @llvm.lifetime.start.p0(ptr %s)
  call void @take(ptr %s)
  call void @llvm.lifetime.end.p0(ptr %s)
  br label %h
}
define void @tgt_poison_of_an_earlier_lap() {
  %s = alloca i32
  br label %h
h:
  call void @take(ptr %s)
  br label %h
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = distinct !{!5, !6}
!6 = !{!"llvm.loop.mustprogress"}
