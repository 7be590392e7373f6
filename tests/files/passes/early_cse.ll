; RUN: opt -passes=early-cse -verify-each --validate --timeout=300
define i8 @reuse_keeps_only_common_flags(i8 %a, i8 %b) {
  %x = add nsw i8 %a, %b
  %y = add i8 %b, %a
  %r = mul i8 %x, %y
  ret i8 %r
}
; OUT: define i8 @reuse_keeps_only_common_flags(i8 %a, i8 %b) {
; OUT:   %x = add i8 %a, %b
; OUT:   %r = mul i8 %x, %x
; OUT:   ret i8 %r
; OUT: }
define i8 @a_store_elsewhere_does_not_matter(ptr %p, i8 %a) {
  %q = getelementptr i8, ptr %p, i64 1
  store i8 %a, ptr %p
  store i8 0, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @a_store_elsewhere_does_not_matter(ptr %p, i8 %a) {
; OUT:   %q = getelementptr i8, ptr %p, i64 1
; OUT:   store i8 %a, ptr %p, align 1
; OUT:   store i8 0, ptr %q, align 1
; OUT:   ret i8 %a
; OUT: }
define i8 @a_store_on_one_path_does(ptr %p, ptr %q, i1 %c) {
entry:
  store i8 1, ptr %p
  br i1 %c, label %then, label %join
then:
  store i8 0, ptr %q
  br label %join
join:
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @a_store_on_one_path_does(ptr %p, ptr %q, i1 %c) {
; OUT: entry:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br i1 %c, label %then, label %join
; OUT: then:
; OUT:   store i8 0, ptr %q, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=early-cse
define void @the_last_store_restores_the_type(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !3
  store float 2.0, ptr %q, !tbaa !4
  store i32 1, ptr %p, !tbaa !3
  ret void
}
; OUT: define void @the_last_store_restores_the_type(ptr %p, ptr %q) {
; OUT:   store i32 1, ptr %p, align 4, !tbaa !3
; OUT:   store float 2.000000e+00, ptr %q, align 4, !tbaa !4
; OUT:   store i32 1, ptr %p, align 4, !tbaa !3
; OUT:   ret void
; OUT: }
!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
; OUT: !0 = !{!"root"}
; OUT: !1 = !{!"int", !0, i64 0}
; OUT: !2 = !{!"float", !0, i64 0}
; OUT: !3 = !{!1, !1, i64 0}
; OUT: !4 = !{!2, !2, i64 0}
; ---
; RUN: opt -passes=early-cse -verify-each --validate --timeout=300
declare i8 @reads(ptr) memory(read) nounwind willreturn
define i1 @operands_in_either_order(i8 %x, i8 %y) {
  %a = add i8 %x, %y
  %b = add i8 %y, %x
  %c = icmp ult i8 %a, %x
  %d = icmp ugt i8 %x, %b
  %r = xor i1 %c, %d
  ret i1 %r
}
; OUT: declare i8 @reads(ptr) #0
; OUT: define i1 @operands_in_either_order(i8 %x, i8 %y) {
; OUT:   %a = add i8 %x, %y
; OUT:   %c = icmp ult i8 %a, %x
; OUT:   %r = xor i1 %c, %c
; OUT:   ret i1 %r
; OUT: }
define i8 @a_load_gets_the_stored_value(ptr %p, i8 %x) {
  store i8 %x, ptr %p
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @a_load_gets_the_stored_value(ptr %p, i8 %x) {
; OUT:   store i8 %x, ptr %p, align 1
; OUT:   ret i8 %x
; OUT: }
define void @a_store_of_what_was_loaded(ptr %p) {
  %v = load i8, ptr %p
  store i8 %v, ptr %p
  ret void
}
; OUT: define void @a_store_of_what_was_loaded(ptr %p) {
; OUT:   ret void
; OUT: }
define i8 @a_second_load_keeps_only_common_metadata(ptr %p) {
  %a = load i8, ptr %p, !range !{i8 0, i8 2}
  %b = load i8, ptr %p
  %r = add i8 %a, %b
  ret i8 %r
}
; OUT: define i8 @a_second_load_keeps_only_common_metadata(ptr %p) {
; OUT:   %a = load i8, ptr %p, align 1
; OUT:   %r = add i8 %a, %a
; OUT:   ret i8 %r
; OUT: }
define i8 @a_difference_has_an_order(i8 %x, i8 %y) {
  %a = sub i8 %x, %y
  %b = sub i8 %y, %x
  %r = xor i8 %a, %b
  ret i8 %r
}
; OUT: define i8 @a_difference_has_an_order(i8 %x, i8 %y) {
; OUT:   %a = sub i8 %x, %y
; OUT:   %b = sub i8 %y, %x
; OUT:   %r = xor i8 %a, %b
; OUT:   ret i8 %r
; OUT: }
define i8 @neither_dominates_the_other(i1 %c, i8 %x) {
entry:
  br i1 %c, label %left, label %right
left:
  %a = add i8 %x, 1
  ret i8 %a
right:
  %b = add i8 %x, 1
  ret i8 %b
}
; OUT: define i8 @neither_dominates_the_other(i1 %c, i8 %x) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %right
; OUT: left:
; OUT:   %a = add i8 %x, 1
; OUT:   ret i8 %a
; OUT: right:
; OUT:   %b = add i8 %x, 1
; OUT:   ret i8 %b
; OUT: }
define i8 @a_later_iteration_sees_the_store(ptr %p, i64 %n) {
entry:
  store i8 0, ptr %p
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %r = load i8, ptr %p
  store i8 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @a_later_iteration_sees_the_store(ptr %p, i64 %n) {
; OUT: entry:
; OUT:   store i8 0, ptr %p, align 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   store i8 1, ptr %p, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }
define i8 @a_write_between_two_calls(ptr %p) {
  %a = call i8 @reads(ptr %p)
  store i8 0, ptr %p
  %b = call i8 @reads(ptr %p)
  %r = add i8 %a, %b
  ret i8 %r
}
; OUT: define i8 @a_write_between_two_calls(ptr %p) {
; OUT:   %a = call i8 @reads(ptr %p)
; OUT:   store i8 0, ptr %p, align 1
; OUT:   %b = call i8 @reads(ptr %p)
; OUT:   %r = add i8 %a, %b
; OUT:   ret i8 %r
; OUT: }
; OUT: attributes #0 = { nounwind willreturn memory(read) }
; ERR: validated: 4 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=early-cse -verify-each
declare i8 @reads(ptr) memory(read) nounwind willreturn
declare i8 @vote() convergent memory(none) nounwind willreturn
declare noalias ptr @fresh() memory(none) nounwind willreturn
declare void @writes()
define i8 @two_calls_that_only_read(ptr %p) {
  %a = call i8 @reads(ptr %p)
  %b = call i8 @reads(ptr %p)
  %r = add i8 %a, %b
  ret i8 %r
}
; OUT: declare i8 @reads(ptr) #0
; OUT: declare i8 @vote() #1
; OUT: declare noalias ptr @fresh() #2
; OUT: declare void @writes()
; OUT: define i8 @two_calls_that_only_read(ptr %p) {
; OUT:   %a = call i8 @reads(ptr %p)
; OUT:   %r = add i8 %a, %a
; OUT:   ret i8 %r
; OUT: }
define i8 @invariant_memory_survives_a_call(ptr %p) {
  %a = load i8, ptr %p, !invariant.load !{}
  call void @writes()
  %b = load i8, ptr %p, !invariant.load !{}
  %r = add i8 %a, %b
  ret i8 %r
}
; OUT: define i8 @invariant_memory_survives_a_call(ptr %p) {
; OUT:   %a = load i8, ptr %p, align 1, !invariant.load !0
; OUT:   call void @writes()
; OUT:   %r = add i8 %a, %a
; OUT:   ret i8 %r
; OUT: }
define i8 @convergent_calls_differ() {
  %a = call i8 @vote()
  %b = call i8 @vote()
  %r = add i8 %a, %b
  ret i8 %r
}
; OUT: define i8 @convergent_calls_differ() {
; OUT:   %a = call i8 @vote()
; OUT:   %b = call i8 @vote()
; OUT:   %r = add i8 %a, %b
; OUT:   ret i8 %r
; OUT: }
define i1 @fresh_objects_differ() {
  %a = call ptr @fresh()
  %b = call ptr @fresh()
  %r = icmp ult ptr %a, %b
  ret i1 %r
}
; OUT: define i1 @fresh_objects_differ() {
; OUT:   %a = call ptr @fresh()
; OUT:   %b = call ptr @fresh()
; OUT:   %r = icmp ult ptr %a, %b
; OUT:   ret i1 %r
; OUT: }
define i8 @atomic_loads_differ(ptr %p) {
  %a = load atomic i8, ptr %p monotonic, align 1
  %b = load atomic i8, ptr %p monotonic, align 1
  %r = add i8 %a, %b
  ret i8 %r
}
; OUT: define i8 @atomic_loads_differ(ptr %p) {
; OUT:   %a = load atomic i8, ptr %p monotonic, align 1
; OUT:   %b = load atomic i8, ptr %p monotonic, align 1
; OUT:   %r = add i8 %a, %b
; OUT:   ret i8 %r
; OUT: }
define i8 @a_fence_lets_in_other_writes(ptr %p) {
  %a = load i8, ptr %p
  fence acquire
  %b = load i8, ptr %p
  %r = add i8 %a, %b
  ret i8 %r
}
; OUT: define i8 @a_fence_lets_in_other_writes(ptr %p) {
; OUT:   %a = load i8, ptr %p, align 1
; OUT:   fence acquire
; OUT:   %b = load i8, ptr %p, align 1
; OUT:   %r = add i8 %a, %b
; OUT:   ret i8 %r
; OUT: }
; OUT: attributes #0 = { nounwind willreturn memory(read) }
; OUT: attributes #1 = { convergent nounwind willreturn memory(none) }
; OUT: attributes #2 = { nounwind willreturn memory(none) }
; OUT: !0 = !{}

; ---
; RUN: opt -passes=early-cse -verify-each
declare double @rounded(double) memory(none) nounwind willreturn

define i1 @a_defined_load_keeps_its_promises(ptr %p) {
  %a = load ptr, ptr %p, !nonnull !{}, !noundef !{}
  %b = load ptr, ptr %p
  %r = icmp ult ptr %a, %b
  ret i1 %r
}
; OUT: declare double @rounded(double) #0
; OUT: define i1 @a_defined_load_keeps_its_promises(ptr %p) {
; OUT:   %a = load ptr, ptr %p, align 8, !nonnull !0, !noundef !0
; OUT:   %r = icmp ult ptr %a, %a
; OUT:   ret i1 %r
; OUT: }

define i1 @another_loses_those_that_the_second_lacks(ptr %p) {
  %a = load ptr, ptr %p, !nonnull !{}, !align !{i64 8}
  %b = load ptr, ptr %p, !nonnull !{}
  %r = icmp ult ptr %a, %b
  ret i1 %r
}
; OUT: define i1 @another_loses_those_that_the_second_lacks(ptr %p) {
; OUT:   %a = load ptr, ptr %p, align 8, !nonnull !0
; OUT:   %r = icmp ult ptr %a, %a
; OUT:   ret i1 %r
; OUT: }

define float @a_division_loses_its_license_to_be_inexact(float %x, float %y) {
  %a = fdiv float %x, %y, !fpmath !{float 2.5}
  %b = fdiv float %x, %y
  %r = fadd float %a, %b
  ret float %r
}
; OUT: define float @a_division_loses_its_license_to_be_inexact(float %x, float %y) {
; OUT:   %a = fdiv float %x, %y
; OUT:   %r = fadd float %a, %a
; OUT:   ret float %r
; OUT: }

define double @strict_calls_differ(double %x, ptr %p) strictfp {
  %a = call double @rounded(double %x) strictfp
  %b = call double @rounded(double %x) strictfp
  store double %a, ptr %p
  ret double %b
}
; OUT: define double @strict_calls_differ(double %x, ptr %p) #1 {
; OUT:   %a = call double @rounded(double %x) #1
; OUT:   %b = call double @rounded(double %x) #1
; OUT:   store double %a, ptr %p, align 8
; OUT:   ret double %b
; OUT: }
; OUT: attributes #0 = { nounwind willreturn memory(none) }
; OUT: attributes #1 = { strictfp }
; OUT: !0 = !{}
