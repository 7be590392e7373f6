; RUN: opt -passes=dse -verify-each --validate
declare void @may_throw() memory(none)
define void @overwritten(ptr %p) {
  store i8 1, ptr %p
  store i16 2, ptr %p
  ret void
}
define void @only_partly_overwritten(ptr %p) {
  store i16 2, ptr %p
  store i8 1, ptr %p
  ret void
}
define void @visible_after_unwinding(ptr %p) {
  store i8 1, ptr %p
  call void @may_throw()
  store i8 2, ptr %p
  ret void
}
define i8 @perhaps_read(ptr %p, ptr %q) {
  store i8 1, ptr %p
  %v = load i8, ptr %q
  store i8 2, ptr %p
  ret i8 %v
}
