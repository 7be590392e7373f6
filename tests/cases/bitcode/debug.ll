; Each kind of debug node and record that LLVM 15 already had.
@g = global i32 0, !dbg !30

define i32 @f(i32 %x) !dbg !40 {
  call void @llvm.dbg.value(metadata i32 %y, metadata !42, metadata !DIExpression()), !dbg !50
  %slot = alloca i32
  call void @llvm.dbg.declare(metadata ptr %slot, metadata !43, metadata !DIExpression(DW_OP_plus_uconst, 4)), !dbg !50
  %y = add i32 %x, 1, !dbg !50
  call void @llvm.dbg.value(metadata !DIArgList(i32 %x, i32 7), metadata !42, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)), !dbg !50
  br label %next, !dbg !50
next:
  %z = phi i32 [ %y, %0 ]
  call void @llvm.dbg.label(metadata !44), !dbg !50
  call void @llvm.dbg.value(metadata i32 %z, metadata !42, metadata !DIExpression()), !dbg !50
  call void @llvm.dbg.value(metadata !{}, metadata !43, metadata !DIExpression()), !dbg !50
  ret i32 %z, !dbg !51
}

declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.label(metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!others = !{!20, !21, !22, !23, !24, !25}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "hand", isOptimized: true, flags: "-x", runtimeVersion: 2, splitDebugFilename: "a.dwo", emissionKind: FullDebug, enums: !{!10}, retainedTypes: !{!6, !12}, globals: !{!30}, imports: !{!32}, macros: !{!34}, dwoId: 18446744073709551615, splitDebugInlining: false, debugInfoForProfiling: true, nameTableKind: GNU, rangesBaseAddress: true, sysroot: "/", sdk: "kit")
!1 = !DIFile(filename: "a.cc", directory: "", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, align: 16, encoding: DW_ATE_signed, flags: DIFlagBigEndian)
!4 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64, dwarfAddressSpace: 0)
!5 = !DINamespace(name: "n", scope: null, exportSymbols: true)
!6 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "C", scope: !5, file: !1, line: 3, size: 64, align: 32, flags: DIFlagPublic | DIFlagTypePassByValue, elements: !{!7}, runtimeLang: DW_LANG_ObjC, vtableHolder: !6, templateParams: !{!8, !9}, identifier: "_C")
!7 = !DIDerivedType(tag: DW_TAG_member, name: "m", scope: !6, file: !1, line: 4, baseType: !4, size: 3, offset: 33, flags: DIFlagBitField, extraData: i64 32, annotations: !{!{!"a", !"b"}})
!8 = !DITemplateTypeParameter(name: "T", type: !3, defaulted: true)
!9 = !DITemplateValueParameter(name: "V", type: !4, value: ptr @g)
!10 = !DICompositeType(tag: DW_TAG_enumeration_type, baseType: !3, elements: !11)
!11 = !{!DIEnumerator(name: "low", value: -5), !DIEnumerator(name: "high", value: 18446744073709551615, isUnsigned: true), !DIEnumerator(name: "wide", value: -170141183460469231731687303715884105727)}
!12 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, elements: !13, dataLocation: !DIExpression(DW_OP_push_object_address), rank: 3)
!13 = !{!DISubrange(count: -1, lowerBound: 0), !DISubrange(upperBound: !31, stride: 8), !DIGenericSubrange(count: 4, lowerBound: -1, stride: !DIExpression(DW_OP_lit0))}
!20 = !DIStringType(name: "s", stringLength: !31, stringLocationExpression: !DIExpression(DW_OP_deref), size: 8, encoding: DW_ATE_ASCII)
!21 = !DIObjCProperty(name: "p", file: !1, line: 5, attributes: 7, type: !3)
!22 = !DIModule(scope: null, name: "M", configMacros: "-DX", includePath: "/i", apinotes: "notes", file: !1, line: 6, isDecl: true)
!23 = !DICommonBlock(scope: !40, declaration: !31, name: "b", file: !1, line: 7)
!24 = !GenericDINode(tag: DW_TAG_entry_point, header: "h", operands: {!3, null})
!25 = !DIFile(filename: "b.cc", directory: "/d", source: "int x;")
!30 = !DIGlobalVariableExpression(var: !31, expr: !DIExpression())
!31 = distinct !DIGlobalVariable(name: "g", linkageName: "_g", scope: !0, file: !1, line: 8, type: !3, isLocal: true, isDefinition: true, align: 64)
!32 = !DIImportedEntity(tag: DW_TAG_imported_module, name: "i", scope: !0, entity: !5, file: !1, line: 9)
!34 = !DIMacroFile(line: 1, file: !1, nodes: !{!DIMacro(type: DW_MACINFO_define, line: 2, name: "X", value: "1")})
!40 = distinct !DISubprogram(name: "f", linkageName: "_f", scope: !6, file: !1, line: 10, type: !41, scopeLine: 11, containingType: !6, virtualIndex: 2, thisAdjustment: -8, flags: DIFlagPrototyped, spFlags: DISPFlagVirtual | DISPFlagDefinition, unit: !0, retainedNodes: !{!42, !44}, thrownTypes: !{!3}, targetFuncName: "t")
!41 = !DISubroutineType(flags: DIFlagLValueReference, cc: DW_CC_LLVM_vectorcall, types: !{null, !3})
!42 = !DILocalVariable(name: "x", arg: 1, scope: !40, file: !1, line: 10, type: !3, flags: DIFlagArtificial, align: 32)
!43 = !DILocalVariable(scope: !45, type: !3)
!44 = !DILabel(scope: !40, name: "next", file: !1, line: 12)
!45 = distinct !DILexicalBlock(scope: !40, file: !1, line: 11, column: 3)
!46 = distinct !DISubprogram(name: "inlined", scope: null, type: !41, isLocal: true, isOptimized: true, unit: !0)
!50 = !DILocation(line: 11, column: 65535, scope: !45)
!51 = !DILocation(line: 0, scope: !DILexicalBlockFile(scope: !46, file: !1, discriminator: 2), inlinedAt: !52, isImplicitCode: true)
!52 = distinct !DILocation(line: 12, scope: !40)
