; EXPECT: valid
; reassoc nsz allows it; opt-22 -passes=instcombine does this.
define float @src(float noundef %x) {
  %a = fadd reassoc nsz float %x, 1.0
  %b = fadd reassoc nsz float %a, 2.0
  ret float %b
}
define float @tgt(float noundef %x) {
  %b = fadd reassoc nsz float %x, 3.0
  ret float %b
}
