; Space 3 is narrow, space 4 is not integral, and space 7 has bits beside its address.
target datalayout = "e-p3:16:16-p5:32:32-p7:64:64:64:32-A5-ni:4"

@table = addrspace(3) constant [2 x i32] [i32 5, i32 6], align 4
@shared = addrspace(1) global i32 0, align 4
@alias = alias i32, ptr addrspace(1) @shared
declare i8 @peek(ptr addrspace(1)) memory(argmem: read) nounwind willreturn

define i32 @src_proved_forwarded_store(ptr addrspace(3) %p) {
  store i32 3, ptr addrspace(3) %p
  %v = load i32, ptr addrspace(3) %p
  ret i32 %v
}
define i32 @tgt_proved_forwarded_store(ptr addrspace(3) %p) {
  store i32 3, ptr addrspace(3) %p
  ret i32 3
}

define i32 @src_proved_constant_read() {
  %p = getelementptr inbounds i32, ptr addrspace(3) @table, i16 1
  %v = load i32, ptr addrspace(3) %p
  ret i32 %v
}
define i32 @tgt_proved_constant_read() {
  ret i32 6
}

define i32 @src_proved_alias() {
  %v = load i32, ptr addrspace(1) @alias
  ret i32 %v
}
define i32 @tgt_proved_alias() {
  %v = load i32, ptr addrspace(1) @shared
  ret i32 %v
}

define i32 @src_proved_slot_promoted(i32 %x) {
  %s = alloca i32, addrspace(5)
  store i32 %x, ptr addrspace(5) %s
  %v = load i32, ptr addrspace(5) %s
  ret i32 %v
}
define i32 @tgt_proved_slot_promoted(i32 %x) {
  ret i32 %x
}

define ptr addrspace(3) @src_proved_index_truncated(ptr addrspace(3) %p, i64 %i) {
  %q = getelementptr i32, ptr addrspace(3) %p, i64 %i
  ret ptr addrspace(3) %q
}
define ptr addrspace(3) @tgt_proved_index_truncated(ptr addrspace(3) %p, i64 %i) {
  %n = trunc i64 %i to i16
  %q = getelementptr i32, ptr addrspace(3) %p, i16 %n
  ret ptr addrspace(3) %q
}

define i32 @src_wrong_spaces_alias(ptr addrspace(1) %p, ptr %q) {
  store i32 1, ptr addrspace(1) %p
  store i32 2, ptr %q
  %v = load i32, ptr addrspace(1) %p
  ret i32 %v
}
define i32 @tgt_wrong_spaces_alias(ptr addrspace(1) %p, ptr %q) {
  store i32 1, ptr addrspace(1) %p
  store i32 2, ptr %q
  ret i32 1
}

define i32 @src_unproved_other_bits_rule_out_aliasing(ptr addrspace(1) noundef %p, ptr noundef %q) {
  %i = ptrtoint ptr addrspace(1) %p to i64
  %j = ptrtoint ptr %q to i64
  %c = icmp ne i64 %i, %j
  call void @llvm.assume(i1 %c)
  store i32 1, ptr addrspace(1) %p
  store i32 2, ptr %q
  %v = load i32, ptr addrspace(1) %p
  ret i32 %v
}
define i32 @tgt_unproved_other_bits_rule_out_aliasing(ptr addrspace(1) noundef %p, ptr noundef %q) {
  store i32 1, ptr addrspace(1) %p
  store i32 2, ptr %q
  ret i32 1
}

define i32 @src_wrong_null_is_an_address() {
  %v = load i32, ptr addrspace(1) null
  ret i32 %v
}
define i32 @tgt_wrong_null_is_an_address() {
  unreachable
}

define i1 @src_wrong_access_implies_not_null(ptr addrspace(1) %p) {
  store i8 0, ptr addrspace(1) %p
  %c = icmp eq ptr addrspace(1) %p, null
  ret i1 %c
}
define i1 @tgt_wrong_access_implies_not_null(ptr addrspace(1) %p) {
  store i8 0, ptr addrspace(1) %p
  ret i1 false
}

define i1 @src_wrong_global_is_not_null() {
  %c = icmp eq ptr addrspace(1) @shared, null
  ret i1 %c
}
define i1 @tgt_wrong_global_is_not_null() {
  ret i1 false
}

define i8 @src_undecided_round_trip_at_null(ptr addrspace(3) noundef %p) {
  %i = ptrtoint ptr addrspace(3) %p to i16
  %q = inttoptr i16 %i to ptr addrspace(3)
  %v = load i8, ptr addrspace(3) %q
  ret i8 %v
}
define i8 @tgt_undecided_round_trip_at_null(ptr addrspace(3) noundef %p) {
  %v = load i8, ptr addrspace(3) %p
  ret i8 %v
}

define ptr addrspace(1) @src_proved_null_from_zero_bytes(ptr %p) {
  store i64 0, ptr %p, align 8
  %q = load ptr addrspace(1), ptr %p
  ret ptr addrspace(1) %q
}
define ptr addrspace(1) @tgt_proved_null_from_zero_bytes(ptr %p) {
  store i64 0, ptr %p, align 8
  ret ptr addrspace(1) null
}

define void @src_wrong_neighbouring_pointers_share_an_object(ptr %p) {
  %second = getelementptr i8, ptr %p, i64 4
  %a = load ptr addrspace(5), ptr %p, align 8
  %b = load ptr addrspace(5), ptr %second, align 4
  %i = ptrtoint ptr addrspace(5) %a to i32
  %j = ptrtoint ptr addrspace(5) %b to i32
  %d = sub i32 %j, %i
  store i8 0, ptr addrspace(5) %a
  store i8 0, ptr addrspace(5) %b
  ret void
}
define void @tgt_wrong_neighbouring_pointers_share_an_object(ptr %p) {
  %second = getelementptr i8, ptr %p, i64 4
  %a = load ptr addrspace(5), ptr %p, align 8
  %b = load ptr addrspace(5), ptr %second, align 4
  %i = ptrtoint ptr addrspace(5) %a to i32
  %j = ptrtoint ptr addrspace(5) %b to i32
  %d = sub i32 %j, %i
  store i8 0, ptr addrspace(5) %a
  %r = getelementptr i8, ptr addrspace(5) %a, i32 %d
  store i8 0, ptr addrspace(5) %r
  ret void
}

define i32 @src_proved_access_through_the_original_space(ptr addrspace(1) noundef %p) {
  %g = addrspacecast ptr addrspace(1) %p to ptr
  %v = load i32, ptr %g
  ret i32 %v
}
define i32 @tgt_proved_access_through_the_original_space(ptr addrspace(1) noundef %p) {
  %v = load i32, ptr addrspace(1) %p
  ret i32 %v
}

define i32 @src_unproved_access_through_a_new_cast(ptr noundef %p) {
  %v = load i32, ptr %p
  ret i32 %v
}
define i32 @tgt_unproved_access_through_a_new_cast(ptr noundef %p) {
  %g = addrspacecast ptr %p to ptr addrspace(1)
  %v = load i32, ptr addrspace(1) %g
  ret i32 %v
}

define ptr addrspace(1) @src_unproved_cast_keeps_null() {
  %q = addrspacecast ptr null to ptr addrspace(1)
  ret ptr addrspace(1) %q
}
define ptr addrspace(1) @tgt_unproved_cast_keeps_null() {
  ret ptr addrspace(1) null
}

define i64 @src_unproved_cast_keeps_the_bits(ptr noundef dereferenceable(1) %p) {
  %q = addrspacecast ptr %p to ptr addrspace(1)
  %i = ptrtoint ptr addrspace(1) %q to i64
  ret i64 %i
}
define i64 @tgt_unproved_cast_keeps_the_bits(ptr noundef dereferenceable(1) %p) {
  %i = ptrtoint ptr %p to i64
  ret i64 %i
}

define void @src_unproved_volatile_access_changes_space(ptr addrspace(1) noundef dereferenceable(1) %p) {
  %g = addrspacecast ptr addrspace(1) %p to ptr
  store volatile i8 0, ptr %g
  ret void
}
define void @tgt_unproved_volatile_access_changes_space(ptr addrspace(1) noundef dereferenceable(1) %p) {
  store volatile i8 0, ptr addrspace(1) %p
  ret void
}

define i64 @src_proved_unstable_casts_merged(ptr addrspace(4) noundef %p) {
  %i = ptrtoint ptr addrspace(4) %p to i64
  %j = ptrtoint ptr addrspace(4) %p to i64
  %d = sub i64 %i, %j
  ret i64 %d
}
define i64 @tgt_proved_unstable_casts_merged(ptr addrspace(4) noundef %p) {
  %i = ptrtoint ptr addrspace(4) %p to i64
  %d = sub i64 %i, %i
  ret i64 %d
}

define i64 @src_unproved_unstable_cast_repeated(ptr addrspace(4) noundef %p) {
  %i = ptrtoint ptr addrspace(4) %p to i64
  %d = sub i64 %i, %i
  ret i64 %d
}
define i64 @tgt_unproved_unstable_cast_repeated(ptr addrspace(4) noundef %p) {
  %i = ptrtoint ptr addrspace(4) %p to i64
  %j = ptrtoint ptr addrspace(4) %p to i64
  %d = sub i64 %i, %j
  ret i64 %d
}

define i1 @src_proved_only_addresses_are_compared(ptr addrspace(7) %p, ptr addrspace(7) %q) {
  %c = icmp eq ptr addrspace(7) %p, %q
  ret i1 %c
}
define i1 @tgt_proved_only_addresses_are_compared(ptr addrspace(7) %p, ptr addrspace(7) %q) {
  %i = ptrtoaddr ptr addrspace(7) %p to i32
  %j = ptrtoaddr ptr addrspace(7) %q to i32
  %c = icmp eq i32 %i, %j
  ret i1 %c
}

define i64 @src_wrong_offset_carries_past_the_address(ptr addrspace(7) %p) {
  %q = getelementptr i8, ptr addrspace(7) %p, i32 1
  %i = ptrtoint ptr addrspace(7) %q to i64
  ret i64 %i
}
define i64 @tgt_wrong_offset_carries_past_the_address(ptr addrspace(7) %p) {
  %i = ptrtoint ptr addrspace(7) %p to i64
  %j = add i64 %i, 1
  ret i64 %j
}

define void @src_proved_loop_in_another_space(ptr addrspace(1) noundef %p, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %q = getelementptr i32, ptr addrspace(1) %p, i64 %i
  store i32 1, ptr addrspace(1) %q
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
define void @tgt_proved_loop_in_another_space(ptr addrspace(1) noundef %p, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %q = getelementptr [4 x i8], ptr addrspace(1) %p, i64 %i
  store i32 1, ptr addrspace(1) %q
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define i1 @src_wrong_null_overwrites_a_pointer(ptr noundef %p, ptr noundef %q, ptr addrspace(1) %other) {
  %old = load ptr, ptr %p, align 8
  %x = load i8, ptr %old
  store ptr null, ptr %q, align 8
  %new = load ptr, ptr %p, align 8
  %c = icmp eq ptr %new, null
  ret i1 %c
}
define i1 @tgt_wrong_null_overwrites_a_pointer(ptr noundef %p, ptr noundef %q, ptr addrspace(1) %other) {
  store ptr null, ptr %q, align 8
  ret i1 false
}

define void @src_proved_pointer_stored_back(ptr noundef %p) {
  %old = load ptr addrspace(1), ptr %p, align 8
  store ptr addrspace(1) %old, ptr %p, align 8
  ret void
}
define void @tgt_proved_pointer_stored_back(ptr noundef %p) {
  ret void
}

define ptr addrspace(1) @src_proved_offset_from_null_forwarded(ptr noundef %p) {
  %q = getelementptr i8, ptr addrspace(1) null, i64 5
  store ptr addrspace(1) %q, ptr %p, align 8
  %r = load ptr addrspace(1), ptr %p, align 8
  ret ptr addrspace(1) %r
}
define ptr addrspace(1) @tgt_proved_offset_from_null_forwarded(ptr noundef %p) {
  %q = getelementptr i8, ptr addrspace(1) null, i64 5
  store ptr addrspace(1) %q, ptr %p, align 8
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @src_undecided_other_pointer_at_zero(ptr addrspace(1) noundef %p, ptr addrspace(1) noundef %q) {
  %a = icmp eq ptr addrspace(1) %p, null
  %b = icmp eq ptr addrspace(1) %q, null
  call void @llvm.assume(i1 %a)
  call void @llvm.assume(i1 %b)
  ret ptr addrspace(1) %p
}
define ptr addrspace(1) @tgt_undecided_other_pointer_at_zero(ptr addrspace(1) noundef %p, ptr addrspace(1) noundef %q) {
  ret ptr addrspace(1) %q
}

define void @src_unproved_fill_gains_nonnull(ptr addrspace(1) noundef %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %i
  store i8 0, ptr addrspace(1) %q
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
define void @tgt_unproved_fill_gains_nonnull(ptr addrspace(1) noundef %p) {
  call void @llvm.memset.p1.i64(ptr addrspace(1) nonnull %p, i8 0, i64 100, i1 false)
  ret void
}

define i8 @src_proved_pointer_forwarded_to_a_call(ptr noundef %p, ptr addrspace(1) noundef %q) {
  store ptr addrspace(1) %q, ptr %p, align 8
  %r = load ptr addrspace(1), ptr %p, align 8
  %v = call i8 @peek(ptr addrspace(1) %r)
  ret i8 %v
}
define i8 @tgt_proved_pointer_forwarded_to_a_call(ptr noundef %p, ptr addrspace(1) noundef %q) {
  store ptr addrspace(1) %q, ptr %p, align 8
  %v = call i8 @peek(ptr addrspace(1) %q)
  ret i8 %v
}

define ptr addrspace(1) @src_undecided_null_becomes_an_equal_pointer(ptr addrspace(1) noundef %p) {
  %c = icmp eq ptr addrspace(1) %p, null
  %r = select i1 %c, ptr addrspace(1) null, ptr addrspace(1) %p
  ret ptr addrspace(1) %r
}
define ptr addrspace(1) @tgt_undecided_null_becomes_an_equal_pointer(ptr addrspace(1) noundef %p) {
  ret ptr addrspace(1) %p
}
