; RUN: opt -passes=loop-simplify -verify-each --validate --timeout=300
define i8 @two_entries_and_a_shared_exit(i1 %c, i1 %d, i1 %e) {
entry:
  br i1 %c, label %left, label %loop
left:
  br i1 %d, label %loop, label %end
loop:
  %v = phi i8 [ 0, %entry ], [ 1, %left ], [ 2, %loop ]
  br i1 %e, label %loop, label %end
end:
  %r = phi i8 [ 3, %left ], [ %v, %loop ]
  ret i8 %r
}
; OUT: define i8 @two_entries_and_a_shared_exit(i1 %c, i1 %d, i1 %e) {
; OUT: entry:
; OUT:   br i1 %c, label %left, label %preheader
; OUT: left:
; OUT:   br i1 %d, label %preheader, label %end
; OUT: preheader:
; OUT:   %v = phi i8 [ 0, %entry ], [ 1, %left ]
; OUT:   br label %loop
; OUT: loop:
; OUT:   %v.1 = phi i8 [ %v, %preheader ], [ 2, %loop ]
; OUT:   br i1 %e, label %loop, label %loopexit
; OUT: loopexit:
; OUT:   br label %end
; OUT: end:
; OUT:   %r = phi i8 [ 3, %left ], [ %v.1, %loopexit ]
; OUT:   ret i8 %r
; OUT: }
define void @already_in_form(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @already_in_form(i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @an_irreducible_cycle_is_no_loop(i1 %c, i1 %d) {
entry:
  br i1 %c, label %a, label %b
a:
  br i1 %d, label %b, label %end
b:
  br label %a
end:
  ret void
}
; OUT: define void @an_irreducible_cycle_is_no_loop(i1 %c, i1 %d) {
; OUT: entry:
; OUT:   br i1 %c, label %a, label %b
; OUT: a:
; OUT:   br i1 %d, label %b, label %end
; OUT: b:
; OUT:   br label %a
; OUT: end:
; OUT:   ret void
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=loop-simplify -verify-each
declare i32 @__gxx_personality_v0(...)
declare void @effect()
define void @an_indirect_edge_cannot_be_split(ptr %to, i1 %c) {
entry:
  indirectbr ptr %to, [label %loop, label %other]
other:
  ret void
loop:
  br i1 %c, label %loop, label %end
end:
  ret void
}
; OUT: declare i32 @__gxx_personality_v0(...)
; OUT: declare void @effect()
; OUT: define void @an_indirect_edge_cannot_be_split(ptr %to, i1 %c) {
; OUT: entry:
; OUT:   indirectbr ptr %to, [label %loop, label %other]
; OUT: other:
; OUT:   ret void
; OUT: loop:
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @nor_can_an_edge_to_a_shared_landing_pad() personality ptr @__gxx_personality_v0 {
entry:
  invoke void @effect() to label %before unwind label %pad
before:
  br label %loop
loop:
  invoke void @effect() to label %loop unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}
; OUT: define void @nor_can_an_edge_to_a_shared_landing_pad() personality ptr @__gxx_personality_v0 {
; OUT: entry:
; OUT:   invoke void @effect()
; OUT:           to label %before unwind label %pad
; OUT: before:
; OUT:   br label %loop
; OUT: loop:
; OUT:   invoke void @effect()
; OUT:           to label %loop unwind label %pad
; OUT: pad:
; OUT:   %e = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:   resume { ptr, i32 } %e
; OUT: }
