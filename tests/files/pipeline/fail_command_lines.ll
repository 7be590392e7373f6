; RUN: opt -passes=instcombien
; RUN: opt -passes=function(sroa
; RUN: opt -passes=sroa(dce)
; RUN: opt -passes=sroa,,dce
; RUN: opt -passes=default<O7>
; RUN: opt -O2 -passes=dce
; RUN: opt -time-pases
; RUN: opt -j0
; RUN: opt -pass-remarks=(
; RUN: opt -o
; RUN: opt no-such-file.ll
declare void @f()
