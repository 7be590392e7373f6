; RUN: opt -passes=switch-to-lookup --validate --timeout=300
define i1 @truth_values(i8 %c) {
entry:
  switch i8 %c, label %join [ i8 9, label %yes
                              i8 10, label %yes
                              i8 13, label %yes ]
yes:
  br label %join
join:
  %r = phi i1 [ false, %entry ], [ true, %yes ]
  ret i1 %r
}
; OUT: define i1 @truth_values(i8 %c) {
; OUT: entry:
; OUT:   %0 = sub i8 %c, 9
; OUT:   %1 = icmp ugt i8 %0, 4
; OUT:   br i1 %1, label %join, label %switch.lookup
; OUT: switch.lookup:
; OUT:   %2 = zext i8 %0 to i32
; OUT:   %3 = lshr i32 19, %2
; OUT:   %4 = trunc i32 %3 to i1
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i1 [ false, %entry ], [ %4, %switch.lookup ]
; OUT:   ret i1 %r
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
