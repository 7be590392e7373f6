; EXPECT: invalid
; LangRef 22: the load gives poison, so the source returns 1 when %c is true.
define i32 @src(i1 noundef %c) {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  store i32 1, ptr %a
  call void @llvm.lifetime.end.p0(ptr %a)
  br i1 %c, label %y, label %n
y:
  %v = load i32, ptr %a
  ret i32 1
n:
  ret i32 0
}
define i32 @tgt(i1 noundef %c) {
  ret i32 0
}
