; RUN: opt -passes=correlated-propagation -verify-each --validate --timeout=300
define i1 @a_bounds_check_follows_from_two_tests(i8 %i, i8 %n, i8 %size) {
entry:
  %fits = icmp ule i8 %n, %size
  %inside = icmp ult i8 %i, %n
  %both = and i1 %fits, %inside
  br i1 %both, label %then, label %else
then:
  %r = icmp ult i8 %i, %size
  ret i1 %r
else:
  %unknown = icmp uge i8 %i, %n
  ret i1 %unknown
}
; OUT: define i1 @a_bounds_check_follows_from_two_tests(i8 %i, i8 %n, i8 %size) {
; OUT: entry:
; OUT:   %fits = icmp ule i8 %n, %size
; OUT:   %inside = icmp ult i8 %i, %n
; OUT:   %both = and i1 %fits, %inside
; OUT:   br i1 %both, label %then, label %else
; OUT: then:
; OUT:   ret i1 true
; OUT: else:
; OUT:   %unknown = icmp uge i8 %i, %n
; OUT:   ret i1 %unknown
; OUT: }
define i8 @a_positive_dividend(i8 %a) {
entry:
  %c = icmp sgt i8 %a, 0
  br i1 %c, label %then, label %else
then:
  %r = sdiv i8 %a, 3
  ret i8 %r
else:
  %s = sdiv i8 %a, 3
  ret i8 %s
}
; OUT: define i8 @a_positive_dividend(i8 %a) {
; OUT: entry:
; OUT:   %c = icmp sgt i8 %a, 0
; OUT:   br i1 %c, label %then, label %else
; OUT: then:
; OUT:   %r = udiv i8 %a, 3
; OUT:   ret i8 %r
; OUT: else:
; OUT:   %s = sdiv i8 %a, 3
; OUT:   ret i8 %s
; OUT: }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
