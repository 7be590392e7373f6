; RUN: opt -passes=sroa -verify-each --validate --timeout=300
define i32 @fields_pass_through_a_copy(i32 %a, i32 %b) {
  %s = alloca { i32, i32 }
  %t = alloca { i32, i32 }
  store i32 %a, ptr %s
  %s1 = getelementptr i8, ptr %s, i64 4
  store i32 %b, ptr %s1
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %s, i64 8, i1 false)
  %t1 = getelementptr i8, ptr %t, i64 4
  %r = load i32, ptr %t1
  ret i32 %r
}
; OUT: define i32 @fields_pass_through_a_copy(i32 %a, i32 %b) {
; OUT:   ret i32 %b
; OUT: }
define i16 @a_wide_load_joins_two_parts(i8 %a, i8 %b) {
  %s = alloca i16
  store i8 %a, ptr %s
  %s1 = getelementptr i8, ptr %s, i64 1
  store i8 %b, ptr %s1
  %r = load i16, ptr %s
  ret i16 %r
}
; OUT: define i16 @a_wide_load_joins_two_parts(i8 %a, i8 %b) {
; OUT:   %1 = zext i8 %a to i16
; OUT:   %2 = zext i8 %b to i16
; OUT:   %3 = shl nuw i16 %2, 8
; OUT:   %4 = or disjoint i16 %1, %3
; OUT:   ret i16 %4
; OUT: }
define i8 @poison_in_a_float_spares_the_byte_stored_over_it(float %f, i8 %a) {
  %s = alloca float
  store float %f, ptr %s
  store i8 %a, ptr %s
  %r = load i8, ptr %s
  ret i8 %r
}
; OUT: define i8 @poison_in_a_float_spares_the_byte_stored_over_it(float %f, i8 %a) {
; OUT:   %1 = bitcast float %f to i32
; OUT:   %2 = freeze i32 %1
; OUT:   %3 = and i32 %2, -256
; OUT:   %4 = freeze i8 %a
; OUT:   %5 = zext i8 %4 to i32
; OUT:   %6 = or disjoint i32 %3, %5
; OUT:   %7 = trunc i32 %6 to i8
; OUT:   ret i8 %7
; OUT: }
define i8 @a_variable_subscript_keeps_the_array(i64 %i) {
  %s = alloca [2 x i8]
  store i16 258, ptr %s, align 1
  %p = getelementptr inbounds i8, ptr %s, i64 %i
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @a_variable_subscript_keeps_the_array(i64 %i) {
; OUT:   %s = alloca [2 x i8], align 1
; OUT:   store i16 258, ptr %s, align 1
; OUT:   %p = getelementptr inbounds i8, ptr %s, i64 %i
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #0
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; ERR: validated: 3 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
target datalayout = "E"
define i8 @big_endian_bytes(i16 %a) {
  %s = alloca i16
  store i16 %a, ptr %s
  %r = load i8, ptr %s
  ret i8 %r
}
; OUT: target datalayout = "E"
; OUT: define i8 @big_endian_bytes(i16 %a) {
; OUT:   %1 = lshr i16 %a, 8
; OUT:   %2 = trunc i16 %1 to i8
; OUT:   ret i8 %2
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=sroa -verify-each
define void @a_mere_copy_keeps_poison_bytes_apart(ptr noundef %p, ptr noundef %q) {
  %t = alloca [4 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %p, i64 4, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %t, i64 4, i1 false)
  ret void
}
; OUT: define void @a_mere_copy_keeps_poison_bytes_apart(ptr noundef %p, ptr noundef %q) {
; OUT:   %1 = load <4 x i8>, ptr %p, align 1
; OUT:   store <4 x i8> %1, ptr %q, align 1
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #0
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; ---
; RUN: opt -passes=sroa -verify-each --validate --timeout=300
define i8 @a_freezing_load_sees_each_copied_bit(ptr noundef %from, ptr noundef %to) {
  %unused = alloca i8
  %saved = alloca i8
  call void @llvm.memcpy.p0.p0.i64(ptr %saved, ptr %from, i64 1, i1 false)
  store i8 1, ptr %from
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %saved, i64 1, i1 false)
  %bits = load freeze i8, ptr %to
  ret i8 %bits
}
; OUT: define i8 @a_freezing_load_sees_each_copied_bit(ptr noundef %from, ptr noundef %to) {
; OUT:   %saved = alloca i8, align 1
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %saved, ptr %from, i64 1, i1 false)
; OUT:   store i8 1, ptr %from, align 1
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %saved, i64 1, i1 false)
; OUT:   %1 = load <8 x i1>, ptr %to, align 1
; OUT:   %2 = freeze <8 x i1> %1
; OUT:   %bits = bitcast <8 x i1> %2 to i8
; OUT:   ret i8 %bits
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #0
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=sroa -verify-each --validate --timeout=300
define i8 @an_aggregate_is_stored_whole({ i8, i8 } %s) {
  %slot = alloca { i8, i8 }
  store { i8, i8 } %s, ptr %slot
  %q = getelementptr inbounds i8, ptr %slot, i64 1
  %r = load i8, ptr %q
  ret i8 %r
}
; OUT: define i8 @an_aggregate_is_stored_whole({ i8, i8 } %s) {
; OUT:   %1 = extractvalue { i8, i8 } %s, 1
; OUT:   ret i8 %1
; OUT: }
define { i8, i8 } @an_aggregate_is_loaded_whole(i8 %x) {
  %slot = alloca { i8, i8 }
  store i8 %x, ptr %slot
  %q = getelementptr inbounds i8, ptr %slot, i64 1
  store i8 2, ptr %q
  %r = load { i8, i8 }, ptr %slot
  ret { i8, i8 } %r
}
; OUT: define { i8, i8 } @an_aggregate_is_loaded_whole(i8 %x) {
; OUT:   %1 = insertvalue { i8, i8 } poison, i8 %x, 0
; OUT:   %2 = insertvalue { i8, i8 } %1, i8 2, 1
; OUT:   ret { i8, i8 } %2
; OUT: }
define i16 @a_fill_is_repeated(i8 %x) {
  %slot = alloca i32
  call void @llvm.memset.p0.i64(ptr %slot, i8 %x, i64 4, i1 false)
  %r = load i16, ptr %slot
  ret i16 %r
}
; OUT: define i16 @a_fill_is_repeated(i8 %x) {
; OUT:   %1 = zext i8 %x to i16
; OUT:   %2 = mul nuw i16 %1, 257
; OUT:   ret i16 %2
; OUT: }
define i8 @a_wide_store_is_cut(i16 %x) {
  %slot = alloca i16
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i16 %x, ptr %slot
  %q = getelementptr inbounds i8, ptr %slot, i64 1
  %r = load i8, ptr %q
  call void @llvm.lifetime.end.p0(ptr %slot)
  ret i8 %r
}
; OUT: define i8 @a_wide_store_is_cut(i16 %x) {
; OUT:   %1 = lshr i16 %x, 8
; OUT:   %2 = trunc i16 %1 to i8
; OUT:   ret i8 %2
; OUT: }
define i8 @a_lane_of_a_vector(<4 x i8> %v) {
  %slot = alloca <4 x i8>
  store <4 x i8> %v, ptr %slot
  %q = getelementptr inbounds i8, ptr %slot, i64 2
  %r = load i8, ptr %q
  ret i8 %r
}
; OUT: define i8 @a_lane_of_a_vector(<4 x i8> %v) {
; OUT:   %1 = extractelement <4 x i8> %v, i64 2
; OUT:   ret i8 %1
; OUT: }
define <2 x i16> @a_lane_is_overwritten(<2 x i16> %v, i16 %x) {
  %slot = alloca <2 x i16>
  store <2 x i16> %v, ptr %slot
  %q = getelementptr inbounds i8, ptr %slot, i64 2
  store i16 %x, ptr %q
  %r = load <2 x i16>, ptr %slot
  ret <2 x i16> %r
}
; OUT: define <2 x i16> @a_lane_is_overwritten(<2 x i16> %v, i16 %x) {
; OUT:   %1 = insertelement <2 x i16> %v, i16 %x, i64 1
; OUT:   ret <2 x i16> %1
; OUT: }
define i8 @a_boolean_is_read_as_a_byte(i1 %c) {
  %slot = alloca i8
  store i1 %c, ptr %slot
  %r = load i8, ptr %slot
  %low = and i8 %r, 1
  ret i8 %low
}
; OUT: define i8 @a_boolean_is_read_as_a_byte(i1 %c) {
; OUT:   %1 = zext i1 %c to i8
; OUT:   %low = and i8 %1, 1
; OUT:   ret i8 %low
; OUT: }
define i8 @an_assumption_about_the_slot_goes(i8 %x) {
  %slot = alloca i8
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %slot) ]
  store i8 %x, ptr %slot
  %r = load i8, ptr %slot
  ret i8 %r
}
; OUT: define i8 @an_assumption_about_the_slot_goes(i8 %x) {
; OUT:   ret i8 %x
; OUT: }
define i16 @an_access_out_of_bounds() {
  %slot = alloca i8
  store i8 1, ptr %slot
  %r = load i16, ptr %slot, align 1
  ret i16 %r
}
; OUT: define i16 @an_access_out_of_bounds() {
; OUT:   %slot = alloca i8, align 1
; OUT:   store i8 1, ptr %slot, align 1
; OUT:   %r = load i16, ptr %slot, align 1
; OUT:   ret i16 %r
; OUT: }
define i8 @a_fill_of_unknown_length(i64 %n) {
  %slot = alloca i32
  call void @llvm.memset.p0.i64(ptr %slot, i8 0, i64 %n, i1 false)
  %r = load i8, ptr %slot
  ret i8 %r
}
; OUT: define i8 @a_fill_of_unknown_length(i64 %n) {
; OUT:   %slot = alloca i32, align 4
; OUT:   call void @llvm.memset.p0.i64(ptr %slot, i8 0, i64 %n, i1 false)
; OUT:   %r = load i8, ptr %slot, align 1
; OUT:   ret i8 %r
; OUT: }
define i8 @a_copy_within_the_slot(i16 %x) {
  %slot = alloca i16
  store i16 %x, ptr %slot
  %q = getelementptr inbounds i8, ptr %slot, i64 1
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %q, i64 1, i1 false)
  %r = load i8, ptr %slot
  ret i8 %r
}
; OUT: define i8 @a_copy_within_the_slot(i16 %x) {
; OUT:   %slot = alloca i16, align 2
; OUT:   store i16 %x, ptr %slot, align 2
; OUT:   %q = getelementptr inbounds i8, ptr %slot, i64 1
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %q, i64 1, i1 false)
; OUT:   %r = load i8, ptr %slot, align 1
; OUT:   ret i8 %r
; OUT: }
define i8 @a_volatile_copy(ptr %p) {
  %slot = alloca i16
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %p, i64 2, i1 true)
  %r = load i8, ptr %slot
  ret i8 %r
}
; OUT: define i8 @a_volatile_copy(ptr %p) {
; OUT:   %slot = alloca i16, align 2
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %p, i64 2, i1 true)
; OUT:   %r = load i8, ptr %slot, align 1
; OUT:   ret i8 %r
; OUT: }
; OUT: declare void @llvm.assume(i1 noundef) #0
; OUT: declare void @llvm.lifetime.end.p0(ptr captures(none)) #1
; OUT: declare void @llvm.lifetime.start.p0(ptr captures(none)) #1
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #2
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #3
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
; OUT: attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #3 = { nocallback nofree nounwind willreturn memory(argmem: write) }
; ERR: validated: 8 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=sroa -verify-each
define i8 @a_large_untyped_part_stays_in_memory(ptr %from, ptr %to) {
  %slot = alloca [101 x i8]
  call void @llvm.lifetime.start.p0(ptr %slot)
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 101, i1 false)
  %rest = getelementptr inbounds i8, ptr %slot, i64 1
  call void @llvm.memset.p0.i64(ptr %rest, i8 0, i64 50, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %rest, i64 100, i1 false)
  %r = load i8, ptr %slot
  call void @llvm.lifetime.end.p0(ptr %slot)
  ret i8 %r
}
; OUT: define i8 @a_large_untyped_part_stays_in_memory(ptr %from, ptr %to) {
; OUT:   %slot = alloca [50 x i8], align 1
; OUT:   %slot.1 = alloca [50 x i8], align 1
; OUT:   call void @llvm.lifetime.start.p0(ptr %slot)
; OUT:   call void @llvm.lifetime.start.p0(ptr %slot.1)
; OUT:   %1 = load i8, ptr %from, align 1
; OUT:   %2 = getelementptr inbounds nuw i8, ptr %from, i64 1
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr align 1 %slot, ptr align 1 %2, i64 50, i1 false)
; OUT:   %3 = getelementptr inbounds nuw i8, ptr %from, i64 51
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr align 1 %slot.1, ptr align 1 %3, i64 50, i1 false)
; OUT:   call void @llvm.memset.p0.i64(ptr align 1 %slot, i8 0, i64 50, i1 false)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr align 1 %to, ptr align 1 %slot, i64 50, i1 false)
; OUT:   %4 = getelementptr inbounds nuw i8, ptr %to, i64 50
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr align 1 %4, ptr align 1 %slot.1, i64 50, i1 false)
; OUT:   call void @llvm.lifetime.end.p0(ptr %slot)
; OUT:   call void @llvm.lifetime.end.p0(ptr %slot.1)
; OUT:   ret i8 %1
; OUT: }
define ptr @nonnull_becomes_an_assumption(ptr %p) {
  %slot = alloca ptr
  store ptr %p, ptr %slot
  %r = load ptr, ptr %slot, !nonnull !{}, !noundef !{}
  ret ptr %r
}
; OUT: define ptr @nonnull_becomes_an_assumption(ptr %p) {
; OUT:   %1 = icmp ne ptr %p, null
; OUT:   call void @llvm.assume(i1 %1)
; OUT:   ret ptr %p
; OUT: }
define ptr @a_pointer_is_read_from_a_copy_without_inttoptr(ptr %from, ptr %to, i1 %c, ptr %other) {
entry:
  %slot = alloca ptr
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  br i1 %c, label %then, label %join
then:
  store ptr %other, ptr %slot
  br label %join
join:
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 8, i1 false)
  %r = load ptr, ptr %slot
  ret ptr %r
}
; OUT: define ptr @a_pointer_is_read_from_a_copy_without_inttoptr(ptr %from, ptr %to, i1 %c, ptr %other) {
; OUT: entry:
; OUT:   %0 = load <8 x i8>, ptr %from, align 1
; OUT:   %1 = load ptr, ptr %from, align 1
; OUT:   br i1 %c, label %then, label %join
; OUT: then:
; OUT:   %2 = ptrtoint ptr %other to i64
; OUT:   %3 = bitcast i64 %2 to <8 x i8>
; OUT:   br label %join
; OUT: join:
; OUT:   %slot = phi ptr [ %1, %entry ], [ %other, %then ]
; OUT:   %slot.1 = phi <8 x i8> [ %0, %entry ], [ %3, %then ]
; OUT:   store <8 x i8> %slot.1, ptr %to, align 1
; OUT:   ret ptr %slot
; OUT: }
define i8 @a_byte_of_a_copy_through_a_join(ptr %from, ptr %to, i1 %c, i32 %x) {
entry:
  %slot = alloca i32
  br i1 %c, label %left, label %right
left:
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 4, i1 false)
  br label %join
right:
  store i32 %x, ptr %slot
  br label %join
join:
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 4, i1 false)
  %r = load <4 x i8>, ptr %slot
  %b = extractelement <4 x i8> %r, i64 1
  ret i8 %b
}
; OUT: define i8 @a_byte_of_a_copy_through_a_join(ptr %from, ptr %to, i1 %c, i32 %x) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   %0 = load <4 x i8>, ptr %from, align 1
; OUT:   br label %join
; OUT: right:
; OUT:   %1 = bitcast i32 %x to <4 x i8>
; OUT:   br label %join
; OUT: join:
; OUT:   %slot = phi <4 x i8> [ %0, %left ], [ %1, %right ]
; OUT:   store <4 x i8> %slot, ptr %to, align 1
; OUT:   %b = extractelement <4 x i8> %slot, i64 1
; OUT:   ret i8 %b
; OUT: }
define i8 @an_atomic_access(i8 %x) {
  %slot = alloca i8
  store atomic i8 %x, ptr %slot seq_cst, align 1
  %r = load i8, ptr %slot
  ret i8 %r
}
; OUT: define i8 @an_atomic_access(i8 %x) {
; OUT:   %slot = alloca i8, align 1
; OUT:   store atomic i8 %x, ptr %slot seq_cst, align 1
; OUT:   %r = load i8, ptr %slot, align 1
; OUT:   ret i8 %r
; OUT: }
define i8 @too_many_members([64 x i8] %a) {
  %slot = alloca [64 x i8]
  store [64 x i8] %a, ptr %slot
  %r = load i8, ptr %slot
  ret i8 %r
}
; OUT: define i8 @too_many_members([64 x i8] %a) {
; OUT:   %slot = alloca [64 x i8], align 1
; OUT:   store [64 x i8] %a, ptr %slot, align 1
; OUT:   %r = load i8, ptr %slot, align 1
; OUT:   ret i8 %r
; OUT: }
; OUT: declare void @llvm.assume(i1 noundef) #0
; OUT: declare void @llvm.lifetime.end.p0(ptr captures(none)) #1
; OUT: declare void @llvm.lifetime.start.p0(ptr captures(none)) #1
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #2
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #3
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
; OUT: attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #3 = { nocallback nofree nounwind willreturn memory(argmem: write) }

; ---
; RUN: opt -passes=sroa -verify-each
define ptr @nonnull_alone_only_gives_poison(ptr %p) {
  %slot = alloca ptr
  store ptr %p, ptr %slot
  %r = load ptr, ptr %slot, !nonnull !{}
  ret ptr %r
}
; OUT: define ptr @nonnull_alone_only_gives_poison(ptr %p) {
; OUT:   ret ptr %p
; OUT: }

define i8 @a_volatile_store(i8 %x) {
  %slot = alloca i8
  store volatile i8 %x, ptr %slot
  %r = load i8, ptr %slot
  ret i8 %r
}
; OUT: define i8 @a_volatile_store(i8 %x) {
; OUT:   %slot = alloca i8, align 1
; OUT:   store volatile i8 %x, ptr %slot, align 1
; OUT:   %r = load i8, ptr %slot, align 1
; OUT:   ret i8 %r
; OUT: }

define i8 @an_offset_before_the_slot(i8 %x) {
  %slot = alloca i8
  %before = getelementptr i8, ptr %slot, i64 -1
  store i8 %x, ptr %before
  %r = load i8, ptr %slot
  ret i8 %r
}
; OUT: define i8 @an_offset_before_the_slot(i8 %x) {
; OUT:   %slot = alloca i8, align 1
; OUT:   %before = getelementptr i8, ptr %slot, i64 -1
; OUT:   store i8 %x, ptr %before, align 1
; OUT:   %r = load i8, ptr %slot, align 1
; OUT:   ret i8 %r
; OUT: }

define <vscale x 2 x i8> @a_slot_of_unknown_size(i8 %x) {
  %slot = alloca <vscale x 2 x i8>
  store i8 %x, ptr %slot
  %r = load <vscale x 2 x i8>, ptr %slot
  ret <vscale x 2 x i8> %r
}
; OUT: define <vscale x 2 x i8> @a_slot_of_unknown_size(i8 %x) {
; OUT:   %slot = alloca <vscale x 2 x i8>, align 2
; OUT:   store i8 %x, ptr %slot, align 1
; OUT:   %r = load <vscale x 2 x i8>, ptr %slot, align 2
; OUT:   ret <vscale x 2 x i8> %r
; OUT: }

define i8 @a_vector_of_booleans_has_no_bytes_to_take(<16 x i1> %v) {
  %slot = alloca <16 x i1>
  store <16 x i1> %v, ptr %slot
  %r = load i8, ptr %slot
  ret i8 %r
}
; OUT: define i8 @a_vector_of_booleans_has_no_bytes_to_take(<16 x i1> %v) {
; OUT:   %slot = alloca <16 x i1>, align 2
; OUT:   store <16 x i1> %v, ptr %slot, align 2
; OUT:   %r = load i8, ptr %slot, align 1
; OUT:   ret i8 %r
; OUT: }

define i8 @a_large_copy_is_frozen_before_it_becomes_one_number(ptr %from, ptr %to) {
  %slot = alloca fp128
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 16, i1 false)
  %whole = load fp128, ptr %slot
  store fp128 %whole, ptr %to
  %r = load i8, ptr %slot
  ret i8 %r
}
; OUT: define i8 @a_large_copy_is_frozen_before_it_becomes_one_number(ptr %from, ptr %to) {
; OUT:   %1 = load <16 x i8>, ptr %from, align 1
; OUT:   %2 = freeze <16 x i8> %1
; OUT:   %3 = freeze <16 x i8> %2
; OUT:   %4 = bitcast <16 x i8> %3 to i128
; OUT:   %5 = bitcast i128 %4 to fp128
; OUT:   store fp128 %5, ptr %to, align 16
; OUT:   %6 = trunc i128 %4 to i8
; OUT:   ret i8 %6
; OUT: }

define float @a_copy_overwrites_half_of_a_float(ptr %from, float %x) {
  %slot = alloca float
  store float %x, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 2, i1 false)
  %r = load float, ptr %slot
  ret float %r
}
; OUT: define float @a_copy_overwrites_half_of_a_float(ptr %from, float %x) {
; OUT:   %1 = bitcast float %x to i32
; OUT:   %2 = load <2 x i8>, ptr %from, align 1
; OUT:   %3 = freeze i32 %1
; OUT:   %4 = and i32 %3, -65536
; OUT:   %5 = freeze <2 x i8> %2
; OUT:   %6 = bitcast <2 x i8> %5 to i16
; OUT:   %7 = zext i16 %6 to i32
; OUT:   %8 = or disjoint i32 %4, %7
; OUT:   %9 = bitcast i32 %8 to float
; OUT:   ret float %9
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #0
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
