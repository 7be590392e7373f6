; RUN: opt -passes=gvn -verify-each --validate --timeout=300
define i8 @one_way_lacks_the_value(ptr %p, i1 %c) {
entry:
  br i1 %c, label %stores, label %other
stores:
  store i8 1, ptr %p
  br label %join
other:
  br label %join
join:
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @one_way_lacks_the_value(ptr %p, i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %stores, label %other
; OUT: stores:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br label %join
; OUT: other:
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   %r.1 = phi i8 [ 1, %stores ], [ %r, %other ]
; OUT:   ret i8 %r.1
; OUT: }
declare void @may_exit() memory(none)
define i8 @the_load_may_never_run(ptr %p, i1 %c) {
entry:
  br i1 %c, label %stores, label %other
stores:
  store i8 1, ptr %p
  br label %join
other:
  br label %join
join:
  call void @may_exit()
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: declare void @may_exit() #0
; OUT: define i8 @the_load_may_never_run(ptr %p, i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %stores, label %other
; OUT: stores:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br label %join
; OUT: other:
; OUT:   br label %join
; OUT: join:
; OUT:   call void @may_exit()
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }
define i8 @a_byte_of_a_wider_store(ptr %p, i16 %v) {
  store i16 %v, ptr %p
  %high = getelementptr i8, ptr %p, i64 1
  %r = load i8, ptr %high
  ret i8 %r
}
; OUT: define i8 @a_byte_of_a_wider_store(ptr %p, i16 %v) {
; OUT:   store i16 %v, ptr %p, align 2
; OUT:   %1 = lshr i16 %v, 8
; OUT:   %2 = trunc i16 %1 to i8
; OUT:   ret i8 %2
; OUT: }
; OUT: attributes #0 = { memory(none) }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
