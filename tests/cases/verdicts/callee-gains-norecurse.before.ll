; EXPECT: invalid or undecided
; That the target's @g has no recursion does not make the source's undefined.
define i8 @g(i1 noundef %again) {
  br i1 %again, label %then, label %else
then:
  %r = call i8 @g(i1 false)
  ret i8 %r
else:
  ret i8 1
}
define i8 @f() {
  %r = call i8 @g(i1 true)
  ret i8 %r
}
