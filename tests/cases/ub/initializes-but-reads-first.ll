; Initializes but reads first.
; UB-LINE: 14
; initializes((0, 4)): the read before the write gives poison, on which main branches.
define i32 @bump(ptr initializes((0, 4)) %p) noinline {
  %v = load i32, ptr %p
  store i32 1, ptr %p
  ret i32 %v
}
define i32 @main() {
  %x = alloca i32
  store i32 9, ptr %x
  %v = call i32 @bump(ptr %x)
  %c = icmp eq i32 %v, 9
  br i1 %c, label %y, label %n ; here
y:
  ret i32 9
n:
  ret i32 0
}
