; What LLVM 3.4 to 14 wrote is read as today's IR.
; RUN: opt -passes=verify
%node = type { i32, %node* }
@text = private unnamed_addr constant [3 x i8] c"%d\00"

define i32 @typed_pointers(%node* nocapture byval %list) readonly argmemonly {
  %slot = alloca i32
  %bytes = bitcast i32* %slot to i8*
  call void @llvm.lifetime.start(i64 4, i8* %bytes)
  %field = getelementptr inbounds %node* %list, i64 0, i32 0
  %value = load i32* %field, !tbaa !0
  call void @llvm.memset.p0i8.i64(i8* %bytes, i8 0, i64 4, i32 4, i1 false)
  %zeros = call i32 @llvm.ctlz.i32(i32 %value)
  %printed = call i32 (i8*, ...)* @printf(i8* getelementptr inbounds ([3 x i8]* @text, i32 0, i32 0), i32 %zeros)
  ret i32 %printed
}
; OUT: %node = type { i32, ptr }
; OUT: @text = private unnamed_addr constant [3 x i8] c"%d\00"
; OUT: define i32 @typed_pointers(ptr byval(%node) captures(none) %list) #0 {
; OUT:   %slot = alloca i32, align 4
; OUT:   %bytes = bitcast ptr %slot to ptr
; OUT:   call void @llvm.lifetime.start.p0(ptr %slot)
; OUT:   %field = getelementptr inbounds %node, ptr %list, i64 0, i32 0
; OUT:   %value = load i32, ptr %field, align 4, !tbaa !0
; OUT:   call void @llvm.memset.p0.i64(ptr align 4 %bytes, i8 0, i64 4, i1 false)
; OUT:   %zeros = call i32 @llvm.ctlz.i32(i32 %value, i1 false)
; OUT:   %printed = call i32 (ptr, ...) @printf(ptr getelementptr inbounds ([3 x i8], ptr @text, i32 0, i32 0), i32 %zeros)
; OUT:   ret i32 %printed
; OUT: }

declare i32 @printf(i8*, ...)
declare void @llvm.lifetime.start(i64, i8* nocapture)
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i32, i1)
!0 = metadata !{metadata !"int"}
; OUT: declare i32 @printf(ptr, ...)
; OUT: declare void @llvm.lifetime.start.p0(ptr captures(none)) #1
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #2
; OUT: declare i32 @llvm.ctlz.i32(i32, i1 immarg) #3
; OUT: attributes #0 = { memory(argmem: read) }
; OUT: attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: write) }
; OUT: attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; OUT: !0 = !{!"int"}
; --- Debug intrinsics become records.
define void @debug_calls(i32 %x) !dbg !0 {
  call void @llvm.dbg.value(metadata i32 %x, i64 0, metadata !1, metadata !DIExpression()), !dbg !2
  ret void
}
; OUT: define void @debug_calls(i32 %x) !dbg !0 {
; OUT:     #dbg_value(i32 %x, !1, !DIExpression(), !2)
; OUT:   ret void
; OUT: }
declare void @llvm.dbg.value(metadata, i64, metadata, metadata)
!0 = distinct !DISubprogram(name: "debug_calls")
!1 = !DILocalVariable(name: "x", scope: !0)
!2 = !DILocation(line: 1, scope: !0)
; OUT: !0 = distinct !DISubprogram(name: "debug_calls")
; OUT: !1 = !DILocalVariable(name: "x", scope: !0)
; OUT: !2 = !DILocation(line: 1, scope: !0)
; --- A triple without a data layout still decides the alignments.
target triple = "x86_64-pc-linux-gnu"
define i64 @aligned(ptr %p) {
  %x = load i64, ptr %p
  ret i64 %x
}
; OUT: target triple = "x86_64-pc-linux-gnu"
; OUT: define i64 @aligned(ptr %p) {
; OUT:   %x = load i64, ptr %p, align 8
; OUT:   ret i64 %x
; OUT: }
; --- Debug information from before LLVM 3.7 is left out of the bodies.
define void @obsolete(i32 %x) {
  call void @llvm.dbg.value(metadata !{i32 %x}, i64 0, metadata !1), !dbg !2
  ret void, !dbg !2
}
; OUT: define void @obsolete(i32 %x) {
; OUT:   ret void
; OUT: }
declare void @llvm.dbg.value(metadata, i64, metadata)
!llvm.module.flags = !{!0}
!0 = metadata !{i32 2, metadata !"Debug Info Version", i32 1}
!1 = metadata !{i32 786689, null}
!2 = metadata !{i32 1, i32 0, metadata !1, null}
; OUT: !llvm.module.flags = !{!0}
; OUT: !0 = !{i32 2, !"Debug Info Version", i32 1}
; ERR: <stdin>:3:70: warning: the debug information is too old to upgrade, or malformed, and is dropped
; ERR:   call void @llvm.dbg.value(metadata !{i32 %x}, i64 0, metadata !1), !dbg !2
; ERR:                                                                      ^
; --- Constructors gain their third field.
@llvm.global_ctors = appending global [1 x { i32, void ()* }] [{ i32, void ()* } { i32 65535, void ()* @start }]
declare void @start()
; OUT: @llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @start, ptr null }]
; OUT: declare void @start()
