; RUN: opt -passes=superoptimize --validate --timeout=300
declare void @llvm.assume(i1)
declare i8 @llvm.ctpop.i8(i8)
declare i8 @llvm.umin.i8(i8, i8)
declare { i8, i1 } @llvm.sadd.with.overflow.i8(i8, i8)

define i1 @implied_test_goes(i32 %x) {
  %m = and i32 %x, 3
  %c = icmp ne i32 %m, 0
  %z = icmp ne i32 %x, 0
  %r = and i1 %c, %z
  ret i1 %r
}
; OUT: declare void @llvm.assume(i1 noundef) #0
; OUT: declare i8 @llvm.ctpop.i8(i8) #1
; OUT: declare i8 @llvm.umin.i8(i8, i8) #1
; OUT: declare { i8, i1 } @llvm.sadd.with.overflow.i8(i8, i8) #1
; OUT: define i1 @implied_test_goes(i32 %x) {
; OUT:   %m = and i32 %x, 3
; OUT:   %c = icmp ne i32 %m, 0
; OUT:   ret i1 %c
; OUT: }
define i1 @one_number_in_four_billion_differs(i32 %x) {
  %a = xor i32 %x, 305419896
  %b = add i32 %a, 7
  %c = icmp ne i32 %b, 99
  %z = icmp ne i32 %x, 0
  %r = and i1 %c, %z
  ret i1 %r
}
; OUT: define i1 @one_number_in_four_billion_differs(i32 %x) {
; OUT:   %c = icmp ne i32 %x, 305419812
; OUT:   %z = icmp ne i32 %x, 0
; OUT:   %r = and i1 %c, %z
; OUT:   ret i1 %r
; OUT: }
define <2 x i8> @lanes_become_a_maximum(<2 x i8> %x) {
  %n = xor <2 x i8> %x, splat (i8 -1)
  %c = icmp ugt <2 x i8> %x, splat (i8 100)
  %s = select <2 x i1> %c, <2 x i8> %n, <2 x i8> splat (i8 -101)
  %r = xor <2 x i8> %s, splat (i8 -1)
  ret <2 x i8> %r
}
; OUT: define <2 x i8> @lanes_become_a_maximum(<2 x i8> %x) {
; OUT:   %r = call <2 x i8> @llvm.umax.v2i8(<2 x i8> %x, <2 x i8> splat (i8 100))
; OUT:   ret <2 x i8> %r
; OUT: }
define i8 @overflow_test_becomes_saturation(i8 %x, i8 %y) {
  %p = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 %x, i8 %y)
  %o = extractvalue { i8, i1 } %p, 1
  %v = extractvalue { i8, i1 } %p, 0
  %c = icmp slt i8 %x, 0
  %l = select i1 %c, i8 -128, i8 127
  %r = select i1 %o, i8 %l, i8 %v
  ret i8 %r
}
; OUT: define i8 @overflow_test_becomes_saturation(i8 %x, i8 %y) {
; OUT:   %r = call i8 @llvm.sadd.sat.i8(i8 %x, i8 %y)
; OUT:   ret i8 %r
; OUT: }
define i1 @two_steps(i8 %x) {
  %n = call i8 @llvm.ctpop.i8(i8 %x)
  %a = icmp ugt i8 %n, 1
  %b = icmp eq i8 %x, 0
  %r = or i1 %a, %b
  ret i1 %r
}
; OUT: define i1 @two_steps(i8 %x) {
; OUT:   %n = call i8 @llvm.ctpop.i8(i8 %x)
; OUT:   %r = icmp ne i8 %n, 1
; OUT:   ret i1 %r
; OUT: }
define i8 @assumption_decides(i8 %x) {
  %m = and i8 %x, 15
  %c = icmp eq i8 %m, 5
  call void @llvm.assume(i1 %c)
  %r = and i8 %x, 7
  ret i8 %r
}
; OUT: define i8 @assumption_decides(i8 %x) {
; OUT:   %m = and i8 %x, 15
; OUT:   %c = icmp eq i8 %m, 5
; OUT:   call void @llvm.assume(i1 %c)
; OUT:   ret i8 5
; OUT: }
define i8 @later_assumption_does_not(i8 %x, ptr %f) {
  %r = and i8 %x, 7
  call void %f(i8 %r)
  %m = and i8 %x, 15
  %c = icmp eq i8 %m, 5
  call void @llvm.assume(i1 %c)
  ret i8 %r
}
; OUT: define i8 @later_assumption_does_not(i8 %x, ptr %f) {
; OUT:   %r = and i8 %x, 7
; OUT:   call void %f(i8 %r)
; OUT:   %m = and i8 %x, 15
; OUT:   %c = icmp eq i8 %m, 5
; OUT:   call void @llvm.assume(i1 %c)
; OUT:   ret i8 %r
; OUT: }
define i1 @select_hides_poison(i8 %x, i8 %y) {
  %a = icmp ne i8 %x, 0
  %b = icmp ugt i8 %x, %y
  %r = select i1 %a, i1 %b, i1 false
  ret i1 %r
}
; OUT: define i1 @select_hides_poison(i8 %x, i8 %y) {
; OUT:   %a = icmp ne i8 %x, 0
; OUT:   %b = icmp ugt i8 %x, %y
; OUT:   %r = select i1 %a, i1 %b, i1 false
; OUT:   ret i1 %r
; OUT: }
define i8 @poisonous_term_is_not_reused(i8 %x, ptr %p) {
  %a = add nsw i8 %x, 1
  store i8 %a, ptr %p
  %c = icmp eq i8 %x, 127
  %r = select i1 %c, i8 -128, i8 %a
  ret i8 %r
}
; OUT: define i8 @poisonous_term_is_not_reused(i8 %x, ptr %p) {
; OUT:   %a = add nsw i8 %x, 1
; OUT:   store i8 %a, ptr %p, align 1
; OUT:   %r = add i8 %x, 1
; OUT:   ret i8 %r
; OUT: }
define i8 @term_with_a_range_is_not_reused(i8 %x) {
  %m = call range(i8 1, 10) i8 @llvm.umin.i8(i8 %x, i8 9)
  %c = icmp eq i8 %x, 0
  %r = select i1 %c, i8 0, i8 %m
  ret i8 %r
}
; OUT: define i8 @term_with_a_range_is_not_reused(i8 %x) {
; OUT:   %r = call i8 @llvm.umin.i8(i8 %x, i8 9)
; OUT:   ret i8 %r
; OUT: }
define i8 @shared_terms_are_no_gain(i8 %x, i8 %y, ptr %p) {
  %a = or i8 %x, %y
  %b = and i8 %x, %y
  store volatile i8 %a, ptr %p
  store volatile i8 %b, ptr %p
  %r = sub i8 %a, %b
  ret i8 %r
}
; OUT: define i8 @shared_terms_are_no_gain(i8 %x, i8 %y, ptr %p) {
; OUT:   %a = or i8 %x, %y
; OUT:   %b = and i8 %x, %y
; OUT:   store volatile i8 %a, ptr %p, align 1
; OUT:   store volatile i8 %b, ptr %p, align 1
; OUT:   %r = sub i8 %a, %b
; OUT:   ret i8 %r
; OUT: }
define i64 @far_shift_is_beyond_reach(i64 %x) {
  %a = shl i64 %x, 7
  %r = add i64 %a, %x
  ret i64 %r
}
; OUT: define i64 @far_shift_is_beyond_reach(i64 %x) {
; OUT:   %a = shl i64 %x, 7
; OUT:   %r = add i64 %a, %x
; OUT:   ret i64 %r
; OUT: }
; OUT: declare i8 @llvm.sadd.sat.i8(i8, i8) #1
; OUT: declare <2 x i8> @llvm.umax.v2i8(<2 x i8>, <2 x i8>) #1
; OUT: declare <2 x i8> @llvm.umin.v2i8(<2 x i8>, <2 x i8>) #1
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
; OUT: attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ERR: validated: 8 proved, 0 up to a bound, 0 wrong, 0 undecided
