; Each version gets only the flags, constants and attributes that it reads.
; RUN: opt --llvm=15
; RUN: opt --llvm=19
; RUN: opt --llvm=21
@g = global ptr getelementptr inbounds nuw (i8, ptr @g, i64 1)
define range(i8 0, 9) i8 @f(ptr captures(none) dead_on_return %p, ptr captures(address) initializes((0, 4)) %q, i32 %x) memory(argmem: read, errnomem: write) {
  %a = or disjoint i32 %x, 1
  %b = zext nneg i32 %a to i64
  %c = icmp samesign ult i64 %b, 5
  %d = getelementptr nusw i8, ptr %p, i64 %b
  %e = load i8, ptr %d, !range !{i8 0, i8 2}
  %f = load i8, ptr %d, !range !{i8 0, i8 2}, !noundef !{}
  call void @reads(<2 x i8> splat (i8 1), <vscale x 2 x i8> splat (i8 1)) nocreateundeforpoison
  %t = trunc nuw i32 %x to i8
  ret i8 %t
}
declare void @reads(<2 x i8>, <vscale x 2 x i8>) memory(argmem: read, inaccessiblemem: read)
; OUT: @g = global ptr getelementptr inbounds (i8, ptr @g, i64 1)
; OUT: define i8 @f(ptr nocapture %p, ptr %q, i32 %x) {
; OUT:   %a = or i32 %x, 1
; OUT:   %b = zext i32 %a to i64
; OUT:   %c = icmp ult i64 %b, 5
; OUT:   %d = getelementptr i8, ptr %p, i64 %b
; OUT:   %e = load i8, ptr %d, align 1
; OUT:   %f = load i8, ptr %d, align 1, !range !0, !noundef !1
; OUT:   call void @reads(<2 x i8> <i8 1, i8 1>, <vscale x 2 x i8> shufflevector (<vscale x 2 x i8> insertelement (<vscale x 2 x i8> poison, i8 1, i64 0), <vscale x 2 x i8> poison, <vscale x 2 x i32> zeroinitializer))
; OUT:   %t = trunc i32 %x to i8
; OUT:   ret i8 %t
; OUT: }
; OUT: declare void @reads(<2 x i8>, <vscale x 2 x i8>) #0
; OUT: attributes #0 = { readonly inaccessiblemem_or_argmemonly }
; OUT: !0 = !{i8 0, i8 2}
; OUT: !1 = !{}
; OUT: @g = global ptr getelementptr inbounds nuw (i8, ptr @g, i64 1)
; OUT: define range(i8 0, 9) i8 @f(ptr nocapture %p, ptr initializes((0, 4)) %q, i32 %x) #0 {
; OUT:   %a = or disjoint i32 %x, 1
; OUT:   %b = zext nneg i32 %a to i64
; OUT:   %c = icmp ult i64 %b, 5
; OUT:   %d = getelementptr nusw i8, ptr %p, i64 %b
; OUT:   %e = load i8, ptr %d, align 1, !range !0
; OUT:   %f = load i8, ptr %d, align 1, !range !0, !noundef !1
; OUT:   call void @reads(<2 x i8> splat (i8 1), <vscale x 2 x i8> splat (i8 1))
; OUT:   %t = trunc nuw i32 %x to i8
; OUT:   ret i8 %t
; OUT: }
; OUT: declare void @reads(<2 x i8>, <vscale x 2 x i8>) #1
; OUT: attributes #0 = { memory(write, argmem: read, inaccessiblemem: none) }
; OUT: attributes #1 = { memory(argmem: read, inaccessiblemem: read) }
; OUT: !0 = !{i8 0, i8 2}
; OUT: !1 = !{}
; OUT: @g = global ptr getelementptr inbounds nuw (i8, ptr @g, i64 1)
; OUT: define range(i8 0, 9) i8 @f(ptr dead_on_return captures(none) %p, ptr captures(address) initializes((0, 4)) %q, i32 %x) #0 {
; OUT:   %a = or disjoint i32 %x, 1
; OUT:   %b = zext nneg i32 %a to i64
; OUT:   %c = icmp samesign ult i64 %b, 5
; OUT:   %d = getelementptr nusw i8, ptr %p, i64 %b
; OUT:   %e = load i8, ptr %d, align 1, !range !0
; OUT:   %f = load i8, ptr %d, align 1, !range !0, !noundef !1
; OUT:   call void @reads(<2 x i8> splat (i8 1), <vscale x 2 x i8> splat (i8 1))
; OUT:   %t = trunc nuw i32 %x to i8
; OUT:   ret i8 %t
; OUT: }
; OUT: declare void @reads(<2 x i8>, <vscale x 2 x i8>) #1
; OUT: attributes #0 = { memory(argmem: read, errnomem: write) }
; OUT: attributes #1 = { memory(argmem: read, inaccessiblemem: read) }
; OUT: !0 = !{i8 0, i8 2}
; OUT: !1 = !{}
; --- Intrinsics get their older forms.
; RUN: opt --llvm=15
@local = thread_local global i32 0
define double @f(i32 %x, double %d, <2 x i1> %mask, ...) {
  %a = alloca [3 x i64]
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.va_start.p0(ptr %a)
  %address = call ptr @llvm.threadlocal.address.p0(ptr @local)
  %order = call i8 @llvm.scmp.i8.i32(i32 %x, i32 0)
  store i8 %order, ptr %address
  call void @llvm.masked.store.v2i32.p0(<2 x i32> zeroinitializer, ptr align 8 %a, <2 x i1> %mask)
  %parts = call { double, i32 } @llvm.frexp.f64.i32(double %d)
  %t = call double @llvm.tan.f64(double %d)
  ret double %t
}
; OUT: @local = thread_local global i32 0
; OUT: define double @f(i32 %x, double %d, <2 x i1> %mask, ...) {
; OUT:   %1 = alloca i32, align 4
; OUT:   %a = alloca [3 x i64], align 8
; OUT:   call void @llvm.lifetime.start.p0(i64 24, ptr %a)
; OUT:   call void @llvm.va_start(ptr %a)
; OUT:   %2 = freeze i32 %x
; OUT:   %3 = freeze i32 0
; OUT:   %4 = icmp sgt i32 %2, %3
; OUT:   %5 = zext i1 %4 to i8
; OUT:   %6 = icmp slt i32 %2, %3
; OUT:   %7 = zext i1 %6 to i8
; OUT:   %8 = sub i8 %5, %7
; OUT:   store i8 %8, ptr @local, align 1
; OUT:   call void @llvm.masked.store.v2i32.p0(<2 x i32> zeroinitializer, ptr %a, i32 8, <2 x i1> %mask)
; OUT:   %9 = call double @frexp(double %d, ptr %1)
; OUT:   %10 = insertvalue { double, i32 } poison, double %9, 0
; OUT:   %11 = load i32, ptr %1, align 4
; OUT:   %12 = insertvalue { double, i32 } %10, i32 %11, 1
; OUT:   %t = call double @tan(double %d)
; OUT:   ret double %t
; OUT: }
declare { double, i32 } @llvm.frexp.f64.i32(double)
; OUT: declare void @llvm.lifetime.start.p0(i64 immarg, ptr nocapture) #0
; OUT: declare void @llvm.masked.store.v2i32.p0(<2 x i32>, ptr nocapture, i32 immarg, <2 x i1>) #1
; OUT: declare void @llvm.va_start(ptr) #2
; OUT: declare double @frexp(double, ptr)
; OUT: declare double @tan(double)
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn argmemonly }
; OUT: attributes #1 = { nocallback nofree nosync nounwind willreturn writeonly argmemonly }
; OUT: attributes #2 = { nocallback nofree nosync nounwind willreturn }
; --- Records become calls, and nodes lose their newer fields.
define void @f(i32 %x, ptr %p) !dbg !3 {
  #dbg_value(!DIArgList(i32 %x, i32 1), !4, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !5)
  store i32 %x, ptr %p, !DIAssignID !7
  #dbg_assign(i32 %x, !4, !DIExpression(), !7, ptr %p, !DIExpression(), !5)
  #dbg_label(!6, !5)
  ret void, !dbg !5
}
; OUT: define void @f(i32 %x, ptr %p) !dbg !3 {
; OUT:   call void @llvm.dbg.value(metadata !DIArgList(i32 %x, i32 1), metadata !4, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)), !dbg !5
; OUT:   store i32 %x, ptr %p, align 4
; OUT:   call void @llvm.dbg.value(metadata i32 %x, metadata !4, metadata !DIExpression()), !dbg !5
; OUT:   call void @llvm.dbg.label(metadata !6), !dbg !5
; OUT:   ret void, !dbg !5
; OUT: }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C17, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0, retainedNodes: !8, keyInstructions: true)
!4 = !DILocalVariable(name: "x", scope: !3)
!5 = !DILocation(line: 1, scope: !3, atomGroup: 1, atomRank: 1)
!6 = !DILabel(scope: !3, name: "l", file: !1, line: 1, column: 2)
!7 = distinct !DIAssignID()
!8 = !{!4, !9}
!9 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !3, entity: !3)
; OUT: declare void @llvm.dbg.label(metadata)
; OUT: declare void @llvm.dbg.value(metadata, metadata, metadata)
; OUT: !llvm.dbg.cu = !{!0}
; OUT: !llvm.module.flags = !{!2}
; OUT: !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
; OUT: !1 = !DIFile(filename: "a.c", directory: "")
; OUT: !2 = !{i32 2, !"Debug Info Version", i32 3}
; OUT: !3 = distinct !DISubprogram(name: "f", unit: !0, retainedNodes: !10)
; OUT: !4 = !DILocalVariable(name: "x", scope: !3)
; OUT: !5 = !DILocation(line: 1, scope: !3)
; OUT: !6 = !DILabel(scope: !3, name: "l", file: !1, line: 1)
; OUT: !10 = !{!4}
; --- The default is the version that the input names.
; RUN: opt -passes=function-attrs
define i8 @f(ptr %p) {
  %x = load i8, ptr %p
  %stack = call ptr @llvm.stacksave()
  ret i8 %x
}
; OUT: define i8 @f(ptr readonly nocapture %p) #0 {
; OUT:   %x = load i8, ptr %p, align 1
; OUT:   %stack = call ptr @llvm.stacksave()
; OUT:   ret i8 %x
; OUT: }
declare ptr @llvm.stacksave()
!llvm.ident = !{!{!"Debian clang version 16.0.6"}}
; OUT: declare ptr @llvm.stacksave() #1
; OUT: attributes #0 = { nofree norecurse nosync nounwind willreturn }
; OUT: attributes #1 = { nocallback nofree nosync nounwind willreturn }
; OUT: !llvm.ident = !{!0}
; OUT: !0 = !{!"Debian clang version 16.0.6"}
; --- Unless its syntax shows that a later one wrote it.
define i1 @f(ptr %p, i8 %y) {
  %x = load i8, ptr %p
  %c = icmp samesign ult i8 %x, %y
  ret i1 %c
}
; OUT: define i1 @f(ptr readonly nocapture %p, i8 %y) #0 {
; OUT:   %x = load i8, ptr %p, align 1
; OUT:   %c = icmp samesign ult i8 %x, %y
; OUT:   ret i1 %c
; OUT: }
!llvm.ident = !{!{!"rustc version 1.63.0"}}
; OUT: attributes #0 = { nofree norecurse nosync nounwind willreturn memory(argmem: read) }
; OUT: !llvm.ident = !{!0}
; OUT: !0 = !{!"rustc version 1.63.0"}
; --- Before LLVM 17 the result of `asm goto` exists only if it does not jump. Coming round again makes a new one.
; RUN: opt --llvm=16
define i32 @f() {
  br label %again
again:
  %r = callbr i32 asm "", "=r,!i"() to label %done [label %again]
done:
  ret i32 %r
}
; OUT: define i32 @f() {
; OUT:   br label %again
; OUT: again:
; OUT:   %r = callbr i32 asm "", "=r,!i"()
; OUT:           to label %done [label %again]
; OUT: done:
; OUT:   ret i32 %r
; OUT: }
; --- The default falls to the last version with the calling convention, which has `nocapture`.
; RUN: opt -passes=verify
declare webkit_jscc void @f(ptr captures(none))
; OUT: declare webkit_jscc void @f(ptr nocapture)
; --- What is only printed back keeps an attribute that promises nothing.
; RUN: opt
; RUN: opt --llvm=22
@g = global [0 x i32] []
declare void @f(ptr captures(address, provenance))
; OUT: @g = global [0 x i32] poison
; OUT: declare void @f(ptr captures(address, provenance))
; OUT: @g = global [0 x i32] poison
; OUT: declare void @f(ptr)
