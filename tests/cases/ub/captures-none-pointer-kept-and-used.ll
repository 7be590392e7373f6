; Captures none pointer kept and used.
; UB-LINE: 14
; The callee keeps a captures(none) argument; the access through that copy after the return is undefined.
@kept = global ptr null
define void @keep(ptr captures(none) %p) noinline {
  store volatile ptr %p, ptr @kept
  ret void
}
define i32 @main() {
  %x = alloca i32
  store i32 0, ptr %x
  call void @keep(ptr %x)
  %q = load volatile ptr, ptr @kept
  store i32 9, ptr %q ; here
  %v = load i32, ptr %x
  ret i32 %v
}
