; RUN: opt -passes=inline -verify-each -disable-output -pass-remarks=inline -pass-remarks-missed=inline
; No call in this module is inlined.
declare i32 @__gxx_personality_v0(...)
declare i32 @other_personality(...)
declare i32 @setjmp(ptr) returns_twice
declare void @once() noduplicate
declare void @effect()
declare void @takes_vector(<8 x float>)
define void @marked() noinline {
  ret void
}
define void @recursive() {
  call void @recursive()
  ret void
}
define void @variadic(ptr %list, ...) {
  call void @llvm.va_start.p0(ptr %list)
  ret void
}
define void @calls_setjmp() {
  %r = call i32 @setjmp(ptr null)
  ret void
}
define void @branches_indirectly(ptr %to) {
entry:
  indirectbr ptr %to, [label %end]
end:
  ret void
}
define ptr @takes_a_label() {
entry:
  br label %end
end:
  ret ptr blockaddress(@takes_a_label, %end)
}
define void @escapes_locals() {
  %slot = alloca i8
  call void (...) @llvm.localescape(ptr %slot)
  ret void
}
define void @calls_noduplicate() {
  call void @once()
  ret void
}
define void @calls_musttail() {
  musttail call void @effect()
  ret void
}
define void @grows_the_stack(i64 %n) {
  %slot = alloca i8, i64 %n
  ret void
}
define void @naked() naked {
  unreachable
}
define void @collected() gc "shadow-stack" {
  ret void
}
define void @foreign() personality ptr @other_personality {
  ret void
}
define void @sanitized() sanitize_address {
  ret void
}
define void @strict() strictfp {
  ret void
}
define void @may_use_null() null_pointer_is_valid {
  ret void
}
define void @plain() {
  ret void
}
define void @copies(ptr byval(i8) %p) {
  ret void
}
define void @large_frame() {
  %slot = alloca [1025 x i8]
  ret void
}
define void @passes_a_vector() "target-features"="+sse2" {
  call void @takes_vector(<8 x float> zeroinitializer)
  ret void
}
define void @caller(i64 %n) personality ptr @__gxx_personality_v0 {
  call void @marked()
  call void @recursive()
  call void (ptr, ...) @variadic(ptr null)
  call void @calls_setjmp()
  call void @branches_indirectly(ptr null)
  %label = call ptr @takes_a_label()
  call void @escapes_locals()
  call void @calls_noduplicate()
  call void @calls_musttail()
  call void @grows_the_stack(i64 %n)
  call void @collected()
  call void @foreign()
  call void @sanitized()
  call void @strict()
  call void @may_use_null()
  call fastcc void @plain()
  call void @plain() [ "deopt"() ]
  call void @naked()
  ret void
}
define void @recursive_caller() {
  call void @large_frame()
  call void @recursive_caller()
  ret void
}
define void @limits_its_callees() "inline-max-stacksize"="1024" {
  call void @large_frame()
  ret void
}
define void @has_wider_vectors() "target-features"="+sse2,+avx" {
  call void @passes_a_vector()
  ret void
}
; ERR: <stdin>:13:3: remark: 'recursive' not inlined into 'recursive' because it is part of the same recursion [inline]
; ERR: <stdin>:103:3: remark: 'naked' not inlined into 'caller' because it needs a frame of its own [inline]
; ERR: <stdin>:102:3: remark: 'plain' not inlined into 'caller' because the call has a form that must be kept [inline]
; ERR: <stdin>:101:3: remark: 'plain' not inlined into 'caller' because the calling conventions differ [inline]
; ERR: <stdin>:100:3: remark: 'may_use_null' not inlined into 'caller' because their attributes conflict [inline]
; ERR: <stdin>:99:3: remark: 'strict' not inlined into 'caller' because their attributes conflict [inline]
; ERR: <stdin>:98:3: remark: 'sanitized' not inlined into 'caller' because their attributes conflict [inline]
; ERR: <stdin>:97:3: remark: 'foreign' not inlined into 'caller' because the personalities differ [inline]
; ERR: <stdin>:96:3: remark: 'collected' not inlined into 'caller' because the garbage collectors differ [inline]
; ERR: <stdin>:95:3: remark: 'grows_the_stack' not inlined into 'caller' because it allocates a varying amount of stack [inline]
; ERR: <stdin>:94:3: remark: 'calls_musttail' not inlined into 'caller' because it makes a musttail call [inline]
; ERR: <stdin>:93:3: remark: 'calls_noduplicate' not inlined into 'caller' because it makes a call that may not be copied [inline]
; ERR: <stdin>:92:3: remark: 'escapes_locals' not inlined into 'caller' because it needs a frame of its own [inline]
; ERR: <stdin>:91:3: remark: 'takes_a_label' not inlined into 'caller' because the address of one of its blocks is taken [inline]
; ERR: <stdin>:90:3: remark: 'branches_indirectly' not inlined into 'caller' because it branches to the address of a block [inline]
; ERR: <stdin>:89:3: remark: 'calls_setjmp' not inlined into 'caller' because it calls a function that returns twice [inline]
; ERR: <stdin>:88:3: remark: 'variadic' not inlined into 'caller' because it uses variable arguments [inline]
; ERR: <stdin>:87:3: remark: 'recursive' not inlined into 'caller' because it is recursive [inline]
; ERR: <stdin>:86:3: remark: 'marked' not inlined into 'caller' because it is marked noinline [inline]
; ERR: <stdin>:108:3: remark: 'recursive_caller' not inlined into 'recursive_caller' because it is part of the same recursion [inline]
; ERR: <stdin>:107:3: remark: 'large_frame' not inlined into 'recursive_caller' because its frame is too large for a recursive caller [inline]
; ERR: <stdin>:112:3: remark: 'large_frame' not inlined into 'limits_its_callees' because its frame is larger than the caller allows [inline]
; ERR: <stdin>:116:3: remark: 'passes_a_vector' not inlined into 'has_wider_vectors' because their attributes conflict [inline]
; ---
; RUN: opt -passes=inline -verify-each -disable-output -pass-remarks=inline -pass-remarks-missed=inline
; One callee of middling size, in places with different thresholds.
declare void @effect(i64, i64, i64, i64, i64, i64, i64)
define void @callee(i1 %c) {
entry:
  br i1 %c, label %work, label %end
work:
  call void @effect(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0)
  call void @effect(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0)
  br label %end
end:
  ret void
}
define void @ordinary(i1 %c) {
  call void @callee(i1 %c)
  ret void
}
define void @optimized_for_size(i1 %c) optsize {
  call void @callee(i1 %c)
  ret void
}
define void @a_constant_removes_the_work() optsize {
  call void @callee(i1 false)
  ret void
}
define void @on_a_cold_path(i1 %c) {
entry:
  br i1 %c, label %rare, label %end, !prof !{!"branch_weights", i32 1, i32 2000}
rare:
  call void @callee(i1 %c)
  br label %end
end:
  ret void
}
define void @on_the_way_to_a_panic(i1 %c) {
  call void @callee(i1 %c)
  unreachable
}
; ERR: <stdin>:16:3: remark: 'callee' inlined into 'ordinary' [inline]
; ERR: <stdin>:20:3: remark: 'callee' not inlined into 'optimized_for_size' because it is too large [inline]
; ERR: <stdin>:24:3: remark: 'callee' inlined into 'a_constant_removes_the_work' [inline]
; ERR: <stdin>:31:3: remark: 'callee' not inlined into 'on_a_cold_path' because it is too large [inline]
; ERR: <stdin>:37:3: remark: 'callee' not inlined into 'on_the_way_to_a_panic' because it is too large [inline]

; ---
; RUN: opt -passes=inline -verify-each -disable-output -pass-remarks=inline -pass-remarks-missed=inline
; The cost of a callee is that of what its arguments leave of it.
declare void @effect(i64, i64, i64, i64, i64, i64, i64)

define void @callee(ptr %p, i8 %mode) {
entry:
  %field = getelementptr inbounds i8, ptr %p, i64 1
  store i8 %mode, ptr %field
  %null = icmp eq ptr %p, null
  %odd = trunc i8 %mode to i1
  %slow = or i1 %null, %odd
  br i1 %slow, label %work, label %end
work:
  call void @effect(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0)
  call void @effect(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0)
  br label %end
end:
  ret void
}

define void @a_slot_and_an_even_mode() optsize {
  %slot = alloca i16
  call void @callee(ptr %slot, i8 2)
  ret void
}

define void @an_odd_mode() optsize {
  %slot = alloca i16
  call void @callee(ptr %slot, i8 3)
  ret void
}

define void @a_pointer_that_may_be_null(ptr %p) optsize {
  call void @callee(ptr %p, i8 2)
  ret void
}
; ERR: <stdin>:24:3: remark: 'callee' inlined into 'a_slot_and_an_even_mode' [inline]
; ERR: <stdin>:30:3: remark: 'callee' not inlined into 'an_odd_mode' because it is too large [inline]
; ERR: <stdin>:35:3: remark: 'callee' not inlined into 'a_pointer_that_may_be_null' because it is too large [inline]

; ---
; RUN: opt -passes=inline -verify-each -disable-output -pass-remarks=inline -pass-remarks-missed=inline
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare void @any(...)

define weak void @replaceable() {
  ret void
}

define void @plain(ptr %p) {
  ret void
}

define void @passes_its_arguments_on(...) alwaysinline {
  musttail call void (...) @any(...)
  ret void
}

define void @calls_no_library() "no-builtins" {
  ret void
}

define void @caller(ptr %p) {
  call void @replaceable()
  call void @plain(ptr byval(i8) %p)
  call void @plain(ptr inalloca(i8) %p)
  call void (...) @passes_its_arguments_on()
  call void @calls_no_library()
  ret void
}

define void @may_use_no_vectors(ptr %p) noimplicitfloat {
  call void @plain(ptr %p)
  ret void
}
; ERR: <stdin>:29:3: remark: 'calls_no_library' not inlined into 'caller' because their attributes conflict [inline]
; ERR: <stdin>:28:3: remark: 'passes_its_arguments_on' not inlined into 'caller' because it uses variable arguments [inline]
; ERR: <stdin>:27:3: remark: 'plain' not inlined into 'caller' because an argument is passed in a way that must be kept [inline]
; ERR: <stdin>:26:3: remark: 'plain' not inlined into 'caller' because an argument is passed in a way that must be kept [inline]
; ERR: <stdin>:25:3: remark: 'replaceable' not inlined into 'caller' because the linker may replace it [inline]
; ERR: <stdin>:34:3: remark: 'plain' not inlined into 'may_use_no_vectors' because their attributes conflict [inline]

; ---
; RUN: opt -passes=inline -verify-each -disable-output -pass-remarks=inline -pass-remarks-missed=inline
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @plain() {
  ret void
}

define void @has_a_prologue() prologue i8 -112 {
  ret void
}

define void @needs_sse2() "target-features"="+sse2" {
  ret void
}

define void @the_caller_flushes_subnormals() "denormal-fp-math"="preserve-sign" {
  call void @plain()
  ret void
}

define void @the_caller_lacks_the_baseline() "target-features"="-sse" {
  call void @needs_sse2()
  ret void
}

define void @a_musttail_call() {
  musttail call void @plain()
  ret void
}

define void @caller() {
  call void @has_a_prologue()
  ret void
}
; ERR: <stdin>:19:3: remark: 'plain' not inlined into 'the_caller_flushes_subnormals' because their attributes conflict [inline]
; ERR: <stdin>:24:3: remark: 'needs_sse2' not inlined into 'the_caller_lacks_the_baseline' because their attributes conflict [inline]
; ERR: <stdin>:29:3: remark: 'plain' not inlined into 'a_musttail_call' because the call has a form that must be kept [inline]
; ERR: <stdin>:34:3: remark: 'has_a_prologue' not inlined into 'caller' because it needs a frame of its own [inline]
