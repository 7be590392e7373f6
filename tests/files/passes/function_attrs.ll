; RUN: opt -passes=function-attrs -verify-each 
@slot = global ptr null
define i8 @reads(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
; OUT: @slot = global ptr null
; OUT: define i8 @reads(ptr readonly captures(none) %p) #0 {
; OUT:   %v = load i8, ptr %p, align 1
; OUT:   ret i8 %v
; OUT: }
define void @keeps(ptr %p) {
  store ptr %p, ptr @slot
  ret void
}
; OUT: define void @keeps(ptr %p) #1 {
; OUT:   store ptr %p, ptr @slot, align 8
; OUT:   ret void
; OUT: }
define i8 @learns_from_its_callee(ptr %p) {
  %v = call i8 @reads(ptr %p)
  ret i8 %v
}
; OUT: define i8 @learns_from_its_callee(ptr readonly captures(none) %p) #0 {
; OUT:   %v = call i8 @reads(ptr %p)
; OUT:   ret i8 %v
; OUT: }
define linkonce_odr i8 @another_copy_may_differ(ptr %p) {
  ret i8 0
}
; OUT: define linkonce_odr i8 @another_copy_may_differ(ptr %p) {
; OUT:   ret i8 0
; OUT: }
; OUT: attributes #0 = { nofree norecurse nounwind willreturn memory(argmem: read) }
; OUT: attributes #1 = { nofree norecurse nounwind willreturn memory(write, argmem: none, inaccessiblemem: none, errnomem: none, target_mem0: none, target_mem1: none) }
; ---
declare void @may_throw()
declare void @abort() nounwind
declare i32 @personality(...)
define void @the_search_for_a_handler_passes_through() personality ptr @personality {
entry:
  invoke void @may_throw() to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @abort()
  unreachable
done:
  ret void
}
; OUT: declare void @may_throw()
; OUT: declare void @abort() #0
; OUT: declare i32 @personality(...)
; OUT: define void @the_search_for_a_handler_passes_through() personality ptr @personality {
; OUT: entry:
; OUT:   invoke void @may_throw()
; OUT:           to label %done unwind label %pad
; OUT: pad:
; OUT:   %e = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:   call void @abort()
; OUT:   unreachable
; OUT: done:
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { nounwind }
