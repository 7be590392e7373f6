; RUN: opt -passes=instcombine --validate --timeout=300
define ptr @same_type(ptr %p) {
  %q = bitcast ptr %p to ptr
  ret ptr %q
}
; OUT: define ptr @same_type(ptr %p) {
; OUT:   ret ptr %p
; OUT: }
define float @another_type(i32 %x) {
  %y = bitcast i32 %x to float
  ret float %y
}
; OUT: define float @another_type(i32 %x) {
; OUT:   %y = bitcast i32 %x to float
; OUT:   ret float %y
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
