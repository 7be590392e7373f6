declare void @_ZSt9terminatev() nofree
define void @f() {
  call void @_ZSt9terminatev()
  unreachable
}
