; EXPECT: invalid
; Nothing justifies the new attributes, and the call is gone.
declare void @save(i32)
define void @f() {
  call void @save(i32 1)
  ret void
}
