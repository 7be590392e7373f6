; EXPECT: valid
declare void @use(ptr)
declare void @other()
declare i8 @byte()
declare ptr @malloc(i64)
declare ptr @make(i64) allocsize(0)

; Fewer uses of an undef value are always right.
define i8 @src_undef_sum(ptr %p) {
  %v = load i8, ptr %p
  %r = add i8 %v, %v
  ret i8 %r
}
define i8 @tgt_undef_sum(ptr %p) {
  %v = load i8, ptr %p
  %r = shl i8 %v, 1
  ret i8 %r
}

; Induction works on values that may be undef.
define i8 @src_undef_loop(ptr noundef %p, i64 noundef %n) {
entry:
  br label %l
l:
  %i = phi i64 [ 0, %entry ], [ %j, %l ]
  %s = phi i8 [ 0, %entry ], [ %t, %l ]
  %a = getelementptr i8, ptr %p, i64 %i
  %v = load i8, ptr %a
  %w = mul i8 %v, 2
  %t = add i8 %s, %w
  store i8 %t, ptr %a
  %j = add i64 %i, 1
  %c = icmp ne i64 %j, %n
  br i1 %c, label %l, label %e
e:
  ret i8 %t
}
define i8 @tgt_undef_loop(ptr noundef %p, i64 noundef %n) {
entry:
  br label %l
l:
  %i = phi i64 [ 0, %entry ], [ %j, %l ]
  %s = phi i8 [ 0, %entry ], [ %t, %l ]
  %a = getelementptr i8, ptr %p, i64 %i
  %v = load i8, ptr %a
  %w = shl i8 %v, 1
  %t = add i8 %s, %w
  store i8 %t, ptr %a
  %j = add i64 %i, 1
  %c = icmp ne i64 %j, %n
  br i1 %c, label %l, label %e
e:
  ret i8 %t
}

; A load and a store keep undef bits.
define void @src_copy(ptr %p, ptr %q) {
  %v = load i16, ptr %p
  store i16 %v, ptr %q
  ret void
}
define void @tgt_copy(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %q, ptr %p, i64 2, i1 false)
  ret void
}

; `!callees` names the only callee.
define void @src_callees(ptr noundef %f) {
  call void %f(), !callees !0
  ret void
}
define void @tgt_callees(ptr noundef %f) {
  call void @other()
  ret void
}

; `allocsize` makes the result dereferenceable.
define void @src_allocsize() {
  %p = call nonnull noundef ptr @make(i64 4)
  ret void
}
define void @tgt_allocsize() {
  %p = call nonnull noundef ptr @make(i64 4)
  %v = load i32, ptr %p, align 1
  ret void
}

; A promise may be dropped.
define i8 @src_site_dropped(ptr %p) {
  %v = call i8 @byte() memory(read)
  call void @use(ptr readonly captures(none) %p)
  ret i8 %v
}
define i8 @tgt_site_dropped(ptr %p) {
  %v = call i8 @byte()
  call void @use(ptr %p)
  ret i8 %v
}

; All that the target says is true.
define i8 @src_inferred(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_inferred(ptr readonly captures(none) %p) memory(argmem: read) nofree nosync nounwind willreturn norecurse {
  %v = load i8, ptr %p
  ret i8 %v
}

; The bytes are written first.
define void @src_initializes(ptr %p) {
  store i32 0, ptr %p
  ret void
}
define void @tgt_initializes(ptr writeonly initializes((0, 4)) %p) {
  store i32 0, ptr %p
  ret void
}

; The block is new.
define ptr @src_fresh() {
  %p = call ptr @malloc(i64 1)
  ret ptr %p
}
define noalias ptr @tgt_fresh() {
  %p = call ptr @malloc(i64 1)
  ret ptr %p
}

; Both sides promise the same.
define void @src_kept_promises(ptr noalias captures(none) %p) nofree nosync memory(argmem: readwrite) {
  store i8 1, ptr %p
  call void @use(ptr %p)
  ret void
}
define void @tgt_kept_promises(ptr noalias captures(none) %p) nofree nosync memory(argmem: readwrite) {
  store i8 1, ptr %p
  call void @use(ptr %p)
  ret void
}

; A fast-math flag may be dropped.
define half @src_flags_dropped(half %x) {
  %r = fadd reassoc contract half %x, 1.0
  ret half %r
}
define half @tgt_flags_dropped(half %x) {
  %r = fadd contract half %x, 1.0
  ret half %r
}

; An allocation may grow.
define void @src_larger() {
  %a = alloca i8
  call void @use(ptr %a)
  ret void
}
define void @tgt_larger() {
  %a = alloca i16
  call void @use(ptr %a)
  ret void
}

; The memory is dead.
define void @src_dead_store(ptr dead_on_return %p) {
  store i8 1, ptr %p
  ret void
}
define void @tgt_dead_store(ptr dead_on_return %p) {
  ret void
}

!0 = !{ptr @other}
