; RUN: opt -passes=reassociate -verify-each --validate
define i8 @opposite_terms_cancel(i8 %a, i8 %b, i8 %c) {
  %x = add i8 %a, %b
  %y = add i8 %x, %c
  %r = sub i8 %y, %a
  ret i8 %r
}
define i8 @flags_are_worth_more_than_order(i8 %a, i8 %b, i8 %c) {
  %x = add nsw i8 %c, %b
  %r = add nsw i8 %x, %a
  ret i8 %r
}
