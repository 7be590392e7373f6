$f = comdat any
define weak_odr void @f() comdat($f) {
  ret void
}
