declare void @hello()
define void @init() {
  call void @hello()
  ret void
}
