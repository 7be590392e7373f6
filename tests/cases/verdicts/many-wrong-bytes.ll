; EXPECT: invalid
define b16 @src_poison_spreads(b16 %b) {
  ret b16 %b
}
define b16 @tgt_poison_spreads(b16 %b) {
  %i = bitcast b16 %b to i16
  %c = bitcast i16 %i to b16
  ret b16 %c
}
define ptr @src_provenance_is_lost(ptr noundef %p) {
  ret ptr %p
}
define ptr @tgt_provenance_is_lost(ptr noundef %p) {
  %b = bitcast ptr %p to b64
  %i = bitcast b64 %b to i64
  %c = bitcast i64 %i to b64
  %q = bitcast b64 %c to ptr
  ret ptr %q
}
define b16 @src_other_element(<2 x b16> %v) {
  %e = extractelement <2 x b16> %v, i32 1
  ret b16 %e
}
define b16 @tgt_other_element(<2 x b16> %v) {
  %e = extractelement <2 x b16> %v, i32 0
  ret b16 %e
}
define b16 @src_freeze_is_dropped(b16 %a) {
  %e = freeze b16 %a
  ret b16 %e
}
define b16 @tgt_freeze_is_dropped(b16 %a) {
  ret b16 %a
}
define void @src_other_argument(b64 %a, ptr %f) {
  call void %f(b64 %a)
  ret void
}
define void @tgt_other_argument(b64 %a, ptr %f) {
  call void %f(b64 0)
  ret void
}
define ptr @src_equal_bytes_of_a_pointer_trade_places(ptr noundef %p) {
  ret ptr %p
}
define ptr @tgt_equal_bytes_of_a_pointer_trade_places(ptr noundef %p) {
  %v = bitcast ptr %p to b64
  %w = bitcast b64 %v to <8 x b8>
  %swapped = shufflevector <8 x b8> %w, <8 x b8> poison, <8 x i32> <i32 1, i32 0, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %b = bitcast <8 x b8> %swapped to b64
  %q = bitcast b64 %b to ptr
  %same = icmp eq ptr %p, %q
  %r = select i1 %same, ptr %q, ptr %p
  ret ptr %r
}
define void @src_equal_byte_is_stored_in_its_place(ptr noundef %p, ptr noundef %to) {
  store ptr %p, ptr %to
  ret void
}
define void @tgt_equal_byte_is_stored_in_its_place(ptr noundef %p, ptr noundef %to) {
  store ptr %p, ptr %to
  %next = getelementptr i8, ptr %to, i64 1
  %first = load b8, ptr %to
  %second = load b8, ptr %next
  %x = bitcast b8 %first to i8
  %y = bitcast b8 %second to i8
  %same = icmp eq i8 %x, %y
  %chosen = select i1 %same, b8 %first, b8 %second
  store b8 %chosen, ptr %next
  ret void
}
