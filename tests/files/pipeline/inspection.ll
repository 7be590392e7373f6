; RUN: opt --passes=function(mem2reg,loop-mssa(licm)),cgscc(devirt<4>(instcombine<no-verify-fixpoint>)),verify -print-changed -stats -disable-output
; RUN: opt -passes=mem2reg,instcombine -opt-bisect-limit=1 -print-after=mem2reg
define i8 @f() {
  %v = alloca i8
  store i8 2, ptr %v
  %x = load i8, ptr %v
  %r = add i8 %x, 1
  ret i8 %r
}
