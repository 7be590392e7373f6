; RUN: opt -Os
define void @marked() {
  ret void
}
; OUT: define void @marked() #0 {
; OUT:   ret void
; OUT: }
define void @left_alone() noinline optnone {
  ret void
}
; OUT: define void @left_alone() #1 {
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { nofree norecurse nosync nounwind optsize willreturn memory(none) }
; OUT: attributes #1 = { noinline optnone }
; ERR: <stdin>: note: 1 function is marked optnone and not optimized; compile with `clang -O2 -Xclang -disable-llvm-passes`, or add `-Xclang -disable-O0-optnone`
; ---
; RUN: opt -Oz
define void @marked() {
  ret void
}
; OUT: define void @marked() #0 {
; OUT:   ret void
; OUT: }
define void @left_alone() optdebug {
  ret void
}
; OUT: define void @left_alone() #1 {
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { minsize nofree norecurse nosync nounwind optsize willreturn memory(none) }
; OUT: attributes #1 = { nofree norecurse nosync nounwind willreturn memory(none) optdebug }
