; RUN: opt -passes=mem2reg -verify-each --validate --timeout=300
declare void @keep(ptr)
define i8 @two_stores_meet_in_a_phi(i1 %c, i8 %a) {
entry:
  %v = alloca i8
  store i8 0, ptr %v
  br i1 %c, label %then, label %join
then:
  store i8 %a, ptr %v
  br label %join
join:
  %r = load i8, ptr %v
  ret i8 %r
}
; OUT: declare void @keep(ptr)
; OUT: define i8 @two_stores_meet_in_a_phi(i1 %c, i8 %a) {
; OUT: entry:
; OUT:   br i1 %c, label %then, label %join
; OUT: then:
; OUT:   br label %join
; OUT: join:
; OUT:   %v = phi i8 [ 0, %entry ], [ %a, %then ]
; OUT:   ret i8 %v
; OUT: }
define i8 @fresh_memory_is_undef_and_not_poison() {
  %v = alloca i8
  %r = load i8, ptr %v
  ret i8 %r
}
; OUT: define i8 @fresh_memory_is_undef_and_not_poison() {
; OUT:   ret i8 undef
; OUT: }
define i8 @an_escaping_or_volatile_variable_stays() {
  %v = alloca i8
  %w = alloca i8
  call void @keep(ptr %v)
  store volatile i8 1, ptr %w
  %r = load i8, ptr %v
  ret i8 %r
}
; OUT: define i8 @an_escaping_or_volatile_variable_stays() {
; OUT:   %v = alloca i8, align 1
; OUT:   %w = alloca i8, align 1
; OUT:   call void @keep(ptr %v)
; OUT:   store volatile i8 1, ptr %w, align 1
; OUT:   %r = load i8, ptr %v, align 1
; OUT:   ret i8 %r
; OUT: }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
