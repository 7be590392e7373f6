; EXPECT: invalid
; The source returns 2 with every LLVM.
define i32 @src(i1 noundef %c) {
  br i1 %c, label %y, label %n
y:
  %a = alloca i32
  %s = alloca ptr
  store i32 2, ptr %a
  %i = ptrtoint ptr %a to i64
  store i64 %i, ptr %s
  %q = load ptr, ptr %s
  %v = load i32, ptr %q
  ret i32 %v
n:
  ret i32 0
}
define i32 @tgt(i1 noundef %c) {
  ret i32 0
}
