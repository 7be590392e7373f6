; RUN: opt -passes=instcombine -verify-each
; Small copies travel as vectors of bytes, and get the type that their readers or writers use.
define void @a_copy_of_a_number_or_of_zeros_stores_a_number(ptr %to, i1 %c, i32 %x) {
entry:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %chosen = phi <4 x i8> [ <i8 1, i8 0, i8 0, i8 0>, %left ], [ zeroinitializer, %entry ]
  %bytes = bitcast i32 %x to <4 x i8>
  %either = select i1 %c, <4 x i8> %bytes, <4 x i8> %chosen
  store <4 x i8> %either, ptr %to
  ret void
}
; OUT: define void @a_copy_of_a_number_or_of_zeros_stores_a_number(ptr %to, i1 %c, i32 %x) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   br label %join
; OUT: join:
; OUT:   %chosen = phi i32 [ 0, %entry ], [ 1, %left ]
; OUT:   %0 = select i1 %c, i32 %x, i32 %chosen
; OUT:   store i32 %0, ptr %to, align 4
; OUT:   ret void
; OUT: }

define void @constant_bytes_do_not_travel_as_a_float(ptr %to, i1 %c, float %x) {
  %bytes = bitcast float %x to <4 x i8>
  %either = select i1 %c, <4 x i8> %bytes, <4 x i8> <i8 1, i8 0, i8 -128, i8 127>
  store <4 x i8> %either, ptr %to
  ret void
}
; OUT: define void @constant_bytes_do_not_travel_as_a_float(ptr %to, i1 %c, float %x) {
; OUT:   %bytes = bitcast float %x to <4 x i8>
; OUT:   %either = select i1 %c, <4 x i8> %bytes, <4 x i8> <i8 1, i8 0, i8 -128, i8 127>
; OUT:   store <4 x i8> %either, ptr %to, align 4
; OUT:   ret void
; OUT: }

define void @nor_do_unknown_bytes(ptr %to, i1 %c, i32 %x, <4 x i8> %other) {
  %bytes = bitcast i32 %x to <4 x i8>
  %either = select i1 %c, <4 x i8> %bytes, <4 x i8> %other
  store <4 x i8> %either, ptr %to
  ret void
}
; OUT: define void @nor_do_unknown_bytes(ptr %to, i1 %c, i32 %x, <4 x i8> %other) {
; OUT:   %bytes = bitcast i32 %x to <4 x i8>
; OUT:   %either = select i1 %c, <4 x i8> %bytes, <4 x i8> %other
; OUT:   store <4 x i8> %either, ptr %to, align 4
; OUT:   ret void
; OUT: }

; ---
; RUN: opt -passes=sroa -verify-each
define i16 @a_part_of_a_copy_is_loaded_from_its_source(ptr %from, ptr %to) {
  %slot = alloca i32
  %bytes = load <4 x i8>, ptr %from
  store <4 x i8> %bytes, ptr %slot
  %high = getelementptr inbounds i8, ptr %slot, i64 2
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %high, i64 2, i1 false)
  %r = load i16, ptr %high
  ret i16 %r
}
; OUT: define i16 @a_part_of_a_copy_is_loaded_from_its_source(ptr %from, ptr %to) {
; OUT:   %bytes = load <4 x i8>, ptr %from, align 4
; OUT:   %1 = getelementptr inbounds nuw i8, ptr %from, i64 2
; OUT:   %2 = load i16, ptr %1, align 2
; OUT:   %3 = shufflevector <4 x i8> %bytes, <4 x i8> poison, <2 x i32> <i32 2, i32 3>
; OUT:   store <2 x i8> %3, ptr %to, align 1
; OUT:   ret i16 %2
; OUT: }

define <4 x i8> @two_fields_are_frozen_apart_before_they_are_joined(i16 %a, i16 %b) {
  %slot = alloca i32
  store i16 %a, ptr %slot
  %high = getelementptr inbounds i8, ptr %slot, i64 2
  store i16 %b, ptr %high
  %r = load <4 x i8>, ptr %slot
  ret <4 x i8> %r
}
; OUT: define <4 x i8> @two_fields_are_frozen_apart_before_they_are_joined(i16 %a, i16 %b) {
; OUT:   %1 = freeze i16 %a
; OUT:   %2 = zext i16 %1 to i32
; OUT:   %3 = freeze i16 %b
; OUT:   %4 = zext i16 %3 to i32
; OUT:   %5 = shl nuw i32 %4, 16
; OUT:   %6 = or disjoint i32 %2, %5
; OUT:   %7 = bitcast i32 %6 to <4 x i8>
; OUT:   ret <4 x i8> %7
; OUT: }

define i8 @a_vector_is_frozen_before_it_becomes_a_pointer(<2 x i32> %v, ptr %p, i1 %c) {
  %slot = alloca ptr
  store ptr %p, ptr %slot
  store <2 x i32> %v, ptr %slot
  %r = load i8, ptr %slot
  ret i8 %r
}
; OUT: define i8 @a_vector_is_frozen_before_it_becomes_a_pointer(<2 x i32> %v, ptr %p, i1 %c) {
; OUT:   %1 = freeze <2 x i32> %v
; OUT:   %2 = bitcast <2 x i32> %1 to i64
; OUT:   %3 = inttoptr i64 %2 to ptr
; OUT:   %4 = ptrtoint ptr %3 to i64
; OUT:   %5 = trunc i64 %4 to i8
; OUT:   ret i8 %5
; OUT: }

define i32 @without_vectors_a_copy_stays_in_memory(ptr %from, ptr %to, i32 %x) noimplicitfloat {
  %slot = alloca [2 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  %high = getelementptr inbounds i8, ptr %slot, i64 4
  store i32 %x, ptr %high
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 8, i1 false)
  %r = load i32, ptr %slot
  ret i32 %r
}
; OUT: define i32 @without_vectors_a_copy_stays_in_memory(ptr %from, ptr %to, i32 %x) #0 {
; OUT:   %slot = alloca [4 x i8], align 4
; OUT:   %slot.1 = alloca [4 x i8], align 4
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr align 4 %slot, ptr align 1 %from, i64 4, i1 false)
; OUT:   %1 = getelementptr inbounds nuw i8, ptr %from, i64 4
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr align 4 %slot.1, ptr align 1 %1, i64 4, i1 false)
; OUT:   store i32 %x, ptr %slot.1, align 4
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr align 1 %to, ptr align 4 %slot, i64 4, i1 false)
; OUT:   %2 = getelementptr inbounds nuw i8, ptr %to, i64 4
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr align 1 %2, ptr align 4 %slot.1, i64 4, i1 false)
; OUT:   %3 = load i32, ptr %slot, align 4
; OUT:   ret i32 %3
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1
; OUT: attributes #0 = { noimplicitfloat }
; OUT: attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }

; ---
; RUN: opt -passes=sroa -verify-each
define i16 @the_source_of_the_bytes_is_volatile(ptr %from, ptr %to) {
  %slot = alloca i16
  %bytes = load volatile <2 x i8>, ptr %from
  store <2 x i8> %bytes, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 2, i1 false)
  %r = load i16, ptr %slot
  ret i16 %r
}
; OUT: define i16 @the_source_of_the_bytes_is_volatile(ptr %from, ptr %to) {
; OUT:   %bytes = load volatile <2 x i8>, ptr %from, align 2
; OUT:   %1 = bitcast <2 x i8> %bytes to i16
; OUT:   store <2 x i8> %bytes, ptr %to, align 1
; OUT:   ret i16 %1
; OUT: }

define i16 @a_shuffle_swaps_the_bytes(ptr %from, ptr %to) {
  %slot = alloca i16
  %bytes = load <2 x i8>, ptr %from
  %swapped = shufflevector <2 x i8> %bytes, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  store <2 x i8> %swapped, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 2, i1 false)
  %r = load i16, ptr %slot
  ret i16 %r
}
; OUT: define i16 @a_shuffle_swaps_the_bytes(ptr %from, ptr %to) {
; OUT:   %bytes = load <2 x i8>, ptr %from, align 2
; OUT:   %swapped = shufflevector <2 x i8> %bytes, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
; OUT:   %1 = bitcast <2 x i8> %swapped to i16
; OUT:   store <2 x i8> %swapped, ptr %to, align 1
; OUT:   ret i16 %1
; OUT: }

define i16 @each_lane_is_chosen_by_itself(<2 x i1> %c, <2 x i8> %a, <2 x i8> %b, ptr %to) {
  %slot = alloca i16
  %bytes = select <2 x i1> %c, <2 x i8> %a, <2 x i8> %b
  store <2 x i8> %bytes, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 2, i1 false)
  %r = load i16, ptr %slot
  ret i16 %r
}
; OUT: define i16 @each_lane_is_chosen_by_itself(<2 x i1> %c, <2 x i8> %a, <2 x i8> %b, ptr %to) {
; OUT:   %bytes = select <2 x i1> %c, <2 x i8> %a, <2 x i8> %b
; OUT:   %1 = bitcast <2 x i8> %bytes to i16
; OUT:   store <2 x i8> %bytes, ptr %to, align 1
; OUT:   ret i16 %1
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #0
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; ---
; RUN: opt -passes=sroa --validate --timeout=300
; The bytes that are overwritten may have been poison, which must not spread to those that stay.
define half @overwrites_part_of_a_copy(ptr %from, i8 %x) {
  %slot = alloca half
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 2, i1 false)
  store i8 %x, ptr %slot
  %whole = load half, ptr %slot
  ret half %whole
}
; OUT: define half @overwrites_part_of_a_copy(ptr %from, i8 %x) {
; OUT:   %1 = load <2 x i8>, ptr %from, align 1
; OUT:   %2 = insertelement <2 x i8> %1, i8 %x, i64 0
; OUT:   %3 = bitcast <2 x i8> %2 to i16
; OUT:   %4 = bitcast i16 %3 to half
; OUT:   ret half %4
; OUT: }
define <2 x i16> @fills_part_of_a_lane(ptr %from) {
  %slot = alloca <2 x i16>
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 4, i1 false)
  call void @llvm.memset.p0.i64(ptr %slot, i8 0, i64 3, i1 false)
  %whole = load <2 x i16>, ptr %slot
  ret <2 x i16> %whole
}
; OUT: define <2 x i16> @fills_part_of_a_lane(ptr %from) {
; OUT:   %1 = load <4 x i8>, ptr %from, align 1
; OUT:   %2 = freeze <4 x i8> %1
; OUT:   %3 = bitcast <4 x i8> %2 to <2 x i16>
; OUT:   %4 = freeze <2 x i16> %3
; OUT:   %5 = bitcast <2 x i16> %4 to i32
; OUT:   %6 = and i32 %5, -16777216
; OUT:   %7 = zext i24 0 to i32
; OUT:   %8 = or disjoint i32 %6, %7
; OUT:   %9 = bitcast i32 %8 to <2 x i16>
; OUT:   ret <2 x i16> %9
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #0
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #1
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: write) }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
