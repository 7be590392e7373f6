; RUN: opt -passes=verify
define void @f(ptr %p) {
  %v = load freeze { i8, i8 }, ptr %p
  ret void
}
; ERR: <stdin>:3:20: error: a freezing load needs a number, a pointer or a fixed vector of them
; ERR:   %v = load freeze { i8, i8 }, ptr %p
; ERR:                    ^
; ---
define void @f(ptr %p) {
  %v = load freeze atomic i8, ptr %p seq_cst, align 1
  ret void
}
; ERR: <stdin>:3:20: error: a freezing load cannot be atomic
; ERR:   %v = load freeze atomic i8, ptr %p seq_cst, align 1
; ERR:                    ^
