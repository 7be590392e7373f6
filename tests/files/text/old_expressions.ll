; Constant expressions that LLVM has removed are worked out, or become instructions.
; RUN: opt -passes=verify
@g = global i32 0
@weak = extern_weak global i32
@size = constant i64 mul nuw (i64 ptrtoint (i32* getelementptr (i32* null, i32 1) to i64), i64 3)
@wide = constant i64 sext (i8 -1 to i64)
@field = constant i32 extractvalue ({ i8, i32 } { i8 1, i32 2 }, 1)

define i64 @operands(i1 %c, { i64, i8 }* %p) {
entry:
  store { i64, i8 } { i64 add (i64 lshr (i64 ptrtoint (i32* @g to i64), i64 2), i64 1), i8 7 }, { i64, i8 }* %p
  br i1 icmp ne (i32* @weak, i32* null), label %end, label %end
end:
  %r = phi i64 [ and (i64 ptrtoint (i32* @g to i64), i64 -4096), %entry ], [ and (i64 ptrtoint (i32* @g to i64), i64 -4096), %entry ]
  ret i64 %r
}
; OUT: @g = global i32 0
; OUT: @weak = extern_weak global i32
; OUT: @size = constant i64 12
; OUT: @wide = constant i64 -1
; OUT: @field = constant i32 2
; OUT: define i64 @operands(i1 %c, ptr %p) {
; OUT: entry:
; OUT:   %0 = lshr i64 ptrtoint (ptr @g to i64), 2
; OUT:   %1 = add i64 %0, 1
; OUT:   %2 = insertvalue { i64, i8 } poison, i64 %1, 0
; OUT:   %3 = insertvalue { i64, i8 } %2, i8 7, 1
; OUT:   store { i64, i8 } %3, ptr %p, align 4
; OUT:   %4 = icmp ne ptr @weak, null
; OUT:   %5 = and i64 ptrtoint (ptr @g to i64), -4096
; OUT:   br i1 %4, label %end, label %end
; OUT: end:
; OUT:   %r = phi i64 [ %5, %entry ], [ %5, %entry ]
; OUT:   ret i64 %r
; OUT: }
