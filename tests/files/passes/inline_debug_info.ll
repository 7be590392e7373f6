; RUN: opt -passes=sroa,inline,instcombine,globaldce -verify-each --validate --timeout=300
define internal i32 @twice(i32 %x) !dbg !3 {
  %slot = alloca i32
  store i32 %x, ptr %slot
    #dbg_declare(ptr %slot, !5, !DIExpression(), !7)
  %v = load i32, ptr %slot, !dbg !7
  %r = shl i32 %v, 1, !dbg !7
  ret i32 %r, !dbg !7
}
define i32 @outer(i32 %y) !dbg !4 {
  %r = call i32 @twice(i32 %y), !dbg !8
  ret i32 %r, !dbg !8
}
; OUT: define i32 @outer(i32 %y) !dbg !4 {
; OUT:     #dbg_value(i32 %y, !5, !DIExpression(), !9)
; OUT:   %r = shl i32 %y, 1, !dbg !9
; OUT:   ret i32 %r, !dbg !8
; OUT: }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "twice", file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
!4 = distinct !DISubprogram(name: "outer", file: !1, line: 2, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "x", arg: 1, scope: !3, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 1, column: 5, scope: !3)
!8 = !DILocation(line: 2, column: 9, scope: !4)
; OUT: !llvm.dbg.cu = !{!0}
; OUT: !llvm.module.flags = !{!2}
; OUT: !0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
; OUT: !1 = !DIFile(filename: "a.c", directory: "")
; OUT: !2 = !{i32 2, !"Debug Info Version", i32 3}
; OUT: !3 = distinct !DISubprogram(name: "twice", file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
; OUT: !4 = distinct !DISubprogram(name: "outer", file: !1, line: 2, spFlags: DISPFlagDefinition, unit: !0)
; OUT: !5 = !DILocalVariable(name: "x", arg: 1, scope: !3, type: !6)
; OUT: !6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
; OUT: !8 = !DILocation(line: 2, column: 9, scope: !4)
; OUT: !9 = !DILocation(line: 1, column: 5, scope: !3, inlinedAt: !10)
; OUT: !10 = distinct !DILocation(line: 2, column: 9, scope: !4)
; ERR: validated: 3 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=inline -verify-each
define internal void @assigns_a_lost_value(ptr %p) !dbg !3 {
  store i32 1, ptr %p, !dbg !6, !DIAssignID !7
    #dbg_assign(!{}, !5, !DIExpression(), !7, ptr %p, !DIExpression(), !6)
  ret void
}
define void @caller(ptr %p) !dbg !8 {
  call void @assigns_a_lost_value(ptr %p), !dbg !DILocation(line: 5, scope: !8)
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "x", scope: !3, file: !1, line: 1)
!6 = !DILocation(line: 2, scope: !3)
!7 = distinct !DIAssignID()
!8 = distinct !DISubprogram(name: "g", file: !1, line: 4, type: !4, spFlags: DISPFlagDefinition, unit: !0)
; OUT: define internal void @assigns_a_lost_value(ptr %p) !dbg !3 {
; OUT:   store i32 1, ptr %p, align 4, !dbg !6, !DIAssignID !7
; OUT:     #dbg_assign(!9, !5, !DIExpression(), !7, ptr %p, !DIExpression(), !6)
; OUT:   ret void
; OUT: }
; OUT: define void @caller(ptr %p) !dbg !8 {
; OUT:   store i32 1, ptr %p, align 4, !dbg !10
; OUT:     #dbg_value(!9, !5, !DIExpression(), !10)
; OUT:   ret void
; OUT: }
; OUT: !llvm.dbg.cu = !{!0}
; OUT: !llvm.module.flags = !{!2}
; OUT: !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
; OUT: !1 = !DIFile(filename: "a.c", directory: "")
; OUT: !2 = !{i32 2, !"Debug Info Version", i32 3}
; OUT: !3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
; OUT: !4 = !DISubroutineType(types: !{})
; OUT: !5 = !DILocalVariable(name: "x", scope: !3, file: !1, line: 1)
; OUT: !6 = !DILocation(line: 2, scope: !3)
; OUT: !7 = distinct !DIAssignID()
; OUT: !8 = distinct !DISubprogram(name: "g", file: !1, line: 4, type: !4, spFlags: DISPFlagDefinition, unit: !0)
; OUT: !9 = !{}
; OUT: !10 = !DILocation(line: 2, scope: !3, inlinedAt: !11)
; OUT: !11 = distinct !DILocation(line: 5, scope: !8)
