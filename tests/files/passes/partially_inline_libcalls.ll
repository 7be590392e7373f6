; RUN: opt -passes=partially-inline-libcalls -verify-each
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare double @pow(double, double)
declare float @powf(float, float)
define float @the_call_stays_for_errno(float %x) {
  %r = call float @powf(float %x, float 2.0)
  ret float %r
}
; OUT: target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: declare double @pow(double, double)
; OUT: declare float @powf(float, float)
; OUT: define float @the_call_stays_for_errno(float %x) {
; OUT:   %1 = freeze float %x
; OUT:   %2 = fmul float %1, %1
; OUT:   %3 = bitcast float %2 to i32
; OUT:   %4 = sub i32 %3, 16777216
; OUT:   %5 = freeze i32 %4
; OUT:   %6 = icmp ult i32 %5, 2122317824
; OUT:   br i1 %6, label %8, label %7, !prof !0
; OUT: 7:
; OUT:   %r = call float @powf(float %x, float 2.000000e+00)
; OUT:   br label %8
; OUT: 8:
; OUT:   ret float %2
; OUT: }
define double @a_cube(double %x) {
  %r = call double @pow(double %x, double 3.0)
  ret double %r
}
; OUT: define double @a_cube(double %x) {
; OUT:   %r = call double @pow(double %x, double 3.000000e+00)
; OUT:   ret double %r
; OUT: }
define double @optimized_for_size(double %x) optsize {
  %r = call double @pow(double %x, double 2.0)
  ret double %r
}
; OUT: define double @optimized_for_size(double %x) #0 {
; OUT:   %r = call double @pow(double %x, double 2.000000e+00)
; OUT:   ret double %r
; OUT: }
define double @not_the_library(double %x) {
  %r = call double @pow(double %x, double 2.0) nobuiltin
  ret double %r
}
; OUT: define double @not_the_library(double %x) {
; OUT:   %r = call double @pow(double %x, double 2.000000e+00) #1
; OUT:   ret double %r
; OUT: }
define void @called_only_for_errno(double %x) {
  %r = call double @pow(double %x, double 2.0)
  ret void
}
; OUT: define void @called_only_for_errno(double %x) {
; OUT:   %r = call double @pow(double %x, double 2.000000e+00)
; OUT:   ret void
; OUT: }
define double @a_musttail_call(double %x, double %y) {
  %r = musttail call double @pow(double %x, double 2.0)
  ret double %r
}
; OUT: define double @a_musttail_call(double %x, double %y) {
; OUT:   %r = musttail call double @pow(double %x, double 2.000000e+00)
; OUT:   ret double %r
; OUT: }
; OUT: attributes #0 = { optsize }
; OUT: attributes #1 = { nobuiltin }
; OUT: !0 = !{!"branch_weights", i32 2000, i32 1}
