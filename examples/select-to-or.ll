; A tempting rewrite that is wrong: the select hides the poison of an arm that it does not choose.
define i1 @src(i8 %a, i8 %n) {
  %large = icmp uge i8 %n, 8
  %shifted = lshr i8 %a, %n
  %empty = icmp eq i8 %shifted, 0
  %r = select i1 %large, i1 true, i1 %empty
  ret i1 %r
}

define i1 @tgt(i8 %a, i8 %n) {
  %large = icmp uge i8 %n, 8
  %shifted = lshr i8 %a, %n
  %empty = icmp eq i8 %shifted, 0
  %r = or i1 %large, %empty
  ret i1 %r
}
