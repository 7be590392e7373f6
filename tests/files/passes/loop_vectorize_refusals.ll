; RUN: opt -passes=loop-vectorize -verify-each -disable-output -pass-remarks=vectorize -pass-remarks-missed=vectorize
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare void @effect()
define void @the_model_is_vectorized(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @a_hint_forbids_it(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}
define void @optimized_for_size(ptr %a, i64 %n) optsize {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @vector_registers_are_off(ptr %a, i64 %n) noimplicitfloat {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @a_call(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @effect()
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @an_atomic_store(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store atomic i32 1, ptr %p monotonic, align 4
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @an_odd_type(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i24, ptr %a, i64 %i
  store i24 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @a_conditional_store(ptr %a, i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 1, ptr %p
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @unless_the_target_can_mask_it(ptr %a, i1 %c, i64 %n) "target-features"="+avx2" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 1, ptr %p
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @a_store_to_one_place(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i64 %i, ptr %a
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @an_exit_that_depends_on_memory(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %v = load i32, ptr %p
  %zero = icmp eq i32 %v, 0
  br i1 %zero, label %end, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @the_next_iteration_loads_the_store(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %q = getelementptr inbounds i32, ptr %p, i64 1
  %v = load i32, ptr %p
  store i32 %v, ptr %q
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @four_iterations_apart_allows_four_lanes(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %q = getelementptr inbounds i32, ptr %p, i64 4
  %v = load i32, ptr %p
  store i32 %v, ptr %q
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @the_running_sum_is_stored(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %r, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %v = load i32, ptr %p
  %r = add i32 %sum, %v
  store i32 %r, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
define i32 @the_running_value_is_subtracted(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %r, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %v = load i32, ptr %p
  %r = sub i32 %v, %sum
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i32 %r
}
define i32 @two_operations_in_one_reduction(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %r, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %v = load i32, ptr %p
  %t = xor i32 %sum, %v
  %r = add i32 %t, %v
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i32 %r
}
define void @no_vector_instruction(ptr %a, i32 %d, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %v = load i32, ptr %p
  %r = udiv i32 %v, %d
  store i32 %r, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @too_short_for_checks(ptr %a, ptr %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %q = getelementptr inbounds i32, ptr %b, i64 %i
  %v = load i32, ptr %q
  store i32 %v, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 15
  br i1 %more, label %loop, label %end
end:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.vectorize.enable", i1 false}
; ERR: <stdin>:14:3: remark: vectorized loop (vectorization width: 4, interleaved count: 2) [loop-vectorize]
; ERR: <stdin>:27:3: remark: loop not vectorized: a hint forbids it [loop-vectorize]
; ERR: <stdin>:40:3: remark: loop not vectorized: the function is optimized for size [loop-vectorize]
; ERR: <stdin>:53:3: remark: loop not vectorized: the target is not a 64-bit one with known vectors [loop-vectorize]
; ERR: <stdin>:67:3: remark: loop not vectorized: there is no vector form of the call of 'effect' at <stdin>:62:3 [loop-vectorize]
; ERR: <stdin>:80:3: remark: loop not vectorized: there is no vector form of the store at <stdin>:77:3 [loop-vectorize]
; ERR: <stdin>:93:3: remark: loop not vectorized: vectors cannot hold the type of the store at <stdin>:90:3 [loop-vectorize]
; ERR: <stdin>:102:3: remark: loop not vectorized: vectors would be no faster; `#pragma clang loop vectorize(enable)` vectorizes it anyway [loop-vectorize]
; ERR: <stdin>:119:3: remark: vectorized loop (vectorization width: 8, interleaved count: 4) [loop-vectorize]
; ERR: <stdin>:139:3: remark: loop not vectorized: vectors would be no faster; `#pragma clang loop vectorize(enable)` vectorizes it anyway [loop-vectorize]
; ERR: <stdin>:151:3: remark: loop not vectorized: it may end in any iteration, depending on the load at <stdin>:149:3 [loop-vectorize]
; ERR: <stdin>:170:3: remark: loop not vectorized: the next iteration uses the same memory as the store at <stdin>:167:3 [loop-vectorize]
; ERR: <stdin>:185:3: remark: vectorized loop (vectorization width: 4, interleaved count: 1) [loop-vectorize]
; ERR: <stdin>:201:3: remark: loop not vectorized: each iteration needs the value of 'sum' that the last one left, in the add at <stdin>:197:3 [loop-vectorize]
; ERR: <stdin>:216:3: remark: loop not vectorized: each iteration needs the value of 'sum' that the last one left, in the sub at <stdin>:213:3 [loop-vectorize]
; ERR: <stdin>:232:3: remark: loop not vectorized: each iteration needs the value of 'sum' that the last one left, in the add at <stdin>:229:3 [loop-vectorize]
; ERR: <stdin>:247:3: remark: loop not vectorized: an operation in it has no vector instruction on this target [loop-vectorize]
; ERR: <stdin>:262:3: remark: loop not vectorized: it has too few iterations; `#pragma clang loop vectorize(enable)` vectorizes it anyway [loop-vectorize]

; ---
; RUN: opt -passes=loop-vectorize -verify-each -disable-output -pass-remarks=vectorize -pass-remarks-missed=vectorize
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @a_conditional_load(ptr noalias %a, ptr noalias %b, i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %q = getelementptr inbounds i32, ptr %b, i64 %i
  %v = load i32, ptr %q
  br label %latch
latch:
  %w = phi i32 [ %v, %then ], [ 0, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %w, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @a_store_to_a_loaded_subscript(ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %q = getelementptr inbounds i64, ptr %b, i64 %i
  %j = load i64, ptr %q
  %p = getelementptr inbounds i32, ptr %a, i64 %j
  store i32 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @a_loaded_subscript_may_hit_the_store(ptr %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %q = getelementptr inbounds i64, ptr %b, i64 %i
  %j = load i64, ptr %q
  %from = getelementptr inbounds i32, ptr %a, i64 %j
  %v = load i32, ptr %from
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %v, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @consecutive_stores_overlap(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  store i32 1, ptr %p, align 1
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @copied_bytes_with_gaps(ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %q = getelementptr inbounds i64, ptr %b, i64 %i
  %p = getelementptr inbounds i64, ptr %a, i64 %i
  %v = load <4 x i8>, ptr %q
  store <4 x i8> %v, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @an_irreducible_cycle(i1 %c, i1 %d, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %a, label %b
b:
  br label %a
a:
  br i1 %d, label %b, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @no_exit(ptr %a) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %a, %entry ], [ %q, %loop ]
  store i32 1, ptr %p
  %q = getelementptr inbounds i32, ptr %p, i64 1
  br label %loop
}

define i32 @the_running_value_chooses_between_itself_and_another(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %r, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %v = load i32, ptr %p
  %zero = icmp eq i32 %v, 0
  %t = add i32 %sum, %v
  %r = select i1 %zero, i32 0, i32 %t
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i32 %r
}
; ERR: <stdin>:11:3: remark: loop not vectorized: vectors would be no faster; `#pragma clang loop vectorize(enable)` vectorizes it anyway [loop-vectorize]
; ERR: <stdin>:38:3: remark: loop not vectorized: vectors would be no faster; `#pragma clang loop vectorize(enable)` vectorizes it anyway [loop-vectorize]
; ERR: <stdin>:56:3: remark: loop not vectorized: another iteration may use the same memory as the store at <stdin>:53:3 [loop-vectorize]
; ERR: <stdin>:70:3: remark: loop not vectorized: vectors would be no faster; `#pragma clang loop vectorize(enable)` vectorizes it anyway [loop-vectorize]
; ERR: <stdin>:86:3: remark: loop not vectorized: consecutive iterations do not copy consecutive bytes in the load at <stdin>:82:3 [loop-vectorize]
; ERR: <stdin>:96:3: remark: loop not vectorized: it holds an irreducible cycle [loop-vectorize]
; ERR: <stdin>:116:3: remark: loop not vectorized: it never ends [loop-vectorize]
; ERR: <stdin>:132:3: remark: loop not vectorized: each iteration needs the value of 'sum' that the last one left, in the select at <stdin>:129:3 [loop-vectorize]

; ---
; RUN: opt -passes=loop-vectorize -verify-each -disable-output -pass-remarks=vectorize -pass-remarks-missed=vectorize
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @a_conditional_load_of_what_was_loaded_anyway(ptr noalias %a, ptr noalias %b, i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %q = getelementptr inbounds i32, ptr %b, i64 %i
  %first = load i32, ptr %q
  br i1 %c, label %then, label %latch
then:
  %v = load i32, ptr %q
  br label %latch
latch:
  %w = phi i32 [ %v, %then ], [ %first, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %w, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @a_conditional_load_of_more_than_that(ptr noalias %a, ptr noalias %b, i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %q = getelementptr inbounds i32, ptr %b, i64 %i
  %first = load i16, ptr %q, align 4
  br i1 %c, label %then, label %latch
then:
  %v = load i32, ptr %q
  br label %latch
latch:
  %w = phi i32 [ %v, %then ], [ 0, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %w, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @no_mask_for_bytes(ptr %a, i1 %c, i64 %n) "target-features"="+avx2" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  store i8 1, ptr %p
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @no_mask_for_a_stride(ptr %a, i1 %c, i64 %n) "target-features"="+avx2" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %p = getelementptr inbounds i64, ptr %a, i64 %i
  store i32 1, ptr %p
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @a_vector_of_booleans_is_packed(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  store i1 true, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @a_load_through_a_loaded_pointer(ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %q = getelementptr inbounds ptr, ptr %b, i64 %i
  %from = load ptr, ptr %q
  %v = load i32, ptr %from
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %v, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @the_store_overlaps_half_of_the_next_load(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %q = getelementptr inbounds i8, ptr %p, i64 2
  %v = load i32, ptr %p
  store i32 %v, ptr %q, align 2
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define i32 @a_difference_is_a_sum(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %r, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %v = load i32, ptr %p
  %t = add i32 %sum, 5
  %r = sub i32 %t, %v
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i32 %r
}

define float @a_product_is_accumulated(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %r, %loop ]
  %p = getelementptr inbounds float, ptr %a, i64 %i
  %v = load float, ptr %p
  %r = call reassoc float @llvm.fmuladd.f32(float %v, float %v, float %sum)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret float %r
}

define float @the_running_value_is_a_factor(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %r, %loop ]
  %p = getelementptr inbounds float, ptr %a, i64 %i
  %v = load float, ptr %p
  %r = call reassoc float @llvm.fmuladd.f32(float %sum, float %v, float %v)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret float %r
}

define i32 @another_phi_keeps_the_running_value(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %r, %loop ]
  %before = phi i32 [ 0, %entry ], [ %r, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %v = load i32, ptr %p
  %r = add i32 %sum, %v
  store i32 %before, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i32 %r
}

define void @a_hint_asks_for_two_lanes(ptr %a, i64 %n) optsize {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

define void @no_hint_overrules_a_dependence(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %q = getelementptr inbounds i32, ptr %p, i64 2
  %v = load i32, ptr %p
  store i32 %v, ptr %q
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !3
end:
  ret void
}

!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.loop.vectorize.enable", i1 true}
!2 = !{!"llvm.loop.vectorize.width", i32 2}
!3 = distinct !{!3, !1, !4}
!4 = !{!"llvm.loop.vectorize.width", i32 8}
; ERR: <stdin>:13:3: remark: vectorized loop (vectorization width: 4, interleaved count: 2) [loop-vectorize]
; ERR: <stdin>:35:3: remark: loop not vectorized: vectors would be no faster; `#pragma clang loop vectorize(enable)` vectorizes it anyway [loop-vectorize]
; ERR: <stdin>:55:3: remark: loop not vectorized: vectors would be no faster; `#pragma clang loop vectorize(enable)` vectorizes it anyway [loop-vectorize]
; ERR: <stdin>:73:3: remark: loop not vectorized: vectors would be no faster; `#pragma clang loop vectorize(enable)` vectorizes it anyway [loop-vectorize]
; ERR: <stdin>:95:3: remark: loop not vectorized: vectors cannot hold the type of the store at <stdin>:92:3 [loop-vectorize]
; ERR: <stdin>:112:3: remark: loop not vectorized: vectors would be no faster; `#pragma clang loop vectorize(enable)` vectorizes it anyway [loop-vectorize]
; ERR: <stdin>:128:3: remark: loop not vectorized: the next iteration uses the same memory as the store at <stdin>:125:3 [loop-vectorize]
; ERR: <stdin>:145:3: remark: vectorized loop (vectorization width: 4, interleaved count: 2) [loop-vectorize]
; ERR: <stdin>:161:3: remark: vectorized loop (vectorization width: 4, interleaved count: 2) [loop-vectorize]
; ERR: <stdin>:177:3: remark: loop not vectorized: each iteration needs the value of 'sum' that the last one left, in the call of 'llvm.fmuladd.f32' at <stdin>:174:3 [loop-vectorize]
; ERR: <stdin>:195:3: remark: loop not vectorized: each iteration needs the value of 'sum' that the last one left, in the add at <stdin>:191:3 [loop-vectorize]
; ERR: <stdin>:209:3: remark: vectorized loop (vectorization width: 2, interleaved count: 2) [loop-vectorize]
; ERR: <stdin>:225:3: remark: vectorized loop (vectorization width: 2, interleaved count: 1) [loop-vectorize]
