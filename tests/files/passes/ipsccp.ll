; RUN: opt -passes=ipsccp -verify-each
@counter = global i8 0
define internal void @now_writes_a_global(ptr %p) memory(argmem: write) {
  store i8 1, ptr %p
  ret void
}
; OUT: @counter = global i8 0
; OUT: define internal void @now_writes_a_global(ptr %p) #0 {
; OUT:   store i8 1, ptr @counter, align 1
; OUT:   ret void
; OUT: }
define internal i8 @gets_two_values(i8 %x) {
  ret i8 %x
}
; OUT: define internal i8 @gets_two_values(i8 %x) {
; OUT:   ret i8 %x
; OUT: }
define i8 @caller() {
  call void @now_writes_a_global(ptr @counter)
  %a = call i8 @gets_two_values(i8 1)
  %b = call i8 @gets_two_values(i8 2)
  ret i8 %b
}
; OUT: define i8 @caller() {
; OUT:   call void @now_writes_a_global(ptr @counter)
; OUT:   %a = call i8 @gets_two_values(i8 1)
; OUT:   %b = call i8 @gets_two_values(i8 2)
; OUT:   ret i8 %b
; OUT: }
; OUT: attributes #0 = { memory(write, inaccessiblemem: none, errnomem: none, target_mem0: none, target_mem1: none) }
; ---
define internal void @set(ptr %p, i32 %v) noinline nounwind willreturn memory(argmem: write) {
  store i32 %v, ptr %p
  ret void
}
; OUT: define internal void @set(ptr %p, i32 %v) #0 {
; OUT:   store i32 %v, ptr inttoptr (i64 268435456 to ptr), align 4
; OUT:   ret void
; OUT: }
define void @passes_a_fixed_address(i32 %v) {
  call void @set(ptr inttoptr (i64 268435456 to ptr), i32 %v)
  ret void
}
; OUT: define void @passes_a_fixed_address(i32 %v) {
; OUT:   call void @set(ptr inttoptr (i64 268435456 to ptr), i32 %v)
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { noinline nounwind willreturn memory(write, inaccessiblemem: none, errnomem: none, target_mem0: none, target_mem1: none) }
