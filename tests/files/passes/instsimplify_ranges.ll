; Each pair tests a value just outside of its range, and just inside.
; RUN: opt -passes=instsimplify --validate --timeout=300
define i1 @saturated_sum(i8 range(i8 0, 20) %x) {
  %v = call i8 @llvm.sadd.sat.i8(i8 %x, i8 120)
  %r = icmp slt i8 %v, 120
  ret i1 %r
}
; OUT: define i1 @saturated_sum(i8 range(i8 0, 20) %x) {
; OUT:   ret i1 false
; OUT: }
define i1 @saturated_sum_reaches_its_bound(i8 range(i8 0, 20) %x) {
  %v = call i8 @llvm.sadd.sat.i8(i8 %x, i8 120)
  %r = icmp slt i8 %v, 121
  ret i1 %r
}
; OUT: define i1 @saturated_sum_reaches_its_bound(i8 range(i8 0, 20) %x) {
; OUT:   %v = call i8 @llvm.sadd.sat.i8(i8 %x, i8 120)
; OUT:   %r = icmp slt i8 %v, 121
; OUT:   ret i1 %r
; OUT: }
define i1 @saturated_difference(i8 %x) {
  %v = call i8 @llvm.usub.sat.i8(i8 %x, i8 200)
  %r = icmp ugt i8 %v, 55
  ret i1 %r
}
; OUT: define i1 @saturated_difference(i8 %x) {
; OUT:   ret i1 false
; OUT: }
define i1 @saturated_difference_reaches_its_bound(i8 %x) {
  %v = call i8 @llvm.usub.sat.i8(i8 %x, i8 200)
  %r = icmp ugt i8 %v, 54
  ret i1 %r
}
; OUT: define i1 @saturated_difference_reaches_its_bound(i8 %x) {
; OUT:   %v = call i8 @llvm.usub.sat.i8(i8 %x, i8 -56)
; OUT:   %r = icmp ugt i8 %v, 54
; OUT:   ret i1 %r
; OUT: }
define i1 @remainder_by_a_negative_number(i8 %x) {
  %v = srem i8 %x, -5
  %r = icmp sgt i8 %v, 4
  ret i1 %r
}
; OUT: define i1 @remainder_by_a_negative_number(i8 %x) {
; OUT:   ret i1 false
; OUT: }
define i1 @remainder_by_a_negative_number_reaches_its_bound(i8 %x) {
  %v = srem i8 %x, -5
  %r = icmp sgt i8 %v, 3
  ret i1 %r
}
; OUT: define i1 @remainder_by_a_negative_number_reaches_its_bound(i8 %x) {
; OUT:   %v = srem i8 %x, -5
; OUT:   %r = icmp sgt i8 %v, 3
; OUT:   ret i1 %r
; OUT: }
define i1 @reversed_bits(i8 %x) {
  %even = shl i8 %x, 1
  %v = call i8 @llvm.bitreverse.i8(i8 %even)
  %r = icmp ugt i8 %v, 127
  ret i1 %r
}
; OUT: define i1 @reversed_bits(i8 %x) {
; OUT:   ret i1 false
; OUT: }
define i1 @reversed_bits_reaches_its_bound(i8 %x) {
  %even = shl i8 %x, 1
  %v = call i8 @llvm.bitreverse.i8(i8 %even)
  %r = icmp ugt i8 %v, 126
  ret i1 %r
}
; OUT: define i1 @reversed_bits_reaches_its_bound(i8 %x) {
; OUT:   %even = shl i8 %x, 1
; OUT:   %v = call i8 @llvm.bitreverse.i8(i8 %even)
; OUT:   %r = icmp ugt i8 %v, 126
; OUT:   ret i1 %r
; OUT: }
define i1 @moved_lane(<2 x i8> %x, i8 %i) {
  %low = and <2 x i8> %x, splat (i8 3)
  %both = insertelement <2 x i8> %low, i8 7, i64 0
  %turned = shufflevector <2 x i8> %both, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  %v = extractelement <2 x i8> %turned, i8 %i
  %r = icmp ugt i8 %v, 7
  ret i1 %r
}
; OUT: define i1 @moved_lane(<2 x i8> %x, i8 %i) {
; OUT:   ret i1 false
; OUT: }
define i1 @moved_lane_reaches_its_bound(<2 x i8> %x, i8 %i) {
  %low = and <2 x i8> %x, splat (i8 3)
  %both = insertelement <2 x i8> %low, i8 7, i64 0
  %turned = shufflevector <2 x i8> %both, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  %v = extractelement <2 x i8> %turned, i8 %i
  %r = icmp ugt i8 %v, 6
  ret i1 %r
}
; OUT: define i1 @moved_lane_reaches_its_bound(<2 x i8> %x, i8 %i) {
; OUT:   %low = and <2 x i8> %x, splat (i8 3)
; OUT:   %both = insertelement <2 x i8> %low, i8 7, i64 0
; OUT:   %turned = shufflevector <2 x i8> %both, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
; OUT:   %v = extractelement <2 x i8> %turned, i8 %i
; OUT:   %r = icmp ugt i8 %v, 6
; OUT:   ret i1 %r
; OUT: }
define i1 @greatest_lane(<2 x i8> %x) {
  %low = and <2 x i8> %x, splat (i8 3)
  %v = call i8 @llvm.vector.reduce.umax.v2i8(<2 x i8> %low)
  %r = icmp ugt i8 %v, 3
  ret i1 %r
}
; OUT: define i1 @greatest_lane(<2 x i8> %x) {
; OUT:   ret i1 false
; OUT: }
define i1 @greatest_lane_reaches_its_bound(<2 x i8> %x) {
  %low = and <2 x i8> %x, splat (i8 3)
  %v = call i8 @llvm.vector.reduce.umax.v2i8(<2 x i8> %low)
  %r = icmp ugt i8 %v, 2
  ret i1 %r
}
; OUT: define i1 @greatest_lane_reaches_its_bound(<2 x i8> %x) {
; OUT:   %low = and <2 x i8> %x, splat (i8 3)
; OUT:   %v = call i8 @llvm.vector.reduce.umax.v2i8(<2 x i8> %low)
; OUT:   %r = icmp ugt i8 %v, 2
; OUT:   ret i1 %r
; OUT: }
define i1 @float_maximum(half %x) {
  %v = call half @llvm.maximum.f16(half %x, half 2.0)
  %r = fcmp olt half %v, 2.0
  ret i1 %r
}
; OUT: define i1 @float_maximum(half %x) {
; OUT:   ret i1 false
; OUT: }
define i1 @float_maximum_reaches_its_bound(half %x) {
  %v = call half @llvm.maximum.f16(half %x, half 2.0)
  %r = fcmp ole half %v, 2.0
  ret i1 %r
}
; OUT: define i1 @float_maximum_reaches_its_bound(half %x) {
; OUT:   %v = call half @llvm.maximum.f16(half %x, half 0xH4000)
; OUT:   %r = fcmp ole half %v, 0xH4000
; OUT:   ret i1 %r
; OUT: }
define i1 @promised_sign(half nofpclass(ninf nnorm nsub) %v) {
  %r = fcmp olt half %v, 0.0
  ret i1 %r
}
; OUT: define i1 @promised_sign(half nofpclass(ninf nsub nnorm) %v) {
; OUT:   ret i1 false
; OUT: }
define i1 @promised_sign_reaches_its_bound(half nofpclass(ninf nnorm nsub) %v) {
  %r = fcmp ole half %v, 0.0
  ret i1 %r
}
; OUT: define i1 @promised_sign_reaches_its_bound(half nofpclass(ninf nsub nnorm) %v) {
; OUT:   %r = fcmp ole half %v, 0xH0000
; OUT:   ret i1 %r
; OUT: }
; OUT: declare i8 @llvm.bitreverse.i8(i8) #0
; OUT: declare half @llvm.maximum.f16(half, half) #0
; OUT: declare i8 @llvm.sadd.sat.i8(i8, i8) #0
; OUT: declare i8 @llvm.usub.sat.i8(i8, i8) #0
; OUT: declare i8 @llvm.vector.reduce.umax.v2i8(<2 x i8>) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ERR: validated: 8 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=instsimplify
define i1 @vscale() vscale_range(2,16) {
  %v = call i64 @llvm.vscale.i64()
  %r = icmp ugt i64 %v, 16
  ret i1 %r
}
; OUT: define i1 @vscale() #0 {
; OUT:   ret i1 false
; OUT: }
define i1 @vscale_reaches_its_bound() vscale_range(2,16) {
  %v = call i64 @llvm.vscale.i64()
  %r = icmp ugt i64 %v, 15
  ret i1 %r
}
; OUT: define i1 @vscale_reaches_its_bound() #0 {
; OUT:   %v = call i64 @llvm.vscale.i64()
; OUT:   %r = icmp ugt i64 %v, 15
; OUT:   ret i1 %r
; OUT: }
define i1 @unbounded_vscale() vscale_range(2,0) {
  %v = call i64 @llvm.vscale.i64()
  %r = icmp ult i64 %v, 2
  ret i1 %r
}
; OUT: define i1 @unbounded_vscale() #1 {
; OUT:   ret i1 false
; OUT: }
define i1 @unbounded_vscale_reaches_its_bound() vscale_range(2,0) {
  %v = call i64 @llvm.vscale.i64()
  %r = icmp ugt i64 %v, 4096
  ret i1 %r
}
; OUT: define i1 @unbounded_vscale_reaches_its_bound() #1 {
; OUT:   %v = call i64 @llvm.vscale.i64()
; OUT:   %r = icmp ugt i64 %v, 4096
; OUT:   ret i1 %r
; OUT: }
define i1 @exponential(float %x) {
  %v = call float @llvm.exp.f32(float %x)
  %r = fcmp olt float %v, 0.0
  ret i1 %r
}
; OUT: define i1 @exponential(float %x) {
; OUT:   ret i1 false
; OUT: }
define i1 @exponential_reaches_its_bound(float %x) {
  %v = call float @llvm.exp.f32(float %x)
  %r = fcmp ole float %v, 0.0
  ret i1 %r
}
; OUT: define i1 @exponential_reaches_its_bound(float %x) {
; OUT:   %v = call float @llvm.exp.f32(float %x)
; OUT:   %r = fcmp ole float %v, 0.000000e+00
; OUT:   ret i1 %r
; OUT: }
define i1 @sine_of_a_finite_number(float nofpclass(nan inf) %x) {
  %v = call float @llvm.sin.f32(float %x)
  %r = fcmp uno float %v, 0.0
  ret i1 %r
}
; OUT: define i1 @sine_of_a_finite_number(float nofpclass(nan inf) %x) {
; OUT:   ret i1 false
; OUT: }
define i1 @sine_of_an_infinity(float nofpclass(nan) %x) {
  %v = call float @llvm.sin.f32(float %x)
  %r = fcmp uno float %v, 0.0
  ret i1 %r
}
; OUT: define i1 @sine_of_an_infinity(float nofpclass(nan) %x) {
; OUT:   %v = call float @llvm.sin.f32(float %x)
; OUT:   %r = fcmp uno float %v, 0.000000e+00
; OUT:   ret i1 %r
; OUT: }
; OUT: declare float @llvm.exp.f32(float) #2
; OUT: declare float @llvm.sin.f32(float) #2
; OUT: declare i64 @llvm.vscale.i64() #2
; OUT: attributes #0 = { vscale_range(2,16) }
; OUT: attributes #1 = { vscale_range(2,0) }
; OUT: attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
