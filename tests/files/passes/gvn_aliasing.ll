; RUN: opt -passes=gvn -verify-each
; Each function returns 1 if what follows its first store surely misses that.
@small = global i8 0

define i8 @neither_arm_of_a_select_is_the_object(ptr noalias %p, ptr noalias %a, ptr noalias %b, i1 %c) {
  %q = select i1 %c, ptr %a, ptr %b
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: @small = global i8 0
; OUT: define i8 @neither_arm_of_a_select_is_the_object(ptr noalias %p, ptr noalias %a, ptr noalias %b, i1 %c) {
; OUT:   %q = select i1 %c, ptr %a, ptr %b
; OUT:   store i8 1, ptr %p, align 1
; OUT:   store i8 2, ptr %q, align 1
; OUT:   ret i8 1
; OUT: }

define i8 @one_arm_is(ptr noalias %p, ptr noalias %a, i1 %c) {
  %q = select i1 %c, ptr %a, ptr %p
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @one_arm_is(ptr noalias %p, ptr noalias %a, i1 %c) {
; OUT:   %q = select i1 %c, ptr %a, ptr %p
; OUT:   store i8 1, ptr %p, align 1
; OUT:   store i8 2, ptr %q, align 1
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }

define i8 @the_access_is_larger_than_the_object(ptr %q) {
  store i8 1, ptr @small
  store i16 2, ptr %q
  %r = load i8, ptr @small
  ret i8 %r
}
; OUT: define i8 @the_access_is_larger_than_the_object(ptr %q) {
; OUT:   store i8 1, ptr @small, align 1
; OUT:   store i16 2, ptr %q, align 2
; OUT:   ret i8 1
; OUT: }

define i8 @it_fits(ptr %q) {
  store i8 1, ptr @small
  store i8 2, ptr %q
  %r = load i8, ptr @small
  ret i8 %r
}
; OUT: define i8 @it_fits(ptr %q) {
; OUT:   store i8 1, ptr @small, align 1
; OUT:   store i8 2, ptr %q, align 1
; OUT:   %r = load i8, ptr @small, align 1
; OUT:   ret i8 %r
; OUT: }

define i8 @a_masked_pointer_stays_in_its_object(ptr noalias %p, ptr noalias %a) {
  %q = call ptr @llvm.ptrmask.p0.i64(ptr %a, i64 -8)
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @a_masked_pointer_stays_in_its_object(ptr noalias %p, ptr noalias %a) {
; OUT:   %q = call ptr @llvm.ptrmask.p0.i64(ptr %a, i64 -8)
; OUT:   store i8 1, ptr %p, align 1
; OUT:   store i8 2, ptr %q, align 1
; OUT:   ret i8 1
; OUT: }

define i8 @but_at_any_offset(ptr %p) {
  %a = getelementptr inbounds i8, ptr %p, i64 1
  %q = call ptr @llvm.ptrmask.p0.i64(ptr %a, i64 -8)
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @but_at_any_offset(ptr %p) {
; OUT:   %a = getelementptr inbounds i8, ptr %p, i64 1
; OUT:   %q = call ptr @llvm.ptrmask.p0.i64(ptr %a, i64 -8)
; OUT:   store i8 1, ptr %p, align 1
; OUT:   store i8 2, ptr %q, align 1
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }

define i8 @a_relaxed_exchange_elsewhere(ptr noalias %p, ptr noalias %q) {
  store i8 1, ptr %p
  %old = cmpxchg ptr %q, i8 0, i8 1 monotonic monotonic
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @a_relaxed_exchange_elsewhere(ptr noalias %p, ptr noalias %q) {
; OUT:   store i8 1, ptr %p, align 1
; OUT:   %old = cmpxchg ptr %q, i8 0, i8 1 monotonic monotonic, align 1
; OUT:   ret i8 1
; OUT: }

define i8 @an_exchange_that_acquires_when_it_fails(ptr %p, ptr noalias %q) {
  store i8 1, ptr %p
  %old = cmpxchg ptr %q, i8 0, i8 1 monotonic acquire
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @an_exchange_that_acquires_when_it_fails(ptr %p, ptr noalias %q) {
; OUT:   store i8 1, ptr %p, align 1
; OUT:   %old = cmpxchg ptr %q, i8 0, i8 1 monotonic acquire, align 1
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }

define i8 @va_arg_writes_only_its_list(ptr noalias %p, ptr noalias %list) {
  store i8 1, ptr %p
  %v = va_arg ptr %list, i32
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @va_arg_writes_only_its_list(ptr noalias %p, ptr noalias %list) {
; OUT:   store i8 1, ptr %p, align 1
; OUT:   %v = va_arg ptr %list, i32
; OUT:   ret i8 1
; OUT: }

define i8 @which_may_be_the_object(ptr %p, ptr %list) {
  store i8 1, ptr %p
  %v = va_arg ptr %list, i32
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @which_may_be_the_object(ptr %p, ptr %list) {
; OUT:   store i8 1, ptr %p, align 1
; OUT:   %v = va_arg ptr %list, i32
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }

define i8 @even_and_odd_bytes(ptr %a, i64 %i, i64 %j) {
  %p = getelementptr [2 x i8], ptr %a, i64 %i
  %q = getelementptr [2 x i8], ptr %a, i64 %j, i64 1
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @even_and_odd_bytes(ptr %a, i64 %i, i64 %j) {
; OUT:   %p = getelementptr [2 x i8], ptr %a, i64 %i
; OUT:   %q = getelementptr [2 x i8], ptr %a, i64 %j, i64 1
; OUT:   store i8 1, ptr %p, align 1
; OUT:   store i8 2, ptr %q, align 1
; OUT:   ret i8 1
; OUT: }

define i8 @a_stride_of_three_may_wrap_onto_anything(ptr %a, i64 %i, i64 %j) {
  %p = getelementptr [3 x i8], ptr %a, i64 %i
  %q = getelementptr [3 x i8], ptr %a, i64 %j, i64 1
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @a_stride_of_three_may_wrap_onto_anything(ptr %a, i64 %i, i64 %j) {
; OUT:   %p = getelementptr [3 x i8], ptr %a, i64 %i
; OUT:   %q = getelementptr [3 x i8], ptr %a, i64 %j, i64 1
; OUT:   store i8 1, ptr %p, align 1
; OUT:   store i8 2, ptr %q, align 1
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }
; OUT: declare ptr @llvm.ptrmask.p0.i64(ptr, i64) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

; ---
; RUN: opt -passes=gvn -verify-each

define i8 @nothing_is_reached_through_null(ptr %p, i64 %i) {
  %q = getelementptr i8, ptr null, i64 %i
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @nothing_is_reached_through_null(ptr %p, i64 %i) {
; OUT:   %q = getelementptr i8, ptr null, i64 %i
; OUT:   store i8 1, ptr %p, align 1
; OUT:   store i8 2, ptr %q, align 1
; OUT:   ret i8 1
; OUT: }

define i8 @unless_null_is_valid(ptr %p, i64 %i) null_pointer_is_valid {
  %q = getelementptr i8, ptr null, i64 %i
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @unless_null_is_valid(ptr %p, i64 %i) #0 {
; OUT:   %q = getelementptr i8, ptr null, i64 %i
; OUT:   store i8 1, ptr %p, align 1
; OUT:   store i8 2, ptr %q, align 1
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }

define i8 @a_scalable_type_has_no_known_offsets(ptr %p) {
  %q = getelementptr <vscale x 1 x i8>, ptr %p, i64 1
  %second = getelementptr i8, ptr %p, i64 2
  store i8 1, ptr %second
  store i8 2, ptr %q
  %r = load i8, ptr %second
  ret i8 %r
}
; OUT: define i8 @a_scalable_type_has_no_known_offsets(ptr %p) {
; OUT:   %q = getelementptr <vscale x 1 x i8>, ptr %p, i64 1
; OUT:   %second = getelementptr i8, ptr %p, i64 2
; OUT:   store i8 1, ptr %second, align 1
; OUT:   store i8 2, ptr %q, align 1
; OUT:   %r = load i8, ptr %second, align 1
; OUT:   ret i8 %r
; OUT: }
; OUT: attributes #0 = { null_pointer_is_valid }
