; EXPECT: invalid
; In LLVM 23 a pointer must come back from memory whole and in order, even where no byte type is in sight.
define ptr @src_byte_is_stored_as_a_number(ptr noundef %p) {
  ret ptr %p
}
define ptr @tgt_byte_is_stored_as_a_number(ptr noundef %p) {
  %slot = alloca ptr
  store ptr %p, ptr %slot
  %address = ptrtoaddr ptr %p to i64
  %shifted = lshr i64 %address, 8
  %byte = trunc i64 %shifted to i8
  %second = getelementptr i8, ptr %slot, i64 1
  store i8 %byte, ptr %second
  %q = load ptr, ptr %slot
  ret ptr %q
}
define ptr @src_equal_byte_is_copied(ptr noundef %p) {
  ret ptr %p
}
define ptr @tgt_equal_byte_is_copied(ptr noundef %p) {
  %slot = alloca ptr
  store ptr %p, ptr %slot
  %second = getelementptr i8, ptr %slot, i64 1
  call void @llvm.memcpy.p0.p0.i64(ptr %second, ptr %slot, i64 1, i1 false)
  %q = load ptr, ptr %slot
  %same = icmp eq ptr %p, %q
  %r = select i1 %same, ptr %q, ptr %p
  ret ptr %r
}
!llvm.ident = !{!0}
!0 = !{!"clang version 23.1.0"}
