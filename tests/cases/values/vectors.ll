; Scalable vectors, and the intrinsics that move lanes or multiply them.

define <vscale x 2 x i8> @src_bounded_for_small_vscale(<vscale x 2 x i8> %v) {
  %r = add <vscale x 2 x i8> %v, zeroinitializer
  ret <vscale x 2 x i8> %r
}
define <vscale x 2 x i8> @tgt_bounded_for_small_vscale(<vscale x 2 x i8> %v) {
  ret <vscale x 2 x i8> %v
}

define <vscale x 2 x i8> @src_proved_for_the_whole_range(<vscale x 2 x i8> %v) vscale_range(1,4) {
  %a = call <vscale x 2 x i8> @llvm.vector.reverse.nxv2i8(<vscale x 2 x i8> %v)
  %b = call <vscale x 2 x i8> @llvm.vector.reverse.nxv2i8(<vscale x 2 x i8> %a)
  ret <vscale x 2 x i8> %b
}
define <vscale x 2 x i8> @tgt_proved_for_the_whole_range(<vscale x 2 x i8> %v) vscale_range(1,4) {
  ret <vscale x 2 x i8> %v
}

define i8 @src_wrong_only_for_larger_vscale(<vscale x 2 x i8> %v) {
  %a = call <vscale x 2 x i8> @llvm.vector.reverse.nxv2i8(<vscale x 2 x i8> %v)
  %x = extractelement <vscale x 2 x i8> %a, i32 0
  ret i8 %x
}
define i8 @tgt_wrong_only_for_larger_vscale(<vscale x 2 x i8> %v) {
  %x = extractelement <vscale x 2 x i8> %v, i32 1
  ret i8 %x
}

define ptr @src_bounded_stride(ptr %p) {
  %q = getelementptr <vscale x 2 x i8>, ptr %p, i64 1
  ret ptr %q
}
define ptr @tgt_bounded_stride(ptr %p) {
  %n = call i64 @llvm.vscale.i64()
  %b = shl i64 %n, 1
  %q = getelementptr i8, ptr %p, i64 %b
  ret ptr %q
}

define i8 @src_wrong_store_is_longer_than_its_minimum(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 2
  store i8 1, ptr %q
  store <vscale x 2 x i8> zeroinitializer, ptr %p, align 1
  %x = load i8, ptr %q
  ret i8 %x
}
define i8 @tgt_wrong_store_is_longer_than_its_minimum(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 2
  store i8 1, ptr %q
  store <vscale x 2 x i8> zeroinitializer, ptr %p, align 1
  ret i8 1
}

define <vscale x 2 x i8> @src_bounded_slot_promoted(<vscale x 2 x i8> %v) {
  %s = alloca <vscale x 2 x i8>
  store <vscale x 2 x i8> %v, ptr %s
  %r = load <vscale x 2 x i8>, ptr %s
  ret <vscale x 2 x i8> %r
}
define <vscale x 2 x i8> @tgt_bounded_slot_promoted(<vscale x 2 x i8> %v) {
  ret <vscale x 2 x i8> %v
}

define i1 @src_proved_vscale_is_in_its_range() vscale_range(2,1024) {
  %n = call i64 @llvm.vscale.i64()
  %c = icmp ugt i64 %n, 1024
  ret i1 %c
}
define i1 @tgt_proved_vscale_is_in_its_range() vscale_range(2,1024) {
  ret i1 false
}

define i1 @src_wrong_vscale_is_small() {
  %n = call i64 @llvm.vscale.i64()
  %c = icmp ugt i64 %n, 1024
  ret i1 %c
}
define i1 @tgt_wrong_vscale_is_small() {
  ret i1 false
}

define void @src_wrong_range_narrowed() vscale_range(1,4) {
  ret void
}
define void @tgt_wrong_range_narrowed() vscale_range(1,2) {
  ret void
}

define <4 x i8> @src_proved_insertion(<4 x i8> %v, <2 x i8> %w) {
  %r = call <4 x i8> @llvm.vector.insert.v4i8.v2i8(<4 x i8> %v, <2 x i8> %w, i64 2)
  ret <4 x i8> %r
}
define <4 x i8> @tgt_proved_insertion(<4 x i8> %v, <2 x i8> %w) {
  %x = shufflevector <2 x i8> %w, <2 x i8> poison, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %r = shufflevector <4 x i8> %v, <4 x i8> %x, <4 x i32> <i32 0, i32 1, i32 4, i32 5>
  ret <4 x i8> %r
}

define <2 x i8> @src_proved_interleaving_undone(<2 x i8> %a, <2 x i8> %b) {
  %v = call <4 x i8> @llvm.vector.interleave2.v4i8(<2 x i8> %a, <2 x i8> %b)
  %p = call { <2 x i8>, <2 x i8> } @llvm.vector.deinterleave2.v4i8(<4 x i8> %v)
  %r = extractvalue { <2 x i8>, <2 x i8> } %p, 1
  ret <2 x i8> %r
}
define <2 x i8> @tgt_proved_interleaving_undone(<2 x i8> %a, <2 x i8> %b) {
  ret <2 x i8> %b
}

define <4 x i8> @src_proved_interleaving(<2 x i8> %a, <2 x i8> %b) {
  %v = call <4 x i8> @llvm.vector.interleave2.v4i8(<2 x i8> %a, <2 x i8> %b)
  ret <4 x i8> %v
}
define <4 x i8> @tgt_proved_interleaving(<2 x i8> %a, <2 x i8> %b) {
  %v = shufflevector <2 x i8> %a, <2 x i8> %b, <4 x i32> <i32 0, i32 2, i32 1, i32 3>
  ret <4 x i8> %v
}

define <4 x i8> @src_proved_splice_right(<4 x i8> %a, <4 x i8> %b) {
  %v = call <4 x i8> @llvm.vector.splice.right.v4i8(<4 x i8> %a, <4 x i8> %b, i32 1)
  ret <4 x i8> %v
}
define <4 x i8> @tgt_proved_splice_right(<4 x i8> %a, <4 x i8> %b) {
  %v = shufflevector <4 x i8> %a, <4 x i8> %b, <4 x i32> <i32 3, i32 4, i32 5, i32 6>
  ret <4 x i8> %v
}

define <2 x i1> @src_wrong_lane_mask_wraps(i8 noundef %i, i8 noundef %n) {
  %m = call <2 x i1> @llvm.get.active.lane.mask.v2i1.i8(i8 %i, i8 %n)
  ret <2 x i1> %m
}
define <2 x i1> @tgt_wrong_lane_mask_wraps(i8 noundef %i, i8 noundef %n) {
  %a = icmp ult i8 %i, %n
  %j = add i8 %i, 1
  %b = icmp ult i8 %j, %n
  %v = insertelement <2 x i1> poison, i1 %a, i32 0
  %m = insertelement <2 x i1> %v, i1 %b, i32 1
  ret <2 x i1> %m
}

define i8 @src_proved_trailing_zero_lanes() {
  %n = call i8 @llvm.experimental.cttz.elts.i8.v4i1(<4 x i1> <i1 false, i1 false, i1 true, i1 true>, i1 true)
  ret i8 %n
}
define i8 @tgt_proved_trailing_zero_lanes() {
  ret i8 2
}

define i8 @src_proved_fixed_point_one(i8 %x) {
  %r = call i8 @llvm.smul.fix.sat.i8(i8 %x, i8 4, i32 2)
  ret i8 %r
}
define i8 @tgt_proved_fixed_point_one(i8 %x) {
  ret i8 %x
}

define i8 @src_wrong_fixed_point_saturates(i8 %x) {
  %r = call i8 @llvm.umul.fix.sat.i8(i8 %x, i8 8, i32 2)
  ret i8 %r
}
define i8 @tgt_wrong_fixed_point_saturates(i8 %x) {
  %r = shl i8 %x, 1
  ret i8 %r
}

define i4 @src_proved_carryless_product() {
  %r = call i4 @llvm.clmul.i4(i4 5, i4 6)
  ret i4 %r
}
define i4 @tgt_proved_carryless_product() {
  ret i4 14
}

define i32 @src_proved_remainder_from_the_quotient(i32 noundef %a, i32 noundef %b) {
  %r = srem i32 %a, %b
  ret i32 %r
}
define i32 @tgt_proved_remainder_from_the_quotient(i32 noundef %a, i32 noundef %b) {
  %q = sdiv i32 %a, %b
  %m = mul i32 %q, %b
  %r = sub i32 %a, %m
  ret i32 %r
}

define i32 @src_wrong_remainder_from_an_undef_quotient(i32 %a, i32 noundef %b) {
  %r = urem i32 %a, %b
  ret i32 %r
}
define i32 @tgt_wrong_remainder_from_an_undef_quotient(i32 %a, i32 noundef %b) {
  %q = udiv i32 %a, %b
  %m = mul i32 %q, %b
  %r = sub i32 %a, %m
  ret i32 %r
}

define ptr @src_unproved_target_type_scales(ptr %p) {
  %q = getelementptr target("spirv.Event"), ptr %p, i64 1
  ret ptr %q
}
define ptr @tgt_unproved_target_type_scales(ptr %p) {
  %q = getelementptr <vscale x 8 x i8>, ptr %p, i64 1
  ret ptr %q
}

define i8 @src_unproved_scalable_copy(ptr byval(<vscale x 1 x i8>) %p) vscale_range(2,2) {
  %v = load <vscale x 1 x i8>, ptr %p, align 1
  ret i8 1
}
define i8 @tgt_unproved_scalable_copy(ptr byval(<vscale x 1 x i8>) %p) vscale_range(2,2) {
  ret i8 2
}
