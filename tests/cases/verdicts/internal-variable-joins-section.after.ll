@i = internal global ptr @f, section ".init_array"
declare void @w()
define void @f() {
  call void @w()
  ret void
}
