; EXPECT: invalid
; %errno may point to errno, which the call sets.
declare double @my_log(double) memory(errnomem: write) nounwind willreturn
define i32 @src(ptr %errno, double %x) {
  store i32 0, ptr %errno
  %r = call double @my_log(double %x)
  %v = load i32, ptr %errno
  ret i32 %v
}
define i32 @tgt(ptr %errno, double %x) {
  store i32 0, ptr %errno
  %r = call double @my_log(double %x)
  ret i32 0
}
