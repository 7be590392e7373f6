; EXPECT: valid
; A function that returns makes progress.
declare void @g() willreturn
define void @f() {
  call void @g()
  ret void
}
