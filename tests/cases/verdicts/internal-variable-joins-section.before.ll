; EXPECT: invalid or undecided
; The loader runs what lies in .init_array.
declare void @w()
define void @f() {
  call void @w()
  ret void
}
