; EXPECT: valid
; The callee may keep only the right to read.
declare void @r(ptr readonly captures(address, read_provenance))
declare void @o()
define i32 @src() {
  %a = alloca i32
  store i32 3, ptr %a
  call void @r(ptr %a)
  call void @o()
  %v = load i32, ptr %a
  ret i32 %v
}
define i32 @tgt() {
  %a = alloca i32
  store i32 3, ptr %a
  call void @r(ptr %a)
  call void @o()
  ret i32 3
}
