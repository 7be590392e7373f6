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
