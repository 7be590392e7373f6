; Verdicts under value, flip, anyop, anyop-pair and rfc2015, for inputs that are not undef.

; x * -1 => 0 - x, which only the one-pair rule breaks
; EXPECT: proved, proved, proved, more poison, proved
define i3 @src_r1(i3 %x) {
  %r = mul i3 %x, -1
  ret i3 %r
}
define i3 @tgt_r1(i3 %x) {
  %r = sub i3 0, %x
  ret i3 %r
}

; 0 - x => x * -1
; EXPECT: proved, proved, proved, proved, proved
define i3 @src_r2(i3 %x) {
  %r = sub i3 0, %x
  ret i3 %r
}
define i3 @tgt_r2(i3 %x) {
  %r = mul i3 %x, -1
  ret i3 %r
}

; a + b > a => b > 0, without nsw
; EXPECT: a different value, a different value, a different value, a different value, a different value
define i1 @src_r3(i3 %a, i3 %b) {
  %s = add i3 %a, %b
  %r = icmp sgt i3 %s, %a
  ret i1 %r
}
define i1 @tgt_r3(i3 %a, i3 %b) {
  %r = icmp sgt i3 %b, 0
  ret i1 %r
}

; The same with nsw
; EXPECT: proved, proved, proved, proved, a different value
define i1 @src_r4(i3 %a, i3 %b) {
  %s = add nsw i3 %a, %b
  %r = icmp sgt i3 %s, %a
  ret i1 %r
}
define i1 @tgt_r4(i3 %a, i3 %b) {
  %r = icmp sgt i3 %b, 0
  ret i1 %r
}

; a < a + 1 => true
; EXPECT: proved, proved, proved, proved, a different value
define i1 @src_r5(i3 %a) {
  %s = add nsw i3 %a, 1
  %r = icmp slt i3 %a, %s
  ret i1 %r
}
define i1 @tgt_r5(i3 %a) {
  ret i1 true
}

; Speculation with the arms swapped, as the RFC has it
; EXPECT: wrong, wrong, wrong, wrong, wrong
define i3 @src_r6(i3 %a, i3 %b) {
entry:
  %c = icmp ne i3 %a, 0
  br i1 %c, label %then, label %join
then:
  %s = add nsw i3 %a, %b
  br label %join
join:
  %r = phi i3 [ %s, %then ], [ 0, %entry ]
  ret i3 %r
}
define i3 @tgt_r6(i3 %a, i3 %b) {
  %c = icmp ne i3 %a, 0
  %s = add nsw i3 %a, %b
  %r = select i1 %c, i3 0, i3 %s
  ret i3 %r
}

; Speculation
; EXPECT: proved, proved, proved, proved, proved
define i3 @src_r7(i3 %a, i3 %b) {
entry:
  %c = icmp ne i3 %a, 0
  br i1 %c, label %then, label %join
then:
  %s = add nsw i3 %a, %b
  br label %join
join:
  %r = phi i3 [ %s, %then ], [ 0, %entry ]
  ret i3 %r
}
define i3 @tgt_r7(i3 %a, i3 %b) {
  %c = icmp ne i3 %a, 0
  %s = add nsw i3 %a, %b
  %r = select i1 %c, i3 %s, i3 0
  ret i3 %r
}

; Widening an add nuw
; EXPECT: proved, a different value, a different value, a different value, a different value
define i6 @src_r8(i3 %x, i3 %y) {
  %s = add nuw i3 %x, %y
  %r = zext i3 %s to i6
  ret i6 %r
}
define i6 @tgt_r8(i3 %x, i3 %y) {
  %a = zext i3 %x to i6
  %b = zext i3 %y to i6
  %r = add nuw i6 %a, %b
  ret i6 %r
}

; Widening an add nsw
; EXPECT: proved, proved, proved, proved, proved
define i6 @src_r9(i3 %x, i3 %y) {
  %s = add nsw i3 %x, %y
  %r = sext i3 %s to i6
  ret i6 %r
}
define i6 @tgt_r9(i3 %x, i3 %y) {
  %a = sext i3 %x to i6
  %b = sext i3 %y to i6
  %r = add nsw i6 %a, %b
  ret i6 %r
}

; The upper half of a zext is zero
; EXPECT: proved, proved, proved, proved, proved
define i6 @src_r10(i3 %x) {
  %w = zext i3 %x to i6
  %r = lshr i6 %w, 3
  ret i6 %r
}
define i6 @tgt_r10(i3 %x) {
  ret i6 0
}

; The reverse
; EXPECT: more poison, proved, more poison, more poison, proved
define i6 @src_r11(i3 %x) {
  ret i6 0
}
define i6 @tgt_r11(i3 %x) {
  %w = zext i3 %x to i6
  %r = lshr i6 %w, 3
  ret i6 %r
}

; or poison, 2 => 2
; EXPECT: proved, proved, proved, proved, proved
define i3 @src_r12() {
  %r = or i3 poison, 2
  ret i3 %r
}
define i3 @tgt_r12() {
  ret i3 2
}

; and poison, 2 => 0
; EXPECT: proved, proved, proved, proved, proved
define i3 @src_r13() {
  %r = and i3 poison, 2
  ret i3 %r
}
define i3 @tgt_r13() {
  ret i3 0
}

; or poison, 2 => 0
; EXPECT: proved, a different value, proved, proved, a different value
define i3 @src_r14() {
  %r = or i3 poison, 2
  ret i3 %r
}
define i3 @tgt_r14() {
  ret i3 0
}

; or poison, 2 => poison
; EXPECT: proved, more poison, proved, proved, more poison
define i3 @src_r15() {
  %r = or i3 poison, 2
  ret i3 %r
}
define i3 @tgt_r15() {
  ret i3 poison
}

; mul poison, 0 => poison
; EXPECT: proved, more poison, proved, proved, more poison
define i3 @src_r16() {
  %r = mul i3 poison, 0
  ret i3 %r
}
define i3 @tgt_r16() {
  ret i3 poison
}

; poison <= the maximum => false
; EXPECT: proved, proved, proved, proved, a different value
define i1 @src_r17() {
  %r = icmp ule i3 poison, -1
  ret i1 %r
}
define i1 @tgt_r17() {
  ret i1 false
}

; One freeze => two
; EXPECT: a different value, a different value, a different value, a different value, a different value
define i3 @src_r18(i3 %x) {
  %f = freeze i3 %x
  %r = xor i3 %f, %f
  ret i3 %r
}
define i3 @tgt_r18(i3 %x) {
  %f = freeze i3 %x
  %g = freeze i3 %x
  %r = xor i3 %f, %g
  ret i3 %r
}

; Two freezes => one
; EXPECT: proved, proved, proved, proved, proved
define i3 @src_r19(i3 %x) {
  %f = freeze i3 %x
  %g = freeze i3 %x
  %r = xor i3 %f, %g
  ret i3 %r
}
define i3 @tgt_r19(i3 %x) {
  %f = freeze i3 %x
  %r = xor i3 %f, %f
  ret i3 %r
}

; x * 2 => x << 1
; EXPECT: proved, proved, proved, proved, proved
define i3 @src_r20(i3 %x) {
  %r = mul i3 %x, 2
  ret i3 %r
}
define i3 @tgt_r20(i3 %x) {
  %r = shl i3 %x, 1
  ret i3 %r
}

; x << 1 => x + x
; EXPECT: proved, more poison, proved, more poison, more poison
define i3 @src_r21(i3 %x) {
  %r = shl i3 %x, 1
  ret i3 %r
}
define i3 @tgt_r21(i3 %x) {
  %r = add i3 %x, %x
  ret i3 %r
}

; x + x => x << 1
; EXPECT: proved, proved, proved, proved, proved
define i3 @src_r22(i3 %x) {
  %r = add i3 %x, %x
  ret i3 %r
}
define i3 @tgt_r22(i3 %x) {
  %r = shl i3 %x, 1
  ret i3 %r
}

; select => and
; EXPECT: more poison, proved, more poison, more poison, proved
define i1 @src_r23(i1 %c, i3 %x) {
  %z = icmp eq i3 %x, 0
  %r = select i1 %c, i1 %z, i1 false
  ret i1 %r
}
define i1 @tgt_r23(i1 %c, i3 %x) {
  %z = icmp eq i3 %x, 0
  %r = and i1 %c, %z
  ret i1 %r
}

; ~x + 1 => 0 - x
; EXPECT: proved, proved, proved, proved, proved
define i3 @src_r24(i3 %x) {
  %n = xor i3 %x, -1
  %r = add i3 %n, 1
  ret i3 %r
}
define i3 @tgt_r24(i3 %x) {
  %r = sub i3 0, %x
  ret i3 %r
}

; 0 - x => ~x + 1
; EXPECT: proved, proved, proved, proved, proved
define i3 @src_r25(i3 %x) {
  %r = sub i3 0, %x
  ret i3 %r
}
define i3 @tgt_r25(i3 %x) {
  %n = xor i3 %x, -1
  %r = add i3 %n, 1
  ret i3 %r
}

; ~x => -1 - x
; EXPECT: proved, proved, more poison, more poison, proved
define i3 @src_r26(i3 %x) {
  %r = xor i3 %x, -1
  ret i3 %r
}
define i3 @tgt_r26(i3 %x) {
  %r = sub i3 -1, %x
  ret i3 %r
}

; -1 - x => ~x
; EXPECT: proved, proved, proved, proved, proved
define i3 @src_r27(i3 %x) {
  %r = sub i3 -1, %x
  ret i3 %r
}
define i3 @tgt_r27(i3 %x) {
  %r = xor i3 %x, -1
  ret i3 %r
}
