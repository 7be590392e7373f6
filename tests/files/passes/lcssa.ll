; RUN: opt -passes=loop-simplify,lcssa -verify-each --validate --timeout=300
define i8 @two_latches_and_no_preheader(i1 %a, i1 %b, i1 %c) {
entry:
  br i1 %a, label %head, label %end
head:
  %i = phi i8 [ 0, %entry ], [ 1, %head ], [ 2, %tail ]
  br i1 %b, label %head, label %tail
tail:
  br i1 %c, label %head, label %after
after:
  ret i8 %i
end:
  ret i8 0
}
; OUT: define i8 @two_latches_and_no_preheader(i1 %a, i1 %b, i1 %c) {
; OUT: entry:
; OUT:   br i1 %a, label %preheader, label %end
; OUT: preheader:
; OUT:   br label %head
; OUT: head:
; OUT:   %i = phi i8 [ 0, %preheader ], [ %i.1, %backedge ]
; OUT:   br i1 %b, label %backedge, label %tail
; OUT: tail:
; OUT:   br i1 %c, label %backedge, label %after
; OUT: backedge:
; OUT:   %i.1 = phi i8 [ 1, %head ], [ 2, %tail ]
; OUT:   br label %head
; OUT: after:
; OUT:   %lcssa = phi i8 [ %i, %tail ]
; OUT:   ret i8 %lcssa
; OUT: end:
; OUT:   ret i8 0
; OUT: }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=lcssa -verify-each --validate --timeout=300
define i64 @a_phi_for_each_level(i1 %c, i64 %n) {
entry:
  br label %outer
outer:
  br label %loop
loop:
  %i = phi i64 [ 0, %outer ], [ %next, %loop ]
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  br i1 %c, label %outer, label %out
out:
  ret i64 %i
}
; OUT: define i64 @a_phi_for_each_level(i1 %c, i64 %n) {
; OUT: entry:
; OUT:   br label %outer
; OUT: outer:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %outer ], [ %next, %loop ]
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   %lcssa = phi i64 [ %i, %loop ]
; OUT:   br i1 %c, label %outer, label %out
; OUT: out:
; OUT:   %lcssa.1 = phi i64 [ %lcssa, %end ]
; OUT:   ret i64 %lcssa.1
; OUT: }
define i64 @a_value_from_outside_needs_none(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %n
}
; OUT: define i64 @a_value_from_outside_needs_none(i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i64 %n
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=lcssa -verify-each
declare token @llvm.experimental.convergence.anchor()
declare void @vote() convergent

define void @a_token_gets_no_phi(i1 %c) convergent {
entry:
  br label %loop
loop:
  %token = call token @llvm.experimental.convergence.anchor()
  br i1 %c, label %loop, label %end
end:
  call void @vote() [ "convergencectrl"(token %token) ]
  ret void
}
; OUT: declare token @llvm.experimental.convergence.anchor()
; OUT: declare void @vote() #0
; OUT: define void @a_token_gets_no_phi(i1 %c) #0 {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %token = call token @llvm.experimental.convergence.anchor()
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   call void @vote() [ "convergencectrl"(token %token) ]
; OUT:   ret void
; OUT: }

define i8 @an_exit_before_the_definition_gets_none(i1 %c, i1 %d, i8 %x) {
entry:
  br label %loop
loop:
  br i1 %c, label %early, label %latch
early:
  ret i8 0
latch:
  %r = add i8 %x, 1
  br i1 %d, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @an_exit_before_the_definition_gets_none(i1 %c, i1 %d, i8 %x) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   br i1 %c, label %early, label %latch
; OUT: early:
; OUT:   ret i8 0
; OUT: latch:
; OUT:   %r = add i8 %x, 1
; OUT:   br i1 %d, label %loop, label %end
; OUT: end:
; OUT:   %lcssa = phi i8 [ %r, %latch ]
; OUT:   ret i8 %lcssa
; OUT: }
; OUT: attributes #0 = { convergent }
