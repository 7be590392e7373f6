; RUN: opt -passes=simplify -verify-each --validate --timeout=300
declare i1 @again(i8)
define void @a_remainder_of_itself() {
entry:
  br label %loop
loop:
  %seed = phi i8 [ 3, %entry ], [ %next, %loop ]
  %product = mul nsw i8 %seed, 5
  %next = srem i8 %product, 16
  %more = call i1 @again(i8 %next)
  br i1 %more, label %loop, label %done
done:
  ret void
}
; OUT: declare i1 @again(i8)
; OUT: define void @a_remainder_of_itself() {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %seed = phi i8 [ 3, %entry ], [ %next, %loop ]
; OUT:   %product = mul nuw nsw i8 %seed, 5
; OUT:   %next = and i8 %product, 15
; OUT:   %more = call i1 @again(i8 %next)
; OUT:   br i1 %more, label %loop, label %done
; OUT: done:
; OUT:   ret void
; OUT: }
define void @the_product_may_wrap() {
entry:
  br label %loop
loop:
  %seed = phi i8 [ 3, %entry ], [ %next, %loop ]
  %product = mul i8 %seed, 51
  %next = srem i8 %product, 16
  %more = call i1 @again(i8 %next)
  br i1 %more, label %loop, label %done
done:
  ret void
}
; OUT: define void @the_product_may_wrap() {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %seed = phi i8 [ 3, %entry ], [ %next, %loop ]
; OUT:   %product = mul i8 %seed, 51
; OUT:   %next = srem i8 %product, 16
; OUT:   %more = call i1 @again(i8 %next)
; OUT:   br i1 %more, label %loop, label %done
; OUT: done:
; OUT:   ret void
; OUT: }
define void @the_start_may_be_negative(i8 %start) {
entry:
  br label %loop
loop:
  %seed = phi i8 [ %start, %entry ], [ %next, %loop ]
  %product = mul nsw i8 %seed, 5
  %next = srem i8 %product, 16
  %more = call i1 @again(i8 %next)
  br i1 %more, label %loop, label %done
done:
  ret void
}
; OUT: define void @the_start_may_be_negative(i8 %start) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %seed = phi i8 [ %start, %entry ], [ %next, %loop ]
; OUT:   %product = mul nsw i8 %seed, 5
; OUT:   %next = srem i8 %product, 16
; OUT:   %more = call i1 @again(i8 %next)
; OUT:   br i1 %more, label %loop, label %done
; OUT: done:
; OUT:   ret void
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
