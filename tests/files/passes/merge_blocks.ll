; RUN: opt -passes=merge-blocks --validate --timeout=300
declare void @fail(i32) noreturn
declare void @use(i32)

define void @two_failures(i1 %a, i1 %b) {
entry:
  br i1 %a, label %first, label %next
first:
  call void @fail(i32 1)
  unreachable
next:
  br i1 %b, label %second, label %done
second:
  call void @fail(i32 1)
  unreachable
done:
  ret void
}
define void @other_argument(i1 %a) {
entry:
  br i1 %a, label %first, label %second
first:
  call void @fail(i32 1)
  unreachable
second:
  call void @fail(i32 2)
  unreachable
}
define void @nomerge(i1 %a) {
entry:
  br i1 %a, label %first, label %second
first:
  call void @fail(i32 1) nomerge
  unreachable
second:
  call void @fail(i32 1) nomerge
  unreachable
}
define void @convergent(i1 %a) convergent {
entry:
  br i1 %a, label %first, label %second
first:
  call void @use(i32 1) convergent
  ret void
second:
  call void @use(i32 1) convergent
  ret void
}
define i32 @keeps_only_common_promises(i1 %a, ptr %p) {
entry:
  br i1 %a, label %first, label %second
first:
  %x = load i32, ptr %p, !range !0
  %y = add nsw nuw i32 %x, 1
  br label %join
second:
  %v = load i32, ptr %p, !noundef !{}
  %w = add nsw i32 %v, 1
  br label %join
join:
  %r = phi i32 [ %y, %first ], [ %w, %second ]
  ret i32 %r
}
define i32 @other_result(i1 %a) {
entry:
  br i1 %a, label %first, label %second
first:
  call void @use(i32 1)
  br label %join
second:
  call void @use(i32 1)
  br label %join
join:
  %r = phi i32 [ 1, %first ], [ 2, %second ]
  ret i32 %r
}
define i32 @joins_phis(i1 %a, i1 %b) {
entry:
  br i1 %a, label %left, label %right
left:
  br i1 %b, label %first, label %out
right:
  br i1 %b, label %out, label %second
first:
  %x = phi i32 [ 1, %left ]
  ret i32 %x
second:
  %y = phi i32 [ 2, %right ]
  ret i32 %y
out:
  ret i32 0
}
define i32 @phis_disagree_on_one_predecessor(i1 %a) {
entry:
  br i1 %a, label %first, label %second
first:
  %x = phi i32 [ 1, %entry ]
  ret i32 %x
second:
  %y = phi i32 [ 2, %entry ]
  ret i32 %y
}
!0 = !{i32 0, i32 9}
; OUT: declare void @fail(i32) #0
; OUT: declare void @use(i32)
; OUT: define void @two_failures(i1 %a, i1 %b) {
; OUT: entry:
; OUT:   br i1 %a, label %first, label %next
; OUT: first:
; OUT:   call void @fail(i32 1)
; OUT:   unreachable
; OUT: next:
; OUT:   br i1 %b, label %first, label %done
; OUT: done:
; OUT:   ret void
; OUT: }
; OUT: define void @other_argument(i1 %a) {
; OUT: entry:
; OUT:   br i1 %a, label %first, label %second
; OUT: first:
; OUT:   call void @fail(i32 1)
; OUT:   unreachable
; OUT: second:
; OUT:   call void @fail(i32 2)
; OUT:   unreachable
; OUT: }
; OUT: define void @nomerge(i1 %a) {
; OUT: entry:
; OUT:   br i1 %a, label %first, label %second
; OUT: first:
; OUT:   call void @fail(i32 1) #2
; OUT:   unreachable
; OUT: second:
; OUT:   call void @fail(i32 1) #2
; OUT:   unreachable
; OUT: }
; OUT: define void @convergent(i1 %a) #1 {
; OUT: entry:
; OUT:   br i1 %a, label %first, label %second
; OUT: first:
; OUT:   call void @use(i32 1) #1
; OUT:   ret void
; OUT: second:
; OUT:   call void @use(i32 1) #1
; OUT:   ret void
; OUT: }
; OUT: define i32 @keeps_only_common_promises(i1 %a, ptr %p) {
; OUT: entry:
; OUT:   br i1 %a, label %first, label %first
; OUT: first:
; OUT:   %x = load i32, ptr %p, align 4
; OUT:   %y = add nsw i32 %x, 1
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i32 [ %y, %first ]
; OUT:   ret i32 %r
; OUT: }
; OUT: define i32 @other_result(i1 %a) {
; OUT: entry:
; OUT:   br i1 %a, label %first, label %second
; OUT: first:
; OUT:   call void @use(i32 1)
; OUT:   br label %join
; OUT: second:
; OUT:   call void @use(i32 1)
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i32 [ 1, %first ], [ 2, %second ]
; OUT:   ret i32 %r
; OUT: }
; OUT: define i32 @joins_phis(i1 %a, i1 %b) {
; OUT: entry:
; OUT:   br i1 %a, label %left, label %right
; OUT: left:
; OUT:   br i1 %b, label %first, label %out
; OUT: right:
; OUT:   br i1 %b, label %out, label %first
; OUT: first:
; OUT:   %x = phi i32 [ 1, %left ], [ 2, %right ]
; OUT:   ret i32 %x
; OUT: out:
; OUT:   ret i32 0
; OUT: }
; OUT: define i32 @phis_disagree_on_one_predecessor(i1 %a) {
; OUT: entry:
; OUT:   br i1 %a, label %first, label %second
; OUT: first:
; OUT:   %x = phi i32 [ 1, %entry ]
; OUT:   ret i32 %x
; OUT: second:
; OUT:   %y = phi i32 [ 2, %entry ]
; OUT:   ret i32 %y
; OUT: }
; OUT: attributes #0 = { noreturn }
; OUT: attributes #1 = { convergent }
; OUT: attributes #2 = { nomerge }
; ERR: validated: 3 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=merge-blocks -verify-each
declare void @work()
declare void @release(ptr)
declare i32 @setjmp(ptr) returns_twice
declare i32 @personality(...)

define void @chain_of_cleanups(ptr %p) personality ptr @personality {
entry:
  invoke void @work() to label %next unwind label %pad1
next:
  invoke void @work() to label %last unwind label %pad2
last:
  invoke void @work() to label %done unwind label %catches
pad1:
  %e1 = landingpad { ptr, i32 } cleanup
  br label %cleanup1
cleanup1:
  %p1 = phi { ptr, i32 } [ %e1, %pad1 ]
  call void @release(ptr %p)
  resume { ptr, i32 } %p1
pad2:
  %e2 = landingpad { ptr, i32 } cleanup
  br label %cleanup2
catches:
  %e3 = landingpad { ptr, i32 } catch ptr null
  br label %cleanup2
cleanup2:
  %p2 = phi { ptr, i32 } [ %e2, %pad2 ], [ %e3, %catches ]
  call void @release(ptr %p)
  resume { ptr, i32 } %p2
done:
  ret void
}
define void @volatile_and_plain(i1 %a, ptr %p) {
entry:
  br i1 %a, label %first, label %second
first:
  store volatile i32 1, ptr %p
  ret void
second:
  store i32 1, ptr %p
  ret void
}
define i32 @returns_twice(i1 %a, ptr %p) {
entry:
  br i1 %a, label %first, label %second
first:
  %x = call i32 @setjmp(ptr %p)
  ret i32 %x
second:
  %y = call i32 @setjmp(ptr %p)
  ret i32 %y
}
define void @address_taken(ptr %target) {
entry:
  store ptr blockaddress(@address_taken, %first), ptr %target
  indirectbr ptr %target, [label %first, label %second]
first:
  ret void
second:
  ret void
}
define void @guard_and_latch(ptr %p) {
entry:
  br label %guard
guard:
  %a = load i1, ptr %p
  br i1 %a, label %body, label %done
body:
  call void @work()
  br label %latch
latch:
  %b = load i1, ptr %p
  br i1 %b, label %body, label %done
done:
  ret void
}
; OUT: declare void @work()
; OUT: declare void @release(ptr)
; OUT: declare i32 @setjmp(ptr) #0
; OUT: declare i32 @personality(...)
; OUT: define void @chain_of_cleanups(ptr %p) personality ptr @personality {
; OUT: entry:
; OUT:   invoke void @work()
; OUT:           to label %next unwind label %pad2
; OUT: next:
; OUT:   invoke void @work()
; OUT:           to label %last unwind label %pad2
; OUT: last:
; OUT:   invoke void @work()
; OUT:           to label %done unwind label %catches
; OUT: pad2:
; OUT:   %e2 = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:   br label %cleanup2
; OUT: catches:
; OUT:   %e3 = landingpad { ptr, i32 }
; OUT:           catch ptr null
; OUT:   br label %cleanup2
; OUT: cleanup2:
; OUT:   %p2 = phi { ptr, i32 } [ %e2, %pad2 ], [ %e3, %catches ]
; OUT:   call void @release(ptr %p)
; OUT:   resume { ptr, i32 } %p2
; OUT: done:
; OUT:   ret void
; OUT: }
; OUT: define void @volatile_and_plain(i1 %a, ptr %p) {
; OUT: entry:
; OUT:   br i1 %a, label %first, label %second
; OUT: first:
; OUT:   store volatile i32 1, ptr %p, align 4
; OUT:   ret void
; OUT: second:
; OUT:   store i32 1, ptr %p, align 4
; OUT:   ret void
; OUT: }
; OUT: define i32 @returns_twice(i1 %a, ptr %p) {
; OUT: entry:
; OUT:   br i1 %a, label %first, label %second
; OUT: first:
; OUT:   %x = call i32 @setjmp(ptr %p)
; OUT:   ret i32 %x
; OUT: second:
; OUT:   %y = call i32 @setjmp(ptr %p)
; OUT:   ret i32 %y
; OUT: }
; OUT: define void @address_taken(ptr %target) {
; OUT: entry:
; OUT:   store ptr blockaddress(@address_taken, %first), ptr %target, align 8
; OUT:   indirectbr ptr %target, [label %first, label %second]
; OUT: first:
; OUT:   ret void
; OUT: second:
; OUT:   ret void
; OUT: }
; OUT: define void @guard_and_latch(ptr %p) {
; OUT: entry:
; OUT:   br label %guard
; OUT: guard:
; OUT:   %a = load i1, ptr %p, align 1
; OUT:   br i1 %a, label %body, label %done
; OUT: body:
; OUT:   call void @work()
; OUT:   br label %latch
; OUT: latch:
; OUT:   %b = load i1, ptr %p, align 1
; OUT:   br i1 %b, label %body, label %done
; OUT: done:
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { returns_twice }
; ---
; RUN: opt -passes=merge-blocks -verify-each
declare void @work()

define void @variable_differs(i1 %a) !dbg !3 {
entry:
  br i1 %a, label %first, label %second
first:
    #dbg_value(i32 1, !5, !DIExpression(), !6)
  call void @work(), !dbg !6
  br label %join
second:
    #dbg_value(i32 2, !5, !DIExpression(), !7)
  call void @work(), !dbg !7
  br label %join
join:
  ret void, !dbg !7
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
!7 = !DILocation(line: 3, scope: !3)
; OUT: declare void @work()
; OUT: define void @variable_differs(i1 %a) !dbg !3 {
; OUT: entry:
; OUT:   br i1 %a, label %first, label %first
; OUT: first:
; OUT:     #dbg_value(i32 poison, !5, !DIExpression(), !8)
; OUT:   call void @work(), !dbg !8
; OUT:   br label %join
; OUT: join:
; OUT:   ret void, !dbg !7
; OUT: }
; OUT: !llvm.dbg.cu = !{!0}
; OUT: !llvm.module.flags = !{!2}
; OUT: !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
; OUT: !1 = !DIFile(filename: "a.c", directory: "")
; OUT: !2 = !{i32 2, !"Debug Info Version", i32 3}
; OUT: !3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
; OUT: !4 = !DISubroutineType(types: !{})
; OUT: !5 = !DILocalVariable(name: "x", scope: !3, file: !1, line: 1)
; OUT: !7 = !DILocation(line: 3, scope: !3)
; OUT: !8 = !DILocation(line: 0, scope: !3)
; ---
; RUN: opt -passes=merge-blocks -verify-each
declare void @abort()

; The merged call is in neither inlined call. No variable keeps the value that it has on only one path.
define void @inlined_at_two_lines(i1 %a) !dbg !3 {
entry:
    #dbg_value(i32 1, !5, !DIExpression(), !8)
    #dbg_value(i32 1, !6, !DIExpression(), !8)
  br i1 %a, label %first, label %second
first:
    #dbg_value(!{}, !5, !DIExpression(), !8)
  call void @abort(), !dbg !DILocation(line: 2, scope: !7, inlinedAt: !8)
  unreachable
second:
    #dbg_value(i32 2, !6, !DIExpression(), !9)
  call void @abort(), !dbg !DILocation(line: 2, scope: !7, inlinedAt: !9)
  unreachable
}

define void @within_one_inlined_call(i1 %a) !dbg !10 {
entry:
  br i1 %a, label %first, label %second
first:
  call void @abort(), !dbg !DILocation(line: 2, scope: !7, inlinedAt: !11)
  unreachable
second:
  call void @abort(), !dbg !DILocation(line: 3, scope: !7, inlinedAt: !11)
  unreachable
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 9, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "x", scope: !3, file: !1, line: 9)
!6 = !DILocalVariable(name: "y", scope: !3, file: !1, line: 9)
!7 = distinct !DISubprogram(name: "check", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!8 = distinct !DILocation(line: 10, scope: !3)
!9 = distinct !DILocation(line: 20, scope: !3)
!10 = distinct !DISubprogram(name: "g", file: !1, line: 29, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!11 = distinct !DILocation(line: 30, scope: !10)
; OUT: declare void @abort()
; OUT: define void @inlined_at_two_lines(i1 %a) !dbg !3 {
; OUT: entry:
; OUT:     #dbg_value(i32 1, !5, !DIExpression(), !12)
; OUT:     #dbg_value(i32 1, !6, !DIExpression(), !12)
; OUT:   br i1 %a, label %first, label %first
; OUT: first:
; OUT:     #dbg_value(i32 poison, !6, !DIExpression(), !12)
; OUT:     #dbg_value(!13, !5, !DIExpression(), !12)
; OUT:   call void @abort(), !dbg !12
; OUT:   unreachable
; OUT: }
; OUT: define void @within_one_inlined_call(i1 %a) !dbg !10 {
; OUT: entry:
; OUT:   br i1 %a, label %first, label %first
; OUT: first:
; OUT:   call void @abort(), !dbg !14
; OUT:   unreachable
; OUT: }
; OUT: !llvm.dbg.cu = !{!0}
; OUT: !llvm.module.flags = !{!2}
; OUT: !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
; OUT: !1 = !DIFile(filename: "a.c", directory: "")
; OUT: !2 = !{i32 2, !"Debug Info Version", i32 3}
; OUT: !3 = distinct !DISubprogram(name: "f", file: !1, line: 9, type: !4, spFlags: DISPFlagDefinition, unit: !0)
; OUT: !4 = !DISubroutineType(types: !{})
; OUT: !5 = !DILocalVariable(name: "x", scope: !3, file: !1, line: 9)
; OUT: !6 = !DILocalVariable(name: "y", scope: !3, file: !1, line: 9)
; OUT: !7 = distinct !DISubprogram(name: "check", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
; OUT: !10 = distinct !DISubprogram(name: "g", file: !1, line: 29, type: !4, spFlags: DISPFlagDefinition, unit: !0)
; OUT: !11 = distinct !DILocation(line: 30, scope: !10)
; OUT: !12 = !DILocation(line: 0, scope: !3)
; OUT: !13 = !{}
; OUT: !14 = !DILocation(line: 0, scope: !7, inlinedAt: !11)
