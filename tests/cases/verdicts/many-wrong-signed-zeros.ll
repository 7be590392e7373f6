; EXPECT: invalid
; What `nsz` means in LLVM 23.
declare half @f(half)
define half @src_conversion_gains_the_flag(i8 %x) {
  %r = sitofp i8 %x to half
  ret half %r
}
define half @tgt_conversion_gains_the_flag(i8 %x) {
  %r = sitofp nsz i8 %x to half
  ret half %r
}
define void @src_call_gains_the_flag(half noundef %x) {
  %r = call half @f(half %x)
  ret void
}
define void @tgt_call_gains_the_flag(half noundef %x) {
  %r = call nsz half @f(half %x)
  ret void
}
define half @src_result_loses_its_sign() {
  %r = call nsz half @f(half 1.0)
  ret half %r
}
define half @tgt_result_loses_its_sign() {
  %r = call half @f(half 1.0)
  %is_zero = fcmp oeq half %r, 0.0
  %s = select i1 %is_zero, half 0.0, half %r
  ret half %s
}
!llvm.ident = !{!0}
!0 = !{!"clang version 23.1.0"}
