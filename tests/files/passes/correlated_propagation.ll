; RUN: opt -passes=correlated-propagation -verify-each --validate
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
