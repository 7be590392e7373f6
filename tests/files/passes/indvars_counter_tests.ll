; RUN: opt -passes=indvars -verify-each
define void @the_counter_stays_positive(ptr %data, i64 %length) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %left = phi i64 [ %length, %entry ], [ %fewer, %loop ]
  %negative = icmp slt i64 %i, 0
  %from_end = add i64 %i, %length
  %index = select i1 %negative, i64 %from_end, i64 %i
  %p = getelementptr i8, ptr %data, i64 %index
  store i8 0, ptr %p
  %next = add i64 %i, 1
  %fewer = add nsw i64 %left, -1
  %more = icmp sgt i64 %left, 1
  br i1 %more, label %loop, label %done
done:
  ret void
}
; OUT: define void @the_counter_stays_positive(ptr %data, i64 %length) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %left = phi i64 [ %length, %entry ], [ %fewer, %loop ]
; OUT:   %p = getelementptr i8, ptr %data, i64 %i
; OUT:   store i8 0, ptr %p, align 1
; OUT:   %next = add i64 %i, 1
; OUT:   %fewer = add nsw i64 %left, -1
; OUT:   %more = icmp sgt i64 %left, 1
; OUT:   br i1 %more, label %loop, label %done
; OUT: done:
; OUT:   ret void
; OUT: }
define void @the_counter_may_reach_the_sign_bit(ptr %data, i64 %length) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 2, %entry ], [ %next, %loop ]
  %left = phi i64 [ %length, %entry ], [ %fewer, %loop ]
  %negative = icmp slt i64 %i, 0
  %from_end = add i64 %i, %length
  %index = select i1 %negative, i64 %from_end, i64 %i
  %p = getelementptr i8, ptr %data, i64 %index
  store i8 0, ptr %p
  %next = add i64 %i, 1
  %fewer = add nsw i64 %left, -1
  %more = icmp sgt i64 %left, 1
  br i1 %more, label %loop, label %done
done:
  ret void
}
; OUT: define void @the_counter_may_reach_the_sign_bit(ptr %data, i64 %length) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 2, %entry ], [ %next, %loop ]
; OUT:   %left = phi i64 [ %length, %entry ], [ %fewer, %loop ]
; OUT:   %negative = icmp slt i64 %i, 0
; OUT:   %from_end = add i64 %i, %length
; OUT:   %index = select i1 %negative, i64 %from_end, i64 %i
; OUT:   %p = getelementptr i8, ptr %data, i64 %index
; OUT:   store i8 0, ptr %p, align 1
; OUT:   %next = add i64 %i, 1
; OUT:   %fewer = add nsw i64 %left, -1
; OUT:   %more = icmp sgt i64 %left, 1
; OUT:   br i1 %more, label %loop, label %done
; OUT: done:
; OUT:   ret void
; OUT: }
define void @the_next_element_has_a_wide_subscript_too(ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw nsw i32 %i, 1
  %wide = zext nneg i32 %next to i64
  %p = getelementptr i32, ptr %a, i64 %wide
  store i32 0, ptr %p
  %more = icmp ult i32 %i, 99
  br i1 %more, label %loop, label %done
done:
  ret void
}
; OUT: define void @the_next_element_has_a_wide_subscript_too(ptr %a) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %indvars.iv = phi i64 [ 0, %entry ], [ %0, %loop ]
; OUT:   %0 = add nsw i64 %indvars.iv, 1
; OUT:   %p = getelementptr i32, ptr %a, i64 %0
; OUT:   store i32 0, ptr %p, align 4
; OUT:   %1 = icmp eq i64 %0, 100
; OUT:   br i1 %1, label %done, label %loop
; OUT: done:
; OUT:   ret void
; OUT: }
