; RUN: opt -passes=instcombine --validate --timeout=300
declare half @llvm.minnum.f16(half, half)
declare half @llvm.minimum.f16(half, half)
declare half @llvm.sqrt.f16(half)
declare float @llvm.floor.f32(float)

define half @floor_is_narrowed(half %x) {
  %w = fpext half %x to float
  %f = call float @llvm.floor.f32(float %w)
  %r = fptrunc float %f to half
  ret half %r
}
; OUT: declare half @llvm.minnum.f16(half, half) #0
; OUT: declare half @llvm.minimum.f16(half, half) #0
; OUT: declare half @llvm.sqrt.f16(half) #0
; OUT: declare float @llvm.floor.f32(float) #0
; OUT: define half @floor_is_narrowed(half %x) {
; OUT:   %r = call half @llvm.floor.f16(half %x)
; OUT:   ret half %r
; OUT: }
define i1 @difference_against_zero(half %x, half %y) {
  %d = fsub half %x, %y
  %r = fcmp ogt half %d, 0.0
  ret i1 %r
}
; OUT: define i1 @difference_against_zero(half %x, half %y) {
; OUT:   %r = fcmp ogt half %x, %y
; OUT:   ret i1 %r
; OUT: }
define i1 @equal_infinities_have_no_difference(half %x, half %y) {
  %d = fsub half %x, %y
  %r = fcmp oge half %d, 0.0
  ret i1 %r
}
; OUT: define i1 @equal_infinities_have_no_difference(half %x, half %y) {
; OUT:   %d = fsub half %x, %y
; OUT:   %r = fcmp oge half %d, 0xH0000
; OUT:   ret i1 %r
; OUT: }
define i1 @root_of_a_negative_is_unordered(half %x) {
  %s = call half @llvm.sqrt.f16(half %x)
  %r = fcmp ugt half %s, 0.0
  ret i1 %r
}
; OUT: define i1 @root_of_a_negative_is_unordered(half %x) {
; OUT:   %r = fcmp une half %x, 0xH0000
; OUT:   ret i1 %r
; OUT: }
define i1 @bound_moves_to_the_integer(i16 %n) {
  %x = sitofp i16 %n to half
  %r = fcmp olt half %x, 4096.0
  ret i1 %r
}
; OUT: define i1 @bound_moves_to_the_integer(i16 %n) {
; OUT:   %r = icmp slt i16 %n, 4095
; OUT:   ret i1 %r
; OUT: }
define i1 @several_integers_round_to_the_bound(i16 %n) {
  %x = sitofp i16 %n to half
  %r = fcmp oeq half %x, 4096.0
  ret i1 %r
}
; OUT: define i1 @several_integers_round_to_the_bound(i16 %n) {
; OUT:   %x = sitofp i16 %n to half
; OUT:   %r = fcmp oeq half %x, 0xH6C00
; OUT:   ret i1 %r
; OUT: }
define i1 @bits_test_a_class(half %x) {
  %b = bitcast half %x to i16
  %m = and i16 %b, 32767
  %r = icmp ugt i16 %m, 31744
  ret i1 %r
}
; OUT: define i1 @bits_test_a_class(half %x) {
; OUT:   %r = fcmp uno half %x, 0xH0000
; OUT:   ret i1 %r
; OUT: }
define i1 @sign_of_a_nan_is_no_class(half %x) {
  %b = bitcast half %x to i16
  %r = icmp slt i16 %b, 0
  ret i1 %r
}
; OUT: define i1 @sign_of_a_nan_is_no_class(half %x) {
; OUT:   %b = bitcast half %x to i16
; OUT:   %r = icmp slt i16 %b, 0
; OUT:   ret i1 %r
; OUT: }
define half @minimum_with_infinity(half %x) {
  %r = call half @llvm.minimum.f16(half %x, half 0xH7C00)
  ret half %r
}
; OUT: define half @minimum_with_infinity(half %x) {
; OUT:   ret half %x
; OUT: }
define half @minnum_prefers_infinity_to_a_nan(half %x) {
  %r = call half @llvm.minnum.f16(half %x, half 0xH7C00)
  ret half %r
}
; OUT: define half @minnum_prefers_infinity_to_a_nan(half %x) {
; OUT:   %r = call half @llvm.minnum.f16(half %x, half 0xH7C00)
; OUT:   ret half %r
; OUT: }
define half @bounds_join(half %x) {
  %a = call half @llvm.minimum.f16(half %x, half 2.0)
  %r = call half @llvm.minimum.f16(half %a, half 1.0)
  ret half %r
}
; OUT: define half @bounds_join(half %x) {
; OUT:   %r = call half @llvm.minimum.f16(half %x, half 0xH3C00)
; OUT:   ret half %r
; OUT: }
define half @negation_moves_into_a_constant(half %x) {
  %q = fdiv half 3.0, %x
  %r = fneg half %q
  ret half %r
}
; OUT: define half @negation_moves_into_a_constant(half %x) {
; OUT:   %r = fdiv half 0xHC200, %x
; OUT:   ret half %r
; OUT: }
define half @negated_difference_is_a_negative_zero(half %x, half %y) {
  %d = fsub half %x, %y
  %r = fneg half %d
  ret half %r
}
; OUT: define half @negated_difference_is_a_negative_zero(half %x, half %y) {
; OUT:   %d = fsub half %x, %y
; OUT:   %r = fneg half %d
; OUT:   ret half %r
; OUT: }
define half @zero_added_to_no_negative_zero(half nofpclass(nzero) %x) {
  %r = fadd half %x, 0.0
  ret half %r
}
; OUT: define half @zero_added_to_no_negative_zero(half nofpclass(nzero) %x) {
; OUT:   ret half %x
; OUT: }
define half @equal_to_a_number(half %x) {
  %c = fcmp oeq half %x, 2.0
  %r = select i1 %c, half %x, half 2.0
  ret half %r
}
; OUT: define half @equal_to_a_number(half %x) {
; OUT:   ret half 0xH4000
; OUT: }
define half @equal_to_either_zero(half %x) {
  %c = fcmp oeq half %x, 0.0
  %r = select i1 %c, half %x, half 0.0
  ret half %r
}
; OUT: define half @equal_to_either_zero(half %x) {
; OUT:   %c = fcmp oeq half %x, 0xH0000
; OUT:   %r = select i1 %c, half %x, half 0xH0000
; OUT:   ret half %r
; OUT: }
define half @sum_of_small_integers(i8 range(i8 0, 50) %a, i8 range(i8 0, 50) %b) {
  %x = sitofp i8 %a to half
  %y = sitofp i8 %b to half
  %r = fadd half %x, %y
  ret half %r
}
; OUT: define half @sum_of_small_integers(i8 range(i8 0, 50) %a, i8 range(i8 0, 50) %b) {
; OUT:   %1 = add nuw nsw i8 %a, %b
; OUT:   %r = sitofp i8 %1 to half
; OUT:   ret half %r
; OUT: }
define half @product_may_be_a_negative_zero(i8 range(i8 -5, 5) %a, i8 range(i8 0, 5) %b) {
  %x = sitofp i8 %a to half
  %y = sitofp i8 %b to half
  %r = fmul half %x, %y
  ret half %r
}
; OUT: define half @product_may_be_a_negative_zero(i8 range(i8 -5, 5) %a, i8 range(i8 0, 5) %b) {
; OUT:   %x = sitofp i8 %a to half
; OUT:   %y = sitofp i8 %b to half
; OUT:   %r = fmul half %x, %y
; OUT:   ret half %r
; OUT: }
; OUT: declare half @llvm.floor.f16(half) #0
; OUT: declare i1 @llvm.is.fpclass.f16(half, i32 immarg) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ERR: validated: 11 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; The prover models neither the modes of subnormals, nor these intrinsics, and takes long over a wide quotient.
; RUN: opt -passes=instcombine,early-cse
declare float @llvm.canonicalize.f32(float)
declare float @llvm.powi.f32.i32(float, i32)
declare <2 x float> @llvm.cosh.v2f32(<2 x float>)
declare { float, i32 } @llvm.frexp.f32.i32(float)
declare i4 @llvm.smul.fix.sat.i4(i4, i4, i32)
declare <4 x i1> @llvm.get.active.lane.mask.v4i1.i8(i8, i8)
declare float @llvm.experimental.constrained.fadd.f32(float, float, metadata, metadata)
declare float @llvm.experimental.constrained.fdiv.f32(float, float, metadata, metadata)
declare void @use(...)

define float @quotient_is_narrowed(float %x) {
  %w = fpext float %x to double
  %q = fdiv double %w, 3.0
  %r = fptrunc double %q to float
  ret float %r
}
; OUT: declare float @llvm.canonicalize.f32(float) #0
; OUT: declare float @llvm.powi.f32.i32(float, i32) #0
; OUT: declare <2 x float> @llvm.cosh.v2f32(<2 x float>)
; OUT: declare { float, i32 } @llvm.frexp.f32.i32(float)
; OUT: declare i4 @llvm.smul.fix.sat.i4(i4, i4, i32)
; OUT: declare <4 x i1> @llvm.get.active.lane.mask.v4i1.i8(i8, i8)
; OUT: declare float @llvm.experimental.constrained.fadd.f32(float, float, metadata, metadata)
; OUT: declare float @llvm.experimental.constrained.fdiv.f32(float, float, metadata, metadata)
; OUT: declare void @use(...)
; OUT: define float @quotient_is_narrowed(float %x) {
; OUT:   %r = fdiv float %x, 3.000000e+00
; OUT:   ret float %r
; OUT: }
define float @constant_does_not_fit(float %x) {
  %w = fpext float %x to double
  %q = fmul double %w, 0.1
  %r = fptrunc double %q to float
  ret float %r
}
; OUT: define float @constant_does_not_fit(float %x) {
; OUT:   %w = fpext float %x to double
; OUT:   %q = fmul double %w, 1.000000e-01
; OUT:   %r = fptrunc double %q to float
; OUT:   ret float %r
; OUT: }
define double @x87_is_not_twice_as_precise(double %x) {
  %w = fpext double %x to x86_fp80
  %q = fmul x86_fp80 %w, %w
  %r = fptrunc x86_fp80 %q to double
  ret double %r
}
; OUT: define double @x87_is_not_twice_as_precise(double %x) {
; OUT:   %w = fpext double %x to x86_fp80
; OUT:   %q = fmul x86_fp80 %w, %w
; OUT:   %r = fptrunc x86_fp80 %q to double
; OUT:   ret double %r
; OUT: }
define void @subnormal_is_kept() {
  %a = call float @llvm.canonicalize.f32(float 0x3800000000000000)
  %b = fmul float 0x3800000000000000, 4.0
  call void (...) @use(float %a, float %b)
  ret void
}
; OUT: define void @subnormal_is_kept() {
; OUT:   call void (...) @use(float 0x3800000000000000, float 0x3820000000000000)
; OUT:   ret void
; OUT: }
define void @subnormal_mode_is_unknown() "denormal-fp-math"="dynamic" {
  %a = call float @llvm.canonicalize.f32(float 0x3800000000000000)
  %b = fmul float 0x3800000000000000, 4.0
  call void (...) @use(float %a, float %b)
  ret void
}
; OUT: define void @subnormal_mode_is_unknown() #1 {
; OUT:   %a = call float @llvm.canonicalize.f32(float 0x3800000000000000)
; OUT:   %b = fmul float 0x3800000000000000, 4.000000e+00
; OUT:   call void (...) @use(float %a, float %b)
; OUT:   ret void
; OUT: }
define void @constants() {
  %a = call float @llvm.powi.f32.i32(float 2.0, i32 -2)
  %b = call <2 x float> @llvm.cosh.v2f32(<2 x float> zeroinitializer)
  %c = call { float, i32 } @llvm.frexp.f32.i32(float -12.0)
  %d = call i4 @llvm.smul.fix.sat.i4(i4 3, i4 -2, i32 1)
  %e = call i4 @llvm.smul.fix.sat.i4(i4 7, i4 -7, i32 1)
  %f = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i8(i8 253, i8 255)
  call void (...) @use(float %a, <2 x float> %b, { float, i32 } %c, i4 %d, i4 %e, <4 x i1> %f)
  ret void
}
; OUT: define void @constants() {
; OUT:   call void (...) @use(float 2.500000e-01, <2 x float> splat (float 1.000000e+00), { float, i32 } { float -7.500000e-01, i32 4 }, i4 -3, i4 -8, <4 x i1> <i1 true, i1 true, i1 false, i1 false>)
; OUT:   ret void
; OUT: }
define void @constrained_constants() strictfp {
  %exact = call float @llvm.experimental.constrained.fadd.f32(float 1.0, float 2.0, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %nearest = call float @llvm.experimental.constrained.fdiv.f32(float 1.0, float 3.0, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  %inexact = call float @llvm.experimental.constrained.fdiv.f32(float 1.0, float 3.0, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  %upward = call float @llvm.experimental.constrained.fadd.f32(float 1.0, float 0x3800000000000000, metadata !"round.upward", metadata !"fpexcept.ignore") strictfp
  %zero = call float @llvm.experimental.constrained.fadd.f32(float 1.0, float -1.0, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  call void (...) @use(float %exact, float %nearest, float %inexact, float %upward, float %zero) strictfp
  ret void
}
; OUT: define void @constrained_constants() #2 {
; OUT:   %inexact = call float @llvm.experimental.constrained.fdiv.f32(float 1.000000e+00, float 3.000000e+00, metadata !"round.tonearest", metadata !"fpexcept.strict") #2
; OUT:   %upward = call float @llvm.experimental.constrained.fadd.f32(float 1.000000e+00, float 0x3800000000000000, metadata !"round.upward", metadata !"fpexcept.ignore") #2
; OUT:   %zero = call float @llvm.experimental.constrained.fadd.f32(float 1.000000e+00, float -1.000000e+00, metadata !"round.dynamic", metadata !"fpexcept.ignore") #2
; OUT:   call void (...) @use(float 3.000000e+00, float 0x3FD5555560000000, float %inexact, float %upward, float %zero) #2
; OUT:   ret void
; OUT: }
define void @constrained_variables(float %x) strictfp {
  %same = call nnan float @llvm.experimental.constrained.fadd.f32(float %x, float -0.0, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  %quiets = call float @llvm.experimental.constrained.fadd.f32(float %x, float -0.0, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  %again = call float @llvm.experimental.constrained.fadd.f32(float %x, float -0.0, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  %before = call nnan float @llvm.experimental.constrained.fadd.f32(float %x, float -0.0, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  call void (...) @use(float %same, float %quiets, float %again, float %before) strictfp
  %after = call nnan float @llvm.experimental.constrained.fadd.f32(float %x, float -0.0, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  %raises = call float @llvm.experimental.constrained.fdiv.f32(float %x, float 0.0, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  call void (...) @use(float %after) strictfp
  ret void
}
; OUT: define void @constrained_variables(float %x) #2 {
; OUT:   %quiets = call float @llvm.experimental.constrained.fadd.f32(float %x, float -0.000000e+00, metadata !"round.tonearest", metadata !"fpexcept.ignore") #2
; OUT:   %before = call nnan float @llvm.experimental.constrained.fadd.f32(float %x, float -0.000000e+00, metadata !"round.dynamic", metadata !"fpexcept.ignore") #2
; OUT:   call void (...) @use(float %x, float %quiets, float %quiets, float %before) #2
; OUT:   %after = call nnan float @llvm.experimental.constrained.fadd.f32(float %x, float -0.000000e+00, metadata !"round.dynamic", metadata !"fpexcept.ignore") #2
; OUT:   %raises = call float @llvm.experimental.constrained.fdiv.f32(float %x, float 0.000000e+00, metadata !"round.tonearest", metadata !"fpexcept.strict") #2
; OUT:   call void (...) @use(float %after) #2
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; OUT: attributes #1 = { "denormal-fp-math"="dynamic" }
; OUT: attributes #2 = { strictfp }
