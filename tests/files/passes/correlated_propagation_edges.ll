; RUN: opt -passes=correlated-propagation --validate --timeout=300
define i8 @each_edge_knows_its_condition(i1 %c, i1 %d, i8 %a, i8 %b) {
entry:
  br i1 %d, label %test, label %join
test:
  %step = zext i1 %c to i8
  %next = add nuw i8 %a, %step
  %chosen = select i1 %c, i8 %a, i8 %b
  br i1 %c, label %join, label %other
other:
  br label %join
join:
  %x = phi i8 [ 7, %entry ], [ %next, %test ], [ %step, %other ]
  %y = phi i8 [ 9, %entry ], [ %chosen, %test ], [ %chosen, %other ]
  %r = xor i8 %x, %y
  ret i8 %r
}
; OUT: define i8 @each_edge_knows_its_condition(i1 %c, i1 %d, i8 %a, i8 %b) {
; OUT: entry:
; OUT:   br i1 %d, label %test, label %join
; OUT: test:
; OUT:   %0 = add nuw i8 %a, 1
; OUT:   br i1 %c, label %join, label %other
; OUT: other:
; OUT:   br label %join
; OUT: join:
; OUT:   %x = phi i8 [ 7, %entry ], [ %0, %test ], [ 0, %other ]
; OUT:   %y = phi i8 [ 9, %entry ], [ %a, %test ], [ %b, %other ]
; OUT:   %r = xor i8 %x, %y
; OUT:   ret i8 %r
; OUT: }
define i8 @two_edges_to_one_block_agree(i1 %c, i1 %d, i8 %a, i8 %b) {
entry:
  br i1 %d, label %test, label %join
test:
  %chosen = select i1 %c, i8 %a, i8 %b
  br i1 %c, label %join, label %join
join:
  %y = phi i8 [ 9, %entry ], [ %chosen, %test ], [ %chosen, %test ]
  ret i8 %y
}
; OUT: define i8 @two_edges_to_one_block_agree(i1 %c, i1 %d, i8 %a, i8 %b) {
; OUT: entry:
; OUT:   br i1 %d, label %test, label %join
; OUT: test:
; OUT:   %chosen = select i1 %c, i8 %a, i8 %b
; OUT:   br i1 %c, label %join, label %join
; OUT: join:
; OUT:   %y = phi i8 [ 9, %entry ], [ %chosen, %test ], [ %chosen, %test ]
; OUT:   ret i8 %y
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
