; EXPECT: invalid or undecided
; Later passes could then move the call into a branch.
declare void @barrier() convergent
define void @f() convergent {
  call void @barrier()
  ret void
}
