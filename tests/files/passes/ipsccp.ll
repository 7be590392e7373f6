; RUN: opt -passes=ipsccp -verify-each
@counter = global i8 0
define internal void @now_writes_a_global(ptr %p) memory(argmem: write) {
  store i8 1, ptr %p
  ret void
}
define internal i8 @gets_two_values(i8 %x) {
  ret i8 %x
}
define i8 @caller() {
  call void @now_writes_a_global(ptr @counter)
  %a = call i8 @gets_two_values(i8 1)
  %b = call i8 @gets_two_values(i8 2)
  ret i8 %b
}
