; RUN: opt --passes=function(mem2reg,loop-mssa(licm)),cgscc(devirt<4>(instcombine<no-verify-fixpoint>)),verify -print-changed -stats -disable-output
; RUN: opt -passes=mem2reg,instcombine -opt-bisect-limit=1 -print-after=mem2reg
define i8 @f() {
  %v = alloca i8
  store i8 2, ptr %v
  %x = load i8, ptr %v
  %r = add i8 %x, 1
  ret i8 %r
}
; ERR: ; *** IR Dump After mem2reg on f ***
; ERR: define i8 @f() {
; ERR:   %r = add i8 2, 1
; ERR:   ret i8 %r
; ERR: }
; ERR: ; *** IR Dump After instcombine on f ***
; ERR: define i8 @f() {
; ERR:   ret i8 3
; ERR: }
; ERR:        1 sroa - values promoted to registers
; OUT: define i8 @f() {
; OUT:   %r = add i8 2, 1
; OUT:   ret i8 %r
; OUT: }
; ERR: BISECT: running pass (1) mem2reg on f
; ERR: BISECT: NOT running pass (2) instcombine on f
; ERR: ; *** IR Dump After mem2reg on f ***
; ERR: define i8 @f() {
; ERR:   %r = add i8 2, 1
; ERR:   ret i8 %r
; ERR: }
