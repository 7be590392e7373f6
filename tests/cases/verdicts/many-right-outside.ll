; EXPECT: valid
; Right rewrites that are one step from those of many-wrong-outside.ll.
@own = global i32 0
@declared = external global i32
@shared = linkonce_odr constant i32 5
declare i8 @pure(i8) memory(none) nounwind willreturn
declare void @use(i8)
declare void @work()
declare noalias ptr @make()
declare i32 @pers(...)
define linkonce_odr i8 @five() {
  ret i8 5
}

define i8 @src_pure_reordered(i8 noundef %x, i8 noundef %y) {
  %a = call i8 @pure(i8 %x)
  %b = call i8 @pure(i8 %y)
  %c = call i8 @pure(i8 %x)
  %s = sub i8 %a, %b
  %r = xor i8 %s, %c
  ret i8 %r
}
define i8 @tgt_pure_reordered(i8 noundef %x, i8 noundef %y) {
  %b = call i8 @pure(i8 %y)
  %a = call i8 @pure(i8 %x)
  %s = sub i8 %a, %b
  %r = xor i8 %s, %a
  ret i8 %r
}

define i8 @src_pure_sunk_into_branches(i8 noundef %x, i1 %c) {
  %a = call i8 @pure(i8 %x)
  br i1 %c, label %t, label %f
t:
  ret i8 %a
f:
  %r = add i8 %a, 1
  ret i8 %r
}
define i8 @tgt_pure_sunk_into_branches(i8 noundef %x, i1 %c) {
  br i1 %c, label %t, label %f
t:
  %a = call i8 @pure(i8 %x)
  ret i8 %a
f:
  %b = call i8 @pure(i8 %x)
  %r = add i8 %b, 1
  ret i8 %r
}

define void @src_pure_stays_in_loop(i8 noundef %n) {
e:
  br label %l
l:
  %i = phi i8 [0, %e], [%j, %l]
  %a = call i8 @pure(i8 %i)
  call void @use(i8 %a)
  %j = sub i8 %i, -1
  %c = icmp eq i8 %j, %n
  br i1 %c, label %d, label %l
d:
  ret void
}
define void @tgt_pure_stays_in_loop(i8 noundef %n) {
e:
  br label %l
l:
  %i = phi i8 [0, %e], [%j, %l]
  %a = call i8 @pure(i8 %i)
  call void @use(i8 %a)
  %j = add i8 %i, 1
  %c = icmp eq i8 %j, %n
  br i1 %c, label %d, label %l
d:
  ret void
}

define i8 @src_block_is_private(ptr %q) {
  %p = call ptr @make()
  store i8 1, ptr %p
  store i8 2, ptr %q
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_block_is_private(ptr %q) {
  %p = call ptr @make()
  store i8 1, ptr %p
  store i8 2, ptr %q
  %v = load i8, ptr %p
  ret i8 1
}

define i8 @src_odr_inlined() {
  %a = call i8 @five()
  ret i8 %a
}
define i8 @tgt_odr_inlined() {
  ret i8 5
}

define i32 @src_odr_load_folded() {
  %a = load i32, ptr @shared
  ret i32 %a
}
define i32 @tgt_odr_load_folded() {
  ret i32 5
}

define void @src_catch_kept() personality ptr @pers {
  invoke void @work() to label %d unwind label %p
d:
  ret void
p:
  %e = landingpad { ptr, i32 } catch ptr @declared catch ptr @declared
  resume { ptr, i32 } %e
}
define void @tgt_catch_kept() personality ptr @pers {
  invoke void @work() to label %d unwind label %p
d:
  ret void
p:
  %e = landingpad { ptr, i32 } catch ptr @declared
  resume { ptr, i32 } %e
}

define i1 @src_own_global_compared() {
  %c = icmp eq ptr @own, @declared
  ret i1 %c
}
define i1 @tgt_own_global_compared() {
  %c = icmp eq ptr @own, @declared
  ret i1 false
}

define i16 @src_signed_test_after_step(i16 noundef %n) {
e:
  br label %l
l:
  %i = phi i16 [0, %e], [%j, %l]
  %j = add i16 %i, 1
  %c = icmp slt i16 %j, %n
  br i1 %c, label %l, label %d
d:
  ret i16 %j
}
define i16 @tgt_signed_test_after_step(i16 noundef %n) {
e:
  br label %l
l:
  %i = phi i16 [0, %e], [%j, %l]
  %j = add nuw nsw i16 %i, 1
  %c = icmp slt i16 %j, %n
  br i1 %c, label %l, label %d
d:
  ret i16 %j
}

define i16 @src_unsigned_test_after_step(i16 noundef %n) {
e:
  br label %l
l:
  %i = phi i16 [0, %e], [%j, %l]
  %j = add i16 %i, 1
  %c = icmp ult i16 %j, %n
  br i1 %c, label %l, label %d
d:
  ret i16 %j
}
define i16 @tgt_unsigned_test_after_step(i16 noundef %n) {
e:
  br label %l
l:
  %i = phi i16 [0, %e], [%j, %l]
  %j = add nuw i16 %i, 1
  %c = icmp ult i16 %j, %n
  br i1 %c, label %l, label %d
d:
  ret i16 %j
}

define i16 @src_signed_test_before_step(i16 noundef %n) {
e:
  br label %l
l:
  %i = phi i16 [0, %e], [%j, %b]
  %c = icmp slt i16 %i, %n
  br i1 %c, label %b, label %d
b:
  %j = add i16 %i, 1
  br label %l
d:
  ret i16 %i
}
define i16 @tgt_signed_test_before_step(i16 noundef %n) {
e:
  br label %l
l:
  %i = phi i16 [0, %e], [%j, %b]
  %c = icmp slt i16 %i, %n
  br i1 %c, label %b, label %d
b:
  %j = add nuw nsw i16 %i, 1
  br label %l
d:
  ret i16 %i
}
