; Each target is wrong in a way that one iteration of its loop does not show, or that only undef does.
declare void @effect(i32)
declare void @may_halt() memory(none) nounwind
declare i32 @pure(i32) memory(none) nounwind willreturn
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define void @src_new_progress(i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 2
  %again = icmp ne i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
define void @tgt_new_progress(i32 noundef %n) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 2
  %again = icmp ne i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

define void @src_new_endless_loop(i1 noundef %c) {
  ret void
}
define void @tgt_new_endless_loop(i1 noundef %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

define void @src_lost_endless_loop(i1 noundef %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %exit
exit:
  ret void
}
define void @tgt_lost_endless_loop(i1 noundef %c) {
  ret void
}

define void @src_late_overflow(i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @effect(i32 %i)
  %next = add i32 %i, 1
  %again = icmp ne i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
define void @tgt_late_overflow(i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @effect(i32 %i)
  %next = add nsw i32 %i, 1
  %again = icmp ne i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

define void @src_widened_counter_wraps(ptr noundef %p, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %k = phi i64 [ 0, %entry ], [ %k.next, %loop ]
  %wide = sext i32 %i to i64
  %at = getelementptr i8, ptr %p, i64 %wide
  store i8 0, ptr %at
  %next = add i32 %i, 1
  %k.next = add i64 %k, 1
  %again = icmp ult i64 %k.next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
define void @tgt_widened_counter_wraps(ptr noundef %p, i64 noundef %n) {
entry:
  br label %loop
loop:
  %k = phi i64 [ 0, %entry ], [ %k.next, %loop ]
  %at = getelementptr i8, ptr %p, i64 %k
  store i8 0, ptr %at
  %k.next = add i64 %k, 1
  %again = icmp ult i64 %k.next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

define void @src_hoisted_past_alias(ptr noundef %p, ptr noundef %q, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i8, ptr %q
  %w = add i8 %v, 1
  %at = getelementptr i8, ptr %p, i64 %i
  store i8 %w, ptr %at
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
define void @tgt_hoisted_past_alias(ptr noundef %p, ptr noundef %q, i64 noundef %n) {
entry:
  %v = load i8, ptr %q
  %w = add i8 %v, 1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %p, i64 %i
  store i8 %w, ptr %at
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

define i8 @src_hoisted_past_halt(ptr noundef %p) {
  call void @may_halt()
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_hoisted_past_halt(ptr noundef %p) {
  %v = load i8, ptr %p
  call void @may_halt()
  ret i8 %v
}

define void @src_fill_too_long(ptr noundef %p, i64 noundef %n) {
entry:
  br label %head
head:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %again = icmp slt i64 %i, %n
  br i1 %again, label %body, label %exit
body:
  %at = getelementptr i8, ptr %p, i64 %i
  store i8 0, ptr %at
  %next = add i64 %i, 1
  br label %head
exit:
  ret void
}
define void @tgt_fill_too_long(ptr noundef %p, i64 noundef %n) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %n, i1 false)
  ret void
}

define i32 @src_doubled_undef(ptr noundef %p) {
  %v = load i32, ptr %p
  %r = mul i32 %v, 2
  ret i32 %r
}
define i32 @tgt_doubled_undef(ptr noundef %p) {
  %v = load i32, ptr %p
  %r = add i32 %v, %v
  ret i32 %r
}

define i32 @src_switch_on_undef(i32 %x) {
  %is = icmp eq i32 %x, 1
  br i1 %is, label %one, label %other
one:
  ret i32 5
other:
  ret i32 6
}
define i32 @tgt_switch_on_undef(i32 %x) {
  switch i32 %x, label %other [ i32 1, label %one ]
one:
  ret i32 5
other:
  ret i32 6
}

define void @src_spread_poison(ptr noundef %p) {
  %v = load i16, ptr %p
  ret void
}
define void @tgt_spread_poison(ptr noundef %p) {
  %v = load i16, ptr %p
  store i16 %v, ptr %p
  ret void
}

define i32 @src_repeated_pure_call(i32 noundef %x) {
  %a = call noundef i32 @pure(i32 %x)
  ret i32 0
}
define i32 @tgt_repeated_pure_call(i32 noundef %x) {
  %a = call noundef i32 @pure(i32 %x)
  %b = call noundef i32 @pure(i32 %x)
  %r = sub i32 %a, %b
  ret i32 %r
}

define i32 @src_dead_slot(i32 noundef %x) {
  ret i32 %x
}
define i32 @tgt_dead_slot(i32 noundef %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  call void @llvm.lifetime.end.p0(ptr %slot)
  store i32 %x, ptr %slot
  %r = load i32, ptr %slot
  ret i32 %r
}

define void @src_written_in_second_lap(ptr noundef %p, ptr noundef %q, i32 noundef %n) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %q, %entry ], [ %p, %loop ]
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i8 0, ptr %at
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
define void @tgt_written_in_second_lap(ptr noundef readonly %p, ptr noundef %q, i32 noundef %n) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %q, %entry ], [ %p, %loop ]
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i8 0, ptr %at
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

define void @src_lost_promoted_store(ptr noundef noalias %total, i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = load i32, ptr %total
  %new = add i32 %old, %i
  store i32 %new, ptr %total
  call void @effect(i32 %i)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
define void @tgt_lost_promoted_store(ptr noundef noalias %total, i32 noundef %n) {
entry:
  %first = load i32, ptr %total
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = phi i32 [ %first, %entry ], [ %new, %loop ]
  %new = add i32 %old, %i
  call void @effect(i32 %i)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  store i32 %new, ptr %total
  ret void
}
