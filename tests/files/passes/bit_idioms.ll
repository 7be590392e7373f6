; RUN: opt -passes=bit-idioms -verify-each --validate --timeout=300
define i32 @bytes_one_by_one(i32 %x) {
  %a = lshr i32 %x, 24
  %b0 = lshr i32 %x, 8
  %b = and i32 %b0, 65280
  %c0 = and i32 %x, 65280
  %c = shl i32 %c0, 8
  %d = shl i32 %x, 24
  %ab = or disjoint i32 %a, %b
  %abc = or disjoint i32 %ab, %c
  %r = or disjoint i32 %abc, %d
  ret i32 %r
}
; OUT: define i32 @bytes_one_by_one(i32 %x) {
; OUT:   %1 = call i32 @llvm.bswap.i32(i32 %x)
; OUT:   ret i32 %1
; OUT: }
define i32 @halves_in_a_narrow_type(i32 %x) {
  %low = trunc i32 %x to i16
  %down = lshr i32 %x, 16
  %high = trunc i32 %down to i16
  %a = call i16 @llvm.bswap.i16(i16 %low)
  %b = call i16 @llvm.bswap.i16(i16 %high)
  %wide_a = zext i16 %a to i32
  %wide_b = zext i16 %b to i32
  %up = shl i32 %wide_a, 16
  %r = or disjoint i32 %up, %wide_b
  ret i32 %r
}
; OUT: define i32 @halves_in_a_narrow_type(i32 %x) {
; OUT:   %1 = call i32 @llvm.bswap.i32(i32 %x)
; OUT:   ret i32 %1
; OUT: }
define i8 @bits_by_halving(i8 %x) {
  %a0 = lshr i8 %x, 1
  %a = and i8 %a0, 85
  %b0 = and i8 %x, 85
  %b = shl i8 %b0, 1
  %pairs = or disjoint i8 %a, %b
  %c0 = lshr i8 %pairs, 2
  %c = and i8 %c0, 51
  %d0 = and i8 %pairs, 51
  %d = shl i8 %d0, 2
  %nibbles = or disjoint i8 %c, %d
  %r = call i8 @llvm.fshl.i8(i8 %nibbles, i8 %nibbles, i8 4)
  ret i8 %r
}
; OUT: define i8 @bits_by_halving(i8 %x) {
; OUT:   %1 = call i8 @llvm.bitreverse.i8(i8 %x)
; OUT:   ret i8 %1
; OUT: }
define i16 @two_sources(i16 %x, i16 %y) {
  %a = lshr i16 %x, 8
  %b = shl i16 %y, 8
  %r = or disjoint i16 %a, %b
  ret i16 %r
}
; OUT: define i16 @two_sources(i16 %x, i16 %y) {
; OUT:   %a = lshr i16 %x, 8
; OUT:   %b = shl i16 %y, 8
; OUT:   %r = or disjoint i16 %a, %b
; OUT:   ret i16 %r
; OUT: }
define i16 @a_bit_is_lost(i16 %x) {
  %a = lshr i16 %x, 8
  %b0 = and i16 %x, 127
  %b = shl i16 %b0, 8
  %r = or disjoint i16 %a, %b
  ret i16 %r
}
; OUT: define i16 @a_bit_is_lost(i16 %x) {
; OUT:   %a = lshr i16 %x, 8
; OUT:   %b0 = and i16 %x, 127
; OUT:   %b = shl i16 %b0, 8
; OUT:   %r = or disjoint i16 %a, %b
; OUT:   ret i16 %r
; OUT: }
define i16 @a_wider_source(i32 %x) {
  %low = trunc i32 %x to i16
  %a = lshr i16 %low, 8
  %b = shl i16 %low, 8
  %r = or disjoint i16 %a, %b
  ret i16 %r
}
; OUT: define i16 @a_wider_source(i32 %x) {
; OUT:   %low = trunc i32 %x to i16
; OUT:   %a = lshr i16 %low, 8
; OUT:   %b = shl i16 %low, 8
; OUT:   %r = or disjoint i16 %a, %b
; OUT:   ret i16 %r
; OUT: }
define i24 @an_odd_number_of_bytes(i24 %x) {
  %a = lshr i24 %x, 16
  %b = and i24 %x, 65280
  %c = shl i24 %x, 16
  %ab = or disjoint i24 %a, %b
  %r = or disjoint i24 %ab, %c
  ret i24 %r
}
; OUT: define i24 @an_odd_number_of_bytes(i24 %x) {
; OUT:   %a = lshr i24 %x, 16
; OUT:   %b = and i24 %x, 65280
; OUT:   %c = shl i24 %x, 16
; OUT:   %ab = or disjoint i24 %a, %b
; OUT:   %r = or disjoint i24 %ab, %c
; OUT:   ret i24 %r
; OUT: }
define i16 @a_varying_rotation(i16 %x) {
  %r = call i16 @llvm.fshl.i16(i16 %x, i16 %x, i16 %x)
  ret i16 %r
}
; OUT: define i16 @a_varying_rotation(i16 %x) {
; OUT:   %r = call i16 @llvm.fshl.i16(i16 %x, i16 %x, i16 %x)
; OUT:   ret i16 %r
; OUT: }
; OUT: declare i8 @llvm.bitreverse.i8(i8) #0
; OUT: declare i16 @llvm.bswap.i16(i16) #0
; OUT: declare i32 @llvm.bswap.i32(i32) #0
; OUT: declare i16 @llvm.fshl.i16(i16, i16, i16) #0
; OUT: declare i8 @llvm.fshl.i8(i8, i8, i8) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ERR: validated: 3 proved, 0 up to a bound, 0 wrong, 0 undecided
