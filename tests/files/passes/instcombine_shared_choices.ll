; A value that stays, and chooses by itself, must agree with the new result.
; RUN: opt -passes=instcombine --validate --timeout=300
; FIRES: fptrunc_undoes_fpext
; FIRES: fneg_twice
declare void @see(float)
define half @unshared_extension(half noundef %x) {
  %e = fpext half %x to float
  %r = fptrunc float %e to half
  ret half %r
}
; OUT: declare void @see(float)
; OUT: define half @unshared_extension(half noundef %x) {
; OUT:   ret half %x
; OUT: }
define half @shared_extension_may_drop_a_payload(half noundef %x) {
  %e = fpext half %x to float
  call void @see(float %e)
  %r = fptrunc float %e to half
  ret half %r
}
; OUT: define half @shared_extension_may_drop_a_payload(half noundef %x) {
; OUT:   %e = fpext half %x to float
; OUT:   call void @see(float %e)
; OUT:   %r = fptrunc float %e to half
; OUT:   ret half %r
; OUT: }
define float @shared_negation_loses_nsz(float noundef %x) {
  %n = fneg nnan nsz float %x
  call void @see(float %n)
  %r = fneg float %n
  ret float %r
}
; OUT: define float @shared_negation_loses_nsz(float noundef %x) {
; OUT:   %n = fneg nnan float %x
; OUT:   call void @see(float %n)
; OUT:   ret float %x
; OUT: }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
