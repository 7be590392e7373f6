; RUN: opt -O1
@text = private unnamed_addr constant [7 x i8] c"Test.\0A\00"
declare i32 @printf(ptr, ...)
define i32 @main() {
entry:
  %i = alloca i32
  store i32 0, ptr %i
  br label %for.cond
for.cond:
  %0 = load i32, ptr %i
  %cmp = icmp slt i32 %0, 10
  br i1 %cmp, label %for.body, label %for.end
for.body:
  %call = call i32 (ptr, ...) @printf(ptr @text)
  br label %for.inc
for.inc:
  %1 = load i32, ptr %i
  %inc = add nsw i32 %1, 1
  store i32 %inc, ptr %i
  br label %for.cond
for.end:
  ret i32 0
}
; OUT: @text.line = private unnamed_addr constant [6 x i8] c"Test.\00", align 1
; OUT: define i32 @main() #0 {
; OUT: entry:
; OUT:   br label %for.body
; OUT: for.body:
; OUT:   %i = phi i32 [ %inc, %for.body ], [ 0, %entry ]
; OUT:   %0 = tail call i32 @puts(ptr @text.line)
; OUT:   %inc = add nuw nsw i32 %i, 1
; OUT:   %1 = icmp eq i32 %inc, 10
; OUT:   br i1 %1, label %loopexit, label %for.body
; OUT: loopexit:
; OUT:   ret i32 0
; OUT: }
; OUT: declare i32 @puts(ptr readonly captures(none)) #0
; OUT: attributes #0 = { nofree nounwind }
