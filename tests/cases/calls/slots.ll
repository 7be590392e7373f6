; What a callee can tell of the memory that it is given.
declare void @produce(ptr captures(none)) nounwind willreturn memory(argmem: write)
declare void @produce_anyhow(ptr captures(none)) nounwind
declare void @produce_or_throw(ptr captures(none))
declare void @produce_and_keep(ptr) nounwind willreturn
declare void @combine(ptr captures(none), ptr captures(none)) nounwind willreturn memory(argmem: readwrite)
declare void @look(ptr readonly captures(none))
declare void @use(ptr)
declare i32 @sum(ptr captures(none)) nounwind willreturn memory(argmem: read)
declare void @update(ptr captures(none)) nounwind willreturn memory(argmem: readwrite)
declare void @update_or_stop(ptr captures(none)) nounwind memory(argmem: readwrite)
declare void @set(ptr initializes((0, 4))) nounwind memory(argmem: write)
declare void @set_or_throw(ptr initializes((0, 4))) memory(argmem: write)
declare void @set_and_read(ptr initializes((0, 4))) nounwind
declare void @report(i32) memory(inaccessiblemem: write)
declare void @count(i32) memory(inaccessiblemem: readwrite)
declare void @anything()
declare void @set_alone(ptr noalias initializes((0, 4))) nounwind
@one = global i32 0
@other = global i32 0
@table = constant [8 x i8] c"abcdefgh", align 4

define void @src_proved_slot_forwarded(ptr noalias writable dereferenceable(8) align 4 %out) {
  %t = alloca [8 x i8], align 4
  call void @produce(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}
define void @tgt_proved_slot_forwarded(ptr noalias writable dereferenceable(8) align 4 %out) {
  call void @produce(ptr %out)
  ret void
}

define void @src_proved_slot_forwarded_to_noalias(ptr noalias writable dereferenceable(8) align 4 %out) {
  %t = alloca [8 x i8], align 4
  call void @produce_anyhow(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}
define void @tgt_proved_slot_forwarded_to_noalias(ptr noalias writable dereferenceable(8) align 4 %out) {
  call void @produce_anyhow(ptr %out)
  ret void
}

define void @src_proved_slot_dead_on_unwind(ptr noalias dead_on_unwind writable dereferenceable(8) align 4 %out) {
  %t = alloca [8 x i8], align 4
  call void @produce_or_throw(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}
define void @tgt_proved_slot_dead_on_unwind(ptr noalias dead_on_unwind writable dereferenceable(8) align 4 %out) {
  call void @produce_or_throw(ptr %out)
  ret void
}

define void @src_unproved_slot_seen_on_unwind(ptr noalias writable dereferenceable(8) align 4 %out) {
  %t = alloca [8 x i8], align 4
  call void @produce_or_throw(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}
define void @tgt_unproved_slot_seen_on_unwind(ptr noalias writable dereferenceable(8) align 4 %out) {
  call void @produce_or_throw(ptr %out)
  ret void
}

define void @src_unproved_slot_reached_otherwise(ptr writable dereferenceable(8) align 4 %out) {
  %t = alloca [8 x i8], align 4
  call void @produce_anyhow(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}
define void @tgt_unproved_slot_reached_otherwise(ptr writable dereferenceable(8) align 4 %out) {
  call void @produce_anyhow(ptr %out)
  ret void
}

define void @src_unproved_slot_not_writable_at_once(ptr noalias dereferenceable(8) align 4 %out) {
  %t = alloca [8 x i8], align 4
  call void @produce_anyhow(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}
define void @tgt_unproved_slot_not_writable_at_once(ptr noalias dereferenceable(8) align 4 %out) {
  call void @produce_anyhow(ptr %out)
  ret void
}

define void @src_unproved_slot_kept(ptr noalias writable dereferenceable(8) align 4 %out) {
  %t = alloca [8 x i8], align 4
  call void @produce_and_keep(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}
define void @tgt_unproved_slot_kept(ptr noalias writable dereferenceable(8) align 4 %out) {
  call void @produce_and_keep(ptr %out)
  ret void
}

define void @src_unproved_slot_less_aligned(ptr noalias writable dereferenceable(8) %out) {
  %t = alloca [8 x i8], align 4
  call void @produce(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}
define void @tgt_unproved_slot_less_aligned(ptr noalias writable dereferenceable(8) %out) {
  call void @produce(ptr %out)
  ret void
}

define void @src_unproved_slot_passed_twice(ptr noalias writable dereferenceable(8) align 4 %out) {
  %t = alloca [8 x i8], align 4
  call void @combine(ptr %t, ptr %out)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}
define void @tgt_unproved_slot_passed_twice(ptr noalias writable dereferenceable(8) align 4 %out) {
  call void @combine(ptr %out, ptr %out)
  ret void
}

define void @src_unproved_slot_larger(ptr noalias writable dereferenceable(8) align 4 %out) {
  %t = alloca [16 x i8], align 4
  call void @produce(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}
define void @tgt_unproved_slot_larger(ptr noalias writable dereferenceable(8) align 4 %out) {
  call void @produce(ptr %out)
  ret void
}

define void @src_unproved_slot_held_a_value(ptr noalias writable dereferenceable(8) align 4 %out) {
  %t = alloca [8 x i8], align 4
  store i32 1, ptr %t
  call void @update(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}
define void @tgt_unproved_slot_held_a_value(ptr noalias writable dereferenceable(8) align 4 %out) {
  call void @update(ptr %out)
  ret void
}

define void @src_unproved_slot_never_copied(ptr noalias writable dereferenceable(8) align 4 %out) {
  %t = alloca [8 x i8], align 4
  call void @produce(ptr %t)
  ret void
}
define void @tgt_unproved_slot_never_copied(ptr noalias writable dereferenceable(8) align 4 %out) {
  call void @produce(ptr %out)
  ret void
}

define void @src_unproved_slot_given_poison(ptr noalias writable dereferenceable(8) align 4 %out) {
  %t = alloca [8 x i8], align 4
  call void @produce(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}
define void @tgt_unproved_slot_given_poison(ptr noalias writable dereferenceable(8) align 4 %out) {
  store i8 poison, ptr %out
  call void @produce(ptr %out)
  ret void
}

define void @src_proved_dead_call_with_two_slots() {
  %t = alloca [8 x i8], align 4
  %u = alloca i32
  call void @combine(ptr %t, ptr %u)
  ret void
}
define void @tgt_proved_dead_call_with_two_slots() {
  ret void
}

define void @src_proved_slots_merged() {
  %t = alloca [8 x i8], align 4
  %u = alloca [8 x i8], align 4
  call void @produce_anyhow(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %u, ptr %t, i64 8, i1 false)
  call void @use(ptr %u)
  ret void
}
define void @tgt_proved_slots_merged() {
  %u = alloca [8 x i8], align 4
  call void @produce_anyhow(ptr %u)
  call void @use(ptr %u)
  ret void
}

define void @src_proved_constant_not_copied() {
  %t = alloca [8 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr @table, i64 8, i1 false)
  call void @look(ptr %t)
  ret void
}
define void @tgt_proved_constant_not_copied() {
  call void @look(ptr @table)
  ret void
}

define void @src_unproved_constant_written() {
  %t = alloca [8 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr @table, i64 8, i1 false)
  call void @update_or_stop(ptr %t)
  ret void
}
define void @tgt_unproved_constant_written() {
  call void @update_or_stop(ptr @table)
  ret void
}

define void @src_unproved_original_may_change(ptr align 4 %p) {
  %t = alloca [8 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %p, i64 8, i1 false)
  call void @look(ptr %t)
  ret void
}
define void @tgt_unproved_original_may_change(ptr align 4 %p) {
  call void @look(ptr %p)
  ret void
}

define void @src_proved_noalias_not_copied(ptr noalias align 4 %p) {
  %t = alloca [8 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %p, i64 8, i1 false)
  call void @look(ptr %t)
  ret void
}
define void @tgt_proved_noalias_not_copied(ptr noalias align 4 %p) {
  call void @look(ptr %p)
  ret void
}

define i32 @src_proved_pure_call_reads_original() {
  %t = alloca [8 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr @table, i64 8, i1 false)
  %r = call i32 @sum(ptr %t)
  ret i32 %r
}
define i32 @tgt_proved_pure_call_reads_original() {
  %r = call i32 @sum(ptr @table)
  ret i32 %r
}

define i32 @src_unproved_pure_call_reads_other_bytes() {
  %t = alloca [8 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr @table, i64 8, i1 false)
  store i8 0, ptr %t
  %r = call i32 @sum(ptr %t)
  ret i32 %r
}
define i32 @tgt_unproved_pure_call_reads_other_bytes() {
  %r = call i32 @sum(ptr @table)
  ret i32 %r
}

define void @src_proved_store_before_initializes(ptr %p) {
  store i32 0, ptr %p, align 4
  call void @set(ptr %p)
  ret void
}
define void @tgt_proved_store_before_initializes(ptr %p) {
  call void @set(ptr %p)
  ret void
}

define void @src_unproved_store_beyond_initializes(ptr %p) {
  store i64 0, ptr %p, align 4
  call void @set(ptr %p)
  ret void
}
define void @tgt_unproved_store_beyond_initializes(ptr %p) {
  call void @set(ptr %p)
  ret void
}

define void @src_unproved_store_seen_on_unwind(ptr %p) {
  store i32 0, ptr %p, align 4
  call void @set_or_throw(ptr %p)
  ret void
}
define void @tgt_unproved_store_seen_on_unwind(ptr %p) {
  call void @set_or_throw(ptr %p)
  ret void
}

define void @src_unproved_store_read_otherwise(ptr %p) {
  store i32 0, ptr %p, align 4
  call void @set_and_read(ptr %p)
  ret void
}
define void @tgt_unproved_store_read_otherwise(ptr %p) {
  call void @set_and_read(ptr %p)
  ret void
}

define void @src_proved_dead_call() {
  %t = alloca [8 x i8], align 4
  call void @update(ptr %t)
  ret void
}
define void @tgt_proved_dead_call() {
  ret void
}

define void @src_proved_dead_call_with_own_attributes() {
  %t = alloca [8 x i8], align 4
  %u = alloca i32
  call void @use(ptr %t) nounwind willreturn memory(argmem: readwrite)
  ret void
}
define void @tgt_proved_dead_call_with_own_attributes() {
  ret void
}

define void @src_unproved_dead_call_may_not_return() {
  %t = alloca [8 x i8], align 4
  call void @update_or_stop(ptr %t)
  ret void
}
define void @tgt_unproved_dead_call_may_not_return() {
  ret void
}

define i32 @src_unproved_call_is_not_dead() {
  %t = alloca [8 x i8], align 4
  store i32 0, ptr %t
  call void @update(ptr %t)
  %r = load i32, ptr %t
  ret i32 %r
}
define i32 @tgt_unproved_call_is_not_dead() {
  ret i32 0
}

define void @src_unproved_new_dead_call() {
  ret void
}
define void @tgt_unproved_new_dead_call() {
  %t = alloca [8 x i8], align 4
  call void @update(ptr %t)
  ret void
}

define void @src_unproved_calls_on_one_object_swapped(ptr %p, ptr %q) {
  call void @update(ptr %p) nofree
  call void @update(ptr %q) nofree
  ret void
}
define void @tgt_unproved_calls_on_one_object_swapped(ptr %p, ptr %q) {
  call void @update(ptr %q) nofree
  call void @update(ptr %p) nofree
  ret void
}

define void @src_unproved_update_made_once(ptr %p) {
  call void @update(ptr %p) nofree
  call void @update(ptr %p) nofree
  ret void
}
define void @tgt_unproved_update_made_once(ptr %p) {
  call void @update(ptr %p) nofree
  ret void
}

define i32 @src_proved_calls_on_two_slots_swapped() {
  %a = alloca i32
  %b = alloca i32
  call void @update(ptr %a)
  call void @update(ptr %b)
  %r = load i32, ptr %a
  ret i32 %r
}
define i32 @tgt_proved_calls_on_two_slots_swapped() {
  %a = alloca i32
  %b = alloca i32
  call void @update(ptr %b)
  call void @update(ptr %a)
  %r = load i32, ptr %a
  ret i32 %r
}

define void @src_proved_hidden_write_made_once(i32 %x) {
  call void @report(i32 %x)
  call void @report(i32 %x)
  ret void
}
define void @tgt_proved_hidden_write_made_once(i32 %x) {
  call void @report(i32 %x)
  ret void
}

define void @src_unproved_other_hidden_write_lost(i32 %x) {
  call void @report(i32 %x)
  call void @report(i32 0)
  ret void
}
define void @tgt_unproved_other_hidden_write_lost(i32 %x) {
  call void @report(i32 %x)
  ret void
}

define void @src_wrong_hidden_update_made_once(i32 %x) {
  call void @count(i32 %x)
  call void @count(i32 %x)
  ret void
}
define void @tgt_wrong_hidden_update_made_once(i32 %x) {
  call void @count(i32 %x)
  ret void
}

define i32 @src_proved_noalias_load_forwarded(ptr noalias %p) {
  store i32 1, ptr %p
  call void @anything()
  %r = load i32, ptr %p
  ret i32 %r
}
define i32 @tgt_proved_noalias_load_forwarded(ptr noalias %p) {
  store i32 1, ptr %p
  call void @anything()
  ret i32 1
}

define i32 @src_wrong_plain_load_forwarded(ptr noundef %p) {
  store i32 1, ptr %p
  call void @anything()
  %r = load i32, ptr %p
  ret i32 %r
}
define i32 @tgt_wrong_plain_load_forwarded(ptr noundef %p) {
  store i32 1, ptr %p
  call void @anything()
  ret i32 1
}

define i32 @src_unproved_noalias_passed(ptr noalias %p) {
  store i32 1, ptr %p
  call void @use(ptr %p)
  %r = load i32, ptr %p
  ret i32 %r
}
define i32 @tgt_unproved_noalias_passed(ptr noalias %p) {
  store i32 1, ptr %p
  call void @use(ptr %p)
  ret i32 1
}

define i32 @src_unproved_noalias_leaked_before(ptr noalias %p) {
  call void @use(ptr %p)
  store i32 1, ptr %p
  call void @anything()
  %r = load i32, ptr %p
  ret i32 %r
}
define i32 @tgt_unproved_noalias_leaked_before(ptr noalias %p) {
  call void @use(ptr %p)
  store i32 1, ptr %p
  call void @anything()
  ret i32 1
}

define i32 @src_unproved_noalias_undef_excuses_nothing(ptr noalias %p) {
  store i32 undef, ptr %p
  call void @anything()
  %r = load i32, ptr %p
  ret i32 0
}
define i32 @tgt_unproved_noalias_undef_excuses_nothing(ptr noalias %p) {
  store i32 undef, ptr %p
  call void @anything()
  ret i32 1
}

define void @src_unproved_store_read_before_an_exit(ptr %p) {
  store i32 1, ptr %p
  call void @set_alone(ptr %p)
  ret void
}
define void @tgt_unproved_store_read_before_an_exit(ptr %p) {
  call void @set_alone(ptr %p)
  ret void
}

define void @src_proved_store_before_noalias_initializes(ptr %p) {
  store i32 1, ptr %p
  call void @set_alone(ptr %p) willreturn
  ret void
}
define void @tgt_proved_store_before_noalias_initializes(ptr %p) {
  call void @set_alone(ptr %p) willreturn
  ret void
}

define void @src_unproved_signals_swapped() {
  call void @update(ptr @one)
  call void @update(ptr @other)
  ret void
}
define void @tgt_unproved_signals_swapped() {
  call void @update(ptr @other)
  call void @update(ptr @one)
  ret void
}

define void @src_proved_silent_calls_swapped() {
  call void @update(ptr @one) nosync
  call void @update(ptr @other) nosync
  ret void
}
define void @tgt_proved_silent_calls_swapped() {
  call void @update(ptr @other) nosync
  call void @update(ptr @one) nosync
  ret void
}
