; RUN: opt -passes=constmerge -verify-each --validate --timeout=300
@first = private unnamed_addr constant i32 1, align 4
@more_aligned_twin = private unnamed_addr constant i32 1, align 16
@address_matters = private constant i32 1, align 4
@seen_outside = unnamed_addr constant i32 1, align 4
@variable = private unnamed_addr global i32 1, align 4
@in_a_section = private unnamed_addr constant i32 1, section "data", align 4
@per_thread = private thread_local unnamed_addr constant i32 1, align 4
@listed_as_used = private unnamed_addr constant i32 1, align 4
@other_type = private unnamed_addr constant [1 x i32] [i32 1], align 4
@llvm.used = appending global [1 x ptr] [ptr @listed_as_used], section "llvm.metadata"
@refers_to_the_twin = global { ptr } { ptr @more_aligned_twin }
define ptr @inside_an_expression() {
  ret ptr getelementptr (i8, ptr @more_aligned_twin, i64 2)
}
; OUT: @first = private unnamed_addr constant i32 1, align 16
; OUT: @address_matters = private constant i32 1, align 4
; OUT: @seen_outside = unnamed_addr constant i32 1, align 4
; OUT: @variable = private unnamed_addr global i32 1, align 4
; OUT: @in_a_section = private unnamed_addr constant i32 1, section "data", align 4
; OUT: @per_thread = private thread_local unnamed_addr constant i32 1, align 4
; OUT: @listed_as_used = private unnamed_addr constant i32 1, align 4
; OUT: @other_type = private unnamed_addr constant [1 x i32] [i32 1], align 4
; OUT: @llvm.used = appending global [1 x ptr] [ptr @listed_as_used], section "llvm.metadata"
; OUT: @refers_to_the_twin = global { ptr } { ptr @first }
; OUT: define ptr @inside_an_expression() {
; OUT:   ret ptr getelementptr (i8, ptr @first, i64 2)
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=constmerge -verify-each
@first = private unnamed_addr constant i8 1
@used_through_a_cast = private unnamed_addr constant i8 1
@llvm.compiler.used = appending global [1 x ptr addrspace(1)] [ptr addrspace(1) addrspacecast (ptr @used_through_a_cast to ptr addrspace(1))], section "llvm.metadata"
@in_another_address_space = private unnamed_addr addrspace(1) constant i8 1
@set_by_the_loader = private unnamed_addr externally_initialized constant i8 1
@only_one_states_its_alignment = private unnamed_addr constant i8 1, align 1
$group = comdat any
@in_a_comdat = internal unnamed_addr constant i8 1, comdat($group)
; OUT: $group = comdat any
; OUT: @first = private unnamed_addr constant i8 1
; OUT: @used_through_a_cast = private unnamed_addr constant i8 1
; OUT: @llvm.compiler.used = appending global [1 x ptr addrspace(1)] [ptr addrspace(1) addrspacecast (ptr @used_through_a_cast to ptr addrspace(1))], section "llvm.metadata"
; OUT: @in_another_address_space = private unnamed_addr addrspace(1) constant i8 1
; OUT: @set_by_the_loader = private unnamed_addr externally_initialized constant i8 1
; OUT: @only_one_states_its_alignment = private unnamed_addr constant i8 1, align 1
; OUT: @in_a_comdat = internal unnamed_addr constant i8 1, comdat($group)
