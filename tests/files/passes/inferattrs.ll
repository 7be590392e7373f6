; RUN: opt -passes=inferattrs -verify-each --validate --timeout=300
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare i64 @strlen(ptr)
declare ptr @malloc(i64)
declare void @free(ptr)
declare double @sqrt(double)
; The library's strcmp has another type.
declare i32 @strcmp(ptr)
; The program's own function may do anything.
define ptr @strchr(ptr %s, i32 %c) {
  store i8 0, ptr %s
  ret ptr %s
}
; OUT: target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: declare i64 @strlen(ptr readonly captures(none)) #0
; OUT: declare noalias ptr @malloc(i64) #1
; OUT: declare void @free(ptr captures(none)) #2
; OUT: declare double @sqrt(double) #3
; OUT: declare i32 @strcmp(ptr)
; OUT: define ptr @strchr(ptr %s, i32 %c) {
; OUT:   store i8 0, ptr %s, align 1
; OUT:   ret ptr %s
; OUT: }
; OUT: attributes #0 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: read) }
; OUT: attributes #1 = { mustprogress nofree nounwind willreturn memory(inaccessiblemem: readwrite, errnomem: write) allocsize(0) }
; OUT: attributes #2 = { mustprogress nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite) }
; OUT: attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(errnomem: write) }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
