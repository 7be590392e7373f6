; RUN: memory
; SAYS: %1 = load i8, ptr %a
; SAYS: %2 = load i8, ptr %b
define i8 @f(ptr %a, ptr %b) {
entry:
  %1 = load i8, ptr %a
  %2 = load i8, ptr %b
  ret i8 %2
}
