; RUN: opt -passes=inline,globaldce -verify-each --validate --timeout=300
define internal i8 @pick(i1 %c, i8 %a) {
entry:
  br i1 %c, label %yes, label %no
yes:
  ret i8 %a
no:
  %r = udiv i8 1, %a
  ret i8 %r
}
define weak i8 @replaceable() {
  ret i8 1
}
; OUT: define weak i8 @replaceable() {
; OUT:   ret i8 1
; OUT: }
define internal void @overwrite(ptr byval(i8) %p) {
  store i8 0, ptr %p
  ret void
}
define i8 @caller(i8 %a, ptr %p) {
  call void @overwrite(ptr byval(i8) %p)
  %x = call i8 @pick(i1 true, i8 %a)
  %y = call i8 @replaceable()
  %r = add i8 %x, %y
  ret i8 %r
}
; OUT: define i8 @caller(i8 %a, ptr %p) {
; OUT:   %1 = alloca i8, align 1
; OUT:   call void @llvm.lifetime.start.p0(ptr %1)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr align 1 %1, ptr align 1 %p, i64 1, i1 false)
; OUT:   store i8 0, ptr %1, align 1
; OUT:   call void @llvm.lifetime.end.p0(ptr %1)
; OUT:   br label %entry
; OUT: entry:
; OUT:   br label %yes
; OUT: yes:
; OUT:   br label %2
; OUT: 2:
; OUT:   %x = phi i8 [ %a, %yes ]
; OUT:   %y = call i8 @replaceable()
; OUT:   %r = add i8 %x, %y
; OUT:   ret i8 %r
; OUT: }
; OUT: declare void @llvm.lifetime.end.p0(ptr captures(none)) #0
; OUT: declare void @llvm.lifetime.start.p0(ptr captures(none)) #0
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
declare void @may_throw()
declare i32 @personality(...)
define internal void @inner() personality ptr @personality {
entry:
  invoke void @may_throw() to label %done unwind label %cleanup
cleanup:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
done:
  call void @may_throw()
  ret void
}
define ptr @through_an_invoke() personality ptr @personality {
entry:
  invoke void @inner() to label %fine unwind label %catch
catch:
  %caught = landingpad { ptr, i32 } catch ptr null
  %object = extractvalue { ptr, i32 } %caught, 0
  ret ptr %object
fine:
  ret ptr null
}
; OUT: declare void @may_throw()
; OUT: declare i32 @personality(...)
; OUT: define ptr @through_an_invoke() personality ptr @personality {
; OUT: entry:
; OUT:   br label %entry.1
; OUT: entry.1:
; OUT:   invoke void @may_throw()
; OUT:           to label %done unwind label %cleanup
; OUT: cleanup:
; OUT:   %e = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:           catch ptr null
; OUT:   br label %catch.1
; OUT: done:
; OUT:   invoke void @may_throw()
; OUT:           to label %0 unwind label %catch
; OUT: 0:
; OUT:   br label %1
; OUT: 1:
; OUT:   br label %fine
; OUT: catch:
; OUT:   %caught = landingpad { ptr, i32 }
; OUT:           catch ptr null
; OUT:   br label %catch.1
; OUT: catch.1:
; OUT:   %caught.1 = phi { ptr, i32 } [ %caught, %catch ], [ %e, %cleanup ]
; OUT:   %object = extractvalue { ptr, i32 } %caught.1, 0
; OUT:   ret ptr %object
; OUT: fine:
; OUT:   ret ptr null
; OUT: }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
define internal void @copy(ptr %to, ptr %from) {
  %v = load i8, ptr %from, !alias.scope !0
  store i8 %v, ptr %to, !noalias !0
  ret void
}
define void @each_call_has_its_own_scope(ptr %a, ptr %b) {
  call void @copy(ptr %a, ptr %b)
  call void @copy(ptr %b, ptr %a)
  ret void
}
; OUT: define void @each_call_has_its_own_scope(ptr %a, ptr %b) {
; OUT:   %v = load i8, ptr %b, align 1, !alias.scope !3
; OUT:   store i8 %v, ptr %a, align 1, !noalias !3
; OUT:   %v.1 = load i8, ptr %a, align 1, !alias.scope !4
; OUT:   store i8 %v.1, ptr %b, align 1, !noalias !4
; OUT:   ret void
; OUT: }
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
; OUT: !3 = !{!7}
; OUT: !4 = !{!5}
; OUT: !5 = distinct !{!5, !6}
; OUT: !6 = distinct !{!6}
; OUT: !7 = distinct !{!7, !8}
; OUT: !8 = distinct !{!8}
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=inline,globaldce,licm -verify-each
define internal void @fill(ptr noalias %out, ptr %value, ptr %end) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %out, %entry ], [ %next, %loop ]
  %x = load i32, ptr %value
  store i32 %x, ptr %p
  %next = getelementptr i8, ptr %p, i64 4
  %again = icmp ne ptr %next, %end
  br i1 %again, label %loop, label %done
done:
  ret void
}
define void @noalias_outlives_the_call(ptr %out, ptr %value, ptr %end) {
  call void @fill(ptr %out, ptr %value, ptr %end)
  ret void
}
; OUT: define void @noalias_outlives_the_call(ptr %out, ptr %value, ptr %end) {
; OUT:   call void @llvm.experimental.noalias.scope.decl(metadata !0)
; OUT:   br label %entry
; OUT: entry:
; OUT:   %x = load i32, ptr %value, align 4, !noalias !0
; OUT:   br label %loop
; OUT: loop:
; OUT:   %p = phi ptr [ %out, %entry ], [ %next, %loop ]
; OUT:   store i32 %x, ptr %p, align 4, !alias.scope !0
; OUT:   %next = getelementptr i8, ptr %p, i64 4
; OUT:   %again = icmp ne ptr %next, %end
; OUT:   br i1 %again, label %loop, label %done
; OUT: done:
; OUT:   br label %1
; OUT: 1:
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.experimental.noalias.scope.decl(metadata) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
; OUT: !0 = !{!1}
; OUT: !1 = distinct !{!1, !2}
; OUT: !2 = distinct !{!2}
; ---
; RUN: opt -passes=inline -disable-output -pass-remarks=inline -pass-remarks-missed=inline
target triple = "x86_64-unknown-linux-gnu"
define void @needs_sse2() "target-features"="+sse,+sse2" {
  ret void
}
define void @needs_avx() "target-features"="+avx" {
  ret void
}
define void @plain() {
  call void @needs_sse2()
  call void @needs_avx()
  ret void
}
; ERR: <stdin>:12:3: remark: 'needs_avx' not inlined into 'plain' because their attributes conflict [inline]
; ERR: <stdin>:11:3: remark: 'needs_sse2' inlined into 'plain' [inline]

; ---
; RUN: opt -passes=inline -verify-each
; A parameter's `noalias` covers only the accesses that are known not to be based on it.
@global = global i8 0
declare i1 @effect(ptr)

define void @callee(ptr noalias %p, ptr %q) {
entry:
  br label %loop
loop:
  store i8 1, ptr %p
  store i8 2, ptr @global
  %loaded = load ptr, ptr %q
  store i8 3, ptr %loaded
  %again = call i1 @effect(ptr %p)
  br i1 %again, label %loop, label %end
end:
  ret void
}
; OUT: @global = global i8 0
; OUT: declare i1 @effect(ptr)
; OUT: define void @callee(ptr noalias %p, ptr %q) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   store i8 2, ptr @global, align 1
; OUT:   %loaded = load ptr, ptr %q, align 8
; OUT:   store i8 3, ptr %loaded, align 1
; OUT:   %again = call i1 @effect(ptr %p)
; OUT:   br i1 %again, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }

define void @caller(ptr %p, ptr %q) {
  call void @callee(ptr %p, ptr %q)
  ret void
}
; OUT: define void @caller(ptr %p, ptr %q) {
; OUT:   call void @llvm.experimental.noalias.scope.decl(metadata !0)
; OUT:   br label %entry
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   store i8 1, ptr %p, align 1, !alias.scope !0
; OUT:   store i8 2, ptr @global, align 1, !noalias !0
; OUT:   %loaded = load ptr, ptr %q, align 8, !noalias !0
; OUT:   store i8 3, ptr %loaded, align 1
; OUT:   %again = call i1 @effect(ptr %p)
; OUT:   br i1 %again, label %loop, label %end
; OUT: end:
; OUT:   br label %1
; OUT: 1:
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.experimental.noalias.scope.decl(metadata) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
; OUT: !0 = !{!1}
; OUT: !1 = distinct !{!1, !2}
; OUT: !2 = distinct !{!2}
; ---
; RUN: opt -passes=inline
declare void @fill(ptr)
define internal void @clear(ptr %p) {
  store i8 0, ptr %p
  ret void
}
; OUT: declare void @fill(ptr)
; OUT: define internal void @clear(ptr %p) {
; OUT:   store i8 0, ptr %p, align 1
; OUT:   ret void
; OUT: }
define internal void @with_slot(ptr %p) {
  %slot = alloca i8
  call void @fill(ptr %slot)
  ret void
}
; OUT: define internal void @with_slot(ptr %p) {
; OUT:   %slot = alloca i8, align 1
; OUT:   call void @fill(ptr %slot)
; OUT:   ret void
; OUT: }
define void @accesses_join_the_group_of_their_call(ptr %p) {
  call void @clear(ptr %p), !llvm.access.group !0
  ret void
}
; OUT: define void @accesses_join_the_group_of_their_call(ptr %p) {
; OUT:   store i8 0, ptr %p, align 1, !llvm.access.group !0
; OUT:   ret void
; OUT: }
define void @iterations_would_share_the_slot(ptr %p) {
  call void @with_slot(ptr %p), !llvm.access.group !0
  ret void
}
; OUT: define void @iterations_would_share_the_slot(ptr %p) {
; OUT:   %slot = alloca i8, align 1
; OUT:   call void @llvm.lifetime.start.p0(ptr %slot)
; OUT:   call void @fill(ptr %slot)
; OUT:   call void @llvm.lifetime.end.p0(ptr %slot)
; OUT:   ret void
; OUT: }
!0 = distinct !{}
; OUT: declare void @llvm.lifetime.end.p0(ptr captures(none)) #0
; OUT: declare void @llvm.lifetime.start.p0(ptr captures(none)) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
; OUT: !0 = distinct !{}
; ---
; RUN: opt -passes=inline -disable-output -pass-remarks=inline -pass-remarks-missed=inline
declare void @work(i8)
define void @line(i8 %x1, i8 %x2, i1 %is_empty) {
entry:
  %is_upright = icmp eq i8 %x1, %x2
  %is_easy = or i1 %is_upright, %is_empty
  br i1 %is_easy, label %done, label %slanted
slanted:
  call void @work(i8 0)
  call void @work(i8 1)
  call void @work(i8 2)
  call void @work(i8 3)
  call void @work(i8 4)
  call void @work(i8 5)
  call void @work(i8 6)
  call void @work(i8 7)
  call void @work(i8 8)
  call void @work(i8 9)
  call void @work(i8 10)
  call void @work(i8 11)
  br label %done
done:
  ret void
}
define void @equal_arguments_decide_a_branch(i8 %x, i1 %is_empty) {
  call void @line(i8 %x, i8 %x, i1 %is_empty)
  ret void
}
define void @other_arguments_do_not(i8 %x, i8 %y, i1 %is_empty) {
  call void @line(i8 %x, i8 %y, i1 %is_empty)
  ret void
}
; ERR: <stdin>:27:3: remark: 'line' inlined into 'equal_arguments_decide_a_branch' [inline]
; ERR: <stdin>:31:3: remark: 'line' not inlined into 'other_arguments_do_not' because it is too large [inline]
