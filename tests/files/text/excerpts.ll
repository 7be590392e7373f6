; A function without the end of its file: one warning.
; RUN: opt
define i32 @f(ptr %p) #0 !dbg !7 {
  #dbg_declare(ptr %p, !12, !DIExpression(), !13)
  br label %loop, !dbg !14
loop:
  %x = load i32, ptr %p, !tbaa !20
  call void @llvm.dbg.value(metadata i32 %x, metadata !12, metadata !DIExpression()), !dbg !13
  br label %loop, !dbg !15, !llvm.loop !16
}
; OUT: define i32 @f(ptr %p) {
; OUT:   br label %loop
; OUT: loop:
; OUT:   %x = load i32, ptr %p, align 4
; OUT:   br label %loop
; OUT: }
; ERR: <stdin>:3:31: warning: this metadata is not defined, as if the end of the file were cut off; what depends on it is dropped
; ERR: define i32 @f(ptr %p) #0 !dbg !7 {
; ERR:                               ^
; --- A cut in the middle of the nodes takes what depends on the lost ones, and no more.
define void @f(ptr %p) {
  br label %loop
loop:
  store i8 0, ptr %p, !nontemporal !2
  br label %loop, !llvm.loop !3
}
; OUT: define void @f(ptr %p) {
; OUT:   br label %loop
; OUT: loop:
; OUT:   store i8 0, ptr %p, align 1, !nontemporal !2
; OUT:   br label %loop
; OUT: }
!llvm.ident = !{!9}
!2 = !{i32 1}
!3 = distinct !{!3, !4}
; OUT: !llvm.ident = !{}
; OUT: !2 = !{i32 1}
; ERR: <stdin>:8:17: warning: this metadata is not defined, as if the end of the file were cut off; what depends on it is dropped
; ERR: !llvm.ident = !{!9}
; ERR:                 ^
; --- Gaps in the numbers.
define i32 @f(i1, i32 %5) {
  %8 = add i32 %5, 1
  br i1 %0, label %12, label %20
12:
  ret i32 %8
20:
  ret i32 0
}
; OUT: define i32 @f(i1 %0, i32 %1) {
; OUT:   %3 = add i32 %1, 1
; OUT:   br i1 %0, label %4, label %5
; OUT: 4:
; OUT:   ret i32 %3
; OUT: 5:
; OUT:   ret i32 0
; OUT: }
; --- Dumps of functions, which leave out their comdats.
; RUN: opt
*** IR Dump After Combine redundant instructions ***
define linkonce_odr void @f() #0 comdat {
  ret void
}
; OUT: $f = comdat any
; OUT: define linkonce_odr void @f() comdat {
; OUT:   ret void
; OUT: }
*** IR Dump After SROA *** (function: g)
define linkonce_odr void @g() #0 comdat($f) {
  ret void
}
; OUT: define linkonce_odr void @g() comdat($f) {
; OUT:   ret void
; OUT: }
