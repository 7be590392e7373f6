; EXPECT: invalid or undecided
@g = global ptr null
@n = global i64 0
declare void @use(ptr)
declare void @other()
declare i8 @byte()
declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare void @free(ptr)
declare i8 @peek(ptr) memory(argmem: read) nounwind willreturn
declare i8 @look() memory(read) nounwind willreturn
declare i32 @__gxx_personality_v0(...)

; The result of a call may be undef.
define i8 @src_result_undef() {
  %v = call i8 @byte()
  %r = mul i8 %v, 2
  ret i8 %r
}
define i8 @tgt_result_undef() {
  %v = call i8 @byte()
  %r = add i8 %v, %v
  ret i8 %r
}

; The argument may be `sext i1 undef`.
define i8 @src_set(i8 %x) {
  %r = and i8 %x, 3
  ret i8 %r
}
define i8 @tgt_set(i8 %x) {
  %a = and i8 %x, 1
  %b = and i8 %x, 2
  %r = or i8 %a, %b
  ret i8 %r
}

; The callee may use all of the slot.
define void @src_slot_size(i32 noundef %n) {
  %a = alloca i16, i32 %n
  call void @use(ptr %a)
  ret void
}
define void @tgt_slot_size(i32 noundef %n) {
  %a = alloca i8, i32 %n, align 2
  call void @use(ptr %a)
  ret void
}

; The slot is dead when it is read.
define i8 @src_dead_read() {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  store i8 1, ptr %a
  %v = call i8 @peek(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i8 %v
}
define i8 @tgt_dead_read() {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  store i8 1, ptr %a
  call void @llvm.lifetime.end.p0(ptr %a)
  %v = call i8 @peek(ptr %a)
  ret i8 %v
}

; The callee may read the freed block through another pointer.
define i8 @src_freed_read(ptr %p) {
  %v = call i8 @look()
  call void @free(ptr %p)
  ret i8 %v
}
define i8 @tgt_freed_read(ptr %p) {
  call void @free(ptr %p)
  %v = call i8 @look()
  ret i8 %v
}

; Slots with disjoint lifetimes may share an address.
define i1 @src_reused_slot() {
  ret i1 false
}
define i1 @tgt_reused_slot() {
  %a = alloca i8
  %b = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  %c = icmp eq ptr %a, %b
  ret i1 %c
}

; A new block may lie where a freed one did.
define i1 @src_reused_block(ptr noundef dereferenceable(1) %p) {
  call void @free(ptr %p)
  ret i1 false
}
define i1 @tgt_reused_block(ptr noundef dereferenceable(1) %p) {
  call void @free(ptr %p)
  %q = call ptr @malloc(i64 1)
  %c = icmp eq ptr %p, %q
  ret i1 %c
}

; A pointer that is overwritten in time is not captured, so the source is defined.
define i8 @src_overwritten_capture(ptr captures(none) %p) {
  store ptr %p, ptr @g
  store ptr null, ptr @g
  ret i8 1
}
define i8 @tgt_overwritten_capture(ptr captures(none) %p) {
  store ptr null, ptr @g
  ret i8 2
}

; Only what is written through a `dead_on_return` parameter dies.
define void @src_dead_bytes(ptr dead_on_return %p, ptr %q) {
  store i8 1, ptr %q
  ret void
}
define void @tgt_dead_bytes(ptr dead_on_return %p, ptr %q) {
  %c = icmp eq ptr %p, %q
  %f = freeze i1 %c
  %v = select i1 %f, i8 2, i8 1
  store i8 %v, ptr %q
  ret void
}

; The caller may read what is stored.
define void @src_new_dead(ptr %p) {
  store i8 1, ptr %p
  ret void
}
define void @tgt_new_dead(ptr dead_on_return %p) {
  store i8 1, ptr %p
  ret void
}

; The caller may read what is stored when the call unwinds.
define void @src_new_dead_unwind(ptr %p) {
  store i8 1, ptr %p
  call void @other()
  ret void
}
define void @tgt_new_dead_unwind(ptr dead_on_unwind %p) {
  store i8 1, ptr %p
  call void @other()
  ret void
}

; The function reads.
define i8 @src_new_writeonly(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_new_writeonly(ptr writeonly %p) {
  %v = load i8, ptr %p
  ret i8 %v
}

; The memory may be constant.
define void @src_new_writable(ptr dereferenceable(4) %p) {
  ret void
}
define void @tgt_new_writable(ptr writable dereferenceable(4) %p) {
  ret void
}

; The pointer that comes back from memory may be the parameter.
define void @src_reloaded(ptr %p) {
  store ptr %p, ptr @g
  call void @use(ptr null) memory(readwrite, argmem: none)
  %q = load ptr, ptr @g
  store i8 1, ptr %q
  ret void
}
define void @tgt_reloaded(ptr readonly %p) {
  store ptr %p, ptr @g
  call void @use(ptr null) memory(readwrite, argmem: none)
  %q = load ptr, ptr @g
  store i8 1, ptr %q
  ret void
}

; The callee may keep the pointer.
define void @src_callee_captures(ptr %p) {
  call void @use(ptr %p)
  ret void
}
define void @tgt_callee_captures(ptr captures(none) %p) {
  call void @use(ptr %p)
  ret void
}

; The callee may read the pointer from the slot.
define void @src_held_capture(ptr %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  call void @use(ptr %a)
  ret void
}
define void @tgt_held_capture(ptr captures(none) %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  call void @use(ptr %a)
  ret void
}

; The copy publishes the pointer.
define void @src_copied_capture(ptr %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr @g, ptr %a, i64 8, i1 false)
  ret void
}
define void @tgt_copied_capture(ptr captures(none) %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr @g, ptr %a, i64 8, i1 false)
  ret void
}

; The result tells the address.
define i1 @src_compared(ptr %p) {
  %c = icmp eq ptr %p, @g
  ret i1 %c
}
define i1 @tgt_compared(ptr captures(none) %p) {
  %c = icmp eq ptr %p, @g
  ret i1 %c
}

; The callee may free the parameter.
define void @src_callee_frees(ptr %p) {
  call void @use(ptr %p)
  ret void
}
define void @tgt_callee_frees(ptr nofree %p) {
  call void @use(ptr %p)
  ret void
}

; The callee may call back.
define void @src_new_norecurse() {
  call void @other()
  ret void
}
define void @tgt_new_norecurse() norecurse {
  call void @other()
  ret void
}

; The division may be undefined.
define i8 @src_new_speculatable(i8 %x) {
  %r = udiv i8 1, %x
  ret i8 %r
}
define i8 @tgt_new_speculatable(i8 %x) speculatable {
  %r = udiv i8 1, %x
  ret i8 %r
}

; Two calls give different blocks.
define ptr @src_allocating() {
  %p = call ptr @malloc(i64 1)
  ret ptr %p
}
define ptr @tgt_allocating() memory(none) {
  %p = call ptr @malloc(i64 1)
  ret ptr %p
}

; The caller has the pointer already.
define ptr @src_new_noalias_result(ptr %p) {
  ret ptr %p
}
define noalias ptr @tgt_new_noalias_result(ptr %p) {
  ret ptr %p
}

; The result may be smaller.
define ptr @src_new_allocsize(ptr %p, i64 %n) {
  ret ptr %p
}
define ptr @tgt_new_allocsize(ptr %p, i64 %n) allocsize(1) {
  ret ptr %p
}

; A volatile access may synchronize.
define i8 @src_volatile_sync(ptr %p) {
  %v = load volatile i8, ptr %p
  ret i8 %v
}
define i8 @tgt_volatile_sync(ptr %p) nosync {
  %v = load volatile i8, ptr %p
  ret i8 %v
}

; A volatile store may never return.
define void @src_volatile_returns(ptr %p) {
  store volatile i8 1, ptr %p
  ret void
}
define void @tgt_volatile_returns(ptr %p) willreturn {
  store volatile i8 1, ptr %p
  ret void
}

; The two pointers may be equal.
define void @src_volatile_noalias(ptr %p, ptr %q) {
  store volatile i8 1, ptr %p
  store volatile i8 2, ptr %q
  ret void
}
define void @tgt_volatile_noalias(ptr noalias %p, ptr %q) {
  store volatile i8 1, ptr %p
  store volatile i8 2, ptr %q
  ret void
}

; The operands may be NaN.
define half @src_no_nans(half %x) {
  %r = fadd half %x, 1.0
  ret half %r
}
define half @tgt_no_nans(half %x) "no-nans-fp-math"="true" {
  %r = fadd half %x, 1.0
  ret half %r
}

; Nothing says what the attribute means.
define void @src_unknown_attribute() {
  ret void
}
define void @tgt_unknown_attribute() "made-up" {
  ret void
}

; The argument is passed in another place.
define i8 @src_inreg(i8 %x) {
  ret i8 %x
}
define i8 @tgt_inreg(i8 inreg %x) {
  ret i8 %x
}

; An odd %n makes the loop endless.
define void @src_new_progress(i8 noundef %n) {
entry:
  br label %l
l:
  %i = phi i8 [ 0, %entry ], [ %j, %l ]
  %j = add i8 %i, 2
  %c = icmp ne i8 %j, %n
  br i1 %c, label %l, label %e
e:
  ret void
}
define void @tgt_new_progress(i8 noundef %n) mustprogress {
entry:
  br label %l
l:
  %i = phi i8 [ 0, %entry ], [ %j, %l ]
  %j = add i8 %i, 2
  %c = icmp ne i8 %j, %n
  br i1 %c, label %l, label %e
e:
  ret void
}

; The same, said of the loop.
define void @src_loop_progress(i8 noundef %n) {
entry:
  br label %l
l:
  %i = phi i8 [ 0, %entry ], [ %j, %l ]
  %j = add i8 %i, 2
  %c = icmp ne i8 %j, %n
  br i1 %c, label %l, label %e
e:
  ret void
}
define void @tgt_loop_progress(i8 noundef %n) {
entry:
  br label %l
l:
  %i = phi i8 [ 0, %entry ], [ %j, %l ]
  %j = add i8 %i, 2
  %c = icmp ne i8 %j, %n
  br i1 %c, label %l, label %e, !llvm.loop !1
e:
  ret void
}

; The target loops for long, or for ever, where the source returns.
define void @src_outruns(i8 noundef %n) {
  ret void
}
define void @tgt_outruns(i8 noundef %n) {
entry:
  %big = icmp eq i8 %n, 201
  br i1 %big, label %l, label %e
l:
  %i = phi i32 [ 0, %entry ], [ %j, %l ]
  %j = add i32 %i, 2
  %c = icmp ne i32 %j, 1
  br i1 %c, label %l, label %e
e:
  ret void
}

; The callee sees other upper bits.
define void @src_site_extension(ptr noundef %f, i8 %x) {
  call void %f(i8 signext %x)
  ret void
}
define void @tgt_site_extension(ptr noundef %f, i8 %x) {
  call void %f(i8 zeroext %x)
  ret void
}

; The callee has the C convention.
define void @src_site_convention() {
  call void @other()
  ret void
}
define void @tgt_site_convention() {
  call fastcc void @other()
  ret void
}

; One call having the attribute says nothing of the other.
define void @src_site_elsewhere(ptr %p) {
  call void @use(ptr readonly %p)
  call void @use(ptr %p)
  ret void
}
define void @tgt_site_elsewhere(ptr %p) {
  call void @use(ptr readonly %p)
  call void @use(ptr readonly %p)
  ret void
}

; The intrinsic writes.
define void @src_site_on_intrinsic(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 false)
  ret void
}
define void @tgt_site_on_intrinsic(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 false) memory(read)
  ret void
}

; One invariant load says nothing of another.
define i8 @src_second_invariant(ptr %p, ptr %q) {
  %a = load i8, ptr %p, !invariant.load !0
  %b = load i8, ptr %q
  ret i8 %b
}
define i8 @tgt_second_invariant(ptr %p, ptr %q) {
  %a = load i8, ptr %p, !invariant.load !0
  %b = load i8, ptr %q, !invariant.load !0
  ret i8 %b
}

; Nothing says what the metadata means.
define i8 @src_unknown_metadata(ptr %p) {
  %a = load i8, ptr %p
  ret i8 %a
}
define i8 @tgt_unknown_metadata(ptr %p) {
  %a = load i8, ptr %p, !made.up !0
  ret i8 %a
}

; The quotient may be less exact.
define float @src_fpmath(float %x) {
  %r = fdiv float %x, 3.0
  ret float %r
}
define float @tgt_fpmath(float %x) {
  %r = fdiv float %x, 3.0, !fpmath !3
  ret float %r
}

; The strict sum is replaced by one that may be reassociated.
define half @src_merged_flags(half noundef %x, ptr %p) {
  %a = fadd reassoc half %x, 1.0
  store half %a, ptr %p
  %b = fadd half %x, 1.0
  ret half %b
}
define half @tgt_merged_flags(half noundef %x, ptr %p) {
  %a = fadd reassoc half %x, 1.0
  store half %a, ptr %p
  ret half %a
}

; The address may be any.
define ptr @src_cast_metadata(i64 noundef %x) {
  %p = inttoptr i64 %x to ptr
  ret ptr %p
}
define ptr @tgt_cast_metadata(i64 noundef %x) {
  %p = inttoptr i64 %x to ptr, !dereferenceable !4
  ret ptr %p
}

; The pad no longer runs for other exceptions.
define i8 @src_cleanup_dropped() personality ptr @__gxx_personality_v0 {
  invoke void @other() to label %ok unwind label %pad
ok:
  ret i8 0
pad:
  %e = landingpad { ptr, i32 } cleanup catch ptr @n
  ret i8 1
}
define i8 @tgt_cleanup_dropped() personality ptr @__gxx_personality_v0 {
  invoke void @other() to label %ok unwind label %pad
ok:
  ret i8 0
pad:
  %e = landingpad { ptr, i32 } catch ptr @n
  ret i8 1
}

; A volatile access may not change from integer to floating point.
define void @src_volatile_type(ptr %p) {
  store volatile i32 0, ptr %p
  ret void
}
define void @tgt_volatile_type(ptr %p) {
  store volatile float 0.0, ptr %p
  ret void
}

; The callee may hand the address back as a number.
define i8 @src_integer_from_call() {
  %a = alloca i8
  store i8 1, ptr %a
  %i = ptrtoint ptr %a to i64
  store i64 %i, ptr @n
  %j = load i64, ptr @n
  %q = inttoptr i64 %j to ptr
  store i8 2, ptr %q
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_integer_from_call() {
  %a = alloca i8
  store i8 1, ptr %a
  %i = ptrtoint ptr %a to i64
  store i64 %i, ptr @n
  ret i8 1
}

; An argument is not known to be constant.
define i1 @src_is_constant(i8 %x) {
  %c = call i1 @llvm.is.constant.i8(i8 %x)
  ret i1 %c
}
define i1 @tgt_is_constant(i8 %x) {
  ret i1 true
}

!0 = !{}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.mustprogress"}
!3 = !{float 2.5}
!4 = !{i64 4}
