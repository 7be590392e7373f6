; RUN: loops
; A mistake is shown in the user's own line.
loop: %x = add i32 %a, 1.5
  br label %loop
; ERR: <stdin>:3:24: error: expected a constant of type 'i32', found '1.5'
; ERR: loop: %x = add i32 %a, 1.5
; ERR:                        ^
; --- Two types for one outside value.
  %x = add i32 %a, 1
  %y = add i64 %a, 1
; ERR: <stdin>:3:16: error: '%a' has the type 'i32', but 'i64' is expected
; ERR:   %y = add i64 %a, 1
; ERR:                ^
; --- A function that is whole has a typo, and no outside value.
define i32 @f(i32 %count) {
  ret i32 %cuont
}
; ERR: <stdin>:3:11: error: '%cuont' is not defined
; ERR:   ret i32 %cuont
; ERR:           ^
; --- The answer would depend on the true layout.
  %a = getelementptr %struct.pair, ptr %p, i32 0, i32 1
  %b = getelementptr i8, ptr %p, i64 4
; ERR: <stdin>:3:30: error: this pointer is indexed both in bytes and as '%struct.pair', whose layout is unknown; add the line '%struct.pair = type { ... }' in full
; ERR:   %b = getelementptr i8, ptr %p, i64 4
; ERR:                              ^
; --- Prose is not skipped unless a fence or a quotation sets it apart.
Why is this slow?
  %x = add i32 %a, 1
; ERR: <stdin>:2:1: error: expected a function, a global or another top-level entity, found 'Why'
; ERR: Why is this slow?
; ERR: ^
; ---
; RUN: opt -passes=instcombine
; What changes code does not guess.
define void @f() {
  call void @tick()
  ...
}
; ERR: <stdin>:5:13: error: '@tick' is not defined or declared
; ERR:   call void @tick()
; ERR:             ^
