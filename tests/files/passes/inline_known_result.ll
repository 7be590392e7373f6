; RUN: opt -passes=inline
declare void @work()
define i32 @status() noinline {
  call void @work()
  ret i32 0
}
; OUT: declare void @work()
; OUT: define i32 @status() #0 {
; OUT:   call void @work()
; OUT:   ret i32 0
; OUT: }
define ptr @same(ptr %p) noinline {
  call void @work()
  ret ptr %p
}
; OUT: define ptr @same(ptr %p) #0 {
; OUT:   call void @work()
; OUT:   ret ptr %p
; OUT: }
define ptr @copy(ptr byval(i32) %p) noinline {
  ret ptr %p
}
; OUT: define ptr @copy(ptr byval(i32) %p) #0 {
; OUT:   ret ptr %p
; OUT: }
define linkonce_odr i32 @replaceable() noinline {
  ret i32 1
}
; OUT: define linkonce_odr i32 @replaceable() #0 {
; OUT:   ret i32 1
; OUT: }
define i32 @either(i1 %c) noinline {
  br i1 %c, label %a, label %b
a:
  ret i32 1
b:
  ret i32 2
}
; OUT: define i32 @either(i1 %c) #0 {
; OUT:   br i1 %c, label %a, label %b
; OUT: a:
; OUT:   ret i32 1
; OUT: b:
; OUT:   ret i32 2
; OUT: }
declare void @use(...)
define void @caller(ptr %p, i1 %c) {
  %a = call i32 @status()
  %b = call ptr @same(ptr %p)
  %d = call ptr @copy(ptr byval(i32) %p)
  %e = call i32 @replaceable()
  %f = call i32 @either(i1 %c)
  call void (...) @use(i32 %a, ptr %b, ptr %d, i32 %e, i32 %f)
  ret void
}
; OUT: declare void @use(...)
; OUT: define void @caller(ptr %p, i1 %c) {
; OUT:   %a = call i32 @status()
; OUT:   %b = call ptr @same(ptr %p)
; OUT:   %d = call ptr @copy(ptr byval(i32) %p)
; OUT:   %e = call i32 @replaceable()
; OUT:   %f = call i32 @either(i1 %c)
; OUT:   call void (...) @use(i32 0, ptr %p, ptr %d, i32 %e, i32 %f)
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { noinline }
