; RUN: opt -passes=simplifycfg --validate --timeout=300
define i8 @short_ways_out(i1 %c, i8 %x) {
  br i1 %c, label %a, label %b
a:
  %y = add nsw i8 %x, 1
  ret i8 %y
b:
  ret i8 0
}
; OUT: define i8 @short_ways_out(i1 %c, i8 %x) {
; OUT:   %y = add nsw i8 %x, 1
; OUT:   %1 = select i1 %c, i8 %y, i8 0
; OUT:   ret i8 %1
; OUT: }
define i8 @one_way_may_trap(i1 %c, i8 %x) {
  br i1 %c, label %a, label %b
a:
  %y = udiv i8 1, %x
  ret i8 %y
b:
  ret i8 0
}
; OUT: define i8 @one_way_may_trap(i1 %c, i8 %x) {
; OUT:   br i1 %c, label %a, label %b
; OUT: a:
; OUT:   %y = udiv i8 1, %x
; OUT:   ret i8 %y
; OUT: b:
; OUT:   ret i8 0
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
