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
; --- A result of `asm goto` on the way to a label.
; RUN: opt --llvm=16
define i32 @f() {
  %r = callbr i32 asm "", "=r,!i"() to label %join [label %jumped]
jumped:
  br label %join
join:
  ret i32 %r
}
; ERR: <stdin>:4:3: error: 'callbr' with a result that is used after a jump has no equivalent in LLVM 16; it needs --llvm=17 or later
; ERR:   %r = callbr i32 asm "", "=r,!i"() to label %join [label %jumped]
; ERR:   ^
; --- The same in a phi.
define i32 @f() {
  %r = callbr i32 asm "", "=r,!i"() to label %next [label %join]
next:
  br label %join
join:
  %x = phi i32 [ %r, %0 ], [ 0, %next ]
  ret i32 %x
}
; ERR: <stdin>:3:3: error: 'callbr' with a result that is used after a jump has no equivalent in LLVM 16; it needs --llvm=17 or later
; ERR:   %r = callbr i32 asm "", "=r,!i"() to label %next [label %join]
; ERR:   ^
; --- An aggregate whose members would move, and that has too many.
target triple = "x86_64-pc-linux-gnu"
define void @f(ptr %p) {
  store [5000 x { i8, i128 }] zeroinitializer, ptr %p
  ret void
}
; ERR: <stdin>:4:3: error: LLVM 16 lays out '[5000 x { i8, i128 }]' differently from this module, and it is too large to load or store piece by piece; choose the --llvm version that the module was made for
; ERR:   store [5000 x { i8, i128 }] zeroinitializer, ptr %p
; ERR:   ^
; --- An integer whose size would change, and whose bytes only the linker knows.
target triple = "x86_64-pc-linux-gnu"
@g = global i192 ptrtoint (ptr @g to i192)
; ERR: <stdin>:3:1: error: LLVM 16 lays out 'i192' differently from this module, and the bytes of this constant are unknown; choose the --llvm version that the module was made for
; ERR: @g = global i192 ptrtoint (ptr @g to i192)
; ERR: ^
; --- A calling convention that is gone.
; RUN: opt --llvm=18
declare webkit_jscc void @f()
; ERR: <stdin>:3:9: error: 'webkit_jscc' has no equivalent in LLVM 18; it needs --llvm=17 or earlier
; ERR: declare webkit_jscc void @f()
; ERR:         ^
; --- HTML entities, whose semicolons hide a brace.
; RUN: opt
define &lt;2 x i32&gt; @f() {
  %x = add i32 1, 2
}
; ERR: <stdin>:3:8: error: this is HTML; copy the text from the page as a browser shows it
; ERR: define &lt;2 x i32&gt; @f() {
; ERR:        ^
; --- Two dumps of one function.
*** IR Dump After SROA ***
declare void @f()
*** IR Dump After GVN ***
declare void @f()
; ERR: <stdin>:5:14: error: '@f' is defined twice; keep only one of the dumps
; ERR: declare void @f()
; ERR:              ^
; --- A comdat that is cut off, in a text that is complete otherwise.
define linkonce_odr void @f() comdat {
  ret void
}
; ERR: <stdin>:2:31: error: the comdat '$f' is not defined; copy its line, which ends in '= comdat any' or the like, from the top of the module, or delete 'comdat' here
; ERR: define linkonce_odr void @f() comdat {
; ERR:                               ^
