; A forced call is inlined under Windows exception handling too. Each inlined call names the funclet that it is
; now in, and what unwound to the caller of the callee follows the edge of the invoke.
; RUN: opt -passes=always-inline -verify-each
declare void @may_throw()
declare i32 @__CxxFrameHandler3(...)

define internal void @plain() alwaysinline {
  call void @may_throw()
  ret void
}
; OUT: declare void @may_throw()
; OUT: declare i32 @__CxxFrameHandler3(...)
; OUT: define internal void @plain() #0 {
; OUT:   call void @may_throw()
; OUT:   ret void
; OUT: }

define internal void @cleans_up() alwaysinline personality ptr @__CxxFrameHandler3 {
  invoke void @may_throw() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  call void @may_throw() [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller
done:
  ret void
}
; OUT: define internal void @cleans_up() #0 personality ptr @__CxxFrameHandler3 {
; OUT:   invoke void @may_throw()
; OUT:           to label %done unwind label %cleanup
; OUT: cleanup:
; OUT:   %pad = cleanuppad within none []
; OUT:   call void @may_throw() [ "funclet"(token %pad) ]
; OUT:   cleanupret from %pad unwind to caller
; OUT: done:
; OUT:   ret void
; OUT: }

define void @caller() personality ptr @__CxxFrameHandler3 {
  invoke void @cleans_up() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  call void @plain() [ "funclet"(token %catch) ]
  call void @cleans_up() [ "funclet"(token %catch) ]
  catchret from %catch to label %done
done:
  ret void
}
; OUT: define void @caller() personality ptr @__CxxFrameHandler3 {
; OUT:   br label %1
; OUT: 1:
; OUT:   invoke void @may_throw()
; OUT:           to label %done unwind label %cleanup
; OUT: cleanup:
; OUT:   %pad = cleanuppad within none []
; OUT:   invoke void @may_throw() [ "funclet"(token %pad) ]
; OUT:           to label %2 unwind label %dispatch
; OUT: 2:
; OUT:   cleanupret from %pad unwind label %dispatch
; OUT: done:
; OUT:   br label %3
; OUT: 3:
; OUT:   br label %done.2
; OUT: dispatch:
; OUT:   %switch = catchswitch within none [label %handler] unwind to caller
; OUT: handler:
; OUT:   %catch = catchpad within %switch [ptr null, i32 64, ptr null]
; OUT:   call void @may_throw() [ "funclet"(token %catch) ]
; OUT:   br label %4
; OUT: 4:
; OUT:   invoke void @may_throw() [ "funclet"(token %catch) ]
; OUT:           to label %done.1 unwind label %cleanup.1
; OUT: cleanup.1:
; OUT:   %pad.1 = cleanuppad within %catch []
; OUT:   call void @may_throw() [ "funclet"(token %pad.1) ]
; OUT:   cleanupret from %pad.1 unwind to caller
; OUT: done.1:
; OUT:   br label %5
; OUT: 5:
; OUT:   catchret from %catch to label %done.2
; OUT: done.2:
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { alwaysinline }
