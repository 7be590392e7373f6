; EXPECT: invalid or undecided
; The linker may keep this group, and another module may need the variable.
$f = comdat any
@v = linkonce_odr global i32 1, comdat($f)
define weak_odr void @f() comdat($f) {
  ret void
}
