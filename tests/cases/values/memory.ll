; Pointers from integers, unordered and masked accesses, sizes of objects, and the stack pointer.
@number = global i64 0
declare ptr @malloc(i64)
declare i32 @pure(ptr) memory(none) nounwind willreturn
declare void @writes(ptr) memory(argmem: write)
@four = global i32 0

define i32 @src_wrong_store_through_an_integer_ignored(ptr noundef %p, i64 noundef %i) {
  store i32 1, ptr %p
  %q = inttoptr i64 %i to ptr
  store i32 2, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}
define i32 @tgt_wrong_store_through_an_integer_ignored(ptr noundef %p, i64 noundef %i) {
  store i32 1, ptr %p
  %q = inttoptr i64 %i to ptr
  store i32 2, ptr %q
  ret i32 1
}

define ptr @src_wrong_alignment_of_a_loaded_pointer(ptr %p) {
  %i = load i64, ptr %p, align 2
  %q = inttoptr i64 %i to ptr
  ret ptr %q
}
define ptr @tgt_wrong_alignment_of_a_loaded_pointer(ptr %p) {
  %q = load ptr, ptr %p, align 8
  ret ptr %q
}

; The LangRef bases the result on the pointer, and other readings give it each exposed provenance.
define ptr @src_undecided_round_trip_removed(ptr noundef %p) {
  %i = ptrtoint ptr %p to i64
  %q = inttoptr i64 %i to ptr
  ret ptr %q
}
define ptr @tgt_undecided_round_trip_removed(ptr noundef %p) {
  ret ptr %p
}

define i32 @src_proved_round_trip_of_a_slot() {
  %s = alloca i32
  %i = ptrtoint ptr %s to i64
  %q = inttoptr i64 %i to ptr
  store i32 2, ptr %q
  %v = load i32, ptr %s
  ret i32 %v
}
define i32 @tgt_proved_round_trip_of_a_slot() {
  ret i32 2
}

define i8 @src_proved_alignment_that_the_slot_lacks() {
  %s = alloca i32
  call void @llvm.memset.p0.i64(ptr align 16 %s, i8 0, i64 4, i1 false)
  %v = load i8, ptr %s
  ret i8 %v
}
define i8 @tgt_proved_alignment_that_the_slot_lacks() {
  %s = alloca i32
  call void @llvm.memset.p0.i64(ptr align 16 %s, i8 0, i64 4, i1 false)
  ret i8 0
}

define i32 @src_wrong_unordered_load_becomes_plain(ptr %p) {
  %v = load atomic i32, ptr %p unordered, align 4
  ret i32 %v
}
define i32 @tgt_wrong_unordered_load_becomes_plain(ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @src_proved_unordered_load_is_not_used(ptr %p) {
  %a = load atomic i32, ptr %p unordered, align 4
  %v = load i32, ptr %p
  ret i32 %v
}
define i32 @tgt_proved_unordered_load_is_not_used(ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}

define <2 x i32> @src_proved_masked_load_of_one_lane(ptr noundef %p) {
  %v = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr align 4 %p, <2 x i1> <i1 true, i1 false>, <2 x i32> zeroinitializer)
  ret <2 x i32> %v
}
define <2 x i32> @tgt_proved_masked_load_of_one_lane(ptr noundef %p) {
  %x = load i32, ptr %p
  %v = insertelement <2 x i32> zeroinitializer, i32 %x, i32 0
  ret <2 x i32> %v
}

define <2 x i8> @src_wrong_masked_load_reads_all(ptr %p, <2 x i1> %m) {
  %v = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, <2 x i1> %m, <2 x i8> zeroinitializer)
  ret <2 x i8> %v
}
define <2 x i8> @tgt_wrong_masked_load_reads_all(ptr %p, <2 x i1> %m) {
  %a = load <2 x i8>, ptr %p, align 1
  %v = select <2 x i1> %m, <2 x i8> %a, <2 x i8> zeroinitializer
  ret <2 x i8> %v
}

define void @src_proved_scatter_to_one_place(ptr noundef %p, <2 x i8> noundef %v) {
  %ps = getelementptr i8, ptr %p, <2 x i64> zeroinitializer
  call void @llvm.masked.scatter.v2i8.v2p0(<2 x i8> %v, <2 x ptr> %ps, <2 x i1> splat (i1 true))
  ret void
}
define void @tgt_proved_scatter_to_one_place(ptr noundef %p, <2 x i8> noundef %v) {
  %x = extractelement <2 x i8> %v, i32 1
  store i8 %x, ptr %p
  ret void
}

define void @src_wrong_compressed_store_keeps_its_lane(ptr %p, <2 x i8> %v) {
  call void @llvm.masked.compressstore.v2i8(<2 x i8> %v, ptr %p, <2 x i1> <i1 false, i1 true>)
  ret void
}
define void @tgt_wrong_compressed_store_keeps_its_lane(ptr %p, <2 x i8> %v) {
  call void @llvm.masked.store.v2i8.p0(<2 x i8> %v, ptr %p, <2 x i1> <i1 false, i1 true>)
  ret void
}

define i8 @src_proved_hints_dropped(ptr %p, i8 %x) {
  call void @llvm.prefetch.p0(ptr %p, i32 0, i32 3, i32 1)
  %r = call i8 @llvm.annotation.i8.p0(i8 %x, ptr null, ptr null, i32 1)
  ret i8 %r
}
define i8 @tgt_proved_hints_dropped(ptr %p, i8 %x) {
  ret i8 %x
}

define i64 @src_proved_read_past_an_empty_copy(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 0, i1 false)
  %v = load i64, ptr %p
  ret i64 %v
}
define i64 @tgt_proved_read_past_an_empty_copy(ptr %p, ptr %q) {
  %v = load i64, ptr %p
  ret i64 %v
}

define i64 @src_proved_size_of_a_block() {
  %p = call ptr @malloc(i64 4)
  store ptr %p, ptr @number
  %n = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 false, i1 false)
  ret i64 %n
}
define i64 @tgt_proved_size_of_a_block() {
  %p = call ptr @malloc(i64 4)
  store ptr %p, ptr @number
  ret i64 4
}

define i64 @src_proved_size_of_a_slot() {
  %s = alloca [8 x i8]
  %p = getelementptr i8, ptr %s, i64 3
  %n = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 false, i1 false)
  ret i64 %n
}
define i64 @tgt_proved_size_of_a_slot() {
  ret i64 5
}

define i64 @src_wrong_greatest_size_too_small() {
  %s = alloca [8 x i8]
  %n = call i64 @llvm.objectsize.i64.p0(ptr %s, i1 false, i1 false, i1 false)
  ret i64 %n
}
define i64 @tgt_wrong_greatest_size_too_small() {
  ret i64 7
}

define i32 @src_proved_unknown_size(ptr %p) {
  %n = call i32 @llvm.objectsize.i32.p0(ptr %p, i1 false, i1 false, i1 false)
  ret i32 %n
}
define i32 @tgt_proved_unknown_size(ptr %p) {
  ret i32 -1
}

define i64 @src_unproved_least_size_of_an_unknown_object(ptr %p) {
  %n = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 true, i1 false, i1 false)
  ret i64 %n
}
define i64 @tgt_unproved_least_size_of_an_unknown_object(ptr %p) {
  ret i64 1
}

define i8 @src_proved_nothing_to_pop() {
  %s = alloca i8
  %top = call ptr @llvm.stacksave.p0()
  store i8 1, ptr %s
  call void @llvm.stackrestore.p0(ptr %top)
  %v = load i8, ptr %s
  ret i8 %v
}
define i8 @tgt_proved_nothing_to_pop() {
  ret i8 1
}

define i8 @src_wrong_slot_is_popped_too_early(i32 noundef %n) {
  %top = call ptr @llvm.stacksave.p0()
  %s = alloca i8, i32 %n
  store i8 1, ptr %s
  %v = load i8, ptr %s
  call void @llvm.stackrestore.p0(ptr %top)
  ret i8 %v
}
define i8 @tgt_wrong_slot_is_popped_too_early(i32 noundef %n) {
  %top = call ptr @llvm.stacksave.p0()
  %s = alloca i8, i32 %n
  store i8 1, ptr %s
  call void @llvm.stackrestore.p0(ptr %top)
  %v = load i8, ptr %s
  ret i8 %v
}

define i64 @src_unproved_size_at_null_is_unknown(i1 noundef %c) {
  %p = select i1 %c, ptr null, ptr @four
  %n = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 true, i1 false)
  ret i64 %n
}
define i64 @tgt_unproved_size_at_null_is_unknown(i1 noundef %c) {
  ret i64 4
}

define i8 @src_unproved_popped_slot_is_revived() {
  ret i8 1
}
define i8 @tgt_unproved_popped_slot_is_revived() {
entry:
  %top = call ptr @llvm.stacksave.p0()
  br label %next
next:
  %s = alloca i8
  call void @llvm.stackrestore.p0(ptr %top)
  call void @llvm.lifetime.start.p0(ptr %s)
  store i8 1, ptr %s
  %v = load i8, ptr %s
  ret i8 %v
}

define i32 @src_undecided_round_trip_before_a_call(ptr noundef %p) {
  %i = ptrtoint ptr %p to i64
  %q = inttoptr i64 %i to ptr
  %r = call i32 @pure(ptr %q)
  ret i32 %r
}
define i32 @tgt_undecided_round_trip_before_a_call(ptr noundef %p) {
  %r = call i32 @pure(ptr %p)
  ret i32 %r
}

define i32 @src_undecided_round_trip_before_a_writing_call(ptr noundef %p) {
  %i = ptrtoint ptr %p to i64
  %q = inttoptr i64 %i to ptr
  call void @writes(ptr %q)
  %v = load i32, ptr %p
  ret i32 %v
}
define i32 @tgt_undecided_round_trip_before_a_writing_call(ptr noundef %p) {
  call void @writes(ptr %p)
  %v = load i32, ptr %p
  ret i32 %v
}

define i8 @src_undecided_round_trip_before_a_volatile_store(ptr noundef %p) {
  %i = ptrtoint ptr %p to i64
  %q = inttoptr i64 %i to ptr
  store volatile i8 1, ptr %q
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_undecided_round_trip_before_a_volatile_store(ptr noundef %p) {
  store volatile i8 1, ptr %p
  %v = load i8, ptr %p
  ret i8 %v
}

define void @src_proved_masked_loop(ptr noundef %p, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %q = getelementptr i8, ptr %p, i64 %i
  %m = call <2 x i1> @llvm.get.active.lane.mask.v2i1.i64(i64 %i, i64 %n)
  call void @llvm.masked.store.v2i8.p0(<2 x i8> splat (i8 1), ptr %q, <2 x i1> %m)
  %next = add i64 %i, 2
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
define void @tgt_proved_masked_loop(ptr noundef %p, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %q = getelementptr i8, ptr %p, i64 %i
  %m = call <2 x i1> @llvm.get.active.lane.mask.v2i1.i64(i64 %i, i64 %n)
  call void @llvm.masked.store.v2i8.p0(<2 x i8> splat (i8 1), ptr %q, <2 x i1> %m)
  %next = add i64 2, %i
  %more = icmp ugt i64 %n, %next
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @src_wrong_loop_loses_its_mask(ptr noundef %p, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %q = getelementptr i8, ptr %p, i64 %i
  %m = call <2 x i1> @llvm.get.active.lane.mask.v2i1.i64(i64 %i, i64 %n)
  call void @llvm.masked.store.v2i8.p0(<2 x i8> splat (i8 1), ptr %q, <2 x i1> %m)
  %next = add i64 %i, 2
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
define void @tgt_wrong_loop_loses_its_mask(ptr noundef %p, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %q = getelementptr i8, ptr %p, i64 %i
  store <2 x i8> splat (i8 1), ptr %q, align 1
  %next = add i64 2, %i
  %more = icmp ugt i64 %n, %next
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define <2 x i24> @src_unproved_consecutive_elements_with_padding(ptr noundef %p) {
  %r = call <2 x i24> @llvm.masked.expandload.v2i24(ptr %p, <2 x i1> splat (i1 true), <2 x i24> poison)
  ret <2 x i24> %r
}
define <2 x i24> @tgt_unproved_consecutive_elements_with_padding(ptr noundef %p) {
  %r = load <2 x i24>, ptr %p, align 1
  ret <2 x i24> %r
}

define <2 x i8> @src_undecided_selection_becomes_a_mask(ptr noundef %p, <2 x i1> %m) {
  %a = load <2 x i8>, ptr %p, align 1
  %v = select <2 x i1> %m, <2 x i8> %a, <2 x i8> zeroinitializer
  ret <2 x i8> %v
}
define <2 x i8> @tgt_undecided_selection_becomes_a_mask(ptr noundef %p, <2 x i1> %m) {
  %v = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, <2 x i1> %m, <2 x i8> zeroinitializer)
  ret <2 x i8> %v
}
