; RUN: opt -passes=switch-to-lookup,simplifycfg -verify-each 
define i8 @table(i8 %x) {
entry:
  switch i8 %x, label %end [ i8 2, label %a i8 3, label %b i8 5, label %c ]
a:
  br label %end
b:
  br label %end
c:
  br label %end
end:
  %r = phi i8 [ 0, %entry ], [ 7, %a ], [ 1, %b ], [ 9, %c ]
  ret i8 %r
}
; OUT: @switch.table.table = private unnamed_addr constant [4 x i8] c"\07\01\00\09", align 1
; OUT: define i8 @table(i8 %x) {
; OUT: entry:
; OUT:   %0 = sub i8 %x, 2
; OUT:   %1 = icmp ugt i8 %0, 3
; OUT:   br i1 %1, label %end, label %switch.lookup
; OUT: switch.lookup:
; OUT:   %2 = zext i8 %0 to i64
; OUT:   %3 = getelementptr inbounds nuw i8, ptr @switch.table.table, i64 %2
; OUT:   %4 = load i8, ptr %3, align 1
; OUT:   br label %end
; OUT: end:
; OUT:   %r = phi i8 [ 0, %entry ], [ %4, %switch.lookup ]
; OUT:   ret i8 %r
; OUT: }
define i8 @too_sparse(i8 %x) {
entry:
  switch i8 %x, label %end [ i8 2, label %a i8 30, label %b i8 90, label %b ]
a:
  br label %end
b:
  br label %end
end:
  %r = phi i8 [ 0, %entry ], [ 7, %a ], [ 1, %b ]
  ret i8 %r
}
; OUT: define i8 @too_sparse(i8 %x) {
; OUT: entry:
; OUT:   switch i8 %x, label %end [
; OUT:     i8 2, label %a
; OUT:     i8 30, label %b
; OUT:     i8 90, label %b
; OUT:   ]
; OUT: a:
; OUT:   br label %end
; OUT: b:
; OUT:   br label %end
; OUT: end:
; OUT:   %r = phi i8 [ 0, %entry ], [ 7, %a ], [ 1, %b ]
; OUT:   ret i8 %r
; OUT: }
