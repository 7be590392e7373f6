; EXPECT: invalid or undecided
; A caller may compare the two addresses.
@a = internal constant i8 1
@b = internal constant i8 1
define ptr @f(i1 %c) {
  %p = select i1 %c, ptr @a, ptr @b
  ret ptr %p
}
