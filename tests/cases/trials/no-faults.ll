; Right rewrites whose runs differ in the interpreter. The trials must not take one for a fault.
declare i32 @memcmp(ptr, ptr, i64)
declare ptr @malloc(i64)
declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)
declare double @sin(double)
declare void @use(ptr)
declare void @anything()
declare i32 @pure(i32) memory(none) nounwind willreturn
@first = private unnamed_addr constant [2 x i8] c"a\00"
@second = private unnamed_addr constant [2 x i8] c"a\00"
@line = private unnamed_addr constant [3 x i8] c"a\0A\00"

; The source may choose any value.
define i8 @src_freeze() {
  %r = freeze i8 poison
  ret i8 %r
}
define i8 @tgt_freeze() {
  ret i8 7
}

; The interpreter tries only some values of undef.
define i1 @src_undef() {
  %m = mul i32 undef, 3
  %r = icmp eq i32 %m, 77777
  ret i1 %r
}
define i1 @tgt_undef() {
  ret i1 true
}

; A NaN has either sign.
define i32 @src_nan(float %x) {
  %r = fdiv float 0.0, 0.0
  %b = bitcast float %r to i32
  %s = lshr i32 %b, 31
  ret i32 %s
}
define i32 @tgt_nan(float %x) {
  %b = bitcast float %x to i32
  %s = lshr i32 %b, 31
  ret i32 %s
}

; The product need not be rounded.
define float @src_fusing(float %x, float %y, float %z) {
  %r = call float @llvm.fmuladd.f32(float %x, float %y, float %z)
  ret float %r
}
define float @tgt_fusing(float %x, float %y, float %z) {
  %r = call float @llvm.fma.f32(float %x, float %y, float %z)
  ret float %r
}

; A flag allows another result.
define float @src_fast_math(float %x) {
  %r = fdiv arcp float %x, 7.0
  ret float %r
}
define float @tgt_fast_math(float %x) {
  %r = fmul float %x, 0x3FC24924A0000000
  ret float %r
}

; Of two zeros or two NaNs, either may be the result.
define float @src_zeros(float %x) {
  %n = fneg float %x
  %r = call float @llvm.minnum.f32(float %x, float %n)
  ret float %r
}
define float @tgt_zeros(float %x) {
  %n = fneg float %x
  %r = call float @llvm.minnum.f32(float %n, float %x)
  ret float %r
}

; Slots may lie in either order.
define i1 @src_address() {
  %a = alloca i8
  %b = alloca i8
  %r = icmp ult ptr %a, %b
  ret i1 %r
}
define i1 @tgt_address() {
  ret i1 false
}

; A slot may have more alignment than it asks for.
define i64 @src_address_bits() {
  %a = alloca i8
  %p = alloca ptr
  store ptr %a, ptr %p
  %v = load i64, ptr %p
  %r = and i64 %v, 1
  ret i64 %r
}
define i64 @tgt_address_bits() {
  ret i64 0
}

; Equal constants may be merged.
define ptr @src_merged_constants() {
  ret ptr @second
}
define ptr @tgt_merged_constants() {
  ret ptr @first
}

; The tags rule out the inputs that overlap.
define i32 @src_types(ptr %p, ptr %q) {
  %v = load i32, ptr %p, !tbaa !3
  store float 1.0, ptr %q, !tbaa !4
  ret i32 %v
}
define i32 @tgt_types(ptr %p, ptr %q) {
  store float 1.0, ptr %q, !tbaa !4
  %v = load i32, ptr %p, !tbaa !3
  ret i32 %v
}

; The callee cannot reach that memory, and does not unwind.
define void @src_noalias(ptr noalias %p) {
  store i8 1, ptr %p
  call void @anything() nounwind willreturn
  store i8 2, ptr %p
  ret void
}
define void @tgt_noalias(ptr noalias %p) {
  call void @anything() nounwind willreturn
  store i8 2, ptr %p
  ret void
}

; Such calls may be merged and dropped.
define i32 @src_pure_calls(i32 %x) {
  %a = call i32 @pure(i32 %x)
  %b = call i32 @pure(i32 %x)
  %r = sub i32 %a, %b
  ret i32 %r
}
define i32 @tgt_pure_calls(i32 %x) {
  ret i32 0
}

; An optimizer knows these functions.
define void @src_printing() {
  %r = call i32 (ptr, ...) @printf(ptr @line)
  ret void
}
define void @tgt_printing() {
  %r = call i32 @puts(ptr @first)
  ret void
}

; It knows this one too.
define double @src_sine() {
  %r = call double @sin(double 0.0)
  ret double %r
}
define double @tgt_sine() {
  ret double 0.0
}

; Only the sign of the result is defined.
define i32 @src_order(ptr %p, ptr %q) {
  %r = call i32 @memcmp(ptr %p, ptr %q, i64 1)
  ret i32 %r
}
define i32 @tgt_order(ptr %p, ptr %q) {
  %a = load i8, ptr %p
  %b = load i8, ptr %q
  %c = call i32 @llvm.ucmp.i32.i8(i8 %a, i8 %b)
  %r = mul i32 %c, 300
  ret i32 %r
}

; Nobody sees the block.
define void @src_allocation() {
  %p = call ptr @malloc(i64 4)
  store i32 1, ptr %p
  ret void
}
define void @tgt_allocation() {
  ret void
}

; The callee cannot tell the copy from the original.
define void @src_copy(ptr noalias readonly %p) {
  %a = alloca i8
  %v = load i8, ptr %p
  store i8 %v, ptr %a
  call void @use(ptr noalias readonly captures(none) %a)
  ret void
}
define void @tgt_copy(ptr noalias readonly %p) {
  call void @use(ptr noalias readonly captures(none) %p)
  ret void
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
