; Nodes from LLVM 4 on get today's fields.
; RUN: opt --llvm=22
@g = global i32 0, !dbg !6
define void @f(i32* %p) !dbg !3 {
  call void @llvm.dbg.value(metadata i32* %p, i64 0, metadata !4, metadata !9), !dbg !5
  ret void, !dbg !5
}
; OUT: @g = global i32 0, !dbg !6
; OUT: define void @f(ptr %p) !dbg !3 {
; OUT:     #dbg_value(ptr %p, !4, !9, !5)
; OUT:   ret void, !dbg !5
; OUT: }
declare void @llvm.dbg.value(metadata, i64, metadata, metadata)
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, producer: "clang version 4.0.1", gnuPubnames: false)
!1 = !DIFile(filename: "a.c", directory: "", checksumkind: CSK_None, checksum: "")
!2 = !{!4}
!3 = distinct !DISubprogram(name: "f", scope: !8, unit: !0, flags: DIFlagPrototyped | DIFlagTrivial, variables: !2)
!4 = !DILocalVariable(name: "p", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
!6 = !DIGlobalVariableExpression(var: !7)
!7 = distinct !DIGlobalVariable(name: "g")
!8 = !DINamespace(name: "n", scope: null, file: !1, line: 1)
!9 = !DIExpression(DW_OP_plus, 8, DW_OP_minus, 4, DW_OP_deref)
; OUT: !llvm.dbg.cu = !{!0}
; OUT: !0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, producer: "clang version 4.0.1")
; OUT: !1 = !DIFile(filename: "a.c", directory: "")
; OUT: !2 = !{!4}
; OUT: !3 = distinct !DISubprogram(name: "f", scope: !8, unit: !0, flags: DIFlagPrototyped, retainedNodes: !2)
; OUT: !4 = !DILocalVariable(name: "p", scope: !3)
; OUT: !5 = !DILocation(line: 1, scope: !3)
; OUT: !6 = !DIGlobalVariableExpression(var: !7, expr: !DIExpression())
; OUT: !7 = distinct !DIGlobalVariable(name: "g")
; OUT: !8 = !DINamespace(name: "n", scope: null)
; OUT: !9 = !DIExpression(DW_OP_plus_uconst, 8, DW_OP_constu, 4, DW_OP_minus, DW_OP_deref)
; --- Those of LLVM 3.8 are dropped, but a loop keeps its hints.
define void @f() !dbg !1 {
  br label %loop, !dbg !2
loop:
  br label %loop, !llvm.loop !3
}
; OUT: define void @f() {
; OUT:   br label %loop
; OUT: loop:
; OUT:   br label %loop, !llvm.loop !3
; OUT: }
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, subprograms: !{!1})
!1 = distinct !DISubprogram(name: "f")
!2 = !DILocation(line: 1, scope: !1)
!3 = distinct !{!3, !2, !{!"llvm.loop.unroll.disable"}}
; OUT: !3 = distinct !{!3, !4}
; OUT: !4 = !{!"llvm.loop.unroll.disable"}
; ERR: <stdin>:3:19: warning: the debug information is too old to upgrade, or malformed, and is dropped
; ERR:   br label %loop, !dbg !2
; ERR:                   ^
; --- So is that of a function with a `!dbg` that is no location.
define void @f() !dbg !1 {
  call void @f(), !dbg !2
  ret void, !dbg !1
}
; OUT: define void @f() {
; OUT:   call void @f()
; OUT:   ret void
; OUT: }
!1 = distinct !DISubprogram(name: "f")
!2 = !DILocation(line: 1, scope: !1)
; ERR: <stdin>:4:13: warning: the debug information is too old to upgrade, or malformed, and is dropped
; ERR:   ret void, !dbg !1
; ERR:             ^
; --- Since LLVM 17 a unit lists only the imports outside of functions.
; RUN: opt --llvm=16
; RUN: opt --llvm=17
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, producer: "clang version 16.0.6", imports: !2)
!1 = !DIFile(filename: "a.cpp", directory: "")
!2 = !{!3, !4, !5}
!3 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !0, entity: !6)
!4 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !7, entity: !6)
!5 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !8, entity: !6)
!6 = !DINamespace(name: "n", scope: null)
!7 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition)
!8 = distinct !DILexicalBlock(scope: !7)
; OUT: !llvm.dbg.cu = !{!0}
; OUT: !0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, producer: "clang version 16.0.6", imports: !2)
; OUT: !1 = !DIFile(filename: "a.cpp", directory: "")
; OUT: !2 = !{!3, !4, !5}
; OUT: !3 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !0, entity: !6)
; OUT: !4 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !7, entity: !6)
; OUT: !5 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !8, entity: !6)
; OUT: !6 = !DINamespace(name: "n", scope: null)
; OUT: !7 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition)
; OUT: !8 = distinct !DILexicalBlock(scope: !7)
; OUT: !llvm.dbg.cu = !{!0}
; OUT: !0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, producer: "clang version 16.0.6", imports: !9)
; OUT: !1 = !DIFile(filename: "a.cpp", directory: "")
; OUT: !3 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !0, entity: !6)
; OUT: !6 = !DINamespace(name: "n", scope: null)
; OUT: !9 = !{!3}
