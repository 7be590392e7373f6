; RUN: opt -passes=instcombine -verify-each --validate --timeout=300
define i8 @past_another_member({ i8, i8 } %s, i8 %x) {
  %t = insertvalue { i8, i8 } %s, i8 %x, 0
  %r = extractvalue { i8, i8 } %t, 1
  ret i8 %r
}
; OUT: define i8 @past_another_member({ i8, i8 } %s, i8 %x) {
; OUT:   %r = extractvalue { i8, i8 } %s, 1
; OUT:   ret i8 %r
; OUT: }
define i8 @into_a_nested_member({ i8, { i8, i8 } } %s, { i8, i8 } %inner) {
  %t = insertvalue { i8, { i8, i8 } } %s, { i8, i8 } %inner, 1
  %r = extractvalue { i8, { i8, i8 } } %t, 1, 0
  ret i8 %r
}
; OUT: define i8 @into_a_nested_member({ i8, { i8, i8 } } %s, { i8, i8 } %inner) {
; OUT:   %r = extractvalue { i8, i8 } %inner, 0
; OUT:   ret i8 %r
; OUT: }
define i8 @only_one_member_is_loaded(ptr %p) {
  %s = load { i8, i8 }, ptr %p
  %r = extractvalue { i8, i8 } %s, 1
  ret i8 %r
}
; OUT: define i8 @only_one_member_is_loaded(ptr %p) {
; OUT:   %1 = getelementptr inbounds i8, ptr %p, i64 1
; OUT:   %r = load i8, ptr %1, align 1
; OUT:   ret i8 %r
; OUT: }
define i8 @nobody_asks_for_the_overflow(i8 %x, i8 %y) {
  %s = call { i8, i1 } @llvm.ssub.with.overflow.i8(i8 %x, i8 %y)
  %r = extractvalue { i8, i1 } %s, 0
  ret i8 %r
}
; OUT: define i8 @nobody_asks_for_the_overflow(i8 %x, i8 %y) {
; OUT:   %r = sub i8 %x, %y
; OUT:   ret i8 %r
; OUT: }
define { i8, i8 } @put_together_again({ i8, i8 } %s) {
  %a = extractvalue { i8, i8 } %s, 0
  %b = extractvalue { i8, i8 } %s, 1
  %t = insertvalue { i8, i8 } poison, i8 %a, 0
  %r = insertvalue { i8, i8 } %t, i8 %b, 1
  ret { i8, i8 } %r
}
; OUT: define { i8, i8 } @put_together_again({ i8, i8 } %s) {
; OUT:   ret { i8, i8 } %s
; OUT: }
define i8 @a_phi_of_structs_is_split(i1 %c, i8 %x, { i8, i8 } %s) {
entry:
  br i1 %c, label %left, label %join
left:
  %t = insertvalue { i8, i8 } zeroinitializer, i8 %x, 1
  br label %join
join:
  %u = phi { i8, i8 } [ %t, %left ], [ %s, %entry ]
  %r = extractvalue { i8, i8 } %u, 1
  ret i8 %r
}
; OUT: define i8 @a_phi_of_structs_is_split(i1 %c, i8 %x, { i8, i8 } %s) {
; OUT: entry:
; OUT:   %0 = extractvalue { i8, i8 } %s, 1
; OUT:   br i1 %c, label %left, label %join
; OUT: left:
; OUT:   br label %join
; OUT: join:
; OUT:   %u = phi i8 [ %0, %entry ], [ %x, %left ]
; OUT:   ret i8 %u
; OUT: }
define i8 @a_lane_through_a_shuffle_and_an_insertion(<2 x i8> %v, <2 x i8> %w, i8 %x) {
  %a = insertelement <2 x i8> %w, i8 %x, i64 0
  %b = shufflevector <2 x i8> %v, <2 x i8> %a, <2 x i32> <i32 3, i32 0>
  %r = extractelement <2 x i8> %b, i64 0
  ret i8 %r
}
; OUT: define i8 @a_lane_through_a_shuffle_and_an_insertion(<2 x i8> %v, <2 x i8> %w, i8 %x) {
; OUT:   %r = extractelement <2 x i8> %w, i64 1
; OUT:   ret i8 %r
; OUT: }
define <2 x i8> @a_shuffle_that_moves_nothing(<2 x i8> %v, <2 x i8> %w) {
  %r = shufflevector <2 x i8> %v, <2 x i8> %w, <2 x i32> <i32 0, i32 poison>
  ret <2 x i8> %r
}
; OUT: define <2 x i8> @a_shuffle_that_moves_nothing(<2 x i8> %v, <2 x i8> %w) {
; OUT:   ret <2 x i8> %v
; OUT: }
define { i8, i8 } @a_part_of_the_member_was_replaced({ i8, { i8, i8 } } %s, i8 %x) {
  %t = insertvalue { i8, { i8, i8 } } %s, i8 %x, 1, 0
  %r = extractvalue { i8, { i8, i8 } } %t, 1
  ret { i8, i8 } %r
}
; OUT: define { i8, i8 } @a_part_of_the_member_was_replaced({ i8, { i8, i8 } } %s, i8 %x) {
; OUT:   %t = insertvalue { i8, { i8, i8 } } %s, i8 %x, 1, 0
; OUT:   %r = extractvalue { i8, { i8, i8 } } %t, 1
; OUT:   ret { i8, i8 } %r
; OUT: }
define i8 @a_volatile_load_stays_whole(ptr %p) {
  %s = load volatile { i8, i8 }, ptr %p
  %r = extractvalue { i8, i8 } %s, 1
  ret i8 %r
}
; OUT: define i8 @a_volatile_load_stays_whole(ptr %p) {
; OUT:   %s = load volatile { i8, i8 }, ptr %p, align 1
; OUT:   %r = extractvalue { i8, i8 } %s, 1
; OUT:   ret i8 %r
; OUT: }
define { i8, i8 } @put_together_the_other_way_round({ i8, i8 } %s) {
  %a = extractvalue { i8, i8 } %s, 0
  %b = extractvalue { i8, i8 } %s, 1
  %t = insertvalue { i8, i8 } poison, i8 %b, 0
  %r = insertvalue { i8, i8 } %t, i8 %a, 1
  ret { i8, i8 } %r
}
; OUT: define { i8, i8 } @put_together_the_other_way_round({ i8, i8 } %s) {
; OUT:   %a = extractvalue { i8, i8 } %s, 0
; OUT:   %b = extractvalue { i8, i8 } %s, 1
; OUT:   %t = insertvalue { i8, i8 } poison, i8 %b, 0
; OUT:   %r = insertvalue { i8, i8 } %t, i8 %a, 1
; OUT:   ret { i8, i8 } %r
; OUT: }
define { i8, i8 } @an_undef_condition_must_choose_once(i1 %c, { i8, i8 } %s) {
  %r = select i1 %c, { i8, i8 } %s, { i8, i8 } zeroinitializer
  ret { i8, i8 } %r
}
; OUT: define { i8, i8 } @an_undef_condition_must_choose_once(i1 %c, { i8, i8 } %s) {
; OUT:   %r = select i1 %c, { i8, i8 } %s, { i8, i8 } zeroinitializer
; OUT:   ret { i8, i8 } %r
; OUT: }
define i8 @an_insertion_at_an_unknown_lane(<2 x i8> %v, i8 %x, i64 %i) {
  %a = insertelement <2 x i8> %v, i8 %x, i64 %i
  %r = extractelement <2 x i8> %a, i64 0
  ret i8 %r
}
; OUT: define i8 @an_insertion_at_an_unknown_lane(<2 x i8> %v, i8 %x, i64 %i) {
; OUT:   %a = insertelement <2 x i8> %v, i8 %x, i64 %i
; OUT:   %r = extractelement <2 x i8> %a, i64 0
; OUT:   ret i8 %r
; OUT: }
define <2 x i8> @a_lane_of_the_second_vector(<2 x i8> %v, <2 x i8> %w) {
  %r = shufflevector <2 x i8> %v, <2 x i8> %w, <2 x i32> <i32 0, i32 3>
  ret <2 x i8> %r
}
; OUT: define <2 x i8> @a_lane_of_the_second_vector(<2 x i8> %v, <2 x i8> %w) {
; OUT:   %r = shufflevector <2 x i8> %v, <2 x i8> %w, <2 x i32> <i32 0, i32 3>
; OUT:   ret <2 x i8> %r
; OUT: }
; OUT: declare { i8, i1 } @llvm.ssub.with.overflow.i8(i8, i8) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ERR: validated: 8 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=instcombine -verify-each --validate --timeout=300
define { i8, i8 } @members_of_two_structs({ i8, i8 } %s, { i8, i8 } %u) {
  %a = extractvalue { i8, i8 } %s, 0
  %b = extractvalue { i8, i8 } %u, 1
  %t = insertvalue { i8, i8 } poison, i8 %a, 0
  %r = insertvalue { i8, i8 } %t, i8 %b, 1
  ret { i8, i8 } %r
}
; OUT: define { i8, i8 } @members_of_two_structs({ i8, i8 } %s, { i8, i8 } %u) {
; OUT:   %a = extractvalue { i8, i8 } %s, 0
; OUT:   %b = extractvalue { i8, i8 } %u, 1
; OUT:   %t = insertvalue { i8, i8 } poison, i8 %a, 0
; OUT:   %r = insertvalue { i8, i8 } %t, i8 %b, 1
; OUT:   ret { i8, i8 } %r
; OUT: }

define { i8, i8 } @members_of_a_longer_struct({ i8, i8, i8 } %s) {
  %a = extractvalue { i8, i8, i8 } %s, 0
  %b = extractvalue { i8, i8, i8 } %s, 1
  %t = insertvalue { i8, i8 } poison, i8 %a, 0
  %r = insertvalue { i8, i8 } %t, i8 %b, 1
  ret { i8, i8 } %r
}
; OUT: define { i8, i8 } @members_of_a_longer_struct({ i8, i8, i8 } %s) {
; OUT:   %a = extractvalue { i8, i8, i8 } %s, 0
; OUT:   %b = extractvalue { i8, i8, i8 } %s, 1
; OUT:   %t = insertvalue { i8, i8 } poison, i8 %a, 0
; OUT:   %r = insertvalue { i8, i8 } %t, i8 %b, 1
; OUT:   ret { i8, i8 } %r
; OUT: }

define i1 @only_the_overflow_is_asked_for(i8 %x, i8 %y) {
  %s = call { i8, i1 } @llvm.smul.with.overflow.i8(i8 %x, i8 %y)
  %r = extractvalue { i8, i1 } %s, 1
  ret i1 %r
}
; OUT: define i1 @only_the_overflow_is_asked_for(i8 %x, i8 %y) {
; OUT:   %s = call { i8, i1 } @llvm.smul.with.overflow.i8(i8 %x, i8 %y)
; OUT:   %r = extractvalue { i8, i1 } %s, 1
; OUT:   ret i1 %r
; OUT: }

define i8 @only_the_product_is(i8 %x, i8 %y) {
  %s = call { i8, i1 } @llvm.smul.with.overflow.i8(i8 %x, i8 %y)
  %r = extractvalue { i8, i1 } %s, 0
  ret i8 %r
}
; OUT: define i8 @only_the_product_is(i8 %x, i8 %y) {
; OUT:   %r = mul i8 %x, %y
; OUT:   ret i8 %r
; OUT: }

define i8 @an_unknown_lane_is_extracted(<2 x i8> %v, i8 %x, i64 %i) {
  %a = insertelement <2 x i8> %v, i8 %x, i64 0
  %r = extractelement <2 x i8> %a, i64 %i
  ret i8 %r
}
; OUT: define i8 @an_unknown_lane_is_extracted(<2 x i8> %v, i8 %x, i64 %i) {
; OUT:   %a = insertelement <2 x i8> %v, i8 %x, i64 0
; OUT:   %r = extractelement <2 x i8> %a, i64 %i
; OUT:   ret i8 %r
; OUT: }

define i8 @a_lane_from_the_first_vector_of_a_shuffle(<2 x i8> %v, <2 x i8> %w) {
  %b = shufflevector <2 x i8> %v, <2 x i8> %w, <2 x i32> <i32 1, i32 2>
  %r = extractelement <2 x i8> %b, i64 0
  ret i8 %r
}
; OUT: define i8 @a_lane_from_the_first_vector_of_a_shuffle(<2 x i8> %v, <2 x i8> %w) {
; OUT:   %r = extractelement <2 x i8> %v, i64 1
; OUT:   ret i8 %r
; OUT: }
; OUT: declare { i8, i1 } @llvm.smul.with.overflow.i8(i8, i8) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
