; LLVM 18 aligns i128 to 16 bytes on x86, and so would move it inside these types. Version 17 would not.
; RUN: opt --llvm=22
; RUN: opt --llvm=17
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
%S = type { i8, i128, i32 }
%Stays = type { i128, i64, i64 }
@s = global %S { i8 1, i128 7, i32 2 }
@stays = external global %Stays
@wide = global [2 x i192] [i192 258, i192 0]
@last = global ptr getelementptr (%S, ptr @s, i64 0, i32 2)
define { i64, i128 } @f(ptr byval(%S) %p, <2 x ptr> %v, i64 %i) {
  %a = alloca [2 x { i64, i128 }]
  %b = getelementptr inbounds [2 x %S], ptr %p, i64 0, i64 %i, i32 1
  %c = getelementptr %S, <2 x ptr> %v, i64 1, <2 x i32> <i32 2, i32 2>
  %d = getelementptr i192, ptr @wide, i64 %i
  %e = getelementptr %Stays, ptr @stays, i64 %i, i32 2
  %x = load volatile { i64, i128 }, ptr %b
  store { i64, i128 } %x, ptr %a
  %y = call { i64, i128 } @f(ptr byval(%S) @s, <2 x ptr> %c, i64 0)
  ret { i64, i128 } %y
}
; OUT: target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
; OUT: target triple = "x86_64-pc-linux-gnu"
; OUT: %S = type { i8, i128, i32 }
; OUT: %Stays = type { i128, i64, i64 }
; OUT: %0 = type <{ i8, [7 x i8], i128, i32, [4 x i8] }>
; OUT: @s = global %0 <{ i8 1, [7 x i8] zeroinitializer, i128 7, i32 2, [4 x i8] zeroinitializer }>, align 8
; OUT: @stays = external global %Stays, align 8
; OUT: @wide = global [2 x [24 x i8]] [[24 x i8] c"\02\01\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00", [24 x i8] zeroinitializer], align 8
; OUT: @last = global ptr getelementptr (%0, ptr @s, i64 0, i32 3)
; OUT: define { i64, i128 } @f(ptr byval(%0) align 8 %p, <2 x ptr> %v, i64 %i) {
; OUT:   %a = alloca [2 x <{ i64, i128 }>], align 8
; OUT:   %b = getelementptr inbounds [2 x %0], ptr %p, i64 0, i64 %i, i32 2
; OUT:   %c = getelementptr %0, <2 x ptr> %v, i64 1, <2 x i32> splat (i32 3)
; OUT:   %d = getelementptr [24 x i8], ptr @wide, i64 %i
; OUT:   %e = getelementptr %Stays, ptr @stays, i64 %i, i32 2
; OUT:   %1 = load volatile i64, ptr %b, align 8
; OUT:   %2 = insertvalue { i64, i128 } poison, i64 %1, 0
; OUT:   %3 = getelementptr i8, ptr %b, i64 8
; OUT:   %4 = load volatile i128, ptr %3, align 8
; OUT:   %5 = insertvalue { i64, i128 } %2, i128 %4, 1
; OUT:   %6 = extractvalue { i64, i128 } %5, 0
; OUT:   store i64 %6, ptr %a, align 8
; OUT:   %7 = extractvalue { i64, i128 } %5, 1
; OUT:   %8 = getelementptr i8, ptr %a, i64 8
; OUT:   store i128 %7, ptr %8, align 8
; OUT:   %y = call { i64, i128 } @f(ptr byval(%0) align 8 @s, <2 x ptr> %c, i64 0)
; OUT:   ret { i64, i128 } %y
; OUT: }
; OUT: target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
; OUT: target triple = "x86_64-pc-linux-gnu"
; OUT: %S = type { i8, i128, i32 }
; OUT: %Stays = type { i128, i64, i64 }
; OUT: @s = global %S { i8 1, i128 7, i32 2 }
; OUT: @stays = external global %Stays
; OUT: @wide = global [2 x i192] [i192 258, i192 0]
; OUT: @last = global ptr getelementptr (%S, ptr @s, i64 0, i32 2)
; OUT: define { i64, i128 } @f(ptr byval(%S) %p, <2 x ptr> %v, i64 %i) {
; OUT:   %a = alloca [2 x { i64, i128 }], align 8
; OUT:   %b = getelementptr inbounds [2 x %S], ptr %p, i64 0, i64 %i, i32 1
; OUT:   %c = getelementptr %S, <2 x ptr> %v, i64 1, <2 x i32> <i32 2, i32 2>
; OUT:   %d = getelementptr i192, ptr @wide, i64 %i
; OUT:   %e = getelementptr %Stays, ptr @stays, i64 %i, i32 2
; OUT:   %x = load volatile { i64, i128 }, ptr %b, align 8
; OUT:   store { i64, i128 } %x, ptr %a, align 8
; OUT:   %y = call { i64, i128 } @f(ptr byval(%S) @s, <2 x ptr> %c, i64 0)
; OUT:   ret { i64, i128 } %y
; OUT: }
; --- The other way round, with a layout that only the triple implies.
; RUN: opt --llvm=19
; RUN: opt --llvm=20
target triple = "powerpc64-unknown-linux-gnu"
@s = global { i64, i128 } { i64 1, i128 7 }
@wide = global i136 258
; OUT: target triple = "powerpc64-unknown-linux-gnu"
; OUT: @s = global <{ i64, [8 x i8], i128 }> <{ i64 1, [8 x i8] zeroinitializer, i128 7 }>, align 16
; OUT: @wide = global [32 x i8] c"\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\01\02\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00", align 16
; OUT: target triple = "powerpc64-unknown-linux-gnu"
; OUT: @s = global { i64, i128 } { i64 1, i128 7 }
; OUT: @wide = global i136 258
