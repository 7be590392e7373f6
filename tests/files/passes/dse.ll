; RUN: opt -passes=dse -verify-each --validate --timeout=300
declare void @may_throw() memory(none)
define void @overwritten(ptr %p) {
  store i8 1, ptr %p
  store i16 2, ptr %p
  ret void
}
; OUT: declare void @may_throw() #0
; OUT: define void @overwritten(ptr %p) {
; OUT:   store i16 2, ptr %p, align 2
; OUT:   ret void
; OUT: }
define void @only_partly_overwritten(ptr %p) {
  store i16 2, ptr %p
  store i8 1, ptr %p
  ret void
}
; OUT: define void @only_partly_overwritten(ptr %p) {
; OUT:   store i16 2, ptr %p, align 2
; OUT:   store i8 1, ptr %p, align 1
; OUT:   ret void
; OUT: }
define void @visible_after_unwinding(ptr %p) {
  store i8 1, ptr %p
  call void @may_throw()
  store i8 2, ptr %p
  ret void
}
; OUT: define void @visible_after_unwinding(ptr %p) {
; OUT:   store i8 1, ptr %p, align 1
; OUT:   call void @may_throw()
; OUT:   store i8 2, ptr %p, align 1
; OUT:   ret void
; OUT: }
define i8 @perhaps_read(ptr %p, ptr %q) {
  store i8 1, ptr %p
  %v = load i8, ptr %q
  store i8 2, ptr %p
  ret i8 %v
}
; OUT: define i8 @perhaps_read(ptr %p, ptr %q) {
; OUT:   store i8 1, ptr %p, align 1
; OUT:   %v = load i8, ptr %q, align 1
; OUT:   store i8 2, ptr %p, align 1
; OUT:   ret i8 %v
; OUT: }
; OUT: attributes #0 = { memory(none) }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
