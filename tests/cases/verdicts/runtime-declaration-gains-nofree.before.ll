; EXPECT: valid or undecided
; LLVM knows this of std::terminate, and writes it down.
declare void @_ZSt9terminatev()
define void @f() {
  call void @_ZSt9terminatev()
  unreachable
}
