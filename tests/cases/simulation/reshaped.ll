; Each target refines its source. near_misses.ll has pairs like these that do not.
declare void @take(i32)
declare i8 @input()
declare i1 @again()

; `noalias` keeps the two ranges apart.
define void @src_copy(ptr noalias noundef %d, ptr noundef %s, i64 noundef %n) {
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
define void @tgt_copy(ptr noalias noundef %d, ptr noundef %s, i64 noundef %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr %d, ptr %s, i64 %n, i1 false)
  ret void
}

; The loop reads ahead of where it writes.
define void @src_move_down(ptr noalias noundef %d, i64 noundef %n) {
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
define void @tgt_move_down(ptr noalias noundef %d, i64 noundef %n) {
  %s = getelementptr inbounds i8, ptr %d, i64 1
  call void @llvm.memmove.p0.p0.i64(ptr %d, ptr %s, i64 %n, i1 false)
  ret void
}

; The check covers both ranges. If the end of one wraps, the source runs out of its object later.
define void @src_checked_scopes(ptr noundef %d, ptr noundef %s, i64 noundef %n) {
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
define void @tgt_checked_scopes(ptr noundef captures(none) %d, ptr noundef captures(none) %s, i64 noundef %n) {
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

; The loop must end, and has no side effects.
define i64 @src_formula(i64 noundef %n) mustprogress {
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
define i64 @tgt_formula(i64 noundef %n) mustprogress {
  %result = mul i64 %n, 3
  ret i64 %result
}

; The source reads that byte in its last lap.
define void @src_last_byte(ptr noundef %p, i64 noundef %n) mustprogress {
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
define void @tgt_last_byte(ptr noundef %p, i64 noundef %n) mustprogress {
entry:
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %probe
probe:
  %last = add i64 %n, -1
  %at = getelementptr i8, ptr %p, i64 %last
  %byte = load i8, ptr %at
  br label %exit
exit:
  ret void
}

; The next lap reads what this one has stored.
define void @src_carried_word(ptr noundef %p, i64 noundef %n) {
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
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
define void @tgt_carried_word(ptr noundef %p, i64 noundef %n) {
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
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The loop is entered only if `%q` lies past all that it writes.
define void @src_word_past_the_range(ptr noundef %p, ptr noundef %q, i64 noundef %n) {
entry:
  %end = getelementptr inbounds nuw i8, ptr %p, i64 %n
  %limit = getelementptr i8, ptr %end, i64 0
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
define void @tgt_word_past_the_range(ptr noundef %p, ptr noundef %q, i64 noundef %n) {
entry:
  %end = getelementptr inbounds nuw i8, ptr %p, i64 %n
  %limit = getelementptr i8, ptr %end, i64 0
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

; The counter gets to the bound, so that is not undef.
define void @src_loaded_bound(ptr noundef %p, i64 noundef %most) mustprogress {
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
  %more = and i1 %below, true
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
define void @tgt_loaded_bound(ptr noundef %p, i64 noundef %most) mustprogress {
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
  %more = and i1 %below, true
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Both parts start with a member of one set, and so does their maximum.
define i8 @src_shared_start_of_maximum(i8 %x) {
entry:
  br label %loop
loop:
  %a = phi i8 [ %x, %entry ], [ %all, %loop ]
  %u = call noundef i8 @input()
  %v = call noundef i8 @input()
  %half = call i8 @llvm.umax.i8(i8 %a, i8 %u)
  %all = call i8 @llvm.umax.i8(i8 %half, i8 %v)
  %again = call noundef i1 @again()
  br i1 %again, label %loop, label %exit
exit:
  ret i8 %all
}
define i8 @tgt_shared_start_of_maximum(i8 %x) {
entry:
  br label %loop
loop:
  %a = phi i8 [ %x, %entry ], [ %a.next, %loop ]
  %b = phi i8 [ %x, %entry ], [ %b.next, %loop ]
  %u = call noundef i8 @input()
  %v = call noundef i8 @input()
  %a.next = call i8 @llvm.umax.i8(i8 %a, i8 %u)
  %b.next = call i8 @llvm.umax.i8(i8 %b, i8 %v)
  %again = call noundef i1 @again()
  br i1 %again, label %loop, label %exit
exit:
  %all = call i8 @llvm.umax.i8(i8 %a.next, i8 %b.next)
  ret i8 %all
}

; The target extends the value a lap later.
define void @src_narrowed_value(i64 noundef %n) {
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
define void @tgt_narrowed_value(i64 noundef %n) {
entry:
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %narrow = phi i8 [ 0, %entry ], [ %byte, %loop ]
  %wide = sext i8 %narrow to i32
  call void @take(i32 %wide)
  %byte = call noundef i8 @input()
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Each store goes by its own lane.
define void @src_store_of_each_lane(ptr noundef %p) {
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
define void @tgt_store_of_each_lane(ptr noundef %p) {
entry:
  %both = load <2 x i8>, ptr %p, align 1
  %low = icmp slt <2 x i8> %both, zeroinitializer
  %x.low = extractelement <2 x i1> %low, i64 0
  br i1 %x.low, label %clear.x, label %middle
clear.x:
  store i8 0, ptr %p
  br label %middle
middle:
  %y.low = extractelement <2 x i1> %low, i64 1
  br i1 %y.low, label %clear.y, label %exit
clear.y:
  %q = getelementptr i8, ptr %p, i64 1
  store i8 0, ptr %q
  br label %exit
exit:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
