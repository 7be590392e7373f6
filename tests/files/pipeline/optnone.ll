; RUN: opt -O2
define i8 @f() noinline optnone {
  %r = add i8 1, 1
  ret i8 %r
}
; OUT: define i8 @f() #0 {
; OUT:   %r = add i8 1, 1
; OUT:   ret i8 %r
; OUT: }
; OUT: attributes #0 = { noinline optnone }
; ERR: <stdin>: note: 1 function is marked optnone and not optimized; compile with `clang -O2 -Xclang -disable-llvm-passes`, or add `-Xclang -disable-O0-optnone`
