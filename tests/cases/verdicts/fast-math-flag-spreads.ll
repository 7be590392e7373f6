; EXPECT: invalid
; The strict additions gain reassoc.
define float @src(float noundef %a, float noundef %b, float noundef %c, ptr %p) {
  %m = fmul reassoc float %a, %a
  store float %m, ptr %p
  %x = fadd float %a, %b
  %y = fadd float %x, %c
  ret float %y
}
define float @tgt(float noundef %a, float noundef %b, float noundef %c, ptr %p) {
  %m = fmul reassoc float %a, %a
  store float %m, ptr %p
  %x = fadd reassoc float %a, %b
  %y = fadd reassoc float %x, %c
  ret float %y
}
