; RUN: opt -passes=loop-idiom,instcombine -verify-each
define void @clears(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i32, ptr %p, i64 %i
  store i32 0, ptr %at
  %next = add nuw i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret void
}
; OUT: define void @clears(ptr %p, i64 %n) {
; OUT: entry:
; OUT:   %0 = shl i64 %n, 2
; OUT:   call void @llvm.memset.p0.i64(ptr align 4 %p, i8 0, i64 %0, i1 false)
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add nuw i64 %i, 1
; OUT:   %again = icmp ne i64 %next, %n
; OUT:   br i1 %again, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @the_ranges_may_overlap(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i8, ptr %q, i64 %i
  %to = getelementptr inbounds i8, ptr %p, i64 %i
  %v = load i8, ptr %from
  store i8 %v, ptr %to
  %next = add nuw i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_ranges_may_overlap(ptr %p, ptr %q, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %from = getelementptr inbounds i8, ptr %q, i64 %i
; OUT:   %to = getelementptr inbounds i8, ptr %p, i64 %i
; OUT:   %v = load i8, ptr %from, align 1
; OUT:   store i8 %v, ptr %to, align 1
; OUT:   %next = add nuw i64 %i, 1
; OUT:   %again = icmp ne i64 %next, %n
; OUT:   br i1 %again, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #0
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: write) }
; ---
; RUN: opt -passes=loop-idiom -verify-each
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare void @may_exit() memory(none)
define void @copies(ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %q = getelementptr inbounds i32, ptr %b, i64 %i
  %v = load i32, ptr %q
  store i32 %v, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
; OUT: target triple = "x86_64-unknown-linux-gnu"
; OUT: declare void @may_exit() #0
; OUT: define void @copies(ptr noalias %a, ptr noalias %b, i64 %n) {
; OUT: entry:
; OUT:   %0 = add i64 %n, -1
; OUT:   %1 = mul i64 %0, 4
; OUT:   %2 = add i64 %1, 4
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a, ptr align 4 %b, i64 %2, i1 false)
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @fills_backwards(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = sub nsw i64 100, %i
  %p = getelementptr inbounds i16, ptr %a, i64 %j
  store i16 257, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @fills_backwards(ptr %a, i64 %n) {
; OUT: entry:
; OUT:   %0 = add i64 %n, -1
; OUT:   %1 = mul i64 %0, 2
; OUT:   %2 = add i64 %1, 2
; OUT:   %3 = sub i64 200, %1
; OUT:   %4 = getelementptr i8, ptr %a, i64 %3
; OUT:   call void @llvm.memset.p0.i64(ptr align 2 %4, i8 1, i64 %2, i1 false)
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @fills_with_a_variable_byte(ptr %a, i8 %x, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  store i8 %x, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @fills_with_a_variable_byte(ptr %a, i8 %x, i64 %n) {
; OUT: entry:
; OUT:   %0 = add i64 %n, -1
; OUT:   %1 = mul i64 %0, 1
; OUT:   %2 = add i64 %1, 1
; OUT:   call void @llvm.memset.p0.i64(ptr align 1 %a, i8 %x, i64 %2, i1 false)
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @the_bytes_differ(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i16, ptr %a, i64 %i
  store i16 1, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_bytes_differ(ptr %a, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %p = getelementptr inbounds i16, ptr %a, i64 %i
; OUT:   store i16 1, ptr %p, align 2
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @it_leaves_gaps(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i16, ptr %a, i64 %i
  store i8 0, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @it_leaves_gaps(ptr %a, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %p = getelementptr inbounds i16, ptr %a, i64 %i
; OUT:   store i8 0, ptr %p, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @only_some_iterations_store(ptr %a, i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  store i8 0, ptr %p
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @only_some_iterations_store(ptr %a, i1 %c, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   br i1 %c, label %then, label %latch
; OUT: then:
; OUT:   %p = getelementptr inbounds i8, ptr %a, i64 %i
; OUT:   store i8 0, ptr %p, align 1
; OUT:   br label %latch
; OUT: latch:
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @a_call_may_leave_early(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  store i8 0, ptr %p
  call void @may_exit()
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_call_may_leave_early(ptr %a, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %p = getelementptr inbounds i8, ptr %a, i64 %i
; OUT:   store i8 0, ptr %p, align 1
; OUT:   call void @may_exit()
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define i8 @the_loop_reads_the_array(ptr %a, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %r = load i8, ptr %q
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  store i8 0, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @the_loop_reads_the_array(ptr %a, ptr %q, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %r = load i8, ptr %q, align 1
; OUT:   %p = getelementptr inbounds i8, ptr %a, i64 %i
; OUT:   store i8 0, ptr %p, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }
define void @the_loop_writes_the_source(ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  %q = getelementptr inbounds i8, ptr %b, i64 %i
  %v = load i8, ptr %q
  store i8 %v, ptr %p
  store i8 1, ptr %b
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_loop_writes_the_source(ptr noalias %a, ptr noalias %b, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %p = getelementptr inbounds i8, ptr %a, i64 %i
; OUT:   %q = getelementptr inbounds i8, ptr %b, i64 %i
; OUT:   %v = load i8, ptr %q, align 1
; OUT:   store i8 %v, ptr %p, align 1
; OUT:   store i8 1, ptr %b, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @the_source_runs_the_other_way(ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = sub nsw i64 100, %i
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  %q = getelementptr inbounds i8, ptr %b, i64 %j
  %v = load i8, ptr %q
  store i8 %v, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_source_runs_the_other_way(ptr noalias %a, ptr noalias %b, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %j = sub nsw i64 100, %i
; OUT:   %p = getelementptr inbounds i8, ptr %a, i64 %i
; OUT:   %q = getelementptr inbounds i8, ptr %b, i64 %j
; OUT:   %v = load i8, ptr %q, align 1
; OUT:   store i8 %v, ptr %p, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @an_atomic_store(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  store atomic i8 0, ptr %p monotonic, align 1
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @an_atomic_store(ptr %a, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %p = getelementptr inbounds i8, ptr %a, i64 %i
; OUT:   store atomic i8 0, ptr %p monotonic, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @the_library_is_off(ptr %a, i64 %n) "no-builtins" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  store i8 0, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_library_is_off(ptr %a, i64 %n) #1 {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %p = getelementptr inbounds i8, ptr %a, i64 %i
; OUT:   store i8 0, ptr %p, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #2
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #3
; OUT: attributes #0 = { memory(none) }
; OUT: attributes #1 = { "no-builtins" }
; OUT: attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #3 = { nocallback nofree nounwind willreturn memory(argmem: write) }

; ---
; RUN: opt -passes=loop-idiom -verify-each -disable-output -pass-remarks=loop-idiom
; Only the first is replaced.
define void @the_model(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  store i8 0, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @a_second_exit(ptr %a, i64 %m, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %done = icmp eq i64 %i, %m
  br i1 %done, label %end, label %latch
latch:
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  store i8 0, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @the_stored_type_is_no_whole_byte(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  store i1 false, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @the_value_changes(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = trunc i64 %i to i8
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  store i8 %v, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @a_volatile_source(ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  %q = getelementptr inbounds i8, ptr %b, i64 %i
  %v = load volatile i8, ptr %q
  store i8 %v, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; ERR: <stdin>:10:3: remark: turned this store into one memset [loop-idiom]

; ---
; RUN: opt -passes=loop-idiom -verify-each -disable-output -pass-remarks=loop-idiom
; None is replaced.
target datalayout = "ni:1"

define void @only_types_keep_the_ranges_apart(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %q = getelementptr inbounds i32, ptr %b, i64 %i
  %v = load i32, ptr %q, !tbaa !{!1, !1, i64 0}
  store i32 %v, ptr %p, !tbaa !{!2, !2, i64 0}
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @a_pointer_that_is_more_than_its_bytes(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds ptr addrspace(1), ptr %a, i64 %i
  store ptr addrspace(1) null, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @an_unknown_word(ptr %a, i16 %x, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i16, ptr %a, i64 %i
  store i16 %x, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @an_irreducible_cycle_may_not_end(ptr %a, i1 %c, i1 %d, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  store i8 0, ptr %p
  br i1 %c, label %one, label %two
two:
  br label %one
one:
  br i1 %d, label %two, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

!0 = !{!"root"}
!1 = !{!"first", !0, i64 0}
!2 = !{!"second", !0, i64 0}
