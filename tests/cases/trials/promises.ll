; Rewrites that rest on a promise, or on a freedom, that the interpreter does not know of.
; The trials must not take one for a fault.
target datalayout = "e-Fn32"
declare i32 @puts(ptr)
declare i32 @printf(ptr, ...)
declare i64 @fwrite(ptr, i64, i64, ptr)
declare i32 @fputc(i32, ptr)
declare ptr @malloc(i64)
declare void @free(ptr)
declare void @anything()
declare void @use(ptr)
declare void @take(ptr byval(i64) align 8)
declare noundef nonnull ptr @table(i32) memory(none) nounwind willreturn speculatable
@format = private unnamed_addr constant [4 x i8] c"%s\0A\00"
@count = global i32 0
@aligned = private constant i8 0
@small = external global i8, !absolute_symbol !9

; What is printed must be there.
define void @src_printed_string(ptr %s) {
  %r = call i32 (ptr, ...) @printf(ptr @format, ptr %s)
  ret void
}
define void @tgt_printed_string(ptr %s) {
  %r = call i32 @puts(ptr nonnull dereferenceable(1) %s)
  ret void
}

define void @src_written_byte(ptr %s, ptr %file) {
  %r = call i64 @fwrite(ptr %s, i64 1, i64 1, ptr %file)
  ret void
}
define void @tgt_written_byte(ptr %s, ptr %file) {
  %c = load i8, ptr %s
  %w = sext i8 %c to i32
  %r = call i32 @fputc(i32 %w, ptr %file)
  ret void
}

; A declaration tells the truth, even about a call that only the target makes.
define i1 @src_speculated_call(i1 %c, i32 noundef %x) {
  br i1 %c, label %yes, label %no
yes:
  %p = call ptr @table(i32 %x)
  ret i1 true
no:
  ret i1 false
}
define i1 @tgt_speculated_call(i1 %c, i32 noundef %x) {
  %p = call ptr @table(i32 %x)
  ret i1 %c
}

; The caller aligns the room for a result.
define void @src_result_slot(ptr sret(i32) %p) {
  store i32 1, ptr %p, align 1
  ret void
}
define void @tgt_result_slot(ptr sret(i32) %p) {
  store i32 1, ptr %p, align 4
  ret void
}

; The alignment of a copy is also that of the original.
define i64 @src_copied_argument(ptr %p) {
  %v = load i64, ptr %p, align 1
  call void @take(ptr byval(i64) align 8 %p) nounwind willreturn
  ret i64 %v
}
define i64 @tgt_copied_argument(ptr %p) {
  %v = load i64, ptr %p, align 8
  call void @take(ptr byval(i64) align 8 %p) nounwind willreturn
  ret i64 %v
}

; The callee's parameter rules out read-only memory.
define internal void @scratch(ptr writable noalias dereferenceable(1) %p) {
  ret void
}
define void @src_writable(ptr %p) {
  %v = load i8, ptr %p
  call void @scratch(ptr %p)
  ret void
}
define void @tgt_writable(ptr %p) {
  %v = load i8, ptr %p
  store i8 %v, ptr %p
  ret void
}

; The data layout aligns functions.
define i64 @src_function_address() {
  %a = ptrtoint ptr @anything to i64
  %r = and i64 %a, 3
  ret i64 %r
}
define i64 @tgt_function_address() {
  ret i64 0
}

; A constant may get more alignment than it asks for.
define i64 @src_constant_address() {
  %r = and i64 ptrtoaddr (ptr @aligned to i64), 1
  ret i64 %r
}
define i64 @tgt_constant_address() {
  ret i64 0
}

; The metadata gives the range of the address.
define i1 @src_absolute_symbol() {
  %a = ptrtoint ptr @small to i64
  %r = icmp ult i64 %a, 256
  ret i1 %r
}
define i1 @tgt_absolute_symbol() {
  ret i1 true
}

; Nothing says where a block lies.
define ptr @src_label() {
  br label %first
first:
  ret ptr blockaddress(@src_label, %first)
}
define ptr @tgt_label() {
  br label %second
second:
  ret ptr blockaddress(@tgt_label, %second)
}

; No object contains null, even if the pointer comes from an integer.
define i1 @src_bounds_of_integer(i64 %a, i64 %n) {
  %p = inttoptr i64 %a to ptr
  %back = sub i64 0, %n
  %q = getelementptr inbounds i8, ptr %p, i64 %back
  %r = icmp eq ptr %q, null
  ret i1 %r
}
define i1 @tgt_bounds_of_integer(i64 %a, i64 %n) {
  %r = icmp eq i64 %a, 0
  ret i1 %r
}

; Fresh memory may hold any value.
define i1 @src_exchange() {
  %a = alloca i32
  %pair = cmpxchg ptr %a, i32 5, i32 1 monotonic monotonic
  %r = extractvalue { i32, i1 } %pair, 1
  ret i1 %r
}
define i1 @tgt_exchange() {
  %a = alloca i32
  store i32 5, ptr %a
  %pair = cmpxchg ptr %a, i32 5, i32 1 monotonic monotonic
  %r = extractvalue { i32, i1 } %pair, 1
  ret i1 %r
}

; Freeing is an access, which `noalias` rules out.
define i8 @src_freed_alias(ptr noalias %p, ptr %q) {
  %v = load i8, ptr %p
  call void @free(ptr %q)
  ret i8 %v
}
define i8 @tgt_freed_alias(ptr noalias %p, ptr %q) {
  call void @free(ptr %q)
  %v = load i8, ptr %p
  ret i8 %v
}

define i8 @src_freed_scope(ptr %p, ptr %q) {
  %v = load i8, ptr %p, !alias.scope !7
  call void @free(ptr %q), !noalias !7
  ret i8 %v
}
define i8 @tgt_freed_scope(ptr %p, ptr %q) {
  call void @free(ptr %q), !noalias !7
  %v = load i8, ptr %p, !alias.scope !7
  ret i8 %v
}

; Nothing writes memory of an immutable type.
define void @src_immutable(ptr %p) {
  store i32 1, ptr %p, !tbaa !10
  ret void
}
define void @tgt_immutable(ptr %p) {
  ret void
}

; A call of an allocator may be dropped, whatever its body does.
define ptr @_Znwm(i64 %n) nobuiltin {
  store i32 1, ptr @count
  %p = call ptr @malloc(i64 %n)
  ret ptr %p
}
define void @src_own_new() {
  %p = call ptr @_Znwm(i64 4) builtin
  ret void
}
define void @tgt_own_new() {
  ret void
}

define ptr @allocate(i64 %n) allockind("alloc,uninitialized") allocsize(0) "alloc-family"="own" {
  store i32 1, ptr @count
  %p = call ptr @malloc(i64 %n)
  ret ptr %p
}
define void @src_own_allocator() {
  %p = call ptr @allocate(i64 4)
  ret void
}
define void @tgt_own_allocator() {
  ret void
}

declare ptr @obtain(i64)
define void @src_allocating_call() {
  %p = call ptr @obtain(i64 4) allockind("alloc") "alloc-family"="own"
  ret void
}
define void @tgt_allocating_call() {
  ret void
}

; The source breaks what it promises of its argument.
define i1 @src_compared(ptr captures(none) %p, ptr %q) {
  %r = icmp eq ptr %p, %q
  ret i1 %r
}
define i1 @tgt_compared(ptr captures(none) %p, ptr %q) {
  ret i1 false
}

define void @src_stored(ptr noundef nonnull captures(none) %p, ptr %q) {
  store ptr %p, ptr %q
  ret void
}
define void @tgt_stored(ptr noundef nonnull captures(none) %p, ptr %q) {
  ret void
}

define ptr @src_returned(ptr captures(none) %p) {
  ret ptr %p
}
define ptr @tgt_returned(ptr captures(none) %p) {
  ret ptr null
}

; The source breaks what it promises of its result.
define noalias ptr @src_old_result(ptr %p) {
  store i8 0, ptr %p
  ret ptr %p
}
define noalias ptr @tgt_old_result(ptr %p) {
  ret ptr null
}

; The source has an effect that `memory` rules out.
define void @src_output() memory(none) {
  call i32 @puts(ptr @format)
  ret void
}
define void @tgt_output() memory(none) {
  unreachable
}

define void @src_trap() memory(none) {
  call void @llvm.trap()
  unreachable
}
define void @tgt_trap() memory(none) {
  unreachable
}

define i8 @src_volatile(ptr %p) memory(argmem: read) {
  %v = load volatile i8, ptr %p
  ret i8 %v
}
define i8 @tgt_volatile(ptr %p) memory(argmem: read) {
  unreachable
}

define void @src_allocation() memory(none) {
  %p = call ptr @malloc(i64 1)
  ret void
}
define void @tgt_allocation() memory(none) {
  unreachable
}

; The callee can neither use the pointer nor see its address.
define void @src_equal_objects(ptr noalias %p, ptr noalias %q) {
  store i8 1, ptr %p
  store i8 1, ptr %q
  call void @use(ptr readnone captures(none) %p)
  ret void
}
define void @tgt_equal_objects(ptr noalias %p, ptr noalias %q) {
  store i8 1, ptr %p
  store i8 1, ptr %q
  call void @use(ptr readnone captures(none) %q)
  ret void
}

; The result has the bits of the argument.
declare <2 x i16> @pass(i32 returned)
define <2 x i16> @src_returned_bits() {
  %r = call <2 x i16> @pass(i32 0)
  ret <2 x i16> %r
}
define <2 x i16> @tgt_returned_bits() {
  %r = call <2 x i16> @pass(i32 0)
  ret <2 x i16> zeroinitializer
}

; This argument has billions of elements, and no bits.
define void @src_empty_elements([4000 x [4000 x [4000 x {}]]] %x) {
  ret void
}
define void @tgt_empty_elements([4000 x [4000 x [4000 x {}]]] %x) {
  ret void
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!5 = distinct !{!5}
!6 = distinct !{!6, !5}
!7 = !{!6}
!9 = !{i64 0, i64 256}
!10 = !{!1, !1, i64 0, i64 1}
