; Each target is wrong in a way that the parts of a simulation could hide from each other.
declare void @effect(i32)
declare void @use(ptr)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.lifetime.start.p0(ptr)
declare i32 @personality(...)
@g = external global i8

define i1 @src_second_entry(i1 noundef %c, i1 noundef %d) {
entry:
  br i1 %c, label %head, label %side
head:
  br i1 %d, label %exit, label %side
side:
  br label %head
exit:
  ret i1 %c
}
define i1 @tgt_second_entry(i1 noundef %c, i1 noundef %d) {
entry:
  br i1 %c, label %head, label %side
head:
  br i1 %d, label %exit, label %side
side:
  br label %head
exit:
  ret i1 true
}

define void @src_lost_store_of_undef(ptr noundef %p) {
  store i32 undef, ptr %p
  ret void
}
define void @tgt_lost_store_of_undef(ptr noundef %p) {
  ret void
}

define void @src_poison_over_undef(ptr noundef %p, ptr noundef %q) {
  store i32 poison, ptr %q
  store i32 undef, ptr %p
  ret void
}
define void @tgt_poison_over_undef(ptr noundef %p, ptr noundef %q) {
  store i32 undef, ptr %p
  store i32 poison, ptr %q
  ret void
}

define void @src_noalias_at_intrinsic(ptr noundef %p, ptr noundef %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false)
  ret void
}
define void @tgt_noalias_at_intrinsic(ptr noundef %p, ptr noundef %q) {
  call void @llvm.memmove.p0.p0.i64(ptr noalias %p, ptr noalias %q, i64 4, i1 false)
  ret void
}

define void @src_slot_of_second_path(i1 noundef %c) {
  %a = alloca [8 x i8]
  call void @use(ptr %a)
  %b = alloca [4 x i8]
  ret void
}
define void @tgt_slot_of_second_path(i1 noundef %c) {
  %a = alloca [8 x i8]
  %b = alloca [4 x i8]
  br i1 %c, label %one, label %two
one:
  call void @use(ptr %a)
  ret void
two:
  call void @use(ptr %b)
  ret void
}

define void @src_progress_past_invoke() personality ptr @personality {
entry:
  br label %outer
outer:
  invoke void @effect(i32 0) to label %inner unwind label %pad
inner:
  br i1 false, label %latch, label %outer
latch:
  br label %inner, !llvm.loop !0
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}
define void @tgt_progress_past_invoke() mustprogress personality ptr @personality {
entry:
  invoke void @effect(i32 0) to label %inner unwind label %pad
inner:
  invoke void @effect(i32 0) to label %inner unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}

define void @src_marker_convention() {
  ret void
}
define void @tgt_marker_convention() {
  %a = alloca i32
  call fastcc void @llvm.lifetime.start.p0(ptr %a)
  ret void
}

define i8 @src_null_provenance(ptr noundef %p, ptr noundef %q) {
  %i = ptrtoint ptr %p to i64
  %n = sub i64 0, %i
  %z = getelementptr i8, ptr %p, i64 %n
  store ptr %z, ptr %q
  %l = load ptr, ptr %q
  %b = getelementptr i8, ptr %l, i64 %i
  %r = load i8, ptr %b
  ret i8 %r
}
define i8 @tgt_null_provenance(ptr noundef %p, ptr noundef %q) {
  %i = ptrtoint ptr %p to i64
  store ptr null, ptr %q
  ret i8 77
}

define void @src_half_frozen(i8 noundef %k) {
  %a = and i8 undef, %k
  %b = trunc i16 undef to i8
  %x = xor i8 %a, %b
  %f = freeze i8 %x
  switch i8 %f, label %exit []
exit:
  ret void
}
define void @tgt_half_frozen(i8 noundef %k) {
  %a = and i8 undef, %k
  %b = trunc i16 undef to i8
  %x = xor i8 %a, %b
  switch i8 %a, label %exit []
exit:
  %f = freeze i8 %x
  ret void
}

define i8 @src_null_in_phi(ptr noundef %p) {
entry:
  %i = ptrtoint ptr %p to i64
  %n = sub i64 0, %i
  %z = getelementptr i8, ptr %p, i64 %n
  br label %loop
loop:
  %x = phi ptr [ %p, %entry ], [ %z, %loop ]
  %k = phi i64 [ 0, %entry ], [ %i, %loop ]
  %b = getelementptr i8, ptr %x, i64 %k
  %r = load volatile i8, ptr @g
  %c = icmp eq i8 %r, 0
  br i1 %c, label %loop, label %exit
exit:
  %l = load i8, ptr %b
  ret i8 %l
}
define i8 @tgt_null_in_phi(ptr noundef %p) {
entry:
  %i = ptrtoint ptr %p to i64
  br label %loop
loop:
  %x = phi ptr [ %p, %entry ], [ null, %loop ]
  %k = phi i64 [ 0, %entry ], [ %i, %loop ]
  %b = getelementptr i8, ptr %x, i64 %k
  %r = load volatile i8, ptr @g
  %c = icmp eq i8 %r, 0
  br i1 %c, label %loop, label %exit
exit:
  %l = load i8, ptr %b
  ret i8 %l
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
