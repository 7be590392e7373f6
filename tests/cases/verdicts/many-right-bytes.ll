; EXPECT: valid
define ptr @src_pointer_round_trip(ptr %p) {
  ret ptr %p
}
define ptr @tgt_pointer_round_trip(ptr %p) {
  %b = bitcast ptr %p to b64
  %q = bitcast b64 %b to ptr
  ret ptr %q
}
define i16 @src_integer_round_trip(i16 %p) {
  ret i16 %p
}
define i16 @tgt_integer_round_trip(i16 %p) {
  %b = bitcast i16 %p to b16
  %q = bitcast b16 %b to i16
  ret i16 %q
}
define b16 @src_element_of_two_bytes(<2 x b16> %v) {
  %e = extractelement <2 x b16> %v, i32 1
  ret b16 %e
}
define b16 @tgt_element_of_two_bytes(<2 x b16> %v) {
  %w = bitcast <2 x b16> %v to <4 x b8>
  %s = shufflevector <4 x b8> %w, <4 x b8> poison, <2 x i32> <i32 2, i32 3>
  %e = bitcast <2 x b8> %s to b16
  ret b16 %e
}
define b16 @src_select(i1 %c, b16 %a, b16 %b) {
  %e = select i1 %c, b16 %a, b16 %b
  ret b16 %e
}
define b16 @tgt_select(i1 %c, b16 %a, b16 %b) {
  %n = xor i1 %c, true
  %e = select i1 %n, b16 %b, b16 %a
  ret b16 %e
}
define <2 x b16> @src_select_of_elements(<2 x i1> %c, <2 x b16> %a, <2 x b16> %b) {
  %e = select <2 x i1> %c, <2 x b16> %a, <2 x b16> %b
  ret <2 x b16> %e
}
define <2 x b16> @tgt_select_of_elements(<2 x i1> %c, <2 x b16> %a, <2 x b16> %b) {
  %n = xor <2 x i1> %c, splat (i1 true)
  %e = select <2 x i1> %n, <2 x b16> %b, <2 x b16> %a
  ret <2 x b16> %e
}
define ptr @src_halves_are_copied_in_order(ptr noundef %p) {
  ret ptr %p
}
define ptr @tgt_halves_are_copied_in_order(ptr noundef %p) {
  %from = alloca ptr
  %to = alloca ptr
  store ptr %p, ptr %from
  %low = load b32, ptr %from
  store b32 %low, ptr %to
  %from.high = getelementptr i8, ptr %from, i64 4
  %to.high = getelementptr i8, ptr %to, i64 4
  call void @llvm.memcpy.p0.p0.i64(ptr %to.high, ptr %from.high, i64 4, i1 false)
  %q = load ptr, ptr %to
  ret ptr %q
}
