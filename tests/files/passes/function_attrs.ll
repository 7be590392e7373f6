; RUN: opt -passes=function-attrs -verify-each 
@slot = global ptr null
define i8 @reads(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define void @keeps(ptr %p) {
  store ptr %p, ptr @slot
  ret void
}
define i8 @learns_from_its_callee(ptr %p) {
  %v = call i8 @reads(ptr %p)
  ret i8 %v
}
define linkonce_odr i8 @another_copy_may_differ(ptr %p) {
  ret i8 0
}
