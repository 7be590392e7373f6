; A pass that stops after some rounds goes on when it is named again.
; RUN: opt -passes=loop-unroll-full -disable-output -stats
; RUN: opt -passes=loop-unroll-full,loop-unroll-full -disable-output -stats
define void @four_deep(ptr %p) {
entry:
  br label %loop0
loop0:
  %i0 = phi i32 [ 0, %entry ], [ %next0, %latch0 ]
  br label %loop1
loop1:
  %i1 = phi i32 [ 0, %loop0 ], [ %next1, %latch1 ]
  br label %loop2
loop2:
  %i2 = phi i32 [ 0, %loop1 ], [ %next2, %latch2 ]
  br label %loop3
loop3:
  %i3 = phi i32 [ 0, %loop2 ], [ %next3, %latch3 ]
  store volatile i8 0, ptr %p
  br label %latch3
latch3:
  %next3 = add i32 %i3, 1
  %again3 = icmp ult i32 %next3, 2
  br i1 %again3, label %loop3, label %latch2
latch2:
  %next2 = add i32 %i2, 1
  %again2 = icmp ult i32 %next2, 1
  br i1 %again2, label %loop2, label %latch1
latch1:
  %next1 = add i32 %i1, 1
  %again1 = icmp ult i32 %next1, 1
  br i1 %again1, label %loop1, label %latch0
latch0:
  %next0 = add i32 %i0, 1
  %again0 = icmp ult i32 %next0, 1
  br i1 %again0, label %loop0, label %exit
exit:
  ret void
}
; ERR:        3 loop-unroll-full - loops unrolled
; ERR:        4 loop-unroll-full - loops unrolled

; ---
; RUN: opt -passes=instcombine,mem2reg,instcombine --validate --timeout=300
; The operands of the shift stay the same, but the second sweep must see what has changed behind them.
define i32 @change_behind_an_operand(i8 %a, i8 %b, ptr %out) {
  %slot = alloca i32
  %wide_a = zext i8 %a to i32
  %wide_b = zext i8 %b to i32
  store i32 %wide_a, ptr %slot
  %loaded = load i32, ptr %slot
  %sum = add nuw nsw i32 %loaded, %wide_b
  store i32 %sum, ptr %out
  %high = lshr i32 %sum, 9
  ret i32 %high
}
; OUT: define i32 @change_behind_an_operand(i8 %a, i8 %b, ptr %out) {
; OUT:   %wide_a = zext i8 %a to i32
; OUT:   %wide_b = zext i8 %b to i32
; OUT:   %sum = add nuw nsw i32 %wide_a, %wide_b
; OUT:   store i32 %sum, ptr %out, align 4
; OUT:   ret i32 0
; OUT: }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
