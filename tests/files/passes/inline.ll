; RUN: opt -passes=inline,globaldce -verify-each 
define internal i8 @pick(i1 %c, i8 %a) {
entry:
  br i1 %c, label %yes, label %no
yes:
  ret i8 %a
no:
  %r = udiv i8 1, %a
  ret i8 %r
}
define weak i8 @replaceable() {
  ret i8 1
}
define internal void @overwrite(ptr byval(i8) %p) {
  store i8 0, ptr %p
  ret void
}
define i8 @caller(i8 %a, ptr %p) {
  call void @overwrite(ptr byval(i8) %p)
  %x = call i8 @pick(i1 true, i8 %a)
  %y = call i8 @replaceable()
  %r = add i8 %x, %y
  ret i8 %r
}
; ---
declare void @may_throw()
declare i32 @personality(...)
define internal void @inner() personality ptr @personality {
entry:
  invoke void @may_throw() to label %done unwind label %cleanup
cleanup:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
done:
  call void @may_throw()
  ret void
}
define ptr @through_an_invoke() personality ptr @personality {
entry:
  invoke void @inner() to label %fine unwind label %catch
catch:
  %caught = landingpad { ptr, i32 } catch ptr null
  %object = extractvalue { ptr, i32 } %caught, 0
  ret ptr %object
fine:
  ret ptr null
}
; ---
define internal void @copy(ptr %to, ptr %from) {
  %v = load i8, ptr %from, !alias.scope !0
  store i8 %v, ptr %to, !noalias !0
  ret void
}
define void @each_call_has_its_own_scope(ptr %a, ptr %b) {
  call void @copy(ptr %a, ptr %b)
  call void @copy(ptr %b, ptr %a)
  ret void
}
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
