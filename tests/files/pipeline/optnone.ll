; RUN: opt -O2
define i8 @f() noinline optnone {
  %r = add i8 1, 1
  ret i8 %r
}
