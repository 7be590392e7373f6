; Each pair is like one that a simulation proves, but for one condition of that proof. See reshaped.ll.
@g = external global i8
declare void @effect()
declare void @take(i32)
declare i8 @input()
declare i1 @again()

; The ranges may overlap, which `memcpy` forbids.
define void @src_copy_that_overlaps(ptr noundef %d, ptr noundef %s, i64 noundef %n) {
entry:
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i8, ptr %s, i64 %i
  %byte = load i8, ptr %from
  %to = getelementptr inbounds i8, ptr %d, i64 %i
  store i8 %byte, ptr %to
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
define void @tgt_copy_that_overlaps(ptr noundef %d, ptr noundef %s, i64 noundef %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr %d, ptr %s, i64 %n, i1 false)
  ret void
}

; The loop repeats its first bytes if it writes just ahead of where it reads.
define void @src_move_that_smears(ptr noundef %d, ptr noundef %s, i64 noundef %n) {
entry:
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i8, ptr %s, i64 %i
  %byte = load i8, ptr %from
  %to = getelementptr inbounds i8, ptr %d, i64 %i
  store i8 %byte, ptr %to
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
define void @tgt_move_that_smears(ptr noundef %d, ptr noundef %s, i64 noundef %n) {
  call void @llvm.memmove.p0.p0.i64(ptr %d, ptr %s, i64 %n, i1 false)
  ret void
}

; `noalias` says nothing of two ranges that are both based on the parameter.
define void @src_copy_in_one_object(ptr noalias noundef %d, i64 noundef %n) {
entry:
  %s = getelementptr inbounds i8, ptr %d, i64 1
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i8, ptr %s, i64 %i
  %byte = load i8, ptr %from
  %to = getelementptr inbounds i8, ptr %d, i64 %i
  store i8 %byte, ptr %to
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
define void @tgt_copy_in_one_object(ptr noalias noundef %d, i64 noundef %n) {
  %s = getelementptr inbounds i8, ptr %d, i64 1
  call void @llvm.memcpy.p0.p0.i64(ptr %d, ptr %s, i64 %n, i1 false)
  ret void
}

; Only the target promises an alignment.
define void @src_aligned_copy(ptr noalias noundef %d, ptr noundef %s, i64 noundef %n) {
entry:
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i8, ptr %s, i64 %i
  %byte = load i8, ptr %from
  %to = getelementptr inbounds i8, ptr %d, i64 %i
  store i8 %byte, ptr %to
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
define void @tgt_aligned_copy(ptr noalias noundef %d, ptr noundef %s, i64 noundef %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %d, ptr %s, i64 %n, i1 false)
  ret void
}

; Nothing is accessed if the length is zero.
define void @src_empty_copy_of_null(ptr noalias noundef %d, ptr noundef %s, i64 noundef %n) {
entry:
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i8, ptr %s, i64 %i
  %byte = load i8, ptr %from
  %to = getelementptr inbounds i8, ptr %d, i64 %i
  store i8 %byte, ptr %to
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
define void @tgt_empty_copy_of_null(ptr noalias noundef %d, ptr noundef %s, i64 noundef %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull %d, ptr %s, i64 %n, i1 false)
  ret void
}

; The check leaves out the last byte.
define void @src_short_check(ptr noundef %d, ptr noundef %s, i64 noundef %n) {
entry:
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i8, ptr %s, i64 %i
  %byte = load i8, ptr %from
  %to = getelementptr inbounds i8, ptr %d, i64 %i
  store i8 %byte, ptr %to
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
define void @tgt_short_check(ptr noundef %d, ptr noundef %s, i64 noundef %n) {
entry:
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %check
check:
  %less = sub i64 %n, 1
  %d.end = getelementptr i8, ptr %d, i64 %less
  %s.end = getelementptr i8, ptr %s, i64 %less
  %below = icmp ult ptr %d, %s.end
  %above = icmp ult ptr %s, %d.end
  %conflict = and i1 %below, %above
  br i1 %conflict, label %plain, label %scoped
scoped:
  %i = phi i64 [ 0, %check ], [ %next, %scoped ]
  %from = getelementptr inbounds i8, ptr %s, i64 %i
  %byte = load i8, ptr %from, !alias.scope !0
  %to = getelementptr inbounds i8, ptr %d, i64 %i
  store i8 %byte, ptr %to, !noalias !0
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %scoped
plain:
  %j = phi i64 [ 0, %check ], [ %j.next, %plain ]
  %j.from = getelementptr inbounds i8, ptr %s, i64 %j
  %j.byte = load i8, ptr %j.from
  %j.to = getelementptr inbounds i8, ptr %d, i64 %j
  store i8 %j.byte, ptr %j.to
  %j.next = add nuw i64 %j, 1
  %j.done = icmp eq i64 %j.next, %n
  br i1 %j.done, label %exit, label %plain
exit:
  ret void
}

; The outcome of the check is of no consequence.
define void @src_ignored_check(ptr noundef %d, ptr noundef %s, i64 noundef %n) {
entry:
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i8, ptr %s, i64 %i
  %byte = load i8, ptr %from
  %to = getelementptr inbounds i8, ptr %d, i64 %i
  store i8 %byte, ptr %to
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
define void @tgt_ignored_check(ptr noundef %d, ptr noundef %s, i64 noundef %n) {
entry:
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %check
check:
  %d.end = getelementptr i8, ptr %d, i64 %n
  %s.end = getelementptr i8, ptr %s, i64 %n
  %below = icmp ult ptr %d, %s.end
  %above = icmp ult ptr %s, %d.end
  %conflict = and i1 %below, false
  br i1 %conflict, label %plain, label %scoped
scoped:
  %i = phi i64 [ 0, %check ], [ %next, %scoped ]
  %from = getelementptr inbounds i8, ptr %s, i64 %i
  %byte = load i8, ptr %from, !alias.scope !0
  %to = getelementptr inbounds i8, ptr %d, i64 %i
  store i8 %byte, ptr %to, !noalias !0
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %scoped
plain:
  %j = phi i64 [ 0, %check ], [ %j.next, %plain ]
  %j.from = getelementptr inbounds i8, ptr %s, i64 %j
  %j.byte = load i8, ptr %j.from
  %j.to = getelementptr inbounds i8, ptr %d, i64 %j
  store i8 %j.byte, ptr %j.to
  %j.next = add nuw i64 %j, 1
  %j.done = icmp eq i64 %j.next, %n
  br i1 %j.done, label %exit, label %plain
exit:
  ret void
}

; The loop may stop early, so the ends of the ranges may wrap in a defined run.
define void @src_wrapped_check(ptr noundef %d, ptr noundef %s, i64 noundef %n) {
entry:
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i8, ptr %s, i64 %i
  %byte = load i8, ptr %from
  %to = getelementptr inbounds i8, ptr %d, i64 %i
  store i8 %byte, ptr %to
  %next = add nuw i64 %i, 1
  %last = icmp eq i64 %next, %n
  %zero = icmp eq i8 %byte, 0
  %done = or i1 %last, %zero
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
define void @tgt_wrapped_check(ptr noundef %d, ptr noundef %s, i64 noundef %n) {
entry:
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %check
check:
  %d.end = getelementptr i8, ptr %d, i64 %n
  %s.end = getelementptr i8, ptr %s, i64 %n
  %below = icmp ult ptr %d, %s.end
  %above = icmp ult ptr %s, %d.end
  %conflict = and i1 %below, %above
  br i1 %conflict, label %plain, label %scoped
scoped:
  %i = phi i64 [ 0, %check ], [ %next, %scoped ]
  %from = getelementptr inbounds i8, ptr %s, i64 %i
  %byte = load i8, ptr %from, !alias.scope !0
  %to = getelementptr inbounds i8, ptr %d, i64 %i
  store i8 %byte, ptr %to, !noalias !0
  %next = add nuw i64 %i, 1
  %last = icmp eq i64 %next, %n
  %zero = icmp eq i8 %byte, 0
  %done = or i1 %last, %zero
  br i1 %done, label %exit, label %scoped
plain:
  %j = phi i64 [ 0, %check ], [ %j.next, %plain ]
  %j.from = getelementptr inbounds i8, ptr %s, i64 %j
  %j.byte = load i8, ptr %j.from
  %j.to = getelementptr inbounds i8, ptr %d, i64 %j
  store i8 %j.byte, ptr %j.to
  %j.next = add nuw i64 %j, 1
  %j.last = icmp eq i64 %j.next, %n
  %j.zero = icmp eq i8 %j.byte, 0
  %j.done = or i1 %j.last, %j.zero
  br i1 %j.done, label %exit, label %plain
exit:
  ret void
}

; The formula is wrong for one large count.
define i64 @src_formula_off_at_last(i64 noundef %n) mustprogress {
entry:
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = phi i64 [ 0, %entry ], [ %sum, %loop ]
  %sum = add i64 %old, 3
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %result = phi i64 [ 0, %entry ], [ %sum, %loop ]
  ret i64 %result
}
define i64 @tgt_formula_off_at_last(i64 noundef %n) mustprogress {
  %product = mul i64 %n, 3
  %rare = icmp eq i64 %n, 1000
  %result = select i1 %rare, i64 0, i64 %product
  ret i64 %result
}

; The loop never ends for an odd count, and need not.
define void @src_endless_loop(i64 noundef %n) {
entry:
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 2
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
define void @tgt_endless_loop(i64 noundef %n) {
  ret void
}

; Only a lap in the middle stores.
define void @src_late_store(i64 noundef %n) mustprogress {
entry:
  %early = icmp ult i64 %n, 2000
  br i1 %early, label %never, label %go
never:
  unreachable
go:
  br label %loop
loop:
  %i = phi i64 [ 0, %go ], [ %next, %latch ]
  %rare = icmp eq i64 %i, 1000
  br i1 %rare, label %act, label %latch
act:
  store i8 1, ptr @g
  br label %latch
latch:
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
define void @tgt_late_store(i64 noundef %n) mustprogress {
  ret void
}

; Only a lap in the middle calls.
define void @src_late_call(i64 noundef %n) mustprogress {
entry:
  %early = icmp ult i64 %n, 2000
  br i1 %early, label %never, label %go
never:
  unreachable
go:
  br label %loop
loop:
  %i = phi i64 [ 0, %go ], [ %next, %latch ]
  %rare = icmp eq i64 %i, 1000
  br i1 %rare, label %act, label %latch
act:
  call void @effect()
  br label %latch
latch:
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
define void @tgt_late_call(i64 noundef %n) mustprogress {
  ret void
}

; The source never reads that byte.
define void @src_byte_after_last(ptr noundef %p, i64 noundef %n) mustprogress {
entry:
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i8, ptr %p, i64 %i
  %byte = load i8, ptr %at
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
define void @tgt_byte_after_last(ptr noundef %p, i64 noundef %n) mustprogress {
entry:
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %probe
probe:
  %last = add i64 %n, 0
  %at = getelementptr i8, ptr %p, i64 %last
  %byte = load i8, ptr %at
  br label %exit
exit:
  ret void
}

; The store to `%q` may hit the word that the target carries.
define void @src_clobbered_word(ptr noundef %p, ptr noundef %q, i64 noundef %n) {
entry:
  %first = load i8, ptr %p
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i8, ptr %p, i64 %i
  %previous = load i8, ptr %at
  %ahead = getelementptr inbounds i8, ptr %at, i64 1
  %own = load i8, ptr %ahead
  %sum = add i8 %previous, %own
  store i8 %sum, ptr %ahead
  store i8 0, ptr %q
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
define void @tgt_clobbered_word(ptr noundef %p, ptr noundef %q, i64 noundef %n) {
entry:
  %first = load i8, ptr %p
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %previous = phi i8 [ %first, %entry ], [ %sum, %loop ]
  %at = getelementptr inbounds i8, ptr %p, i64 %i
  %ahead = getelementptr inbounds i8, ptr %at, i64 1
  %own = load i8, ptr %ahead
  %sum = add i8 %previous, %own
  store i8 %sum, ptr %ahead
  store i8 0, ptr %q
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The last lap but one may write to `%q`.
define void @src_word_in_the_range(ptr noundef %p, ptr noundef %q, i64 noundef %n) {
entry:
  %end = getelementptr inbounds nuw i8, ptr %p, i64 %n
  %limit = getelementptr i8, ptr %end, i64 -2
  %first = load i8, ptr %q
  %apart = icmp ule ptr %limit, %q
  %some = icmp ugt i64 %n, 2
  %enters = and i1 %apart, %some
  br i1 %enters, label %loop, label %exit
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %k = load i8, ptr %q
  %more = add i8 %k, 1
  %at = getelementptr inbounds i8, ptr %p, i64 %i
  store i8 %more, ptr %at
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
define void @tgt_word_in_the_range(ptr noundef %p, ptr noundef %q, i64 noundef %n) {
entry:
  %end = getelementptr inbounds nuw i8, ptr %p, i64 %n
  %limit = getelementptr i8, ptr %end, i64 -2
  %first = load i8, ptr %q
  %apart = icmp ule ptr %limit, %q
  %some = icmp ugt i64 %n, 2
  %enters = and i1 %apart, %some
  br i1 %enters, label %loop, label %exit
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %more = add i8 %first, 1
  %at = getelementptr inbounds i8, ptr %p, i64 %i
  store i8 %more, ptr %at
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The loop may stop before the low bit of the bound matters.
define void @src_bound_not_reached(ptr noundef %p, i64 noundef %most) mustprogress {
entry:
  %n = load i64, ptr %p
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %start
start:
  br label %loop
loop:
  %i = phi i64 [ 0, %start ], [ %next, %loop ]
  %next = add i64 %i, 1
  %below = icmp ult i64 %next, %n
  %more = icmp ult i64 %next, %most
  %goes = and i1 %more, %below
  br i1 %goes, label %loop, label %exit
exit:
  ret void
}
define void @tgt_bound_not_reached(ptr noundef %p, i64 noundef %most) mustprogress {
entry:
  %n = load i64, ptr %p
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %start
start:
  %low = trunc i64 %n to i1
  br i1 %low, label %odd, label %loop
odd:
  br label %loop
loop:
  %i = phi i64 [ 0, %start ], [ 0, %odd ], [ %next, %loop ]
  %next = add i64 %i, 1
  %below = icmp ult i64 %next, %n
  %more = icmp ult i64 %next, %most
  %goes = and i1 %more, %below
  br i1 %goes, label %loop, label %exit
exit:
  ret void
}

; If `%x` is undef, the starts of the parts do not cancel.
define i8 @src_shared_start_of_sum(i8 %x) {
entry:
  %bit = icmp ule i8 %x, -1
  br i1 %bit, label %go, label %go
go:
  br label %loop
loop:
  %a = phi i8 [ 0, %go ], [ %all, %loop ]
  %u = call noundef i8 @input()
  %v = call noundef i8 @input()
  %half = add i8 %a, %u
  %all = add i8 %half, %v
  %again = call noundef i1 @again()
  br i1 %again, label %loop, label %exit
exit:
  ret i8 %all
}
define i8 @tgt_shared_start_of_sum(i8 %x) {
entry:
  %minus = sub i8 0, %x
  br label %loop
loop:
  %a = phi i8 [ %x, %entry ], [ %a.next, %loop ]
  %b = phi i8 [ %minus, %entry ], [ %b.next, %loop ]
  %u = call noundef i8 @input()
  %v = call noundef i8 @input()
  %a.next = add i8 %a, %u
  %b.next = add i8 %b, %v
  %again = call noundef i1 @again()
  br i1 %again, label %loop, label %exit
exit:
  %all = add i8 %a.next, %b.next
  ret i8 %all
}

; The target extends the value with zeros.
define void @src_other_extension(i64 noundef %n) {
entry:
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %wide = phi i32 [ 0, %entry ], [ %wider, %loop ]
  call void @take(i32 %wide)
  %byte = call noundef i8 @input()
  %wider = sext i8 %byte to i32
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
define void @tgt_other_extension(i64 noundef %n) {
entry:
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %narrow = phi i8 [ 0, %entry ], [ %byte, %loop ]
  %wide = zext i8 %narrow to i32
  call void @take(i32 %wide)
  %byte = call noundef i8 @input()
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The second store goes by the first lane.
define void @src_store_of_other_lane(ptr noundef %p) {
entry:
  %x = load i8, ptr %p
  %x.low = icmp slt i8 %x, 0
  br i1 %x.low, label %clear.x, label %middle
clear.x:
  store i8 0, ptr %p
  br label %middle
middle:
  %q = getelementptr i8, ptr %p, i64 1
  %y = load i8, ptr %q
  %y.low = icmp slt i8 %y, 0
  br i1 %y.low, label %clear.y, label %exit
clear.y:
  store i8 0, ptr %q
  br label %exit
exit:
  ret void
}
define void @tgt_store_of_other_lane(ptr noundef %p) {
entry:
  %both = load <2 x i8>, ptr %p, align 1
  %low = icmp slt <2 x i8> %both, zeroinitializer
  %x.low = extractelement <2 x i1> %low, i64 0
  br i1 %x.low, label %clear.x, label %middle
clear.x:
  store i8 0, ptr %p
  br label %middle
middle:
  %y.low = extractelement <2 x i1> %low, i64 0
  br i1 %y.low, label %clear.y, label %exit
clear.y:
  %q = getelementptr i8, ptr %p, i64 1
  store i8 0, ptr %q
  br label %exit
exit:
  ret void
}

; The source does not branch on the condition, so the target may see another value in the arm.
define i8 @src_select_on_undef(i8 %x) {
  %least = call i8 @llvm.umin.i8(i8 %x, i8 9)
  ret i8 %least
}
define i8 @tgt_select_on_undef(i8 %x) {
  %small = icmp ult i8 %x, 9
  %least = select i1 %small, i8 %x, i8 9
  ret i8 %least
}

; The source tells the address too, but does not deny it.
define i1 @src_compared_address(ptr noundef %p) {
  %next = getelementptr i8, ptr %p, i64 1
  %is_global = icmp eq ptr %next, @g
  ret i1 %is_global
}
define i1 @tgt_compared_address(ptr noundef captures(none) %p) {
  %next = getelementptr i8, ptr %p, i64 1
  %is_global = icmp eq ptr %next, @g
  ret i1 %is_global
}

; The source exposes the provenance too, but does not deny it.
define i64 @src_exposed_provenance(ptr noundef %p) {
  %address = ptrtoint ptr %p to i64
  ret i64 %address
}
define i64 @tgt_exposed_provenance(ptr noundef captures(address) %p) {
  %address = ptrtoint ptr %p to i64
  ret i64 %address
}

; The dividend may be negative.
define i32 @src_unsigned_remainder(i32 noundef %x, i32 noundef %y) {
  %odd = or i32 %y, 1
  %positive = and i32 %odd, 255
  %rest = srem i32 %x, %positive
  ret i32 %rest
}
define i32 @tgt_unsigned_remainder(i32 noundef %x, i32 noundef %y) {
  %odd = or i32 %y, 1
  %positive = and i32 %odd, 255
  %rest = urem i32 %x, %positive
  ret i32 %rest
}

; Null may be a valid address in another address space.
define void @src_fill_at_null(ptr addrspace(1) noundef %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i8, ptr addrspace(1) %d, i64 %i
  store i8 0, ptr addrspace(1) %to
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
define void @tgt_fill_at_null(ptr addrspace(1) noundef %d) {
  call void @llvm.memset.p1.i64(ptr addrspace(1) noundef nonnull %d, i8 0, i64 100, i1 false)
  ret void
}

; The declaration promises an alignment.
declare i64 @strlen(ptr noundef align 16)
define i64 @src_declared_alignment(ptr noundef %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %p, i64 %i
  %byte = load i8, ptr %at
  %next = add i64 %i, 1
  %done = icmp eq i8 %byte, 0
  br i1 %done, label %exit, label %loop
exit:
  ret i64 %i
}
define i64 @tgt_declared_alignment(ptr noundef %p) {
  %length = call i64 @strlen(ptr %p)
  ret i64 %length
}

; The two lists spell one scope, and nothing checks for overlap.
define void @src_scope_spelled_twice(ptr noundef %d, ptr noundef %s, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i8, ptr %s, i64 %i
  %byte = load i8, ptr %from
  %to = getelementptr inbounds i8, ptr %d, i64 %i
  store i8 %byte, ptr %to
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
define void @tgt_scope_spelled_twice(ptr noundef %d, ptr noundef %s, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i8, ptr %s, i64 %i
  %byte = load i8, ptr %from, !alias.scope !{!{!"scope", !10}}
  %to = getelementptr inbounds i8, ptr %d, i64 %i
  store i8 %byte, ptr %to, !noalias !{!11}
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
!10 = !{!"domain"}
!11 = !{!"scope", !12}
!12 = !{!"domain"}
