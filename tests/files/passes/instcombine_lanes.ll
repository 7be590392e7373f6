; RUN: opt -passes=instcombine --validate --timeout=300
declare i8 @llvm.vector.reduce.add.v2i8(<2 x i8>)

define <2 x i8> @shuffles_merge(<2 x i8> %a, <2 x i8> %b) {
  %s = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  %r = shufflevector <2 x i8> %s, <2 x i8> %b, <2 x i32> <i32 0, i32 2>
  ret <2 x i8> %r
}
; OUT: declare i8 @llvm.vector.reduce.add.v2i8(<2 x i8>) #0
; OUT: define <2 x i8> @shuffles_merge(<2 x i8> %a, <2 x i8> %b) {
; OUT:   %r = shufflevector <2 x i8> %a, <2 x i8> %b, <2 x i32> <i32 1, i32 2>
; OUT:   ret <2 x i8> %r
; OUT: }
define <3 x i8> @three_sources_need_two_shuffles(<3 x i8> %a, <3 x i8> %b, <3 x i8> %c) {
  %s = shufflevector <3 x i8> %a, <3 x i8> %b, <3 x i32> <i32 0, i32 4, i32 2>
  %r = shufflevector <3 x i8> %s, <3 x i8> %c, <3 x i32> <i32 0, i32 1, i32 5>
  ret <3 x i8> %r
}
; OUT: define <3 x i8> @three_sources_need_two_shuffles(<3 x i8> %a, <3 x i8> %b, <3 x i8> %c) {
; OUT:   %s = shufflevector <3 x i8> %a, <3 x i8> %b, <3 x i32> <i32 0, i32 4, i32 2>
; OUT:   %r = shufflevector <3 x i8> %s, <3 x i8> %c, <3 x i32> <i32 0, i32 1, i32 5>
; OUT:   ret <3 x i8> %r
; OUT: }
define <2 x i8> @undef_lane_does_not_become_poison(<2 x i8> %a) {
  %r = shufflevector <2 x i8> %a, <2 x i8> undef, <2 x i32> <i32 0, i32 3>
  ret <2 x i8> %r
}
; OUT: define <2 x i8> @undef_lane_does_not_become_poison(<2 x i8> %a) {
; OUT:   %r = shufflevector <2 x i8> %a, <2 x i8> undef, <2 x i32> <i32 0, i32 3>
; OUT:   ret <2 x i8> %r
; OUT: }
define <3 x i8> @constants_are_gathered(i8 %x) {
  %a = insertelement <3 x i8> poison, i8 %x, i32 0
  %b = insertelement <3 x i8> %a, i8 1, i32 1
  %r = insertelement <3 x i8> %b, i8 2, i32 2
  ret <3 x i8> %r
}
; OUT: define <3 x i8> @constants_are_gathered(i8 %x) {
; OUT:   %r = insertelement <3 x i8> <i8 poison, i8 1, i8 2>, i8 %x, i64 0
; OUT:   ret <3 x i8> %r
; OUT: }
define <3 x i8> @insertions_make_a_splat(i8 %x) {
  %a = insertelement <3 x i8> poison, i8 %x, i32 0
  %b = insertelement <3 x i8> %a, i8 %x, i32 1
  %r = insertelement <3 x i8> %b, i8 %x, i32 2
  ret <3 x i8> %r
}
; OUT: define <3 x i8> @insertions_make_a_splat(i8 %x) {
; OUT:   %1 = insertelement <3 x i8> poison, i8 %x, i64 0
; OUT:   %r = shufflevector <3 x i8> %1, <3 x i8> poison, <3 x i32> zeroinitializer
; OUT:   ret <3 x i8> %r
; OUT: }
define <2 x i8> @blend_of_sums_keeps_common_flags(<2 x i8> %a) {
  %x = add nuw nsw <2 x i8> %a, <i8 1, i8 2>
  %y = add nsw <2 x i8> %a, <i8 3, i8 4>
  %r = shufflevector <2 x i8> %x, <2 x i8> %y, <2 x i32> <i32 0, i32 3>
  ret <2 x i8> %r
}
; OUT: define <2 x i8> @blend_of_sums_keeps_common_flags(<2 x i8> %a) {
; OUT:   %r = add nsw <2 x i8> %a, <i8 1, i8 4>
; OUT:   ret <2 x i8> %r
; OUT: }
define <3 x i4> @divisor_gets_no_poison_lane(<3 x i4> %a) {
  %x = sdiv <3 x i4> %a, <i4 3, i4 5, i4 7>
  %r = shufflevector <3 x i4> %x, <3 x i4> %a, <3 x i32> <i32 0, i32 poison, i32 5>
  ret <3 x i4> %r
}
; OUT: define <3 x i4> @divisor_gets_no_poison_lane(<3 x i4> %a) {
; OUT:   %r = sdiv <3 x i4> %a, <i4 3, i4 1, i4 1>
; OUT:   ret <3 x i4> %r
; OUT: }
define i8 @one_lane_is_computed_alone(<2 x i8> %v, i8 %x) {
  %a = insertelement <2 x i8> %v, i8 %x, i32 0
  %b = mul <2 x i8> %a, <i8 5, i8 6>
  %r = extractelement <2 x i8> %b, i32 0
  ret i8 %r
}
; OUT: define i8 @one_lane_is_computed_alone(<2 x i8> %v, i8 %x) {
; OUT:   %r = mul i8 %x, 5
; OUT:   ret i8 %r
; OUT: }
define i8 @index_out_of_range(<2 x i8> %v) {
  %r = extractelement <2 x i8> %v, i32 2
  ret i8 %r
}
; OUT: define i8 @index_out_of_range(<2 x i8> %v) {
; OUT:   ret i8 poison
; OUT: }
define <2 x i8> @shuffle_is_done_last(<2 x i8> %a, <2 x i8> %b) {
  %x = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 1, i32 1>
  %y = shufflevector <2 x i8> %b, <2 x i8> poison, <2 x i32> <i32 1, i32 1>
  %r = sub <2 x i8> %x, %y
  ret <2 x i8> %r
}
; OUT: define <2 x i8> @shuffle_is_done_last(<2 x i8> %a, <2 x i8> %b) {
; OUT:   %1 = sub <2 x i8> %a, %b
; OUT:   %r = shufflevector <2 x i8> %1, <2 x i8> poison, <2 x i32> splat (i32 1)
; OUT:   ret <2 x i8> %r
; OUT: }
define <2 x i4> @division_sees_no_other_lanes(<2 x i4> %a, <2 x i4> %b) {
  %x = shufflevector <2 x i4> %a, <2 x i4> poison, <2 x i32> <i32 1, i32 1>
  %y = shufflevector <2 x i4> %b, <2 x i4> poison, <2 x i32> <i32 1, i32 1>
  %r = udiv <2 x i4> %x, %y
  ret <2 x i4> %r
}
; OUT: define <2 x i4> @division_sees_no_other_lanes(<2 x i4> %a, <2 x i4> %b) {
; OUT:   %x = shufflevector <2 x i4> %a, <2 x i4> poison, <2 x i32> splat (i32 1)
; OUT:   %y = shufflevector <2 x i4> %b, <2 x i4> poison, <2 x i32> splat (i32 1)
; OUT:   %r = udiv <2 x i4> %x, %y
; OUT:   ret <2 x i4> %r
; OUT: }
define i8 @reduction_ignores_order(<2 x i8> %a) {
  %x = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  %r = call i8 @llvm.vector.reduce.add.v2i8(<2 x i8> %x)
  ret i8 %r
}
; OUT: define i8 @reduction_ignores_order(<2 x i8> %a) {
; OUT:   %r = call i8 @llvm.vector.reduce.add.v2i8(<2 x i8> %a)
; OUT:   ret i8 %r
; OUT: }
define i8 @reduction_of_one_lane_twice(<2 x i8> %a) {
  %x = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 1, i32 1>
  %r = call i8 @llvm.vector.reduce.add.v2i8(<2 x i8> %x)
  ret i8 %r
}
; OUT: define i8 @reduction_of_one_lane_twice(<2 x i8> %a) {
; OUT:   %x = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> splat (i32 1)
; OUT:   %r = call i8 @llvm.vector.reduce.add.v2i8(<2 x i8> %x)
; OUT:   ret i8 %r
; OUT: }
define <2 x i8> @different_constants_join(<2 x i8> %a) {
  %x = sub <2 x i8> <i8 1, i8 2>, %a
  %r = sub <2 x i8> <i8 10, i8 30>, %x
  ret <2 x i8> %r
}
; OUT: define <2 x i8> @different_constants_join(<2 x i8> %a) {
; OUT:   %r = add <2 x i8> %a, <i8 9, i8 28>
; OUT:   ret <2 x i8> %r
; OUT: }
define i2 @either_order_of_phis(i1 %c, i2 %x, i2 %y) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %a = phi i2 [ %x, %entry ], [ %y, %side ]
  %b = phi i2 [ %y, %entry ], [ %x, %side ]
  %sum = add i2 %a, %b
  %difference = sub i2 %a, %b
  %r = or i2 %sum, %difference
  ret i2 %r
}
; OUT: define i2 @either_order_of_phis(i1 %c, i2 %x, i2 %y) {
; OUT: entry:
; OUT:   br i1 %c, label %side, label %join
; OUT: side:
; OUT:   br label %join
; OUT: join:
; OUT:   %a = phi i2 [ %x, %entry ], [ %y, %side ]
; OUT:   %b = phi i2 [ %y, %entry ], [ %x, %side ]
; OUT:   %sum = add i2 %y, %x
; OUT:   %difference = sub i2 %a, %b
; OUT:   %r = or i2 %sum, %difference
; OUT:   ret i2 %r
; OUT: }
define i8 @selects_on_one_condition(i1 %c, i8 %x, i8 %y) {
  %a = select i1 %c, i8 0, i8 %x
  %b = select i1 %c, i8 %y, i8 0
  %r = add i8 %a, %b
  ret i8 %r
}
; OUT: define i8 @selects_on_one_condition(i1 %c, i8 %x, i8 %y) {
; OUT:   %r = select i1 %c, i8 %y, i8 %x
; OUT:   ret i8 %r
; OUT: }
define i4 @select_of_dividends(i1 %c, i4 %x, i4 %y, i4 %z) {
  %a = udiv i4 %x, %z
  %b = udiv i4 %y, %z
  %r = select i1 %c, i4 %a, i4 %b
  ret i4 %r
}
; OUT: define i4 @select_of_dividends(i1 %c, i4 %x, i4 %y, i4 %z) {
; OUT:   %1 = select i1 %c, i4 %x, i4 %y
; OUT:   %r = udiv i4 %1, %z
; OUT:   ret i4 %r
; OUT: }
define i4 @poison_condition_stays_out_of_a_divisor(i1 %c, i4 %x, i4 %y, i4 %z) {
  %a = udiv i4 %z, %x
  %b = udiv i4 %z, %y
  %r = select i1 %c, i4 %a, i4 %b
  ret i4 %r
}
; OUT: define i4 @poison_condition_stays_out_of_a_divisor(i1 %c, i4 %x, i4 %y, i4 %z) {
; OUT:   %a = udiv i4 %z, %x
; OUT:   %b = udiv i4 %z, %y
; OUT:   %r = select i1 %c, i4 %a, i4 %b
; OUT:   ret i4 %r
; OUT: }
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ERR: validated: 13 proved, 0 up to a bound, 0 wrong, 0 undecided
