; Assume align bundle is false.
; UB-LINE: 7
; The pointer is odd, but is assumed to be 16-byte aligned, as __builtin_assume_aligned does.
define i32 @main() {
  %a = alloca [32 x i8], align 16
  %p = getelementptr i8, ptr %a, i64 1
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 16) ] ; here
  ret i32 0
}
