; RUN: opt -passes=gvn -verify-each --validate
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
define i8 @a_byte_of_a_wider_store(ptr %p, i16 %v) {
  store i16 %v, ptr %p
  %high = getelementptr i8, ptr %p, i64 1
  %r = load i8, ptr %high
  ret i8 %r
}
