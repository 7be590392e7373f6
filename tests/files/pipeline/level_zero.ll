; RUN: opt -O0 -verify-each
; Only what must be inlined is.
define i8 @required(i8 %x) alwaysinline {
  %r = add i8 %x, 0
  ret i8 %r
}
; OUT: define i8 @required(i8 %x) #0 {
; OUT:   %r = add i8 %x, 0
; OUT:   ret i8 %r
; OUT: }
define internal i8 @small(i8 %x) {
  ret i8 %x
}
; OUT: define internal i8 @small(i8 %x) {
; OUT:   ret i8 %x
; OUT: }
define i8 @caller(i8 %x) noinline optnone {
  %slot = alloca i8
  %a = call i8 @required(i8 %x)
  %b = call i8 @small(i8 %a)
  store i8 %b, ptr %slot
  %r = load i8, ptr %slot
  ret i8 %r
}
; OUT: define i8 @caller(i8 %x) #1 {
; OUT:   %slot = alloca i8, align 1
; OUT:   %r = add i8 %x, 0
; OUT:   %b = call i8 @small(i8 %r)
; OUT:   store i8 %b, ptr %slot, align 1
; OUT:   %r.1 = load i8, ptr %slot, align 1
; OUT:   ret i8 %r.1
; OUT: }
; OUT: attributes #0 = { alwaysinline }
; OUT: attributes #1 = { noinline optnone }
