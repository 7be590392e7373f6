; RUN: opt -passes=verify
define void @copy(ptr %p, <2 x i1> %mask) {
  %v = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %p, i32 4, <2 x i1> %mask, <2 x i32> poison)
  call void @llvm.masked.store.v2i32.p0(<2 x i32> %v, ptr %p, i32 8, <2 x i1> %mask)
  ret void
}
; OUT: define void @copy(ptr %p, <2 x i1> %mask) {
; OUT:   %v = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr align 4 %p, <2 x i1> %mask, <2 x i32> poison)
; OUT:   call void @llvm.masked.store.v2i32.p0(<2 x i32> %v, ptr align 8 %p, <2 x i1> %mask)
; OUT:   ret void
; OUT: }
; OUT: declare <2 x i32> @llvm.masked.load.v2i32.p0(ptr captures(none), <2 x i1>, <2 x i32>) #0
; OUT: declare void @llvm.masked.store.v2i32.p0(<2 x i32>, ptr captures(none), <2 x i1>) #1
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: read) }
; OUT: attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: write) }
