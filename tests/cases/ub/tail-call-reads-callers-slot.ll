; Tail call reads callers slot.
; UB-LINE: 5
; A call marked tail may not access the caller's allocas.
define i32 @get(ptr %p) noinline {
  %v = load volatile i32, ptr %p ; here
  ret i32 %v
}
define i32 @main() {
  %x = alloca i32
  store i32 9, ptr %x
  %v = tail call i32 @get(ptr %x)
  ret i32 %v
}
