; RUN: opt -passes=instcombien
; RUN: opt -passes=function(sroa
; RUN: opt -passes=sroa(dce)
; RUN: opt -passes=sroa,,dce
; RUN: opt -passes=default<O7>
; RUN: opt -O2 -passes=dce
; RUN: opt -time-pases
; RUN: opt -j0
; RUN: opt -pass-remarks=(
declare void @f()
; ERR: theriac opt: error: unknown pass 'instcombien'; did you mean 'instcombine'?
; ERR: theriac opt: error: a ')' is missing in the pipeline
; ERR: theriac opt: error: 'sroa' cannot hold passes; did you mean 'loop'?
; ERR: theriac opt: error: a pass name is missing in the pipeline
; ERR: theriac opt: error: unknown pipeline 'default<O7>'; the levels are O0 to O3, Os and Oz
; ERR: theriac opt: error: give only one of -O and -passes; to combine them, write -passes='default<O2>,...'
; ERR: theriac opt: error: unknown option '-time-pases'; did you mean '-time-passes'?
; ERR: theriac opt: error: -j needs at least one thread
; ERR: theriac opt: error: '(' is not a regular expression
