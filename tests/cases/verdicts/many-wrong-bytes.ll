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
