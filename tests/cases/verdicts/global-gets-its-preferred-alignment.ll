; EXPECT: valid
; opt-22 -passes=infer-alignment does this.
target datalayout = "e-i64:64-n8:16:32:64-S128"
@g = dso_local global [16 x i32] zeroinitializer
define i32 @src() {
  %v = load i32, ptr @g, align 4
  ret i32 %v
}
define i32 @tgt() {
  %v = load i32, ptr @g, align 16
  ret i32 %v
}
