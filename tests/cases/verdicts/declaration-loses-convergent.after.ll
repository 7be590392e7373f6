declare void @barrier()
define void @f() convergent {
  call void @barrier()
  ret void
}
