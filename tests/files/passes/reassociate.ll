; RUN: opt -passes=reassociate -verify-each --validate --timeout=300
define i8 @opposite_terms_cancel(i8 %a, i8 %b, i8 %c) {
  %x = add i8 %a, %b
  %y = add i8 %x, %c
  %r = sub i8 %y, %a
  ret i8 %r
}
; OUT: define i8 @opposite_terms_cancel(i8 %a, i8 %b, i8 %c) {
; OUT:   %1 = add i8 %b, %c
; OUT:   ret i8 %1
; OUT: }
define i8 @flags_are_worth_more_than_order(i8 %a, i8 %b, i8 %c) {
  %x = add nsw i8 %c, %b
  %r = add nsw i8 %x, %a
  ret i8 %r
}
; OUT: define i8 @flags_are_worth_more_than_order(i8 %a, i8 %b, i8 %c) {
; OUT:   %x = add nsw i8 %c, %b
; OUT:   %r = add nsw i8 %x, %a
; OUT:   ret i8 %r
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
