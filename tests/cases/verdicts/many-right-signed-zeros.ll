; EXPECT: valid
; What `nsz` means in LLVM 23.
declare half @f(half)
define half @src_conversion_gives_either_zero() {
  %r = uitofp nsz i8 0 to half
  ret half %r
}
define half @tgt_conversion_gives_either_zero() {
  ret half -0.0
}
define half @src_call_keeps_the_flag(half noundef %x) {
  %r = call nsz half @f(half %x)
  ret half %r
}
define half @tgt_call_keeps_the_flag(half noundef %x) {
  %r = tail call nsz half @f(half %x)
  ret half %r
}
define half @src_argument_changes_its_sign() {
  %r = call nsz half @f(half -0.0)
  ret half %r
}
define half @tgt_argument_changes_its_sign() {
  %r = call half @f(half 0.0)
  ret half %r
}
!llvm.ident = !{!0}
!0 = !{!"clang version 23.1.0"}
