; EXPECT: invalid
; The source makes progress forever; the target claims to return.
define void @src(ptr %p) mustprogress {
entry:
  br label %loop
loop:
  %v = load volatile i32, ptr %p
  br label %loop
}
define void @tgt(ptr %p) mustprogress willreturn {
entry:
  br label %loop
loop:
  %v = load volatile i32, ptr %p
  br label %loop
}
