; What LLVM 16 to 22 have added.
target datalayout = "e-p1:32:32"

@table = global [4 x ptr] zeroinitializer, code_model "large"
@inner = global ptr getelementptr inbounds nuw inrange(-8, 16) (i8, ptr @table, i64 8)
@signed = global [3 x ptr] [ptr ptrauth (ptr @table, i32 1), ptr ptrauth (ptr @table, i32 2, i64 0, ptr @inner), ptr ptrauth (ptr @table, i32 3, i64 4, ptr null, ptr @inner)]

declare range(i128 -5, 18446744073709551616) i128 @promises(ptr captures(address_is_null, ret: address, provenance) initializes((-4, 0), (8, 12)) dead_on_return, float nofpclass(nan pzero), i8 range(i8 -3, 4), target("name", i8, 3)) memory(read, argmem: readwrite, errnomem: none, target_mem1: write) nocreateundeforpoison

define void @flags(i32 %x, ptr %p, double %d) !dbg !10 {
  %slot = alloca i32, !DIAssignID !20
    #dbg_assign(i32 poison, !11, !DIExpression(), !20, ptr %slot, !DIExpression(DW_OP_deref), !13)
  %a = or disjoint i32 %x, 1, !dbg !13
    #dbg_declare_value(i32 %a, !11, !DIExpression(), !13)
    #dbg_label(!12, !13)
  %b = zext nneg i32 %a to i64
  %c = trunc nuw i64 %b to i8
  %e = icmp samesign ult i8 %c, 4
  %f = getelementptr nusw i8, ptr %p, i64 %b
  %g = fptrunc contract double %d to float
  %h = uitofp nneg i8 %c to float
  %i = ptrtoaddr ptr %f to i64
  %j = atomicrmw usub_sat ptr %p, i32 1 monotonic
  %k = atomicrmw fminimum ptr %p, float %g monotonic
  %l = add <vscale x 4 x i32> splat (i32 5), zeroinitializer
  call riscv_vls_cc(64) void %p() [ "mode"(metadata !"fast") ]
  %m = call i32 @llvm.ssa.copy.i32(i32 %x)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_C, sourceLanguageVersion: 201112, file: !1, retainedTypes: !{!3, !4, !5, !6, !7, !8})
!1 = !DIFile(filename: "a.c", directory: "/", source: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, dataSize: 17, num_extra_inhabitants: 2)
!4 = !DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: !3, ptrAuthKey: 2, ptrAuthIsAddressDiscriminated: true, ptrAuthExtraDiscriminator: 1234, ptrAuthIsaPointer: false, ptrAuthAuthenticatesNullValues: true)
!5 = !DIDerivedType(tag: DW_TAG_member, baseType: !3, size: 8, offset: !DIExpression(DW_OP_constu, 3))
!6 = !DICompositeType(tag: DW_TAG_enumeration_type, baseType: !3, num_extra_inhabitants: 1, specification: !3, enumKind: DW_APPLE_ENUM_KIND_Closed)
!7 = !DISubrangeType(name: "r", scope: !0, file: !1, line: 2, size: 8, align: 8, baseType: !3, lowerBound: i64 -7, upperBound: i32 9)
!8 = !DIFixedPointType(name: "q", size: 16, encoding: DW_ATE_signed_fixed, kind: Rational, numerator: -3, denominator: -36893488147419103232)
!10 = distinct !DISubprogram(name: "flags", type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0, keyInstructions: true)
!11 = !DILocalVariable(name: "v", scope: !10, type: !3)
!12 = !DILabel(scope: !10, name: "l", file: !1, line: 3, column: 4, isArtificial: true, coroSuspendIdx: 0)
!13 = !DILocation(line: 1, scope: !10, atomGroup: 5, atomRank: 2)
!20 = distinct !DIAssignID()
