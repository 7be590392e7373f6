; EXPECT: invalid
; The constructor no longer runs.
@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 65535, ptr @init, ptr null}]
declare void @hello()
define void @init() {
  call void @hello()
  ret void
}
