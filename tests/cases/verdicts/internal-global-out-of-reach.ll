; EXPECT: valid or undecided
@hidden = internal global i8 0

; No pointer but its name reaches this variable.
define i8 @src_hidden_global(ptr %p) {
  store i8 1, ptr @hidden
  store i8 2, ptr %p
  %v = load i8, ptr @hidden
  ret i8 %v
}
define i8 @tgt_hidden_global(ptr %p) {
  store i8 1, ptr @hidden
  store i8 2, ptr %p
  ret i8 1
}
