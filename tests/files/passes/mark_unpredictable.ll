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
; ---
; RUN: opt -passes=mark-unpredictable -verify-each
define void @the_condition_loads_nothing(i64 %key) {
entry:
  br label %loop
loop:
  %at = phi i64 [ 0, %entry ], [ %to, %loop ]
  %less = icmp ult i64 %at, %key
  %to = select i1 %less, i64 1, i64 2
  br i1 %less, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_condition_loads_nothing(i64 %key) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %at = phi i64 [ 0, %entry ], [ %to, %loop ]
; OUT:   %less = icmp ult i64 %at, %key
; OUT:   %to = select i1 %less, i64 1, i64 2
; OUT:   br i1 %less, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @a_profile_knows_better(ptr %root, ptr %other) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %root, %entry ], [ %to, %loop ]
  %less = load i1, ptr %at
  %to = select i1 %less, ptr %root, ptr %other, !prof !{!"branch_weights", i32 1, i32 2000}
  br i1 %less, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_profile_knows_better(ptr %root, ptr %other) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %at = phi ptr [ %root, %entry ], [ %to, %loop ]
; OUT:   %less = load i1, ptr %at, align 1
; OUT:   %to = select i1 %less, ptr %root, ptr %other, !prof !0
; OUT:   br i1 %less, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: !0 = !{!"branch_weights", i32 1, i32 2000}
