; RUN: opt -passes=function-attrs
@last = global ptr null
declare noalias ptr @allocate(i64)
define ptr @fresh_or_null(i1 %c) {
  %p = call ptr @allocate(i64 4)
  %r = select i1 %c, ptr %p, ptr null
  ret ptr %r
}
; OUT: @last = global ptr null
; OUT: declare noalias ptr @allocate(i64)
; OUT: define noalias ptr @fresh_or_null(i1 %c) {
; OUT:   %p = call ptr @allocate(i64 4)
; OUT:   %r = select i1 %c, ptr %p, ptr null
; OUT:   ret ptr %r
; OUT: }
define ptr @remembered() {
  %p = call ptr @allocate(i64 4)
  store ptr %p, ptr @last
  ret ptr %p
}
; OUT: define ptr @remembered() {
; OUT:   %p = call ptr @allocate(i64 4)
; OUT:   store ptr %p, ptr @last, align 8
; OUT:   ret ptr %p
; OUT: }
define ptr @fresh_or_given(i1 %c, ptr %q) {
  %p = call ptr @allocate(i64 4)
  %r = select i1 %c, ptr %p, ptr %q
  ret ptr %r
}
; OUT: define ptr @fresh_or_given(i1 %c, ptr readnone captures(ret: address, provenance) %q) {
; OUT:   %p = call ptr @allocate(i64 4)
; OUT:   %r = select i1 %c, ptr %p, ptr %q
; OUT:   ret ptr %r
; OUT: }
; ---
define ptr @null_may_be_an_object() null_pointer_is_valid {
  ret ptr null
}
; OUT: define ptr @null_may_be_an_object() #0 {
; OUT:   ret ptr null
; OUT: }
; OUT: attributes #0 = { nofree norecurse nosync nounwind null_pointer_is_valid willreturn memory(none) }
