; Faults that only some inputs show. The trials must find each, with these words in its counterexample.
declare void @report(i32)
declare void @fill(ptr)
declare ptr @realloc(ptr, i64)
@total = global i32 0

; SHOWS: memory differs when the function returns, in the i32 at %a
define void @src_overlap(ptr %a, ptr %k, i32 %n) {
entry:
  %first = load i32, ptr %k
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %p = getelementptr inbounds i32, ptr %a, i32 %i
  %v = load i32, ptr %k
  %w = add i32 %v, 1
  store i32 %w, ptr %p
  %next = add nsw i32 %i, 1
  br label %head
done:
  ret void
}
define void @tgt_overlap(ptr %a, ptr %k, i32 %n) {
entry:
  %first = load i32, ptr %k
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %p = getelementptr inbounds i32, ptr %a, i32 %i
  %v = load i32, ptr %k
  %w = add i32 %first, 1
  store i32 %w, ptr %p
  %next = add nsw i32 %i, 1
  br label %head
done:
  ret void
}

; SHOWS: ptr at object 4
define i32 @src_list(ptr %h) {
entry:
  br label %head
head:
  %node = phi ptr [ %h, %entry ], [ %next, %body ]
  %count = phi i32 [ 0, %entry ], [ %more, %body ]
  %end = icmp eq ptr %node, null
  br i1 %end, label %done, label %body
body:
  %next = load ptr, ptr %node
  %more = add i32 %count, 1
  br label %head
done:
  ret i32 %count
}
define i32 @tgt_list(ptr %h) {
entry:
  br label %head
head:
  %node = phi ptr [ %h, %entry ], [ %next, %body ]
  %count = phi i32 [ 0, %entry ], [ %more, %body ]
  %end = icmp eq ptr %node, null
  br i1 %end, label %done, label %body
body:
  %next = load ptr, ptr %node
  %more = add i32 %count, 1
  br label %head
done:
  %r = urem i32 %count, 5
  ret i32 %r
}

; SHOWS: the result differs: 32 in the source, 0 in the target
define i64 @src_string(ptr %s) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i8, ptr %s, i64 %i
  %c = load i8, ptr %p
  %next = add i64 %i, 1
  %end = icmp eq i8 %c, 0
  br i1 %end, label %done, label %loop
done:
  ret i64 %i
}
define i64 @tgt_string(ptr %s) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i8, ptr %s, i64 %i
  %c = load i8, ptr %p
  %next = add i64 %i, 1
  %end = icmp eq i8 %c, 0
  br i1 %end, label %done, label %loop
done:
  %r = and i64 %i, 31
  ret i64 %r
}

; SHOWS: the result differs
define i32 @src_equal_key(ptr %a, i32 %n, i32 %k) {
entry:
  br label %head
head:
  %lo = phi i32 [ 0, %entry ], [ %low, %body ]
  %hi = phi i32 [ %n, %entry ], [ %high, %body ]
  %more = icmp slt i32 %lo, %hi
  br i1 %more, label %body, label %done
body:
  %span = sub nsw i32 %hi, %lo
  %half = sdiv i32 %span, 2
  %m = add nsw i32 %lo, %half
  %p = getelementptr inbounds i32, ptr %a, i32 %m
  %v = load i32, ptr %p
  %less = icmp slt i32 %v, %k
  %above = add nsw i32 %m, 1
  %low = select i1 %less, i32 %above, i32 %lo
  %high = select i1 %less, i32 %hi, i32 %m
  br label %head
done:
  ret i32 %lo
}
define i32 @tgt_equal_key(ptr %a, i32 %n, i32 %k) {
entry:
  br label %head
head:
  %lo = phi i32 [ 0, %entry ], [ %low, %body ]
  %hi = phi i32 [ %n, %entry ], [ %high, %body ]
  %more = icmp slt i32 %lo, %hi
  br i1 %more, label %body, label %done
body:
  %span = sub nsw i32 %hi, %lo
  %half = sdiv i32 %span, 2
  %m = add nsw i32 %lo, %half
  %p = getelementptr inbounds i32, ptr %a, i32 %m
  %v = load i32, ptr %p
  %less = icmp sle i32 %v, %k
  %above = add nsw i32 %m, 1
  %low = select i1 %less, i32 %above, i32 %lo
  %high = select i1 %less, i32 %hi, i32 %m
  br label %head
done:
  ret i32 %lo
}

; SHOWS: the target has undefined behavior
define i32 @src_midpoint(ptr %a, i32 %n, i32 %k) {
entry:
  br label %head
head:
  %lo = phi i32 [ 0, %entry ], [ %low, %body ]
  %hi = phi i32 [ %n, %entry ], [ %high, %body ]
  %more = icmp slt i32 %lo, %hi
  br i1 %more, label %body, label %done
body:
  %span = sub nsw i32 %hi, %lo
  %half = sdiv i32 %span, 2
  %m = add nsw i32 %lo, %half
  %p = getelementptr inbounds i32, ptr %a, i32 %m
  %v = load i32, ptr %p
  %less = icmp slt i32 %v, %k
  %above = add nsw i32 %m, 1
  %low = select i1 %less, i32 %above, i32 %lo
  %high = select i1 %less, i32 %hi, i32 %m
  br label %head
done:
  ret i32 %lo
}
define i32 @tgt_midpoint(ptr %a, i32 %n, i32 %k) {
entry:
  br label %head
head:
  %lo = phi i32 [ 0, %entry ], [ %low, %body ]
  %hi = phi i32 [ %n, %entry ], [ %high, %body ]
  %more = icmp slt i32 %lo, %hi
  br i1 %more, label %body, label %done
body:
  %span = sub nsw i32 %hi, %lo
  %half = sdiv i32 %span, 2
  %both = add i32 %lo, %hi
  %m = sdiv i32 %both, 2
  %p = getelementptr inbounds i32, ptr %a, i32 %m
  %v = load i32, ptr %p
  %less = icmp slt i32 %v, %k
  %above = add nsw i32 %m, 1
  %low = select i1 %less, i32 %above, i32 %lo
  %high = select i1 %less, i32 %hi, i32 %m
  br label %head
done:
  ret i32 %lo
}

; SHOWS: the target loops forever where the source returns
define i32 @src_endless(ptr %a, i32 %n, i32 %k) {
entry:
  br label %head
head:
  %lo = phi i32 [ 0, %entry ], [ %low, %body ]
  %hi = phi i32 [ %n, %entry ], [ %high, %body ]
  %more = icmp slt i32 %lo, %hi
  br i1 %more, label %body, label %done
body:
  %span = sub nsw i32 %hi, %lo
  %half = sdiv i32 %span, 2
  %m = add nsw i32 %lo, %half
  %p = getelementptr inbounds i32, ptr %a, i32 %m
  %v = load i32, ptr %p
  %less = icmp slt i32 %v, %k
  %above = add nsw i32 %m, 1
  %low = select i1 %less, i32 %above, i32 %lo
  %high = select i1 %less, i32 %hi, i32 %m
  br label %head
done:
  ret i32 %lo
}
define i32 @tgt_endless(ptr %a, i32 %n, i32 %k) {
entry:
  br label %head
head:
  %lo = phi i32 [ 0, %entry ], [ %low, %body ]
  %hi = phi i32 [ %n, %entry ], [ %high, %body ]
  %more = icmp slt i32 %lo, %hi
  br i1 %more, label %body, label %done
body:
  %span = sub nsw i32 %hi, %lo
  %half = sdiv i32 %span, 2
  %m = add nsw i32 %lo, %half
  %p = getelementptr inbounds i32, ptr %a, i32 %m
  %v = load i32, ptr %p
  %less = icmp slt i32 %v, %k
  %above = add nsw i32 %m, 1
  %low = select i1 %less, i32 %m, i32 %lo
  %high = select i1 %less, i32 %hi, i32 %m
  br label %head
done:
  ret i32 %lo
}

; SHOWS: in the i32 at %a + 3996: 999 in the source, 0 in the target
define void @src_round_1000(ptr %a, i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %p = getelementptr inbounds i32, ptr %a, i32 %i
  store i32 %i, ptr %p
  %next = add nsw i32 %i, 1
  br label %head
done:
  ret void
}
define void @tgt_round_1000(ptr %a, i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %p = getelementptr inbounds i32, ptr %a, i32 %i
  %late = icmp eq i32 %i, 999
  %v = select i1 %late, i32 0, i32 %i
  store i32 %v, ptr %p
  %next = add nsw i32 %i, 1
  br label %head
done:
  ret void
}

; SHOWS: which does not write it
define void @src_dropped_store(ptr %a, i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %p = getelementptr inbounds i32, ptr %a, i32 %i
  store i32 0, ptr %p
  %next = add nsw i32 %i, 1
  br label %head
done:
  ret void
}
define void @tgt_dropped_store(ptr %a, i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %p = getelementptr inbounds i32, ptr %a, i32 %i
  %next = add nsw i32 %i, 1
  br label %head
done:
  ret void
}

; SHOWS: misaligned write
define void @src_alignment(ptr %a, i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %p = getelementptr inbounds i32, ptr %a, i32 %i
  store i32 0, ptr %p, align 4
  %next = add nsw i32 %i, 1
  br label %head
done:
  ret void
}
define void @tgt_alignment(ptr %a, i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %p = getelementptr inbounds i32, ptr %a, i32 %i
  store i32 0, ptr %p, align 8
  %next = add nsw i32 %i, 1
  br label %head
done:
  ret void
}

; SHOWS: poison begins at
define i32 @src_flag(ptr %a, i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %s = phi i32 [ 0, %entry ], [ %sum, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %p = getelementptr inbounds i32, ptr %a, i32 %i
  %v = load i32, ptr %p
  %sum = add i32 %s, %v
  %next = add nsw i32 %i, 1
  br label %head
done:
  ret i32 %s
}
define i32 @tgt_flag(ptr %a, i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %s = phi i32 [ 0, %entry ], [ %sum, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %p = getelementptr inbounds i32, ptr %a, i32 %i
  %v = load i32, ptr %p
  %sum = add nsw i32 %s, %v
  %next = add nsw i32 %i, 1
  br label %head
done:
  ret i32 %s
}

; SHOWS: in the float at %a: 1 in the source, -1 in the target
define void @src_float(ptr %a, float %x, i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %p = getelementptr inbounds i32, ptr %a, i32 %i
  %v = load float, ptr %p
  %w = call float @llvm.fmuladd.f32(float %x, float %v, float 1.0)
  store float %w, ptr %p
  %next = add nsw i32 %i, 1
  br label %head
done:
  ret void
}
define void @tgt_float(ptr %a, float %x, i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %p = getelementptr inbounds i32, ptr %a, i32 %i
  %v = load float, ptr %p
  %w = call float @llvm.fmuladd.f32(float %x, float %v, float -1.0)
  store float %w, ptr %p
  %next = add nsw i32 %i, 1
  br label %head
done:
  ret void
}

; SHOWS: the source calls @report(16), and the target calls @report(0)
define void @src_call(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  call void @report(i32 %i)
  %next = add nsw i32 %i, 1
  br label %head
done:
  ret void
}
define void @tgt_call(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %low = and i32 %i, 15
  call void @report(i32 %low)
  %next = add nsw i32 %i, 1
  br label %head
done:
  ret void
}

; SHOWS: writes i32 1 to %slot
define i32 @src_filled_slot(i32 %n) {
entry:
  %slot = alloca i32
  store i32 0, ptr %slot
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  call void @fill(ptr %slot)
  %next = add nsw i32 %i, 1
  br label %head
done:
  %v = load i32, ptr %slot
  ret i32 %v
}
define i32 @tgt_filled_slot(i32 %n) {
entry:
  %slot = alloca i32
  store i32 0, ptr %slot
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  call void @fill(ptr %slot)
  %next = add nsw i32 %i, 1
  br label %head
done:
  %v = load i32, ptr %slot
  ret i32 0
}

; SHOWS: i32 at @total
define void @src_global(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %v = load i32, ptr @total
  %w = add i32 %v, %i
  store i32 %w, ptr @total
  %next = add nsw i32 %i, 1
  br label %head
done:
  ret void
}
define void @tgt_global(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %v = load i32, ptr @total
  %w = xor i32 %v, %i
  store i32 %w, ptr @total
  %next = add nsw i32 %i, 1
  br label %head
done:
  ret void
}

; SHOWS: an allocation is smaller
define void @src_reallocation(ptr %v) {
  %old = load ptr, ptr %v
  %new = call ptr @realloc(ptr %old, i64 16)
  store ptr %new, ptr %v
  ret void
}
define void @tgt_reallocation(ptr %v) {
  %old = load ptr, ptr %v
  %new = call ptr @realloc(ptr %old, i64 8)
  store ptr %new, ptr %v
  ret void
}

; SHOWS: the result differs: 1 in the source, 0 in the target
define i32 @src_after_output(ptr %file, ptr %s, i32 %n) {
  %printed = call i32 @fputs(ptr %s, ptr %file)
  ret i32 %n
}
define i32 @tgt_after_output(ptr %file, ptr %s, i32 %n) {
  %printed = call i32 @fputs(ptr %s, ptr %file)
  ret i32 0
}
declare i32 @fputs(ptr, ptr)
