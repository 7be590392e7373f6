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
; ---
; RUN: opt -passes=mark-unpredictable -verify-each
target triple = "x86_64-unknown-linux-gnu"

define void @floats_by_loaded_bits(ptr %p, double %x, double %y, i32 %k) {
entry:
  br label %loop
loop:
  %carried = phi double [ %x, %entry ], [ %goes_around, %loop ]
  %code = load volatile i32, ptr %p
  %bit = and i32 %code, 4
  %set = icmp ne i32 %bit, 0
  %converted = select i1 %set, double %x, double %y
  %goes_around = select i1 %set, double %carried, double %y
  %quotient = fdiv double %x, %y
  %slow_arm = select i1 %set, double %quotient, double %y
  %predictable = select i1 %set, double %x, double %y, !prof !{!"branch_weights", i32 2000, i32 1}
  %zero = icmp eq i32 %code, 0
  %not_masked = select i1 %zero, double %x, double %y
  %flag = and i32 %k, 4
  %flagged = icmp ne i32 %flag, 0
  %not_loaded = select i1 %flagged, double %x, double %y
  call void (...) @use(double %converted, double %slow_arm, double %predictable, double %not_masked, double %not_loaded)
  br label %loop
}
declare void @use(...)
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: define void @floats_by_loaded_bits(ptr %p, double %x, double %y, i32 %k) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %carried = phi double [ %x, %entry ], [ %goes_around, %loop ]
; OUT:   %code = load volatile i32, ptr %p, align 4
; OUT:   %bit = and i32 %code, 4
; OUT:   %set = icmp ne i32 %bit, 0
; OUT:   %0 = bitcast double %x to i64
; OUT:   %1 = bitcast double %y to i64
; OUT:   %2 = select i1 %set, i64 %0, i64 %1
; OUT:   %3 = bitcast i64 %2 to double
; OUT:   %goes_around = select i1 %set, double %carried, double %y
; OUT:   %quotient = fdiv double %x, %y
; OUT:   %slow_arm = select i1 %set, double %quotient, double %y
; OUT:   %predictable = select i1 %set, double %x, double %y, !prof !0
; OUT:   %zero = icmp eq i32 %code, 0
; OUT:   %not_masked = select i1 %zero, double %x, double %y
; OUT:   %flag = and i32 %k, 4
; OUT:   %flagged = icmp ne i32 %flag, 0
; OUT:   %not_loaded = select i1 %flagged, double %x, double %y
; OUT:   call void (...) @use(double %3, double %slow_arm, double %predictable, double %not_masked, double %not_loaded)
; OUT:   br label %loop
; OUT: }
; OUT: declare void @use(...)
; OUT: !0 = !{!"branch_weights", i32 2000, i32 1}
