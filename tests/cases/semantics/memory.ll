; Verdicts under value, flip, anyop, anyop-pair and rfc2015, for inputs that are not undef.

declare i8 @unknown(i8)

; A load of stored poison gives poison
; EXPECT: proved, proved, proved, proved, proved
define i8 @src_m1(ptr noundef %p) {
  store i8 poison, ptr %p
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_m1(ptr noundef %p) {
  store i8 poison, ptr %p
  %r = bitcast i8 poison to i8
  ret i8 %r
}

; Storing poison is not undefined behavior
; EXPECT: proved, proved, proved, proved, proved
define i8 @src_m2(ptr noundef %p) {
  store i8 0, ptr %p
  store i8 0, ptr %p
  %r = add i8 0, 0
  ret i8 %r
}
define i8 @tgt_m2(ptr noundef %p) {
  store i8 poison, ptr %p
  store i8 0, ptr %p
  %r = add i8 0, 0
  ret i8 %r
}

; Nor is passing it to a function, whose result need not be poison
; EXPECT: more poison, more poison, more poison, more poison, more poison
define i8 @src_m3() {
  %r = call i8 @unknown(i8 poison)
  ret i8 %r
}
define i8 @tgt_m3() {
  %v = call i8 @unknown(i8 poison)
  %r = bitcast i8 poison to i8
  ret i8 %r
}

; One plain load => two
; EXPECT: proved, proved, proved, proved, proved
define i8 @src_m4(ptr noundef %p) {
  %a = load i8, ptr %p
  %r = xor i8 %a, %a
  ret i8 %r
}
define i8 @tgt_m4(ptr noundef %p) {
  %a = load i8, ptr %p
  %b = load i8, ptr %p
  %r = xor i8 %a, %b
  ret i8 %r
}

; One freezing load => two
; EXPECT: a different value, a different value, a different value, a different value, a different value
define i8 @src_m5(ptr noundef %p) {
  %a = load freeze i8, ptr %p
  %r = xor i8 %a, %a
  ret i8 %r
}
define i8 @tgt_m5(ptr noundef %p) {
  %a = load freeze i8, ptr %p
  %b = load freeze i8, ptr %p
  %r = xor i8 %a, %b
  ret i8 %r
}

; A freezing load => a plain load and a freeze, which loses the known bits unless poison is bit-wise
; EXPECT: a different value, proved, proved, proved, a different value
define i8 @src_m6(ptr noundef %p) {
  %r = load freeze i8, ptr %p
  ret i8 %r
}
define i8 @tgt_m6(ptr noundef %p) {
  %v = load i8, ptr %p
  %r = freeze i8 %v
  ret i8 %r
}

; Sinking a plain load into a loop
; EXPECT: proved, bounded, bounded, bounded, bounded
define i8 @src_m7(ptr noundef %p, i8 noundef %n) {
entry:
  %v = load i8, ptr %p
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %j, %loop ]
  %s = phi i8 [ 0, %entry ], [ %r, %loop ]
  %c = icmp eq i8 %v, %s
  %r = select i1 %c, i8 %i, i8 %v
  %j = add i8 %i, 1
  %more = icmp ult i8 %j, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i8 %r
}
define i8 @tgt_m7(ptr noundef %p, i8 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %j, %loop ]
  %s = phi i8 [ 0, %entry ], [ %r, %loop ]
  %v = load i8, ptr %p
  %c = icmp eq i8 %v, %s
  %r = select i1 %c, i8 %i, i8 %v
  %j = add i8 %i, 1
  %more = icmp ult i8 %j, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i8 %r
}

; Sinking a freezing load into a loop
; EXPECT: a different value, a different value, a different value, a different value, a different value
define i8 @src_m8(ptr noundef %p, i8 noundef %n) {
entry:
  %v = load freeze i8, ptr %p
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %j, %loop ]
  %s = phi i8 [ 0, %entry ], [ %r, %loop ]
  %c = icmp eq i8 %v, %s
  %r = select i1 %c, i8 %i, i8 %v
  %j = add i8 %i, 1
  %more = icmp ult i8 %j, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i8 %r
}
define i8 @tgt_m8(ptr noundef %p, i8 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %j, %loop ]
  %s = phi i8 [ 0, %entry ], [ %r, %loop ]
  %v = load freeze i8, ptr %p
  %c = icmp eq i8 %v, %s
  %r = select i1 %c, i8 %i, i8 %v
  %j = add i8 %i, 1
  %more = icmp ult i8 %j, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i8 %r
}

; A divisor that the source pins and the target does not
; EXPECT: new UB, proved, new UB, wrong, proved
define i8 @src_m9(i8 %x) {
  %f = freeze i8 %x
  %d = or i8 %f, 1
  %r = udiv i8 0, %d
  ret i8 %r
}
define i8 @tgt_m9(i8 %x) {
  %d = or i8 %x, 1
  %r = udiv i8 0, %d
  ret i8 %r
}
