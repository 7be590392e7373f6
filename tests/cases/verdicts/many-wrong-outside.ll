; EXPECT: invalid or undecided
; Wrong rewrites that only the linker, the unwinder or the choices of a callee show.
@weak1 = weak global i32 0
@weak2 = weak global i32 0
@maybe1 = extern_weak global i32
@maybe2 = extern_weak global i32
@declared1 = external global i32
@declared2 = external global i32
@shared = linkonce_odr constant i32 5
declare i8 @pure(i8) memory(none) nounwind willreturn
declare i8 @books() memory(inaccessiblemem: read) nounwind willreturn
declare void @use(i8)
declare void @work()
declare noalias ptr @make()
declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @pers(...)
define linkonce_odr i8 @five() {
  ret i8 5
}
define linkonce_odr void @idle() {
  ret void
}

; The callee may freeze poison.
define i8 @src_pure_duplicated(i8 noundef %x) {
  %a = call i8 @pure(i8 %x)
  %r = sub i8 %a, %a
  ret i8 %r
}
define i8 @tgt_pure_duplicated(i8 noundef %x) {
  %a = call i8 @pure(i8 %x)
  %b = call i8 @pure(i8 %x)
  %r = sub i8 %a, %b
  ret i8 %r
}

define i8 @src_pure_mixed_up(i8 noundef %x) {
  %a = call i8 @pure(i8 %x)
  %b = call i8 @pure(i8 %x)
  call void @use(i8 %a)
  call void @use(i8 %a)
  ret i8 %b
}
define i8 @tgt_pure_mixed_up(i8 noundef %x) {
  %a = call i8 @pure(i8 %x)
  %b = call i8 @pure(i8 %x)
  call void @use(i8 %a)
  call void @use(i8 %b)
  ret i8 %b
}

define void @src_pure_sunk_into_loop(i8 noundef %x, i8 noundef %n) {
e:
  %a = call i8 @pure(i8 %x)
  br label %l
l:
  %i = phi i8 [0, %e], [%j, %l]
  call void @use(i8 %a)
  %j = add i8 %i, 1
  %c = icmp eq i8 %j, %n
  br i1 %c, label %d, label %l
d:
  ret void
}
define void @tgt_pure_sunk_into_loop(i8 noundef %x, i8 noundef %n) {
e:
  br label %l
l:
  %i = phi i8 [0, %e], [%j, %l]
  %a = call i8 @pure(i8 %x)
  call void @use(i8 %a)
  %j = add i8 %i, 1
  %c = icmp eq i8 %j, %n
  br i1 %c, label %d, label %l
d:
  ret void
}

; The bytes before a `noalias` result may belong to its object.
define i8 @src_block_has_header() {
  %p = call ptr @make()
  %q = getelementptr i8, ptr %p, i64 -1
  %v = load i8, ptr %q
  ret i8 %v
}
define i8 @tgt_block_has_header() {
  %p = call ptr @make()
  ret i8 0
}

; Another module's definition may return something else.
define i8 @src_odr_result_trusted() {
  %a = call i8 @five()
  %r = sub i8 %a, %a
  ret i8 %r
}
define i8 @tgt_odr_result_trusted() {
  %a = call i8 @five()
  %r = sub i8 %a, 5
  ret i8 %r
}

define i8 @src_odr_call_invented() {
  ret i8 5
}
define i8 @tgt_odr_call_invented() {
  %a = call i8 @five()
  ret i8 %a
}

define void @src_odr_seems_idle() {
  call void @idle()
  ret void
}
define void @tgt_odr_seems_idle() {
  call void @idle()
  call void @idle()
  ret void
}

define i32 @src_odr_load_invented() {
  ret i32 5
}
define i32 @tgt_odr_load_invented() {
  %a = load i32, ptr @shared
  ret i32 %a
}

define ptr @src_books_across_malloc(ptr %out) {
  %a = call i8 @books()
  %p = call ptr @malloc(i64 4)
  %b = call i8 @books()
  store i8 %b, ptr %out
  ret ptr %p
}
define ptr @tgt_books_across_malloc(ptr %out) {
  %a = call i8 @books()
  %p = call ptr @malloc(i64 4)
  store i8 %a, ptr %out
  ret ptr %p
}

define i8 @src_books_across_free(ptr %p) {
  %a = call i8 @books()
  call void @free(ptr %p)
  %b = call i8 @books()
  ret i8 %b
}
define i8 @tgt_books_across_free(ptr %p) {
  %a = call i8 @books()
  call void @free(ptr %p)
  ret i8 %a
}

; The search for a handler now ends here.
define void @src_filter_added() personality ptr @pers {
  invoke void @work() to label %d unwind label %p
d:
  ret void
p:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}
define void @tgt_filter_added() personality ptr @pers {
  invoke void @work() to label %d unwind label %p
d:
  ret void
p:
  %e = landingpad { ptr, i32 } cleanup filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %e
}

define void @src_catch_added() personality ptr @pers {
  invoke void @work() to label %d unwind label %p
d:
  ret void
p:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}
define void @tgt_catch_added() personality ptr @pers {
  invoke void @work() to label %d unwind label %p
d:
  ret void
p:
  %e = landingpad { ptr, i32 } cleanup catch ptr @declared1
  resume { ptr, i32 } %e
}

define void @src_catch_becomes_filter() personality ptr @pers {
  invoke void @work() to label %d unwind label %p
d:
  ret void
p:
  %e = landingpad { ptr, i32 } catch ptr null
  resume { ptr, i32 } %e
}
define void @tgt_catch_becomes_filter() personality ptr @pers {
  invoke void @work() to label %d unwind label %p
d:
  ret void
p:
  %e = landingpad { ptr, i32 } filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %e
}

; Another module may define one as an alias of the other.
define i1 @src_weak_compared() {
  %c = icmp eq ptr @weak1, @weak2
  ret i1 %c
}
define i1 @tgt_weak_compared() {
  %c = icmp eq ptr @weak1, @weak2
  ret i1 false
}

define i1 @src_extern_weak_compared() {
  %c = icmp eq ptr @maybe1, @maybe2
  %n = icmp ne ptr @maybe1, null
  %r = and i1 %c, %n
  ret i1 %r
}
define i1 @tgt_extern_weak_compared() {
  %c = icmp eq ptr @maybe1, @maybe2
  %n = icmp ne ptr @maybe1, null
  %r = and i1 %c, %n
  ret i1 false
}

define i1 @src_declared_compared_through_pointer(ptr noundef %p) {
  store i32 0, ptr %p
  %a = icmp eq ptr %p, @declared1
  %b = icmp eq ptr %p, @declared2
  %r = and i1 %a, %b
  ret i1 %r
}
define i1 @tgt_declared_compared_through_pointer(ptr noundef %p) {
  store i32 0, ptr %p
  %a = icmp eq ptr %p, @declared1
  %b = icmp eq ptr %p, @declared2
  %r = and i1 %a, %b
  ret i1 false
}

; The last sum overflows if %n is the largest number.
define i16 @src_counter_escapes_after_test(i16 noundef %n) {
e:
  br label %l
l:
  %i = phi i16 [0, %e], [%j, %l]
  %j = add i16 %i, 1
  %c = icmp slt i16 %i, %n
  br i1 %c, label %l, label %d
d:
  ret i16 %j
}
define i16 @tgt_counter_escapes_after_test(i16 noundef %n) {
e:
  br label %l
l:
  %i = phi i16 [0, %e], [%j, %l]
  %j = add nsw i16 %i, 1
  %c = icmp slt i16 %i, %n
  br i1 %c, label %l, label %d
d:
  ret i16 %j
}

define i16 @src_unsigned_test_gives_no_nsw(i16 noundef %n) {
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
define i16 @tgt_unsigned_test_gives_no_nsw(i16 noundef %n) {
e:
  br label %l
l:
  %i = phi i16 [0, %e], [%j, %l]
  %j = add nsw i16 %i, 1
  %c = icmp ult i16 %j, %n
  br i1 %c, label %l, label %d
d:
  ret i16 %j
}

define i16 @src_commuted_counter(i16 noundef %n) {
e:
  br label %l
l:
  %i = phi i16 [0, %e], [%j, %l]
  %j = add i16 1, %i
  %c = icmp ult i16 %j, %n
  br i1 %c, label %l, label %d
d:
  ret i16 %j
}
define i16 @tgt_commuted_counter(i16 noundef %n) {
e:
  br label %l
l:
  %i = phi i16 [0, %e], [%j, %l]
  %j = add nsw i16 1, %i
  %c = icmp ult i16 %j, %n
  br i1 %c, label %l, label %d
d:
  ret i16 %j
}

; Another thread may read the first value.
define void @src_unordered_zero_becomes_poison(ptr %p) {
  store atomic i32 0, ptr %p unordered, align 4
  store atomic i32 1, ptr %p unordered, align 4
  ret void
}
define void @tgt_unordered_zero_becomes_poison(ptr %p) {
  store atomic i32 poison, ptr %p unordered, align 4
  store atomic i32 1, ptr %p unordered, align 4
  ret void
}

; Callers would trust the attribute, though another module's definition need not have it.
define linkonce_odr void @src_odr_gains_attribute() {
  ret void
}
define linkonce_odr void @tgt_odr_gains_attribute() memory(none) {
  ret void
}
