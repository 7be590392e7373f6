; Nofpclass argument is nan.
; UB-LINE: 10
; nofpclass(nan) makes the argument poison, and it is noundef.
define i32 @f(float noundef nofpclass(nan) %x) {
  %n = fcmp uno float %x, 0.0
  %r = select i1 %n, i32 9, i32 0
  ret i32 %r
}
define i32 @main() {
  %r = call i32 @f(float 0x7FF8000000000000) ; here
  ret i32 %r
}
