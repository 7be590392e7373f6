; A flag after the type.
; RUN: opt -disable-output
define i32 @f(i32 %x) {
  %y = add i32 nsw %x, 1
}
; ERR: <stdin>:4:16: error: expected a value of type 'i32', found 'nsw'; a flag stands between the opcode and the type, as in 'add nsw i32 %a, %b'
; ERR:   %y = add i32 nsw %x, 1
; ERR:                ^
; --- A flag that the instruction lacks.
define i32 @f(i32 %x) {
  %y = add exact i32 %x, 1
}
; ERR: <stdin>:3:12: error: expected a type, found 'exact'; this instruction cannot have that flag, or not at this place
; ERR:   %y = add exact i32 %x, 1
; ERR:            ^
; --- A result's attribute after its type.
declare i32 noundef @f()
; ERR: <stdin>:2:13: error: expected the name of the function, found 'noundef'; an attribute follows the type of a parameter, but precedes that of a result
; ERR: declare i32 noundef @f()
; ERR:             ^
; --- Instructions alone.
store i32 0, ptr %p
; ERR: <stdin>:2:1: error: an instruction must stand inside a function; put 'define void @f(...) {' before it, with the values that it uses as parameters, and 'ret void }' after it
; ERR: store i32 0, ptr %p
; ERR: ^
; --- A label without its colon.
define void @f() {
  br label %next
next
  ret void
}
; ERR: <stdin>:4:1: error: expected an instruction, found 'next'; a label ends with a colon
; ERR: next
; ERR: ^
; --- A branch without the word 'label'.
define void @f() {
  br %next
}
; ERR: <stdin>:3:6: error: expected a type, but no type is named '%next'; define it, or if it is a value or a block, write its type or 'label' before it
; ERR:   br %next
; ERR:      ^
; --- An instruction as an operand.
define i32 @f(i32 %x) {
  ret i32 mul i32 %x, 2
}
; ERR: <stdin>:3:11: error: an instruction cannot be an operand; give it a line and a name of its own
; ERR:   ret i32 mul i32 %x, 2
; ERR:           ^
; --- An abridged body.
define void @f() {
  ...
}
; ERR: <stdin>:3:3: error: expected an instruction, found '...'; a part of the text is left out here
; ERR:   ...
; ERR:   ^
; --- A web page.
<!DOCTYPE html><html><body><pre>define void @f()</pre></body></html>
; ERR: <stdin>:2:1: error: this is HTML, not LLVM IR; download the raw file, or copy the text out of the page
; ERR: <!DOCTYPE html><html><body><pre>define void @f()</pre></body></html>
; ERR: ^
; --- HTML escapes.
@s = constant [1 x i8] c&quot a
; ERR: <stdin>:2:25: error: expected a string, found '&'; this is HTML; copy the text from the page as a browser shows it
; ERR: @s = constant [1 x i8] c&quot a
; ERR:                         ^
; --- Typographic quotes.
@s = constant [1 x i8] c“a”
; ERR: <stdin>:2:25: error: expected a string, found a character outside of ASCII; replace typographic quotes with plain ones
; ERR: @s = constant [1 x i8] c“a”
; ERR:                         ^
; --- A comment of C.
declare void @f() // does nothing
; ERR: <stdin>:2:19: error: expected a function, a global or another top-level entity, found '/'; a comment begins with ';'
; ERR: declare void @f() // does nothing
; ERR:                   ^
; --- Only an excerpt may lack a node that is neither debug information nor a loop's.
define void @f(ptr %p) {
  store i8 0, ptr %p, !tbaa !1
  ret void
}
; ERR: <stdin>:3:29: error: '!1' is not defined; add the missing lines, or remove this reference
; ERR:   store i8 0, ptr %p, !tbaa !1
; ERR:                             ^
; --- A vector above the limit.
@v = external global <1048577 x i8>
; ERR: <stdin>:2:23: error: this number is above the limit of 1048576
; ERR: @v = external global <1048577 x i8>
; ERR:                       ^
; --- An integer above the limit.
@v = external global i8388609
; ERR: <stdin>:2:22: error: an integer type has from 1 to 8388608 bits
; ERR: @v = external global i8388609
; ERR:                      ^
; --- An operation that the version lacks.
; RUN: opt --llvm=19
define void @f(ptr %p) {
  atomicrmw usub_sat ptr %p, i32 1 seq_cst
  ret void
}
; ERR: <stdin>:4:3: error: 'usub_sat' has no equivalent in LLVM 19; it needs --llvm=20 or later
; ERR:   atomicrmw usub_sat ptr %p, i32 1 seq_cst
; ERR:   ^
; --- DXIL.
; RUN: opt
target datalayout = "e-p:32:32-i1:32-i8:32"
; ERR: <stdin>:3:8: error: this is DXIL's data layout, which pads 'i8'; no LLVM from 15 on reads it
; ERR: target datalayout = "e-p:32:32-i1:32-i8:32"
; ERR:        ^
