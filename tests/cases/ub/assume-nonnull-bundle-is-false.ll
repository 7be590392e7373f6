; Assume nonnull bundle is false.
; UB-LINE: 5
; The pointer is null, but is assumed not to be.
define i32 @main() {
  call void @llvm.assume(i1 true) [ "nonnull"(ptr null) ] ; here
  ret i32 0
}
