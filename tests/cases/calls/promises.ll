; `tail`, attributes that follow from a body, indirect calls, operand bundles and convergence.
declare i32 @peek(ptr captures(none)) nounwind willreturn memory(argmem: read)
declare void @update(ptr captures(none)) nounwind willreturn memory(argmem: readwrite)
declare void @anything()
declare i32 @constant() nounwind willreturn memory(none)
declare void @barrier() convergent
declare <2 x i16> @pass(i32 returned)
declare i64 @strlen(ptr)
declare i32 @access(ptr, i32)
declare i32 @chdir(ptr)
declare void @set_or_throw(ptr initializes((0, 4))) memory(argmem: readwrite)
declare i32 @personality(...)
define internal i32 @next(i32 %x) {
  %r = add i32 %x, 1
  ret i32 %r
}
define internal i32 @previous(i32 %x) {
  %r = sub i32 %x, 1
  ret i32 %r
}
define i32 @first(ptr %p) {
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @src_unproved_tail_after_a_store() {
  %a = alloca i32
  store i32 0, ptr %a
  %x = tail call i32 @peek(ptr %a)
  store i32 1, ptr %a
  %y = call i32 @peek(ptr %a)
  ret i32 %y
}
define i32 @tgt_unproved_tail_after_a_store() {
  %a = alloca i32
  store i32 0, ptr %a
  %x = tail call i32 @peek(ptr %a)
  store i32 1, ptr %a
  %y = tail call i32 @peek(ptr %a)
  ret i32 %y
}

define i32 @src_proved_tail_kept() {
  %a = alloca i32
  store i32 0, ptr %a
  %x = tail call i32 @peek(ptr %a)
  ret i32 %x
}
define i32 @tgt_proved_tail_kept() {
  %a = alloca i32
  store i32 0, ptr %a
  %x = tail call i32 @peek(ptr %a)
  ret i32 %x
}

define i32 @src_proved_tail_without_slots(ptr %p) {
  %x = call i32 @peek(ptr %p)
  ret i32 %x
}
define i32 @tgt_proved_tail_without_slots(ptr %p) {
  %x = tail call i32 @peek(ptr %p)
  ret i32 %x
}

define i32 @src_wrong_tail_into_a_body() {
  %a = alloca i32
  store i32 0, ptr %a
  %x = call i32 @first(ptr %a)
  ret i32 %x
}
define i32 @tgt_wrong_tail_into_a_body() {
  %a = alloca i32
  store i32 0, ptr %a
  %x = tail call i32 @first(ptr %a)
  ret i32 %x
}

define i64 @src_unproved_tail_into_a_model() {
  %a = alloca i32
  store i32 0, ptr %a
  %x = call i64 @strlen(ptr %a)
  ret i64 %x
}
define i64 @tgt_unproved_tail_into_a_model() {
  %a = alloca i32
  store i32 0, ptr %a
  %x = tail call i64 @strlen(ptr %a)
  ret i64 %x
}

define void @src_proved_nosync_with_a_private_slot() {
  %a = alloca i32
  call void @update(ptr %a)
  ret void
}
define void @tgt_proved_nosync_with_a_private_slot() nofree nosync memory(none) {
  %a = alloca i32
  call void @update(ptr %a)
  ret void
}

define void @src_wrong_nosync_with_shared_memory(ptr %p) {
  call void @update(ptr %p)
  ret void
}
define void @tgt_wrong_nosync_with_shared_memory(ptr %p) nosync {
  call void @update(ptr %p)
  ret void
}

define void @src_wrong_nofree_with_shared_memory(ptr %p) {
  call void @update(ptr %p)
  ret void
}
define void @tgt_wrong_nofree_with_shared_memory(ptr %p) nofree {
  call void @update(ptr %p)
  ret void
}

define <2 x i16> @src_proved_returned_as_another_type() {
  %r = call <2 x i16> @pass(i32 0)
  ret <2 x i16> %r
}
define <2 x i16> @tgt_proved_returned_as_another_type() {
  %r = call <2 x i16> @pass(i32 0)
  ret <2 x i16> zeroinitializer
}

define i32 @src_proved_path_only_read() {
  %a = alloca i32
  store i32 0, ptr %a
  call i32 @access(ptr %a, i32 0)
  %r = load i32, ptr %a
  ret i32 %r
}
define i32 @tgt_proved_path_only_read() {
  %a = alloca i32
  store i32 0, ptr %a
  call i32 @access(ptr %a, i32 0)
  ret i32 0
}

define i32 @src_unproved_path_of_a_stranger() {
  %a = alloca i32
  store i32 0, ptr %a
  call i32 @access(ptr %a, i32 0) nobuiltin
  %r = load i32, ptr %a
  ret i32 %r
}
define i32 @tgt_unproved_path_of_a_stranger() {
  %a = alloca i32
  store i32 0, ptr %a
  call i32 @access(ptr %a, i32 0) nobuiltin
  ret i32 0
}

define i32 @src_proved_deopt_only_reads() {
  %a = alloca i32
  store i32 0, ptr %a
  call i32 @constant() ["deopt"(ptr %a)]
  %r = load i32, ptr %a
  ret i32 %r
}
define i32 @tgt_proved_deopt_only_reads() {
  %a = alloca i32
  store i32 0, ptr %a
  call i32 @constant() ["deopt"(ptr %a)]
  ret i32 0
}

define i32 @src_unproved_bundle_may_write() {
  %a = alloca i32
  store i32 0, ptr %a
  call i32 @constant() ["other"(ptr %a)]
  %r = load i32, ptr %a
  ret i32 %r
}
define i32 @tgt_unproved_bundle_may_write() {
  %a = alloca i32
  store i32 0, ptr %a
  call i32 @constant() ["other"(ptr %a)]
  ret i32 0
}

define i32 @src_proved_choice_of_callees_inlined(i1 %c, i32 %x) {
  %f = select i1 %c, ptr @next, ptr @previous
  %r = call i32 %f(i32 %x)
  ret i32 %r
}
define i32 @tgt_proved_choice_of_callees_inlined(i1 %c, i32 %x) {
  %d = select i1 %c, i32 1, i32 -1
  %r = add i32 %x, %d
  ret i32 %r
}

define i32 @src_unproved_choice_of_callees_swapped(i1 %c, i32 %x) {
  %f = select i1 %c, ptr @next, ptr @previous
  %r = call i32 %f(i32 %x)
  ret i32 %r
}
define i32 @tgt_unproved_choice_of_callees_swapped(i1 %c, i32 %x) {
  %d = select i1 %c, i32 -1, i32 1
  %r = add i32 %x, %d
  ret i32 %r
}

define void @src_proved_operand_of_a_bundle_folded(i32 %x) {
  %y = add i32 %x, 0
  call void @anything() ["deopt"(i32 %y)]
  ret void
}
define void @tgt_proved_operand_of_a_bundle_folded(i32 %x) {
  call void @anything() ["deopt"(i32 %x)]
  ret void
}

define void @src_unproved_operand_of_a_bundle_changed(i32 %x) {
  call void @anything() ["deopt"(i32 %x)]
  ret void
}
define void @tgt_unproved_operand_of_a_bundle_changed(i32 %x) {
  call void @anything() ["deopt"(i32 0)]
  ret void
}

define void @src_unproved_bundle_dropped() {
  call void @anything() ["deopt"()]
  ret void
}
define void @tgt_unproved_bundle_dropped() {
  call void @anything()
  ret void
}

define i32 @src_unproved_store_before_deopt(ptr %p) {
  store i32 1, ptr %p
  %r = call i32 @constant() ["deopt"()]
  store i32 2, ptr %p
  ret i32 %r
}
define i32 @tgt_unproved_store_before_deopt(ptr %p) {
  %r = call i32 @constant() ["deopt"()]
  store i32 2, ptr %p
  ret i32 %r
}

define i8 @src_proved_separate_storage(ptr %p, ptr %q) {
  call void @llvm.assume(i1 true) ["separate_storage"(ptr %p, ptr %q)]
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_proved_separate_storage(ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  ret i8 1
}

define void @src_wrong_new_separate_storage(ptr noundef %p, ptr noundef %q) {
  ret void
}
define void @tgt_wrong_new_separate_storage(ptr noundef %p, ptr noundef %q) {
  call void @llvm.assume(i1 true) ["separate_storage"(ptr %p, ptr %q)]
  ret void
}

define void @src_wrong_barrier_duplicated(i1 noundef %c) {
  call void @barrier()
  ret void
}
define void @tgt_wrong_barrier_duplicated(i1 noundef %c) {
  br i1 %c, label %a, label %b
a:
  call void @barrier()
  ret void
b:
  call void @barrier()
  ret void
}

define void @src_undecided_barrier_duplicated_on_a_uniform_value(i1 inreg noundef %c) {
  call void @barrier()
  ret void
}
define void @tgt_undecided_barrier_duplicated_on_a_uniform_value(i1 inreg noundef %c) {
  br i1 %c, label %a, label %b
a:
  call void @barrier()
  ret void
b:
  call void @barrier()
  ret void
}

define void @src_proved_endless_loop_must_return(ptr %p) willreturn {
  br label %l
l:
  load volatile i8, ptr %p
  br label %l
}
define void @tgt_proved_endless_loop_must_return(ptr %p) willreturn {
  unreachable
}

define void @src_wrong_endless_loop_need_not_return(ptr %p) mustprogress {
  br label %l
l:
  load volatile i8, ptr %p
  br label %l
}
define void @tgt_wrong_endless_loop_need_not_return(ptr %p) willreturn {
  unreachable
}

define void @src_unproved_polling_loop_may_return(ptr %p) willreturn {
  br label %l
l:
  %v = load volatile i8, ptr %p
  %c = icmp eq i8 %v, 0
  br i1 %c, label %l, label %e
e:
  ret void
}
define void @tgt_unproved_polling_loop_may_return(ptr %p) willreturn {
  unreachable
}

define void @src_unproved_stranger_becomes_the_library(ptr %p) "no-builtins" nounwind {
  call i32 @access(ptr %p, i32 0)
  ret void
}
define void @tgt_unproved_stranger_becomes_the_library(ptr %p) nofree nounwind {
  call i32 @access(ptr %p, i32 0)
  ret void
}

define i32 @src_unproved_unwinding_initializes_nothing(ptr noundef dereferenceable(4) %p) personality ptr @personality {
  invoke void @set_or_throw(ptr %p) to label %ok unwind label %pad
ok:
  ret i32 0
pad:
  %l = landingpad {ptr, i32} catch ptr null
  %v = load i32, ptr %p
  ret i32 %v
}
define i32 @tgt_unproved_unwinding_initializes_nothing(ptr noundef dereferenceable(4) initializes((0, 4)) %p) personality ptr @personality {
  invoke void @set_or_throw(ptr %p) to label %ok unwind label %pad
ok:
  ret i32 0
pad:
  %l = landingpad {ptr, i32} catch ptr null
  %v = load i32, ptr %p
  ret i32 %v
}

define void @src_proved_callee_initializes(ptr noundef %p) {
  call void @set_or_throw(ptr %p)
  ret void
}
define void @tgt_proved_callee_initializes(ptr noundef initializes((0, 4)) %p) {
  call void @set_or_throw(ptr %p)
  ret void
}
