; RUN: opt -passes=slp-vectorizer -verify-each --no-undef-input --validate --timeout=300
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-unknown-linux-gnu"
define void @two_sums(ptr %p, ptr noalias %q) {
  %p1 = getelementptr inbounds i64, ptr %p, i64 1
  %q1 = getelementptr inbounds i64, ptr %q, i64 1
  %a = load i64, ptr %q
  %b = load i64, ptr %q1
  %x = add nsw i64 %a, 1
  %y = add i64 %b, 2
  store i64 %x, ptr %p
  store i64 %y, ptr %p1
  ret void
}
; OUT: target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
; OUT: target triple = "aarch64-unknown-linux-gnu"
; OUT: define void @two_sums(ptr %p, ptr noalias %q) {
; OUT:   %1 = load <2 x i64>, ptr %q, align 8
; OUT:   %2 = add <2 x i64> %1, <i64 1, i64 2>
; OUT:   store <2 x i64> %2, ptr %p, align 8
; OUT:   ret void
; OUT: }
define void @without_neon(ptr %p, ptr noalias %q) "target-features"="-neon" {
  %p1 = getelementptr inbounds i64, ptr %p, i64 1
  %q1 = getelementptr inbounds i64, ptr %q, i64 1
  %a = load i64, ptr %q
  %b = load i64, ptr %q1
  %x = add nsw i64 %a, 1
  %y = add i64 %b, 2
  store i64 %x, ptr %p
  store i64 %y, ptr %p1
  ret void
}
; OUT: define void @without_neon(ptr %p, ptr noalias %q) #0 {
; OUT:   %p1 = getelementptr inbounds i64, ptr %p, i64 1
; OUT:   %q1 = getelementptr inbounds i64, ptr %q, i64 1
; OUT:   %a = load i64, ptr %q, align 8
; OUT:   %b = load i64, ptr %q1, align 8
; OUT:   %x = add nsw i64 %a, 1
; OUT:   %y = add i64 %b, 2
; OUT:   store i64 %x, ptr %p, align 8
; OUT:   store i64 %y, ptr %p1, align 8
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { "target-features"="-neon" }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
