; No pass edits a function with funclets, or the signature of a function that it calls.
; RUN: opt -passes=ipsccp,deadargelim,globalopt,instcombine
declare i32 @__CxxFrameHandler3(...)
declare void @may_throw(i32)

define internal void @guarded(i32 %constant, i32 %unused) personality ptr @__CxxFrameHandler3 {
entry:
  %sum = add i32 %constant, 0
  invoke void @may_throw(i32 %sum) to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret void
}
; OUT: declare i32 @__CxxFrameHandler3(...)
; OUT: declare void @may_throw(i32)
; OUT: define internal void @guarded(i32 %constant, i32 %unused) personality ptr @__CxxFrameHandler3 {
; OUT: entry:
; OUT:   %sum = add i32 %constant, 0
; OUT:   invoke void @may_throw(i32 %sum)
; OUT:           to label %done unwind label %cleanup
; OUT: cleanup:
; OUT:   %pad = cleanuppad within none []
; OUT:   cleanupret from %pad unwind to caller
; OUT: done:
; OUT:   ret void
; OUT: }

define void @caller() {
  call void @guarded(i32 1, i32 2)
  ret void
}
; OUT: define void @caller() {
; OUT:   call void @guarded(i32 1, i32 2)
; OUT:   ret void
; OUT: }
