; RUN: opt -O2 -verify-each
; A coroutine that has not been split stays as it is, since its frame outlives the call. It is not inlined, and
; the functions that it calls keep their signatures.
declare ptr @malloc(i64)
define internal void @helper(i8 %unused, ptr %p) noinline {
  store volatile i8 0, ptr %p
  ret void
}
; OUT: declare noalias ptr @malloc(i64) #0
; OUT: define internal void @helper(i8 %unused, ptr %p) #1 {
; OUT:   store volatile i8 0, ptr %p, align 1
; OUT:   ret void
; OUT: }
define internal ptr @coroutine(i8 %x) presplitcoroutine {
entry:
  %local = alloca i8
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  store i8 %x, ptr %local
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %suspend [ i8 0, label %resumed ]
resumed:
  %v = load i8, ptr %local
  call void @helper(i8 %v, ptr %handle)
  br label %suspend
suspend:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}
; OUT: define internal ptr @coroutine(i8 %x) #2 {
; OUT: entry:
; OUT:   %local = alloca i8, align 1
; OUT:   %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
; OUT:   %size = call i64 @llvm.coro.size.i64()
; OUT:   %memory = call ptr @malloc(i64 %size)
; OUT:   %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
; OUT:   store i8 %x, ptr %local, align 1
; OUT:   %how = call i8 @llvm.coro.suspend(token none, i1 false)
; OUT:   switch i8 %how, label %suspend [
; OUT:     i8 0, label %resumed
; OUT:   ]
; OUT: resumed:
; OUT:   %v = load i8, ptr %local, align 1
; OUT:   call void @helper(i8 %v, ptr %handle)
; OUT:   br label %suspend
; OUT: suspend:
; OUT:   call void @llvm.coro.end(ptr %handle, i1 false, token none)
; OUT:   ret ptr %handle
; OUT: }
; ERR: <stdin>:9:21: warning: coroutines are passed through unsplit, and llc cannot compile them; run `opt -passes='default<O0>'` on the result
; ERR: define internal ptr @coroutine(i8 %x) presplitcoroutine {
; ERR:                     ^
define ptr @caller() {
  %r = call ptr @coroutine(i8 1)
  ret ptr %r
}
; OUT: define ptr @caller() {
; OUT:   %r = tail call ptr @coroutine(i8 1)
; OUT:   ret ptr %r
; OUT: }
; OUT: attributes #0 = { mustprogress nofree nounwind willreturn memory(inaccessiblemem: readwrite, errnomem: write) allocsize(0) }
; OUT: attributes #1 = { nofree noinline norecurse nounwind }
; OUT: attributes #2 = { presplitcoroutine }
