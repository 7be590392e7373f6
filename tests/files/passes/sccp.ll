; RUN: opt -passes=sccp -verify-each --validate --timeout=300
define i8 @constant_around_a_loop(i1 %c) {
entry:
  br label %loop
loop:
  %same = phi i8 [ 1, %entry ], [ %square, %loop ]
  %grows = phi i8 [ 2, %entry ], [ %double, %loop ]
  %square = mul i8 %same, %same
  %double = add i8 %grows, %grows
  br i1 %c, label %loop, label %end
end:
  %r = add i8 %double, %square
  ret i8 %r
}
; OUT: define i8 @constant_around_a_loop(i1 %c) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %grows = phi i8 [ 2, %entry ], [ %double, %loop ]
; OUT:   %double = add i8 %grows, %grows
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   %r = add i8 %double, 1
; OUT:   ret i8 %r
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
