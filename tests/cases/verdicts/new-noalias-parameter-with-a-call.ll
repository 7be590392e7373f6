; EXPECT: invalid
; @other may read *p through another pointer.
declare void @other()
define void @src(ptr %p) {
  store i32 1, ptr %p
  call void @other()
  ret void
}
define void @tgt(ptr noalias %p) {
  store i32 1, ptr %p
  call void @other()
  ret void
}
