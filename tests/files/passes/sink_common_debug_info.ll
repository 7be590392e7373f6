; RUN: opt -passes=sink-common -verify-each
declare i32 @g(i32)
define i32 @a_record_follows_its_value(i1 %c) !dbg !3 {
  br i1 %c, label %a, label %b, !dbg !5
a:
  %x = call i32 @g(i32 1), !dbg !5
    #dbg_value(i32 %x, !4, !DIExpression(), !5)
  br label %j
b:
  %y = call i32 @g(i32 2), !dbg !6
  br label %j
j:
  %p = phi i32 [%x, %a], [%y, %b]
    #dbg_value(i32 %p, !4, !DIExpression(), !5)
  ret i32 %p
}
; OUT: declare i32 @g(i32)
; OUT: define i32 @a_record_follows_its_value(i1 %c) !dbg !3 {
; OUT:   br i1 %c, label %a, label %b, !dbg !5
; OUT: a:
; OUT:     #dbg_value(i32 poison, !4, !DIExpression(), !5)
; OUT:   br label %j
; OUT: b:
; OUT:   br label %j
; OUT: j:
; OUT:   %1 = phi i32 [ 1, %a ], [ 2, %b ]
; OUT:   %x = call i32 @g(i32 %1), !dbg !7
; OUT:     #dbg_value(i32 %x, !4, !DIExpression(), !5)
; OUT:   ret i32 %x
; OUT: }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "x", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
!6 = !DILocation(line: 2, scope: !3)
; OUT: !llvm.dbg.cu = !{!0}
; OUT: !llvm.module.flags = !{!2}
; OUT: !0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
; OUT: !1 = !DIFile(filename: "a.c", directory: "/")
; OUT: !2 = !{i32 2, !"Debug Info Version", i32 3}
; OUT: !3 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition)
; OUT: !4 = !DILocalVariable(name: "x", scope: !3)
; OUT: !5 = !DILocation(line: 1, scope: !3)
; OUT: !7 = !DILocation(line: 0, scope: !3)
