; EXPECT: invalid or undecided
; Wrong rewrites that only other threads, long runs or the insides of a callee show.
@g = global i32 0
declare void @use(ptr)
declare void @usei(i64)
declare void @work()
declare i64 @to_number(ptr) memory(none) nounwind willreturn
declare void @throws(ptr) memory(read)
declare i32 @ballot(i32) convergent memory(none) nounwind willreturn
declare i32 @pers(...)
define i32 @spin(i32 %x) {
e:
  br label %l
l:
  %i = phi i32 [%x, %e], [%n, %l]
  %n = add i32 %i, 2
  %c = icmp eq i32 %n, 0
  br i1 %c, label %d, label %l
d:
  ret i32 0
}
!0 = !{}
!2 = !{!"a", !"b"}

; The callee may return the address, through which the next one writes.
define i32 @src_pure_exposes() {
  %a = alloca i32
  store i32 0, ptr %a
  %i = call i64 @to_number(ptr %a)
  call void @usei(i64 %i)
  %v = load i32, ptr %a
  ret i32 %v
}
define i32 @tgt_pure_exposes() {
  %a = alloca i32
  store i32 0, ptr %a
  %i = call i64 @to_number(ptr %a)
  call void @usei(i64 %i)
  %v = load i32, ptr %a
  ret i32 0
}

define i64 @src_pure_captures(ptr %p) {
  %i = call i64 @to_number(ptr %p)
  ret i64 %i
}
define i64 @tgt_pure_captures(ptr captures(address) %p) {
  %i = call i64 @to_number(ptr %p)
  ret i64 %i
}

; The exception may be the argument.
define i32 @src_pure_throws() personality ptr @pers {
  %a = alloca i32
  store i32 0, ptr %a
  invoke void @throws(ptr %a) to label %k unwind label %l
k:
  ret i32 0
l:
  %e = landingpad {ptr, i32} cleanup
  %q = extractvalue {ptr, i32} %e, 0
  call void @use(ptr %q)
  %v = load i32, ptr %a
  ret i32 %v
}
define i32 @tgt_pure_throws() personality ptr @pers {
  %a = alloca i32
  store i32 0, ptr %a
  invoke void @throws(ptr %a) to label %k unwind label %l
k:
  ret i32 0
l:
  %e = landingpad {ptr, i32} cleanup
  %q = extractvalue {ptr, i32} %e, 0
  call void @use(ptr %q)
  %v = load i32, ptr %a
  ret i32 0
}

define void @src_readonly_via_int(ptr %p) {
  %i = call i64 @to_number(ptr %p)
  %q = inttoptr i64 %i to ptr
  store i8 0, ptr %q
  ret void
}
define void @tgt_readonly_via_int(ptr readonly %p) {
  %i = call i64 @to_number(ptr %p)
  %q = inttoptr i64 %i to ptr
  store i8 0, ptr %q
  ret void
}

; Fewer threads make the second call.
define i32 @src_convergent_reused(i32 noundef %x, i1 %c) convergent {
  %a = call i32 @ballot(i32 %x)
  br i1 %c, label %t, label %f
t:
  %b = call i32 @ballot(i32 %x)
  ret i32 %b
f:
  ret i32 %a
}
define i32 @tgt_convergent_reused(i32 noundef %x, i1 %c) convergent {
  %a = call i32 @ballot(i32 %x)
  br i1 %c, label %t, label %f
t:
  ret i32 %a
f:
  ret i32 %a
}

define void @src_convergent_hoisted(i32 noundef %x, i32 noundef %n) convergent {
e:
  br label %l
l:
  %i = phi i32 [0, %e], [%j, %l]
  %a = call i32 @ballot(i32 %x)
  store i32 %a, ptr @g
  %j = add i32 %i, 1
  %c = icmp eq i32 %j, %n
  br i1 %c, label %d, label %l
d:
  ret void
}
define void @tgt_convergent_hoisted(i32 noundef %x, i32 noundef %n) convergent {
e:
  %a = call i32 @ballot(i32 %x)
  br label %l
l:
  %i = phi i32 [0, %e], [%j, %l]
  store i32 %a, ptr @g
  %j = add i32 %i, 1
  %c = icmp eq i32 %j, %n
  br i1 %c, label %d, label %l
d:
  ret void
}

; The call may store another value.
define i32 @src_group_spreads(ptr %p) {
  %a = load i32, ptr %p, !invariant.group !0
  call void @work()
  %b = load i32, ptr %p
  %r = sub i32 %a, %b
  ret i32 %r
}
define i32 @tgt_group_spreads(ptr %p) {
  %a = load i32, ptr %p, !invariant.group !0
  call void @work()
  %b = load i32, ptr %p, !invariant.group !0
  %r = sub i32 %a, %b
  ret i32 %r
}

define void @src_mmra_spreads() {
  fence release, !mmra !2
  call void @work()
  fence release
  ret void
}
define void @tgt_mmra_spreads() {
  fence release, !mmra !2
  call void @work()
  fence release, !mmra !2
  ret void
}

; The loop never ends for an odd argument.
define i32 @src_endless_removed(i32 noundef %x) {
e:
  br label %l
l:
  %i = phi i32 [%x, %e], [%n, %l]
  %n = add i32 %i, 2
  %c = icmp eq i32 %n, 0
  br i1 %c, label %d, label %l
d:
  ret i32 0
}
define i32 @tgt_endless_removed(i32 noundef %x) {
  ret i32 0
}

define i32 @src_endless_callee_removed(i32 noundef %x) {
  call i32 @spin(i32 %x)
  ret i32 0
}
define i32 @tgt_endless_callee_removed(i32 noundef %x) {
  ret i32 0
}

define i32 @src_late_wrap(i32 noundef %n) {
e:
  br label %l
l:
  %i = phi i32 [0, %e], [%j, %l]
  %j = add i32 %i, 1
  %c = icmp eq i32 %j, %n
  br i1 %c, label %d, label %l
d:
  ret i32 %j
}
define i32 @tgt_late_wrap(i32 noundef %n) {
e:
  br label %l
l:
  %i = phi i32 [0, %e], [%j, %l]
  %j = add i32 %i, 1
  %c = icmp eq i32 %j, %n
  br i1 %c, label %d, label %l
d:
  %m = and i32 %j, 255
  ret i32 %m
}

; The target never counts up to 256.
define void @src_narrow_counter(i32 noundef %n) {
e:
  br label %l
l:
  %i = phi i32 [0, %e], [%j, %l]
  %j = add i32 %i, 1
  %c = icmp eq i32 %j, %n
  br i1 %c, label %d, label %l
d:
  ret void
}
define void @tgt_narrow_counter(i32 noundef %n) {
e:
  br label %l
l:
  %i = phi i32 [0, %e], [%j, %l]
  %k = add i32 %i, 1
  %j = and i32 %k, 255
  %c = icmp eq i32 %j, %n
  br i1 %c, label %d, label %l
d:
  ret void
}

define i16 @src_late_nsw(i16 noundef %n) {
e:
  br label %l
l:
  %i = phi i16 [0, %e], [%j, %l]
  %j = add i16 %i, 1
  %c = icmp eq i16 %j, %n
  br i1 %c, label %d, label %l
d:
  ret i16 %j
}
define i16 @tgt_late_nsw(i16 noundef %n) {
e:
  br label %l
l:
  %i = phi i16 [0, %e], [%j, %l]
  %j = add nsw i16 %i, 1
  %c = icmp eq i16 %j, %n
  br i1 %c, label %d, label %l
d:
  ret i16 %j
}

define void @src_implicit_float() noimplicitfloat {
  ret void
}
define void @tgt_implicit_float() {
  ret void
}

; Another thread may write between the two loads.
define i32 @src_unordered_dup(ptr %p) {
  %a = load atomic i32, ptr %p unordered, align 4, !noundef !0
  %r = sub i32 %a, %a
  ret i32 %r
}
define i32 @tgt_unordered_dup(ptr %p) {
  %a = load atomic i32, ptr %p unordered, align 4, !noundef !0
  %b = load atomic i32, ptr %p unordered, align 4
  %r = sub i32 %a, %b
  ret i32 %r
}

define void @src_unordered_store_invented(ptr %p) {
  store atomic i32 1, ptr %p unordered, align 4
  ret void
}
define void @tgt_unordered_store_invented(ptr %p) {
  store atomic i32 7, ptr %p unordered, align 4
  store atomic i32 1, ptr %p unordered, align 4
  ret void
}

; After inlining, the landing pad of the caller gets this selector.
define void @src_selector_resumed() personality ptr @pers {
  invoke void @work() to label %k unwind label %l
k:
  ret void
l:
  %e = landingpad {ptr, i32} cleanup
  resume {ptr, i32} %e
}
define void @tgt_selector_resumed() personality ptr @pers {
  invoke void @work() to label %k unwind label %l
k:
  ret void
l:
  %e = landingpad {ptr, i32} cleanup
  %f = insertvalue {ptr, i32} %e, i32 poison, 1
  resume {ptr, i32} %f
}
