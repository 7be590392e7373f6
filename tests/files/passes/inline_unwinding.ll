; RUN: opt -passes=inline -verify-each
declare i32 @__gxx_personality_v0(...)
@type = external constant ptr
declare void @effect()
declare void @handle({ ptr, i32 }, i8)
define void @cleans_up() personality ptr @__gxx_personality_v0 {
entry:
  invoke void @effect() to label %end unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @effect()
  resume { ptr, i32 } %e
end:
  ret void
}
; OUT: @type = external constant ptr
; OUT: declare i32 @__gxx_personality_v0(...)
; OUT: declare void @effect()
; OUT: declare void @handle({ ptr, i32 }, i8)
; OUT: define void @cleans_up() personality ptr @__gxx_personality_v0 {
; OUT: entry:
; OUT:   invoke void @effect()
; OUT:           to label %end unwind label %pad
; OUT: pad:
; OUT:   %e = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:   call void @effect()
; OUT:   resume { ptr, i32 } %e
; OUT: end:
; OUT:   ret void
; OUT: }
define void @never_throws() nounwind {
  call void @effect()
  ret void
}
; OUT: define void @never_throws() #0 {
; OUT:   call void @effect()
; OUT:   ret void
; OUT: }
; The inner pad gains the outer clause, and its resume goes on after the outer landingpad.
define void @catches() personality ptr @__gxx_personality_v0 {
entry:
  invoke void @effect() to label %second unwind label %pad
second:
  invoke void @cleans_up() to label %end unwind label %pad
pad:
  %which = phi i8 [ 1, %entry ], [ 2, %second ]
  %e = landingpad { ptr, i32 } catch ptr @type
  call void @handle({ ptr, i32 } %e, i8 %which)
  ret void
end:
  ret void
}
; OUT: define void @catches() personality ptr @__gxx_personality_v0 {
; OUT: entry:
; OUT:   invoke void @effect()
; OUT:           to label %second unwind label %pad.1
; OUT: second:
; OUT:   br label %entry.1
; OUT: entry.1:
; OUT:   invoke void @effect()
; OUT:           to label %end unwind label %pad
; OUT: pad:
; OUT:   %e = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:           catch ptr @type
; OUT:   invoke void @effect()
; OUT:           to label %0 unwind label %pad.1
; OUT: 0:
; OUT:   br label %pad.2
; OUT: end:
; OUT:   br label %1
; OUT: 1:
; OUT:   br label %end.1
; OUT: pad.1:
; OUT:   %which = phi i8 [ 1, %entry ], [ 2, %pad ]
; OUT:   %e.1 = landingpad { ptr, i32 }
; OUT:           catch ptr @type
; OUT:   br label %pad.2
; OUT: pad.2:
; OUT:   %which.1 = phi i8 [ %which, %pad.1 ], [ 2, %0 ]
; OUT:   %e.2 = phi { ptr, i32 } [ %e.1, %pad.1 ], [ %e, %0 ]
; OUT:   call void @handle({ ptr, i32 } %e.2, i8 %which.1)
; OUT:   ret void
; OUT: end.1:
; OUT:   ret void
; OUT: }
define void @gains_a_personality() {
  call void @cleans_up()
  ret void
}
; OUT: define void @gains_a_personality() personality ptr @__gxx_personality_v0 {
; OUT:   br label %entry
; OUT: entry:
; OUT:   invoke void @effect()
; OUT:           to label %end unwind label %pad
; OUT: pad:
; OUT:   %e = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:   call void @effect()
; OUT:   resume { ptr, i32 } %e
; OUT: end:
; OUT:   br label %1
; OUT: 1:
; OUT:   ret void
; OUT: }
define void @needs_no_unwind_edge() personality ptr @__gxx_personality_v0 {
entry:
  invoke void @never_throws() to label %end unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
end:
  ret void
}
; OUT: define void @needs_no_unwind_edge() personality ptr @__gxx_personality_v0 {
; OUT: entry:
; OUT:   call void @effect()
; OUT:   br label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { nounwind }
; ---
; RUN: opt -passes=always-inline -verify-each
; On Windows the callee's pads unwind to where the invoke did, and nest in the funclet of the call.
declare i32 @__CxxFrameHandler3(...)
declare void @effect()
define void @catches() alwaysinline personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @effect() to label %end unwind label %dispatch
dispatch:
  %s = catchswitch within none [label %handler] unwind to caller
handler:
  %h = catchpad within %s [ptr null, i32 64, ptr null]
  call void @effect() [ "funclet"(token %h) ]
  catchret from %h to label %end
end:
  ret void
}
; OUT: declare i32 @__CxxFrameHandler3(...)
; OUT: declare void @effect()
; OUT: define void @catches() #0 personality ptr @__CxxFrameHandler3 {
; OUT: entry:
; OUT:   invoke void @effect()
; OUT:           to label %end unwind label %dispatch
; OUT: dispatch:
; OUT:   %s = catchswitch within none [label %handler] unwind to caller
; OUT: handler:
; OUT:   %h = catchpad within %s [ptr null, i32 64, ptr null]
; OUT:   call void @effect() [ "funclet"(token %h) ]
; OUT:   catchret from %h to label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @invokes_it() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @catches() to label %end unwind label %cleanup
cleanup:
  %c = cleanuppad within none []
  cleanupret from %c unwind to caller
end:
  ret void
}
; OUT: define void @invokes_it() personality ptr @__CxxFrameHandler3 {
; OUT: entry:
; OUT:   br label %entry.1
; OUT: entry.1:
; OUT:   invoke void @effect()
; OUT:           to label %end unwind label %dispatch
; OUT: dispatch:
; OUT:   %s = catchswitch within none [label %handler] unwind label %cleanup
; OUT: handler:
; OUT:   %h = catchpad within %s [ptr null, i32 64, ptr null]
; OUT:   invoke void @effect() [ "funclet"(token %h) ]
; OUT:           to label %0 unwind label %cleanup
; OUT: 0:
; OUT:   catchret from %h to label %end
; OUT: end:
; OUT:   br label %1
; OUT: 1:
; OUT:   br label %end.1
; OUT: cleanup:
; OUT:   %c = cleanuppad within none []
; OUT:   cleanupret from %c unwind to caller
; OUT: end.1:
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { alwaysinline }

; ---
; RUN: opt -passes=inline -verify-each
declare i32 @__gxx_personality_v0(...)
declare void @effect()
declare void @note(i8) nounwind

define internal void @resumes_twice() personality ptr @__gxx_personality_v0 {
entry:
  invoke void @effect() to label %second unwind label %one
second:
  invoke void @effect() to label %end unwind label %two
one:
  %a = landingpad { ptr, i32 } cleanup
  call void @note(i8 1)
  resume { ptr, i32 } %a
two:
  %b = landingpad { ptr, i32 } cleanup
  call void @note(i8 2)
  resume { ptr, i32 } %b
end:
  ret void
}
; OUT: declare i32 @__gxx_personality_v0(...)
; OUT: declare void @effect()
; OUT: declare void @note(i8) #0
; OUT: define internal void @resumes_twice() personality ptr @__gxx_personality_v0 {
; OUT: entry:
; OUT:   invoke void @effect()
; OUT:           to label %second unwind label %one
; OUT: second:
; OUT:   invoke void @effect()
; OUT:           to label %end unwind label %two
; OUT: one:
; OUT:   %a = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:   call void @note(i8 1)
; OUT:   resume { ptr, i32 } %a
; OUT: two:
; OUT:   %b = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:   call void @note(i8 2)
; OUT:   resume { ptr, i32 } %b
; OUT: end:
; OUT:   ret void
; OUT: }

define void @both_share_one_continuation() personality ptr @__gxx_personality_v0 {
entry:
  invoke void @resumes_twice() to label %end unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @note(i8 3)
  resume { ptr, i32 } %e
end:
  ret void
}
; OUT: define void @both_share_one_continuation() personality ptr @__gxx_personality_v0 {
; OUT: entry:
; OUT:   br label %entry.1
; OUT: entry.1:
; OUT:   invoke void @effect()
; OUT:           to label %second unwind label %one
; OUT: second:
; OUT:   invoke void @effect()
; OUT:           to label %end unwind label %two
; OUT: one:
; OUT:   %a = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:   call void @note(i8 1)
; OUT:   br label %pad
; OUT: two:
; OUT:   %b = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:   call void @note(i8 2)
; OUT:   br label %pad
; OUT: end:
; OUT:   br label %0
; OUT: 0:
; OUT:   br label %end.1
; OUT: pad:
; OUT:   %e = phi { ptr, i32 } [ %b, %two ], [ %a, %one ]
; OUT:   call void @note(i8 3)
; OUT:   resume { ptr, i32 } %e
; OUT: end.1:
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { nounwind }

; ---
; RUN: opt -passes=inline -verify-each
; Each copy of a scope is a new scope, since the callee's promise holds within one call.
define void @callee(ptr %p, ptr %q) {
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  store i8 1, ptr %p, !alias.scope !2
  store i8 2, ptr %q, !noalias !2
  ret void
}
; OUT: define void @callee(ptr %p, ptr %q) {
; OUT:   call void @llvm.experimental.noalias.scope.decl(metadata !2)
; OUT:   store i8 1, ptr %p, align 1, !alias.scope !2
; OUT:   store i8 2, ptr %q, align 1, !noalias !2
; OUT:   ret void
; OUT: }

define void @twice(ptr %p, ptr %q) {
  call void @callee(ptr %p, ptr %q)
  call void @callee(ptr %q, ptr %p)
  ret void
}
; OUT: define void @twice(ptr %p, ptr %q) {
; OUT:   call void @llvm.experimental.noalias.scope.decl(metadata !3)
; OUT:   store i8 1, ptr %p, align 1, !alias.scope !3
; OUT:   store i8 2, ptr %q, align 1, !noalias !3
; OUT:   call void @llvm.experimental.noalias.scope.decl(metadata !4)
; OUT:   store i8 1, ptr %q, align 1, !alias.scope !4
; OUT:   store i8 2, ptr %p, align 1, !noalias !4
; OUT:   ret void
; OUT: }

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
; OUT: declare void @llvm.experimental.noalias.scope.decl(metadata) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
; OUT: !0 = distinct !{!0}
; OUT: !1 = distinct !{!1, !0}
; OUT: !2 = !{!1}
; OUT: !3 = !{!7}
; OUT: !4 = !{!5}
; OUT: !5 = distinct !{!5, !6}
; OUT: !6 = distinct !{!6}
; OUT: !7 = distinct !{!7, !8}
; OUT: !8 = distinct !{!8}
