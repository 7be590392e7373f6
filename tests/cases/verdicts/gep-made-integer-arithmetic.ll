; EXPECT: valid
; The target's pointer has the same address, and any exposed provenance.
define i8 @src(ptr noundef %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 4
  %v = load i8, ptr %q
  ret i8 %v
}
define i8 @tgt(ptr noundef %p) {
  %i = ptrtoint ptr %p to i64
  %j = add i64 %i, 4
  %q = inttoptr i64 %j to ptr
  %v = load i8, ptr %q
  ret i8 %v
}
