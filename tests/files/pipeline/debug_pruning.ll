; RUN: opt -passes=always-inline,instsimplify -S
; Each function has a dead instruction, because only an edited body is pruned.

define internal i32 @same(i32 %x) alwaysinline !dbg !10 {
    #dbg_value(i32 %x, !11, !DIExpression(), !12)
  ret i32 %x, !dbg !12
}
; OUT: define internal i32 @same(i32 %x) #0 !dbg !10 {
; OUT:     #dbg_value(i32 %x, !11, !DIExpression(), !12)
; OUT:   ret i32 %x, !dbg !12
; OUT: }
define internal i32 @square(i32 %x) alwaysinline !dbg !13 {
    #dbg_value(i32 %x, !14, !DIExpression(), !15)
  %r = mul i32 %x, %x, !dbg !16
  ret i32 %r, !dbg !16
}
; OUT: define internal i32 @square(i32 %x) #0 !dbg !13 {
; OUT:     #dbg_value(i32 %x, !14, !DIExpression(), !15)
; OUT:   %r = mul i32 %x, %x, !dbg !16
; OUT:   ret i32 %r, !dbg !16
; OUT: }

; Nothing is left of @same, so its parameter goes. That of @square stays, and shares the product's location.
define i32 @inlined(i32 %x) !dbg !20 {
  %dead = add i32 %x, 0
  %a = call i32 @same(i32 %x), !dbg !21
  %b = call i32 @square(i32 %a), !dbg !21
  ret i32 %b, !dbg !21
}
; OUT: define i32 @inlined(i32 %x) !dbg !20 {
; OUT:     #dbg_value(i32 %x, !14, !DIExpression(), !44)
; OUT:   %r = mul i32 %x, %x, !dbg !44
; OUT:   ret i32 %r, !dbg !21
; OUT: }

define void @repeated(i32 %x, i32 %y, i64 %whole) !dbg !30 {
  %dead = add i32 %x, 0
  ; The first is overwritten at once. The second is about other bits, and stays.
    #dbg_value(i32 %y, !31, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !33)
    #dbg_value(i32 %y, !31, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !33)
    #dbg_value(i32 %x, !31, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !33)
  call void @work(), !dbg !33
  ; This one says nothing new.
    #dbg_value(i32 %x, !31, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !33)
  call void @work(), !dbg !33
    #dbg_value(i64 %whole, !31, !DIExpression(), !33)
  call void @work(), !dbg !33
  ; After the whole variable has changed, the same record is news.
    #dbg_value(i32 %x, !31, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !33)
  call void @work(), !dbg !33
  br label %loop
loop:
  ; So it is in another block, which the back edge enters with another value.
    #dbg_value(i32 %x, !31, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !33)
  call void @work(), !dbg !33
    #dbg_value(i32 %y, !31, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !33)
  call void @work(), !dbg !33
  br label %loop
}
; OUT: define void @repeated(i32 %x, i32 %y, i64 %whole) !dbg !30 {
; OUT:     #dbg_value(i32 %y, !31, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !33)
; OUT:     #dbg_value(i32 %x, !31, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !33)
; OUT:   call void @work(), !dbg !33
; OUT:   call void @work(), !dbg !33
; OUT:     #dbg_value(i64 %whole, !31, !DIExpression(), !33)
; OUT:   call void @work(), !dbg !33
; OUT:     #dbg_value(i32 %x, !31, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !33)
; OUT:   call void @work(), !dbg !33
; OUT:   br label %loop
; OUT: loop:
; OUT:     #dbg_value(i32 %x, !31, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !33)
; OUT:   call void @work(), !dbg !33
; OUT:     #dbg_value(i32 %y, !31, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !33)
; OUT:   call void @work(), !dbg !33
; OUT:   br label %loop
; OUT: }

; `never` keeps one record. `once` has a value, which each poison record must end.
define void @unavailable(i64 %x) !dbg !40 {
  %dead = add i64 %x, 0
    #dbg_value(i64 poison, !41, !DIExpression(), !43)
    #dbg_value(i64 poison, !42, !DIExpression(), !43)
  call void @work(), !dbg !43
  br label %next
next:
    #dbg_value(i64 poison, !41, !DIExpression(), !43)
    #dbg_value(i64 %x, !42, !DIExpression(), !43)
  call void @work(), !dbg !43
    #dbg_value(i64 poison, !42, !DIExpression(), !43)
  ret void
}
; OUT: define void @unavailable(i64 %x) !dbg !40 {
; OUT:     #dbg_value(i64 poison, !42, !DIExpression(), !43)
; OUT:   call void @work(), !dbg !43
; OUT:   br label %next
; OUT: next:
; OUT:     #dbg_value(i64 poison, !41, !DIExpression(), !43)
; OUT:     #dbg_value(i64 %x, !42, !DIExpression(), !43)
; OUT:   call void @work(), !dbg !43
; OUT:     #dbg_value(i64 poison, !42, !DIExpression(), !43)
; OUT:   ret void
; OUT: }

declare void @work()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!10 = distinct !DISubprogram(name: "same", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocalVariable(name: "of_same", scope: !10, type: !4)
!12 = !DILocation(line: 1, scope: !10)
!13 = distinct !DISubprogram(name: "square", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!14 = !DILocalVariable(name: "of_square", scope: !13, type: !4)
!15 = !DILocation(line: 2, scope: !13)
!16 = !DILocation(line: 3, scope: !13)
!20 = distinct !DISubprogram(name: "inlined", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocation(line: 4, scope: !20)
!30 = distinct !DISubprogram(name: "repeated", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!31 = !DILocalVariable(name: "pair", scope: !30, type: !5)
!33 = !DILocation(line: 5, scope: !30)
!40 = distinct !DISubprogram(name: "unavailable", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!41 = !DILocalVariable(name: "never", scope: !40, type: !5)
!42 = !DILocalVariable(name: "once", scope: !40, type: !5)
!43 = !DILocation(line: 6, scope: !40)
; OUT: declare void @work()
; OUT: attributes #0 = { alwaysinline }
; OUT: !llvm.dbg.cu = !{!0}
; OUT: !llvm.module.flags = !{!2}
; OUT: !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
; OUT: !1 = !DIFile(filename: "a.c", directory: "")
; OUT: !2 = !{i32 2, !"Debug Info Version", i32 3}
; OUT: !3 = !DISubroutineType(types: !{})
; OUT: !4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
; OUT: !5 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
; OUT: !10 = distinct !DISubprogram(name: "same", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
; OUT: !11 = !DILocalVariable(name: "of_same", scope: !10, type: !4)
; OUT: !12 = !DILocation(line: 1, scope: !10)
; OUT: !13 = distinct !DISubprogram(name: "square", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
; OUT: !14 = !DILocalVariable(name: "of_square", scope: !13, type: !4)
; OUT: !15 = !DILocation(line: 2, scope: !13)
; OUT: !16 = !DILocation(line: 3, scope: !13)
; OUT: !20 = distinct !DISubprogram(name: "inlined", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
; OUT: !21 = !DILocation(line: 4, scope: !20)
; OUT: !30 = distinct !DISubprogram(name: "repeated", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
; OUT: !31 = !DILocalVariable(name: "pair", scope: !30, type: !5)
; OUT: !33 = !DILocation(line: 5, scope: !30)
; OUT: !40 = distinct !DISubprogram(name: "unavailable", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
; OUT: !41 = !DILocalVariable(name: "never", scope: !40, type: !5)
; OUT: !42 = !DILocalVariable(name: "once", scope: !40, type: !5)
; OUT: !43 = !DILocation(line: 6, scope: !40)
; OUT: !44 = !DILocation(line: 3, scope: !13, inlinedAt: !45)
; OUT: !45 = distinct !DILocation(line: 4, scope: !20)
