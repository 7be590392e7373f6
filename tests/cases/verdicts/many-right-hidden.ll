; EXPECT: valid
; Right rewrites that are one step from those of many-wrong-hidden.ll.
declare void @work()
declare void @usei(i64)
declare i64 @measure(ptr captures(none)) memory(none) nounwind willreturn
declare i32 @ballot(i32) convergent memory(none) nounwind willreturn

define i32 @src_pure_keeps_nothing() {
  %a = alloca i32
  store i32 0, ptr %a
  %i = call i64 @measure(ptr %a)
  call void @usei(i64 %i)
  %v = load i32, ptr %a
  ret i32 %v
}
define i32 @tgt_pure_keeps_nothing() {
  %a = alloca i32
  store i32 0, ptr %a
  %i = call i64 @measure(ptr %a)
  call void @usei(i64 %i)
  %v = load i32, ptr %a
  ret i32 0
}

; The same threads make both calls.
define i32 @src_convergent_reused(i32 noundef %x) convergent {
  %a = call i32 @ballot(i32 %x)
  %b = call i32 @ballot(i32 %x)
  ret i32 %b
}
define i32 @tgt_convergent_reused(i32 noundef %x) convergent {
  %a = call i32 @ballot(i32 %x)
  ret i32 %a
}

define i32 @src_finite_removed(i32 noundef %x) {
e:
  br label %l
l:
  %i = phi i32 [%x, %e], [%n, %l]
  %n = add i32 %i, 1
  %c = icmp eq i32 %n, 0
  br i1 %c, label %d, label %l
d:
  ret i32 0
}
define i32 @tgt_finite_removed(i32 noundef %x) {
  ret i32 0
}

define i32 @src_progressing_removed(i32 noundef %x) mustprogress {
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
define i32 @tgt_progressing_removed(i32 noundef %x) mustprogress {
  ret i32 0
}

define i16 @src_guarded_nsw(i16 noundef %n) {
e:
  %g = icmp sgt i16 %n, 0
  br i1 %g, label %l, label %z
z:
  ret i16 0
l:
  %i = phi i16 [0, %e], [%j, %l]
  %j = add i16 %i, 1
  %c = icmp slt i16 %j, %n
  br i1 %c, label %l, label %d
d:
  ret i16 %j
}
define i16 @tgt_guarded_nsw(i16 noundef %n) {
e:
  %g = icmp sgt i16 %n, 0
  br i1 %g, label %l, label %z
z:
  ret i16 0
l:
  %i = phi i16 [0, %e], [%j, %l]
  %j = add nsw i16 %i, 1
  %c = icmp slt i16 %j, %n
  br i1 %c, label %l, label %d
d:
  ret i16 %j
}

define i32 @src_unordered_merged(ptr %p) {
  %a = load atomic i32, ptr %p unordered, align 4
  %b = load atomic i32, ptr %p unordered, align 4
  store atomic i32 7, ptr %p unordered, align 4
  store atomic i32 1, ptr %p unordered, align 4
  ret i32 %b
}
define i32 @tgt_unordered_merged(ptr %p) {
  %a = load atomic i32, ptr %p unordered, align 4
  store atomic i32 1, ptr %p unordered, align 4
  ret i32 %a
}
