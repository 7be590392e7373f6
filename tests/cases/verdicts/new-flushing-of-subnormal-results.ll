; EXPECT: invalid
; The target may flush the result.
define float @src(float %a, float %b) {
  %r = fmul float %a, %b
  ret float %r
}
define float @tgt(float %a, float %b) "denormal-fp-math"="preserve-sign,ieee" {
  %r = fmul float %a, %b
  ret float %r
}
