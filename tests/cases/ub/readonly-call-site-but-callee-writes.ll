; Readonly call site but callee writes.
; UB-LINE: 6
; The call says readonly; the method in the vtable writes.
@vtable = constant ptr @method
define void @method(ptr %p) {
  store i32 9, ptr %p ; here
  ret void
}
define i32 @main() {
  %x = alloca i32
  store i32 0, ptr %x
  %f = load volatile ptr, ptr @vtable
  call void %f(ptr readonly captures(none) %x)
  %v = load i32, ptr %x
  ret i32 %v
}
