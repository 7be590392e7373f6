; Masked load misaligned.
; UB-LINE: 6
@g = global [32 x i8] zeroinitializer, align 16
define i32 @main() {
  %p = getelementptr i8, ptr @g, i64 1
  %v = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr align 16 %p, <4 x i1> splat (i1 true), <4 x i32> zeroinitializer)
  ret i32 0
}
