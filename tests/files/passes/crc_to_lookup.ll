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
; ---
; RUN: opt -passes=crc-to-lookup,loop-deletion -verify-each
define i8 @eight_bits_at_once(i8 %data) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %crc = phi i8 [ %data, %entry ], [ %r, %loop ]
  %top = icmp slt i8 %crc, 0
  %shifted = shl i8 %crc, 1
  %reduced = xor i8 %shifted, 7
  %r = select i1 %top, i8 %reduced, i8 %shifted
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 8
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: @crc.table.eight_bits_at_once = private unnamed_addr constant [256 x i8] c"\00\07\0E\09\1C\1B\12\158?61$#*-pw~ylkbeHOFATSZ]\E0\E7\EE\E9\FC\FB\F2\F5\D8\DF\D6\D1\C4\C3\CA\CD\90\97\9E\99\8C\8B\82\85\A8\AF\A6\A1\B4\B3\BA\BD\C7\C0\C9\CE\DB\DC\D5\D2\FF\F8\F1\F6\E3\E4\ED\EA\B7\B0\B9\BE\AB\AC\A5\A2\8F\88\81\86\93\94\9D\9A' ).;<52\1F\18\11\16\03\04\0D\0AWPY^KLEBohafst}z\89\8E\87\80\95\92\9B\9C\B1\B6\BF\B8\AD\AA\A3\A4\F9\FE\F7\F0\E5\E2\EB\EC\C1\C6\CF\C8\DD\DA\D3\D4ing`ur{|QV_XMJCD\19\1E\17\10\05\02\0B\0C!&/(=:34NI@GRU\5C[vqx\7Fjmdc>907\22%,+\06\01\08\0F\1A\1D\14\13\AE\A9\A0\A7\B2\B5\BC\BB\96\91\98\9F\8A\8D\84\83\DE\D9\D0\D7\C2\C5\CC\CB\E6\E1\E8\EF\FA\FD\F4\F3", align 1
; OUT: define i8 @eight_bits_at_once(i8 %data) {
; OUT: entry:
; OUT:   %0 = freeze i8 %data
; OUT:   %1 = lshr i8 %0, 0
; OUT:   %2 = zext i8 %1 to i64
; OUT:   %3 = getelementptr inbounds nuw i8, ptr @crc.table.eight_bits_at_once, i64 %2
; OUT:   %4 = load i8, ptr %3, align 1
; OUT:   %5 = xor i8 0, %4
; OUT:   br label %end
; OUT: end:
; OUT:   ret i8 %5
; OUT: }
define i8 @too_few_iterations(i8 %data) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %crc = phi i8 [ %data, %entry ], [ %r, %loop ]
  %top = icmp slt i8 %crc, 0
  %shifted = shl i8 %crc, 1
  %reduced = xor i8 %shifted, 7
  %r = select i1 %top, i8 %reduced, i8 %shifted
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 7
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @too_few_iterations(i8 %data) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %crc = phi i8 [ %data, %entry ], [ %r, %loop ]
; OUT:   %top = icmp slt i8 %crc, 0
; OUT:   %shifted = shl i8 %crc, 1
; OUT:   %reduced = xor i8 %shifted, 7
; OUT:   %r = select i1 %top, i8 %reduced, i8 %shifted
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, 7
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }
define i8 @an_unknown_polynomial(i8 %data, i8 %polynomial) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %crc = phi i8 [ %data, %entry ], [ %r, %loop ]
  %top = icmp slt i8 %crc, 0
  %shifted = shl i8 %crc, 1
  %reduced = xor i8 %shifted, %polynomial
  %r = select i1 %top, i8 %reduced, i8 %shifted
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 8
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @an_unknown_polynomial(i8 %data, i8 %polynomial) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %crc = phi i8 [ %data, %entry ], [ %r, %loop ]
; OUT:   %top = icmp slt i8 %crc, 0
; OUT:   %shifted = shl i8 %crc, 1
; OUT:   %reduced = xor i8 %shifted, %polynomial
; OUT:   %r = select i1 %top, i8 %reduced, i8 %shifted
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, 8
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }
define i8 @optimized_for_size(i8 %data) optsize {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %crc = phi i8 [ %data, %entry ], [ %r, %loop ]
  %top = icmp slt i8 %crc, 0
  %shifted = shl i8 %crc, 1
  %reduced = xor i8 %shifted, 7
  %r = select i1 %top, i8 %reduced, i8 %shifted
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 8
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @optimized_for_size(i8 %data) #0 {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %crc = phi i8 [ %data, %entry ], [ %r, %loop ]
; OUT:   %top = icmp slt i8 %crc, 0
; OUT:   %shifted = shl i8 %crc, 1
; OUT:   %reduced = xor i8 %shifted, 7
; OUT:   %r = select i1 %top, i8 %reduced, i8 %shifted
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, 8
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }
; OUT: attributes #0 = { optsize }
