; RUN: opt -passes=crc-to-lookup -verify-each -disable-output -stats
define i16 @reflected(i16 %start) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %crc = phi i16 [ %start, %entry ], [ %stepped, %loop ]
  %low = and i16 %crc, 1
  %mask = sub i16 0, %low
  %taps = and i16 %mask, -24575
  %moved = lshr i16 %crc, 1
  %stepped = xor i16 %moved, %taps
  %next = add i8 %i, 1
  %again = icmp ult i8 %next, 8
  br i1 %again, label %loop, label %end
end:
  ret i16 %stepped
}
; ERR:        1 crc-to-lookup - loops replaced
; ---
define i16 @forward(i16 %start) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %crc = phi i16 [ %start, %entry ], [ %stepped, %loop ]
  %top = icmp slt i16 %crc, 0
  %moved = shl i16 %crc, 1
  %reduced = xor i16 %moved, 4129
  %stepped = select i1 %top, i16 %reduced, i16 %moved
  %next = add i8 %i, 1
  %again = icmp ult i8 %next, 8
  br i1 %again, label %loop, label %end
end:
  ret i16 %stepped
}
; ERR:        1 crc-to-lookup - loops replaced
; ---
define i16 @carries_are_not_linear(i16 %start) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %crc = phi i16 [ %start, %entry ], [ %stepped, %loop ]
  %top = icmp slt i16 %crc, 0
  %moved = shl i16 %crc, 1
  %reduced = add i16 %moved, 4129
  %stepped = select i1 %top, i16 %reduced, i16 %moved
  %next = add i8 %i, 1
  %again = icmp ult i8 %next, 8
  br i1 %again, label %loop, label %end
end:
  ret i16 %stepped
}
