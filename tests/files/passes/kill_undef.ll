; RUN: opt -passes=kill-undef --validate --timeout=300
define <2 x i8> @operands(i1 noundef %c, i8 noundef %x) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %p = phi i8 [ undef, %entry ], [ %x, %then ]
  %v = insertelement <2 x i8> <i8 1, i8 undef>, i8 %p, i32 0
  %s = shufflevector <2 x i8> %v, <2 x i8> undef, <2 x i32> <i32 0, i32 undef>
  ret <2 x i8> %s
}
; OUT: define <2 x i8> @operands(i1 noundef %c, i8 noundef %x) {
; OUT: entry:
; OUT:   %0 = freeze <2 x i8> poison
; OUT:   %1 = freeze i8 poison
; OUT:   br i1 %c, label %then, label %join
; OUT: then:
; OUT:   br label %join
; OUT: join:
; OUT:   %p = phi i8 [ %1, %entry ], [ %x, %then ]
; OUT:   %v = insertelement <2 x i8> <i8 1, i8 0>, i8 %p, i32 0
; OUT:   %s = shufflevector <2 x i8> %v, <2 x i8> %0, <2 x i32> <i32 0, i32 poison>
; OUT:   ret <2 x i8> %s
; OUT: }

define i32 @bit_field() {
  %s = alloca i32
  %old = load i32, ptr %s
  %cleared = and i32 %old, -8
  %set = or i32 %cleared, 5
  store i32 %set, ptr %s
  %unit = load i32, ptr %s
  %field = and i32 %unit, 7
  ret i32 %field
}
; OUT: define i32 @bit_field() {
; OUT:   %s = alloca i32, align 4
; OUT:   %1 = load <32 x i1>, ptr %s, align 4
; OUT:   %2 = freeze <32 x i1> %1
; OUT:   %old = bitcast <32 x i1> %2 to i32
; OUT:   %cleared = and i32 %old, -8
; OUT:   %set = or i32 %cleared, 5
; OUT:   store i32 %set, ptr %s, align 4
; OUT:   %3 = load <32 x i1>, ptr %s, align 4
; OUT:   %4 = freeze <32 x i1> %3
; OUT:   %unit = bitcast <32 x i1> %4 to i32
; OUT:   %field = and i32 %unit, 7
; OUT:   ret i32 %field
; OUT: }

define i8 @widened(ptr noundef %p) {
  %wide = load i16, ptr %p
  %low = trunc i16 %wide to i8
  ret i8 %low
}
; OUT: define i8 @widened(ptr noundef %p) {
; OUT:   %1 = load <16 x i1>, ptr %p, align 2
; OUT:   %2 = freeze <16 x i1> %1
; OUT:   %wide = bitcast <16 x i1> %2 to i16
; OUT:   %low = trunc i16 %wide to i8
; OUT:   ret i8 %low
; OUT: }

define { i16, i8 } @union_by_value(i8 noundef %c) {
  %u = alloca { i16, i8 }
  store i8 %c, ptr %u
  %all = load { i16, i8 }, ptr %u
  ret { i16, i8 } %all
}
; OUT: define { i16, i8 } @union_by_value(i8 noundef %c) {
; OUT:   %u = alloca { i16, i8 }, align 8
; OUT:   store i8 %c, ptr %u, align 1
; OUT:   %1 = load <16 x i1>, ptr %u, align 2
; OUT:   %2 = freeze <16 x i1> %1
; OUT:   %3 = bitcast <16 x i1> %2 to i16
; OUT:   %4 = insertvalue { i16, i8 } poison, i16 %3, 0
; OUT:   %5 = getelementptr i8, ptr %u, i64 2
; OUT:   %6 = load <8 x i1>, ptr %5, align 2
; OUT:   %7 = freeze <8 x i1> %6
; OUT:   %8 = bitcast <8 x i1> %7 to i8
; OUT:   %all = insertvalue { i16, i8 } %4, i8 %8, 1
; OUT:   ret { i16, i8 } %all
; OUT: }

define i32 @scalars_stay_plain(ptr noundef %p, ptr noundef %q, i32 noundef %x) {
  %variable = alloca i32
  %counted = load i32, ptr %p
  %sum = add i32 %counted, %x
  store i32 %sum, ptr %variable
  %typed = load i32, ptr %q, !tbaa !0
  store i32 %typed, ptr %p
  %result = load i32, ptr %variable
  ret i32 %result
}
; OUT: define i32 @scalars_stay_plain(ptr noundef %p, ptr noundef %q, i32 noundef %x) {
; OUT:   %variable = alloca i32, align 4
; OUT:   %counted = load i32, ptr %p, align 4
; OUT:   %sum = add i32 %counted, %x
; OUT:   store i32 %sum, ptr %variable, align 4
; OUT:   %typed = load i32, ptr %q, align 4, !tbaa !0
; OUT:   store i32 %typed, ptr %p, align 4
; OUT:   %result = load i32, ptr %variable, align 4
; OUT:   ret i32 %result
; OUT: }

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"root"}
; OUT: !0 = !{!1, !1, i64 0}
; OUT: !1 = !{!"int", !2, i64 0}
; OUT: !2 = !{!"root"}
; ERR: validated: 4 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=kill-undef -verify-each
%union.word = type { ptr }

define ptr @a_union_returned_as_a_pointer(i8 %x, ptr %p) {
  %u = alloca %union.word
  store i8 %x, ptr %u
  %plain = load ptr, ptr %p
  store ptr %plain, ptr %plain
  %word = load ptr, ptr %u
  ret ptr %word
}
; OUT: %union.word = type { ptr }
; OUT: define ptr @a_union_returned_as_a_pointer(i8 %x, ptr %p) {
; OUT:   %u = alloca %union.word, align 8
; OUT:   store i8 %x, ptr %u, align 1
; OUT:   %plain = load ptr, ptr %p, align 8
; OUT:   store ptr %plain, ptr %plain, align 8
; OUT:   %1 = load <64 x i1>, ptr %u, align 8
; OUT:   %2 = freeze <64 x i1> %1
; OUT:   %3 = bitcast <64 x i1> %2 to i64
; OUT:   %4 = load ptr, ptr %u, align 8
; OUT:   %5 = freeze ptr %4
; OUT:   %6 = ptrtoint ptr %5 to i64
; OUT:   %7 = icmp eq i64 %6, %3
; OUT:   %8 = inttoptr i64 %3 to ptr
; OUT:   %word = select i1 %7, ptr %5, ptr %8
; OUT:   ret ptr %word
; OUT: }
; ---
; RUN: opt -passes=kill-undef -verify-each --no-undef-input --validate --timeout=300
declare void @take(<2 x i8>)
define <2 x i8> @an_undef_lane_of_a_mask_is_poison(<2 x i8> %v) {
  %r = shufflevector <2 x i8> %v, <2 x i8> %v, <2 x i32> <i32 1, i32 undef>
  ret <2 x i8> %r
}
; OUT: declare void @take(<2 x i8>)
; OUT: define <2 x i8> @an_undef_lane_of_a_mask_is_poison(<2 x i8> %v) {
; OUT:   %r = shufflevector <2 x i8> %v, <2 x i8> %v, <2 x i32> <i32 1, i32 poison>
; OUT:   ret <2 x i8> %r
; OUT: }
define void @an_operand_that_must_be_constant_becomes_zero() {
  %slot = alloca i8, i32 undef
  call void asm "", "i"(i32 undef)
  ret void
}
; OUT: define void @an_operand_that_must_be_constant_becomes_zero() {
; OUT:   %slot = alloca i8, i32 0, align 1
; OUT:   call void asm "", "i"(i32 0)
; OUT:   ret void
; OUT: }
define { i8, i16 } @a_struct_is_loaded_field_by_field(ptr %p) {
  %r = load { i8, i16 }, ptr %p
  ret { i8, i16 } %r
}
; OUT: define { i8, i16 } @a_struct_is_loaded_field_by_field(ptr %p) {
; OUT:   %1 = load <8 x i1>, ptr %p, align 2
; OUT:   %2 = freeze <8 x i1> %1
; OUT:   %3 = bitcast <8 x i1> %2 to i8
; OUT:   %4 = insertvalue { i8, i16 } poison, i8 %3, 0
; OUT:   %5 = getelementptr i8, ptr %p, i64 2
; OUT:   %6 = load <16 x i1>, ptr %5, align 2
; OUT:   %7 = freeze <16 x i1> %6
; OUT:   %8 = bitcast <16 x i1> %7 to i16
; OUT:   %r = insertvalue { i8, i16 } %4, i16 %8, 1
; OUT:   ret { i8, i16 } %r
; OUT: }
define i8 @a_volatile_load_stays_whole(ptr %p) {
  %v = load volatile i8, ptr %p
  %r = and i8 %v, 1
  ret i8 %r
}
; OUT: define i8 @a_volatile_load_stays_whole(ptr %p) {
; OUT:   %v = load volatile i8, ptr %p, align 1
; OUT:   %r = and i8 %v, 1
; OUT:   ret i8 %r
; OUT: }
define i8 @a_noundef_load_has_every_bit(ptr %p) {
  %v = load i8, ptr %p, !noundef !{}
  %r = and i8 %v, 1
  ret i8 %r
}
; OUT: define i8 @a_noundef_load_has_every_bit(ptr %p) {
; OUT:   %v = load i8, ptr %p, align 1, !noundef !0
; OUT:   %r = and i8 %v, 1
; OUT:   ret i8 %r
; OUT: }
define [257 x i8] @too_large_to_split(ptr %p) {
  %r = load [257 x i8], ptr %p
  ret [257 x i8] %r
}
; OUT: define [257 x i8] @too_large_to_split(ptr %p) {
; OUT:   %r = load [257 x i8], ptr %p, align 1
; OUT:   ret [257 x i8] %r
; OUT: }
; OUT: !0 = !{}
; ERR: validated: 3 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=kill-undef -verify-each
declare void @needs(i8 noundef)

define i8 @bits_are_followed_through_a_select(ptr %p, i1 %c) {
  %v = load i8, ptr %p
  %s = select i1 %c, i8 %v, i8 0
  %r = and i8 %s, 1
  ret i8 %r
}
; OUT: declare void @needs(i8 noundef)
; OUT: define i8 @bits_are_followed_through_a_select(ptr %p, i1 %c) {
; OUT:   %1 = load <8 x i1>, ptr %p, align 1
; OUT:   %2 = freeze <8 x i1> %1
; OUT:   %v = bitcast <8 x i1> %2 to i8
; OUT:   %s = select i1 %c, i8 %v, i8 0
; OUT:   %r = and i8 %s, 1
; OUT:   ret i8 %r
; OUT: }

define void @a_noundef_parameter_needs_every_bit(ptr %p) {
  %v = load i8, ptr %p
  call void @needs(i8 %v)
  ret void
}
; OUT: define void @a_noundef_parameter_needs_every_bit(ptr %p) {
; OUT:   %v = load i8, ptr %p, align 1
; OUT:   call void @needs(i8 %v)
; OUT:   ret void
; OUT: }

define <2 x i8> @an_undef_mask_is_poison(<2 x i8> %v) {
  %r = shufflevector <2 x i8> %v, <2 x i8> %v, <2 x i32> undef
  ret <2 x i8> %r
}
; OUT: define <2 x i8> @an_undef_mask_is_poison(<2 x i8> %v) {
; OUT:   %r = shufflevector <2 x i8> %v, <2 x i8> %v, <2 x i32> poison
; OUT:   ret <2 x i8> %r
; OUT: }

define i8 @a_freeze_needs_no_second_one() {
  %r = freeze i8 undef
  ret i8 %r
}
; OUT: define i8 @a_freeze_needs_no_second_one() {
; OUT:   %r = freeze i8 poison
; OUT:   ret i8 %r
; OUT: }
