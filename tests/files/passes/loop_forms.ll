; RUN: opt -passes=loop-simplify,lcssa -verify-each --validate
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
