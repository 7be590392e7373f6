; RUN: opt -passes=verify
define float @f(ptr %p) {
  %1 = load freeze i32, ptr %p
  %real = load freeze volatile float, ptr %p, align 1
  %pointer = load freeze ptr, ptr %p
  ret float %real
}
; OUT: define float @f(ptr %p) {
; OUT:   %1 = load <32 x i1>, ptr %p, align 4
; OUT:   %2 = freeze <32 x i1> %1
; OUT:   %3 = bitcast <32 x i1> %2 to i32
; OUT:   %4 = load volatile <32 x i1>, ptr %p, align 1
; OUT:   %5 = freeze <32 x i1> %4
; OUT:   %real = bitcast <32 x i1> %5 to float
; OUT:   %6 = load ptr, ptr %p, align 8
; OUT:   %pointer = freeze ptr %6
; OUT:   ret float %real
; OUT: }
