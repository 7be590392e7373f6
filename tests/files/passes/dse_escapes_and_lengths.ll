; RUN: opt -passes=dse
declare void @other()
declare void @keep(ptr)
declare i32 @setjmp(ptr) returns_twice
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
define void @before_the_escape() {
  %a = alloca i32
  store i32 1, ptr %a
  call void @other()
  store i32 2, ptr %a
  call void @keep(ptr %a)
  ret void
}
; OUT: declare void @other()
; OUT: declare void @keep(ptr)
; OUT: declare i32 @setjmp(ptr) #0
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #1
; OUT: define void @before_the_escape() {
; OUT:   %a = alloca i32, align 4
; OUT:   call void @other()
; OUT:   store i32 2, ptr %a, align 4
; OUT:   call void @keep(ptr %a)
; OUT:   ret void
; OUT: }
define void @after_the_escape() {
  %a = alloca i32
  call void @keep(ptr %a)
  store i32 1, ptr %a
  call void @other()
  store i32 2, ptr %a
  call void @other()
  ret void
}
; OUT: define void @after_the_escape() {
; OUT:   %a = alloca i32, align 4
; OUT:   call void @keep(ptr %a)
; OUT:   store i32 1, ptr %a, align 4
; OUT:   call void @other()
; OUT:   store i32 2, ptr %a, align 4
; OUT:   call void @other()
; OUT:   ret void
; OUT: }
define void @escaped_in_an_earlier_iteration() {
  %a = alloca i32
  br label %loop
loop:
  store i32 1, ptr %a
  call void @other()
  store i32 2, ptr %a
  call void @keep(ptr %a)
  br label %loop
}
; OUT: define void @escaped_in_an_earlier_iteration() {
; OUT:   %a = alloca i32, align 4
; OUT:   br label %loop
; OUT: loop:
; OUT:   store i32 1, ptr %a, align 4
; OUT:   call void @other()
; OUT:   store i32 2, ptr %a, align 4
; OUT:   call void @keep(ptr %a)
; OUT:   br label %loop
; OUT: }
define void @escaped_before_a_longjmp(ptr %place) {
  %a = alloca i32
  call i32 @setjmp(ptr %place)
  store i32 1, ptr %a
  %p = load ptr, ptr %place
  %v = load i32, ptr %p
  store i32 %v, ptr %a
  call void @keep(ptr %a)
  ret void
}
; OUT: define void @escaped_before_a_longjmp(ptr %place) {
; OUT:   %a = alloca i32, align 4
; OUT:   %1 = call i32 @setjmp(ptr %place)
; OUT:   store i32 1, ptr %a, align 4
; OUT:   %p = load ptr, ptr %place, align 8
; OUT:   %v = load i32, ptr %p, align 4
; OUT:   store i32 %v, ptr %a, align 4
; OUT:   call void @keep(ptr %a)
; OUT:   ret void
; OUT: }
define void @own_copy_dies_on_return(ptr byval(i32) %p) {
  store i32 1, ptr %p
  ret void
}
; OUT: define void @own_copy_dies_on_return(ptr byval(i32) %p) {
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { returns_twice }
; OUT: attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: write) }
; ---
; RUN: opt -passes=dse --validate --timeout=300
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
define void @same_length(ptr %p, i64 %n) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %n, i1 false)
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 %n, i1 false)
  ret void
}
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #0
; OUT: define void @same_length(ptr %p, i64 %n) {
; OUT:   call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 %n, i1 false)
; OUT:   ret void
; OUT: }
define void @other_length(ptr %p, i64 %n, i64 %m) {
  store i8 7, ptr %p
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %n, i1 false)
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 %m, i1 false)
  ret void
}
; OUT: define void @other_length(ptr %p, i64 %n, i64 %m) {
; OUT:   store i8 7, ptr %p, align 1
; OUT:   call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %n, i1 false)
; OUT:   call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 %m, i1 false)
; OUT:   ret void
; OUT: }
define void @constants_merge(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 1
  store i32 0, ptr %p
  store i8 2, ptr %q
  store i8 1, ptr %p
  ret void
}
; OUT: define void @constants_merge(ptr %p) {
; OUT:   store i32 513, ptr %p, align 4
; OUT:   ret void
; OUT: }
define i8 @read_between_the_constants(ptr %p, ptr %q) {
  store i32 0, ptr %p
  %v = load i8, ptr %q
  store i8 1, ptr %p
  ret i8 %v
}
; OUT: define i8 @read_between_the_constants(ptr %p, ptr %q) {
; OUT:   store i32 0, ptr %p, align 4
; OUT:   %v = load i8, ptr %q, align 1
; OUT:   store i8 1, ptr %p, align 1
; OUT:   ret i8 %v
; OUT: }
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: write) }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
target datalayout = "E"
define void @constants_merge_big_endian(ptr %p) {
  store i32 0, ptr %p
  store i8 1, ptr %p
  ret void
}
; OUT: target datalayout = "E"
; OUT: define void @constants_merge_big_endian(ptr %p) {
; OUT:   store i32 16777216, ptr %p, align 4
; OUT:   ret void
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
