; Noalias result slot is also the argument.
; UB-LINE: 8
; x = swap(x) with the result written in place: both arguments are noalias and name one object.
define void @swap(ptr noalias sret({ i32, i32 }) %out, ptr noalias %in) noinline {
  %in1 = getelementptr inbounds i8, ptr %in, i64 4
  %b = load i32, ptr %in1
  store i32 %b, ptr %out
  %a = load i32, ptr %in ; here
  %out1 = getelementptr inbounds i8, ptr %out, i64 4
  store i32 %a, ptr %out1
  ret void
}
define i32 @main() {
  %x = alloca { i32, i32 }
  store { i32, i32 } { i32 1, i32 2 }, ptr %x
  call void @swap(ptr sret({ i32, i32 }) %x, ptr %x)
  ret i32 0
}
