; RUN: opt -passes=lower-constant-intrinsics -verify-each
@table = global [10 x i8] zeroinitializer
@replaceable = weak global [10 x i8] zeroinitializer
declare ptr @allocate(i64, i64) allocsize(0, 1)
define i64 @the_rest_of_a_global() {
  %p = getelementptr inbounds i8, ptr @table, i64 3
  %r = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 true, i1 false)
  ret i64 %r
}
; OUT: @table = global [10 x i8] zeroinitializer
; OUT: @replaceable = weak global [10 x i8] zeroinitializer
; OUT: declare ptr @allocate(i64, i64) #0
; OUT: define i64 @the_rest_of_a_global() {
; OUT:   ret i64 7
; OUT: }
define i64 @past_the_end_nothing_is_left() {
  %p = getelementptr i8, ptr @table, i64 11
  %r = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 true, i1 false)
  ret i64 %r
}
; OUT: define i64 @past_the_end_nothing_is_left() {
; OUT:   ret i64 0
; OUT: }
define i64 @the_linker_may_pick_a_larger_global() {
  %r = call i64 @llvm.objectsize.i64.p0(ptr @replaceable, i1 false, i1 true, i1 false)
  ret i64 %r
}
; OUT: define i64 @the_linker_may_pick_a_larger_global() {
; OUT:   ret i64 -1
; OUT: }
define i64 @an_unknown_object_has_a_minimum_of_zero(ptr %p) {
  %r = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 true, i1 true, i1 false)
  ret i64 %r
}
; OUT: define i64 @an_unknown_object_has_a_minimum_of_zero(ptr %p) {
; OUT:   ret i64 0
; OUT: }
define i64 @the_larger_of_two(i1 %c) {
  %slot = alloca i32
  %p = select i1 %c, ptr %slot, ptr @table
  %r = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 true, i1 false)
  ret i64 %r
}
; OUT: define i64 @the_larger_of_two(i1 %c) {
; OUT:   ret i64 10
; OUT: }
define i64 @the_smaller_of_two(i1 %c) {
  %slot = alloca i32
  %p = select i1 %c, ptr %slot, ptr @table
  %r = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 true, i1 true, i1 false)
  ret i64 %r
}
; OUT: define i64 @the_smaller_of_two(i1 %c) {
; OUT:   ret i64 4
; OUT: }
define i64 @chosen_at_run_time(i1 %c, i64 %n) {
  %array = alloca i32, i64 %n
  %p = select i1 %c, ptr %array, ptr @table
  %r = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 true, i1 true)
  ret i64 %r
}
; OUT: define i64 @chosen_at_run_time(i1 %c, i64 %n) {
; OUT:   %1 = shl i64 %n, 2
; OUT:   %2 = select i1 %c, i64 %1, i64 10
; OUT:   ret i64 %2
; OUT: }
define i64 @a_subscript_into_the_heap(i64 %n, i64 %i) {
  %block = call ptr @allocate(i64 %n, i64 4)
  %p = getelementptr inbounds i32, ptr %block, i64 %i
  %r = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 true, i1 true)
  ret i64 %r
}
; OUT: define i64 @a_subscript_into_the_heap(i64 %n, i64 %i) {
; OUT:   %1 = shl i64 %n, 2
; OUT:   %block = call ptr @allocate(i64 %n, i64 4)
; OUT:   %2 = shl i64 %i, 2
; OUT:   %3 = call i64 @llvm.usub.sat.i64(i64 %1, i64 %2)
; OUT:   ret i64 %3
; OUT: }
define i64 @a_pointer_that_advances_in_a_loop(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = phi ptr [ @table, %entry ], [ %q, %loop ]
  %q = getelementptr inbounds i8, ptr %p, i64 1
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  %r = call i64 @llvm.objectsize.i64.p0(ptr %q, i1 false, i1 true, i1 true)
  ret i64 %r
}
; OUT: define i64 @a_pointer_that_advances_in_a_loop(i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %0 = phi i64 [ 0, %entry ], [ %1, %loop ]
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %p = phi ptr [ @table, %entry ], [ %q, %loop ]
; OUT:   %1 = add i64 %0, 1
; OUT:   %q = getelementptr inbounds nuw i8, ptr %p, i64 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   %2 = call i64 @llvm.usub.sat.i64(i64 10, i64 %1)
; OUT:   ret i64 %2
; OUT: }
define i64 @one_unknown_object_spoils_the_choice(i1 %c, ptr %q) {
  %p = select i1 %c, ptr %q, ptr @table
  %r = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 true, i1 true)
  ret i64 %r
}
; OUT: define i64 @one_unknown_object_spoils_the_choice(i1 %c, ptr %q) {
; OUT:   ret i64 -1
; OUT: }
define i1 @a_number_is_a_constant() {
  %r = call i1 @llvm.is.constant.i32(i32 7)
  ret i1 %r
}
; OUT: define i1 @a_number_is_a_constant() {
; OUT:   ret i1 true
; OUT: }
define i1 @an_argument_is_none(i32 %x) {
  %r = call i1 @llvm.is.constant.i32(i32 %x)
  ret i1 %r
}
; OUT: define i1 @an_argument_is_none(i32 %x) {
; OUT:   ret i1 false
; OUT: }
define i1 @an_address_is_none() {
  %r = call i1 @llvm.is.constant.p0(ptr @table)
  ret i1 %r
}
; OUT: define i1 @an_address_is_none() {
; OUT:   ret i1 false
; OUT: }
define i1 @sizes_are_answered_first(ptr %p) {
  %size = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 true, i1 false)
  %half = lshr i64 %size, 1
  %r = call i1 @llvm.is.constant.i64(i64 %half)
  ret i1 %r
}
; OUT: define i1 @sizes_are_answered_first(ptr %p) {
; OUT:   ret i1 true
; OUT: }
; OUT: declare i1 @llvm.is.constant.i32(i32) #1
; OUT: declare i1 @llvm.is.constant.i64(i64) #1
; OUT: declare i1 @llvm.is.constant.p0(ptr) #1
; OUT: declare i64 @llvm.objectsize.i64.p0(ptr, i1 immarg, i1 immarg, i1 immarg) #2
; OUT: declare i64 @llvm.usub.sat.i64(i64, i64) #2
; OUT: attributes #0 = { allocsize(0, 1) }
; OUT: attributes #1 = { convergent nocallback nofree nosync nounwind willreturn memory(none) }
; OUT: attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

; ---
; RUN: opt -passes=lower-constant-intrinsics -verify-each
@table = global [10 x i8] zeroinitializer
declare ptr @allocate(i64, i64) allocsize(0, 1)

define i64 @the_lesser_of_two_subscripts_leaves_more(i1 %c) {
  %i = select i1 %c, i64 2, i64 7
  %p = getelementptr inbounds i8, ptr @table, i64 %i
  %r = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 true, i1 false)
  ret i64 %r
}
; OUT: @table = global [10 x i8] zeroinitializer
; OUT: declare ptr @allocate(i64, i64) #0
; OUT: define i64 @the_lesser_of_two_subscripts_leaves_more(i1 %c) {
; OUT:   ret i64 8
; OUT: }

define i64 @a_copied_argument(ptr byval([6 x i8]) %p) {
  %r = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 true, i1 false)
  ret i64 %r
}
; OUT: define i64 @a_copied_argument(ptr byval([6 x i8]) %p) {
; OUT:   ret i64 6
; OUT: }

define i64 @the_product_overflows() {
  %p = call ptr @allocate(i64 4294967296, i64 4294967296)
  %r = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 true, i1 false)
  ret i64 %r
}
; OUT: define i64 @the_product_overflows() {
; OUT:   %p = call ptr @allocate(i64 4294967296, i64 4294967296)
; OUT:   ret i64 -1
; OUT: }
; OUT: declare i64 @llvm.objectsize.i64.p0(ptr, i1 immarg, i1 immarg, i1 immarg) #1
; OUT: attributes #0 = { allocsize(0, 1) }
; OUT: attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
