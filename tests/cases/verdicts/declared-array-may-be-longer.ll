; EXPECT: invalid
; The definition may be larger than the declaration, so i need not be 0.
@table = external global [1 x i32]
define i32 @src(i64 noundef %i) {
  %p = getelementptr i32, ptr @table, i64 %i
  %v = load i32, ptr %p
  ret i32 %v
}
define i32 @tgt(i64 noundef %i) {
  %v = load i32, ptr @table
  ret i32 %v
}
