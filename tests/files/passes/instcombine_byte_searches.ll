; RUN: opt -passes=instcombine
@table = constant { i32, [2 x [4 x i8]] } { i32 7, [2 x [4 x i8]] [[4 x i8] c"aba\00", [4 x i8] c"wxyz"] }
@set = constant [3 x i8] c"cb\00"
declare i64 @strlen(ptr)
declare i64 @strcspn(ptr, ptr)
declare ptr @memrchr(ptr, i32, i64)
declare ptr @memchr(ptr, i32, i64)
declare i32 @ffs(i32)
declare void @use(...)

define void @found() {
  %length = call i64 @strlen(ptr getelementptr (i8, ptr @table, i64 5))
  %span = call i64 @strcspn(ptr getelementptr (i8, ptr @table, i64 4), ptr @set)
  %last = call ptr @memrchr(ptr getelementptr (i8, ptr @table, i64 4), i32 97, i64 4)
  %first = call ptr @memchr(ptr @set, i32 98, i64 100)
  %bit = call i32 @ffs(i32 8)
  call void (...) @use(i64 %length, i64 %span, ptr %last, ptr %first, i32 %bit)
  ret void
}
; OUT: @table = constant { i32, [2 x [4 x i8]] } { i32 7, [2 x [4 x i8]] [[4 x i8] c"aba\00", [4 x i8] c"wxyz"] }
; OUT: @set = constant [3 x i8] c"cb\00"
; OUT: declare i64 @strlen(ptr)
; OUT: declare i64 @strcspn(ptr, ptr)
; OUT: declare ptr @memrchr(ptr, i32, i64)
; OUT: declare ptr @memchr(ptr, i32, i64)
; OUT: declare i32 @ffs(i32)
; OUT: declare void @use(...)
; OUT: define void @found() {
; OUT:   call void (...) @use(i64 2, i64 1, ptr getelementptr (i8, ptr @table, i64 6), ptr getelementptr (i8, ptr @set, i64 1), i32 4)
; OUT:   ret void
; OUT: }
define void @past_the_row() {
  %length = call i64 @strlen(ptr getelementptr (i8, ptr @table, i64 8))
  %last = call ptr @memrchr(ptr getelementptr (i8, ptr @table, i64 4), i32 97, i64 8)
  %first = call ptr @memchr(ptr getelementptr (i8, ptr @table, i64 4), i32 120, i64 8)
  call void (...) @use(i64 %length, ptr %last, ptr %first)
  ret void
}
; OUT: define void @past_the_row() {
; OUT:   %length = call i64 @strlen(ptr getelementptr (i8, ptr @table, i64 8))
; OUT:   %last = call ptr @memrchr(ptr getelementptr (i8, ptr @table, i64 4), i32 97, i64 8)
; OUT:   %first = call ptr @memchr(ptr getelementptr (i8, ptr @table, i64 4), i32 120, i64 8)
; OUT:   call void (...) @use(i64 %length, ptr %last, ptr %first)
; OUT:   ret void
; OUT: }
