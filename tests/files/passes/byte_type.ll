; RUN: opt -passes=instcombine --llvm=23 --validate --timeout=300
define void @small_copy(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 8 %from, i64 8, i1 false)
  ret void
}
; OUT: @table = constant [2 x b16] [b16 1, b16 2]
; OUT: define void @small_copy(ptr %to, ptr %from) {
; OUT:   %1 = load b64, ptr %from, align 8
; OUT:   store b64 %1, ptr %to, align 8
; OUT:   ret void
; OUT: }
define void @odd_copy_stays(ptr %to, ptr %from) {
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 3, i1 false)
  ret void
}
; OUT: define void @odd_copy_stays(ptr %to, ptr %from) {
; OUT:   call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 3, i1 false)
; OUT:   ret void
; OUT: }
define ptr @loads_what_is_wanted(ptr %p) {
  %bytes = load b64, ptr %p, align 8
  %pointer = bitcast b64 %bytes to ptr
  ret ptr %pointer
}
; OUT: define ptr @loads_what_is_wanted(ptr %p) {
; OUT:   %pointer = load ptr, ptr %p, align 8
; OUT:   ret ptr %pointer
; OUT: }
define float @looks_through_bytes(i32 %x) {
  %bytes = bitcast i32 %x to b32
  %real = bitcast b32 %bytes to float
  ret float %real
}
; OUT: define float @looks_through_bytes(i32 %x) {
; OUT:   %real = bitcast i32 %x to float
; OUT:   ret float %real
; OUT: }
@table = constant [2 x b16] [b16 1, b16 2]
define { i32, b16, ptr } @folds() {
  %number = load i32, ptr @table
  %bytes = bitcast half 1.0 to b16
  %null = bitcast b64 0 to ptr
  %a = insertvalue { i32, b16, ptr } poison, i32 %number, 0
  %b = insertvalue { i32, b16, ptr } %a, b16 %bytes, 1
  %c = insertvalue { i32, b16, ptr } %b, ptr %null, 2
  ret { i32, b16, ptr } %c
}
; OUT: define { i32, b16, ptr } @folds() {
; OUT:   ret { i32, b16, ptr } { i32 131073, b16 15360, ptr null }
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #0
; OUT: declare void @llvm.memmove.p0.p0.i64(ptr writeonly captures(none), ptr readonly captures(none), i64, i1 immarg) #0
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; ERR: validated: 4 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; Before LLVM 23 no load is exact.
; RUN: opt -passes=instcombine --validate --timeout=300
define void @small_copy(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 8 %from, i64 8, i1 false)
  ret void
}
; OUT: define void @small_copy(ptr %to, ptr %from) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 8 %from, i64 8, i1 false)
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #0
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; ERR: validated: 0 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=sroa --llvm=23 --validate --no-undef-input --timeout=300
define i16 @copied_through_and_read(ptr %to, ptr %from) {
  %slot = alloca i16
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr align 2 %from, i64 2, i1 false)
  %number = load i16, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr align 2 %to, ptr %slot, i64 2, i1 false)
  ret i16 %number
}
; OUT: define i16 @copied_through_and_read(ptr %to, ptr %from) {
; OUT:   %1 = load b16, ptr %from, align 2
; OUT:   %2 = load i16, ptr %from, align 2
; OUT:   store b16 %1, ptr %to, align 2
; OUT:   ret i16 %2
; OUT: }
define void @half_of_a_pointer(ptr %to, ptr %pointer) {
  %slot = alloca ptr
  store ptr %pointer, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 4, i1 false)
  ret void
}
; OUT: define void @half_of_a_pointer(ptr %to, ptr %pointer) {
; OUT:   %1 = bitcast ptr %pointer to <8 x b8>
; OUT:   %2 = shufflevector <8 x b8> %1, <8 x b8> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
; OUT:   %3 = bitcast <4 x b8> %2 to b32
; OUT:   store b32 %3, ptr %to, align 1
; OUT:   ret void
; OUT: }
define void @copy_is_cut_in_pieces(ptr %to, i16 %a, i16 %b) {
  %slot = alloca [2 x i16]
  %second = getelementptr i8, ptr %slot, i64 2
  store i16 %a, ptr %slot
  store i16 %b, ptr %second
  %bytes = load b32, ptr %slot
  store b32 %bytes, ptr %to
  ret void
}
; OUT: define void @copy_is_cut_in_pieces(ptr %to, i16 %a, i16 %b) {
; OUT:   store i16 %a, ptr %to, align 4
; OUT:   %1 = getelementptr inbounds nuw i8, ptr %to, i64 2
; OUT:   store i16 %b, ptr %1, align 2
; OUT:   ret void
; OUT: }
define b32 @number_among_bytes(b32 %old, i8 %new) {
  %slot = alloca b32
  store b32 %old, ptr %slot
  store i8 %new, ptr %slot
  %bytes = load b32, ptr %slot
  ret b32 %bytes
}
; OUT: define b32 @number_among_bytes(b32 %old, i8 %new) {
; OUT:   %1 = bitcast b32 %old to <4 x b8>
; OUT:   %2 = extractelement <4 x b8> %1, i64 0
; OUT:   %3 = bitcast b32 %old to <4 x b8>
; OUT:   %4 = shufflevector <4 x b8> %3, <4 x b8> poison, <3 x i32> <i32 1, i32 2, i32 3>
; OUT:   %5 = bitcast <3 x b8> %4 to b24
; OUT:   %6 = bitcast i8 %new to b8
; OUT:   %7 = bitcast b32 poison to <4 x b8>
; OUT:   %8 = insertelement <4 x b8> %7, b8 %6, i64 0
; OUT:   %9 = bitcast <4 x b8> %8 to b32
; OUT:   %10 = bitcast b32 %9 to <4 x b8>
; OUT:   %11 = bitcast b24 %5 to <3 x b8>
; OUT:   %12 = shufflevector <3 x b8> %11, <3 x b8> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 poison>
; OUT:   %13 = shufflevector <4 x b8> %10, <4 x b8> %12, <4 x i32> <i32 0, i32 4, i32 5, i32 6>
; OUT:   %14 = bitcast <4 x b8> %13 to b32
; OUT:   ret b32 %14
; OUT: }
define i8 @poison_in_other_bytes_does_not_spread(b16 %bytes) {
  %slot = alloca b16
  store b16 %bytes, ptr %slot
  %low = load i8, ptr %slot
  ret i8 %low
}
; OUT: define i8 @poison_in_other_bytes_does_not_spread(b16 %bytes) {
; OUT:   %1 = freeze b16 %bytes
; OUT:   %2 = bitcast b16 %1 to i16
; OUT:   %3 = trunc i16 %2 to i8
; OUT:   ret i8 %3
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #0
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; ERR: validated: 5 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=gvn,function-attrs --validate --timeout=300
declare void @takes(b64)
define i32 @address_escapes_as_bytes() {
  %slot = alloca i32
  store i32 1, ptr %slot
  %bytes = bitcast ptr %slot to b64
  call void @takes(b64 %bytes)
  %after = load i32, ptr %slot
  ret i32 %after
}
; OUT: declare void @takes(b64)
; OUT: define i32 @address_escapes_as_bytes() {
; OUT:   %slot = alloca i32, align 4
; OUT:   store i32 1, ptr %slot, align 4
; OUT:   %bytes = bitcast ptr %slot to b64
; OUT:   call void @takes(b64 %bytes)
; OUT:   %after = load i32, ptr %slot, align 4
; OUT:   ret i32 %after
; OUT: }
define i32 @pointer_from_bytes_may_alias(i1 %c, b64 %other) {
  %slot = alloca i32
  %own = bitcast ptr %slot to b64
  %either = select i1 %c, b64 %own, b64 %other
  %pointer = bitcast b64 %either to ptr
  store i32 1, ptr %slot
  store i32 2, ptr %pointer
  %after = load i32, ptr %slot
  ret i32 %after
}
; OUT: define i32 @pointer_from_bytes_may_alias(i1 %c, b64 %other) #0 {
; OUT:   %slot = alloca i32, align 4
; OUT:   %own = bitcast ptr %slot to b64
; OUT:   %either = select i1 %c, b64 %own, b64 %other
; OUT:   %pointer = bitcast b64 %either to ptr
; OUT:   store i32 1, ptr %slot, align 4
; OUT:   store i32 2, ptr %pointer, align 4
; OUT:   %after = load i32, ptr %slot, align 4
; OUT:   ret i32 %after
; OUT: }
define ptr @forwards_stored_bytes(ptr %p, b64 %bytes) {
  store b64 %bytes, ptr %p, align 8
  %pointer = load ptr, ptr %p, align 8
  ret ptr %pointer
}
; OUT: define ptr @forwards_stored_bytes(ptr writeonly captures(none) %p, b64 %bytes) #1 {
; OUT:   %1 = bitcast b64 %bytes to ptr
; OUT:   store b64 %bytes, ptr %p, align 8
; OUT:   ret ptr %1
; OUT: }
; OUT: attributes #0 = { nofree norecurse nosync nounwind willreturn memory(write, inaccessiblemem: none, target_mem0: none, target_mem1: none) }
; OUT: attributes #1 = { nofree norecurse nosync nounwind willreturn memory(argmem: write) }
; ERR: validated: 3 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=kill-undef
define i8 @freezes_each_bit(ptr %p) {
  %bytes = load b8, ptr %p
  %number = bitcast b8 %bytes to i8
  %field = and i8 %number, 7
  ret i8 %field
}
; OUT: define i8 @freezes_each_bit(ptr %p) {
; OUT:   %1 = load b8, ptr %p, align 1
; OUT:   %bytes = freeze b8 %1
; OUT:   %number = bitcast b8 %bytes to i8
; OUT:   %field = and i8 %number, 7
; OUT:   ret i8 %field
; OUT: }
