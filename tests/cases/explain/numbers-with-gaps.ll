; RUN: loops
; SAYS: loop %10: top-tested
; SAYS: preheader %5$
; SAYS: trip count max(%4, 0)$
; RUN: loops -passes=sroa
; SAYS: counter %23 from 0
; SAYS: %12 = icmp slt i32 %23, %4$
define void @f(ptr %2, i32 %4) {
  %7 = alloca i32
  store i32 0, ptr %7
  br label %10
10:
  %11 = load i32, ptr %7
  %12 = icmp slt i32 %11, %4
  br i1 %12, label %20, label %22
20:
  %21 = add nsw i32 %11, 1
  store i32 %21, ptr %7
  br label %10
22:
  ret void
}
