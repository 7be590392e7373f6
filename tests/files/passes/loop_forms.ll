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
