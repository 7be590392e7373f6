; RUN: opt
@g = global float 1.0e39
; ERR: <stdin>:2:19: error: this constant is outside the range of the type 'float'
; ERR: @g = global float 1.0e39
; ERR:                   ^
; ---
@g = global half 1.0e-9
; ERR: <stdin>:2:18: error: this constant is outside the range of the type 'half'
; ERR: @g = global half 1.0e-9
; ERR:                  ^
; ---
@g = global float f0x3f80
; ERR: <stdin>:2:19: error: the bits of the type 'float' take 8 digits
; ERR: @g = global float f0x3f80
; ERR:                   ^
; ---
@g = global float +nan(1)
; ERR: <stdin>:2:19: error: expected a floating-point constant, found '+'
; ERR: @g = global float +nan(1)
; ERR:                   ^
; ---
@g = global float 0x1.8
; ERR: <stdin>:2:19: error: expected a floating-point constant, found '0x1.8'
; ERR: @g = global float 0x1.8
; ERR:                   ^
; ---
@g = global b0 0
; ERR: <stdin>:2:13: error: a byte type has from 1 to 8388608 bits
; ERR: @g = global b0 0
; ERR:             ^
; ---
@g = global b1 true
; ERR: <stdin>:2:16: error: this constant has the type 'i1', but 'b1' is expected
; ERR: @g = global b1 true
; ERR:                ^
; ---
declare void @f(ptr dead_on_return(0))
; ERR: <stdin>:2:35: error: the size of 'dead_on_return' cannot be zero
; ERR: declare void @f(ptr dead_on_return(0))
; ERR:                                   ^
; ---
declare void @f() denormal_fpenv(flush)
; ERR: <stdin>:2:34: error: expected 'ieee', 'preservesign', 'positivezero' or 'dynamic', found 'flush'
; ERR: declare void @f() denormal_fpenv(flush)
; ERR:                                  ^
; ---
module asm(target_os: "linux") "nop"
; ERR: <stdin>:2:12: error: expected 'target_features:' or 'target_cpu:', found 'target_os'
; ERR: module asm(target_os: "linux") "nop"
; ERR:            ^
; ---
declare i64 @f(b64 returned)
; ERR: <stdin>:2:13: error: a 'returned' parameter must fit the type of the result
; ERR: declare i64 @f(b64 returned)
; ERR:             ^
; ---
define void @f(ptr %p, b64 %b) {
  %r = add b64 %b, 1
  ret void
}
; ERR: <stdin>:3:3: error: 'add' needs integers
; ERR:   %r = add b64 %b, 1
; ERR:   ^
; ---
define void @f(ptr %p, b64 %b) {
  %r = bitcast ptr %p to b32
  ret void
}
; ERR: <stdin>:3:3: error: 'bitcast' cannot convert between these types
; ERR:   %r = bitcast ptr %p to b32
; ERR:   ^
; ---
define void @f(ptr %p, b64 %b) {
  atomicrmw xchg ptr %p, b64 %b monotonic
  ret void
}
; ERR: <stdin>:3:3: error: 'atomicrmw' cannot work on a byte type
; ERR:   atomicrmw xchg ptr %p, b64 %b monotonic
; ERR:   ^
; ---
define void @f(ptr %p, b64 %b) {
  atomicrmw elementwise add ptr %p, i32 1 monotonic
  ret void
}
; ERR: <stdin>:3:3: error: 'elementwise' needs a vector
; ERR:   atomicrmw elementwise add ptr %p, i32 1 monotonic
; ERR:   ^
; ---
; The producer is named if it is newer, wherever the error is found.
@g = global q8 0
!llvm.ident = !{!0}
!0 = !{!"clang version 25.0.0"}
; ERR: <stdin>:3:13: error: expected a type, found 'q8'; the producer of this module, LLVM 25, is newer than LLVM 23, the latest that theriac knows
; ERR: @g = global q8 0
; ERR:             ^
; ---
define void @f(ptr %p, b64 %b) {
  %r = bitinsert b64 %b, i8 1, i32 0
  ret void
}
!llvm.ident = !{!0}
!0 = !{!"clang version 25.0.0"}
; ERR: <stdin>:3:8: error: expected an instruction, found 'bitinsert'; the producer of this module, LLVM 25, is newer than LLVM 23, the latest that theriac knows
; ERR:   %r = bitinsert b64 %b, i8 1, i32 0
; ERR:        ^
; ---
declare void @f() #0
attributes #0 = { changes_everything }
!llvm.ident = !{!0}
!0 = !{!"clang version 25.0.0"}
; ERR: <stdin>:3:19: error: this attribute is unknown; the producer of this module, LLVM 25, is newer than LLVM 23, the latest that theriac knows
; ERR: attributes #0 = { changes_everything }
; ERR:                   ^
; ---
; What an older version has no form for.
; RUN: opt --llvm=22
define void @f(ptr %p, b64 %b) {
  store b64 %b, ptr %p
  ret void
}
; ERR: <stdin>:4:13: error: 'b64' in a signature has no equivalent in LLVM 22; it needs --llvm=23 or later
; ERR: define void @f(ptr %p, b64 %b) {
; ERR:             ^
; ---
@g = global [2 x b8] zeroinitializer
; ERR: <stdin>:2:1: error: 'b8' in a global has no equivalent in LLVM 22; it needs --llvm=23 or later
; ERR: @g = global [2 x b8] zeroinitializer
; ERR: ^
; ---
define void @f(ptr %p) {
  %r = load volatile b32, ptr %p
  ret void
}
; ERR: <stdin>:3:3: error: 'b32' in this instruction has no equivalent in LLVM 22; it needs --llvm=23 or later
; ERR:   %r = load volatile b32, ptr %p
; ERR:   ^
; ---
define void @f(ptr %p) {
  %r = load b4, ptr %p
  ret void
}
; ERR: <stdin>:3:3: error: 'b4' in this instruction has no equivalent in LLVM 22; it needs --llvm=23 or later
; ERR:   %r = load b4, ptr %p
; ERR:   ^
; ---
define void @f(ptr %p) {
  atomicrmw elementwise fadd ptr %p, <2 x float> zeroinitializer monotonic
  ret void
}
; ERR: <stdin>:3:3: error: 'elementwise' has no equivalent in LLVM 22; it needs --llvm=23 or later
; ERR:   atomicrmw elementwise fadd ptr %p, <2 x float> zeroinitializer monotonic
; ERR:   ^
; ---
define void @f(i32 %x) {
  %r = call i32 @llvm.pdep.i32(i32 %x, i32 %x)
  ret void
}
declare i32 @llvm.pdep.i32(i32, i32)
; ERR: <stdin>:6:13: error: 'llvm.pdep.i32' has no equivalent in LLVM 22; it needs --llvm=23 or later
; ERR: declare i32 @llvm.pdep.i32(i32, i32)
; ERR:             ^
; ---
target datalayout = "e-ve"
; ERR: <stdin>:2:22: error: 'e-ve' has no equivalent in LLVM 22; it needs --llvm=23 or later
; ERR: target datalayout = "e-ve"
; ERR:                      ^
