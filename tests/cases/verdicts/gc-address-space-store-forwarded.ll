; EXPECT: valid
; Julia and GPU code keep their data in other address spaces.
define i64 @src(ptr addrspace(1) %p) {
  store i64 3, ptr addrspace(1) %p
  %v = load i64, ptr addrspace(1) %p
  ret i64 %v
}
define i64 @tgt(ptr addrspace(1) %p) {
  store i64 3, ptr addrspace(1) %p
  ret i64 3
}
