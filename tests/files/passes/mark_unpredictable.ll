; RUN: opt -passes=mark-unpredictable
define i32 @only_the_select_that_steers_the_search(ptr %root, i32 %key) {
entry:
  br label %loop
loop:
  %node = phi ptr [ %root, %entry ], [ %child, %loop ]
  %best = phi i32 [ 0, %entry ], [ %better, %loop ]
  %here = load i32, ptr %node
  %less = icmp slt i32 %key, %here
  %left = getelementptr i8, ptr %node, i64 4
  %right = getelementptr i8, ptr %node, i64 64
  %child = select i1 %less, ptr %left, ptr %right
  %better = select i1 %less, i32 %here, i32 %best
  %found = icmp eq i32 %key, %here
  br i1 %found, label %end, label %loop
end:
  ret i32 %better
}
; OUT: define i32 @only_the_select_that_steers_the_search(ptr %root, i32 %key) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %node = phi ptr [ %root, %entry ], [ %child, %loop ]
; OUT:   %best = phi i32 [ 0, %entry ], [ %better, %loop ]
; OUT:   %here = load i32, ptr %node, align 4
; OUT:   %less = icmp slt i32 %key, %here
; OUT:   %left = getelementptr i8, ptr %node, i64 4
; OUT:   %right = getelementptr i8, ptr %node, i64 64
; OUT:   %child = select i1 %less, ptr %left, ptr %right, !unpredictable !0
; OUT:   %better = select i1 %less, i32 %here, i32 %best
; OUT:   %found = icmp eq i32 %key, %here
; OUT:   br i1 %found, label %end, label %loop
; OUT: end:
; OUT:   ret i32 %better
; OUT: }
; OUT: !0 = !{}
