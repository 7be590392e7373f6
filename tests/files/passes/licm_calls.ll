; RUN: opt -passes=licm -verify-each
; A call that only reads is hoisted unless the loop may write what it reads.
@global = global i8 0
declare i8 @reads_argument(ptr captures(none)) memory(argmem: read) nounwind willreturn
declare i8 @reads_anything() memory(read) nounwind willreturn
declare i8 @reads_lanes(<2 x ptr>) memory(argmem: read) nounwind willreturn
declare void @writes_argument(ptr captures(none)) memory(argmem: write) nounwind willreturn
declare void @writes_hidden_state() memory(inaccessiblemem: write) nounwind willreturn
declare i8 @total(i8) memory(none) speculatable nounwind willreturn
declare i8 @partial(i8) memory(none) nounwind willreturn

define i8 @the_loop_writes_other_objects(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %r = call i8 @reads_argument(ptr %p)
  %at = getelementptr inbounds i8, ptr %q, i64 %i
  store i8 0, ptr %at
  call void @writes_argument(ptr %q)
  call void @writes_hidden_state()
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: @global = global i8 0
; OUT: declare i8 @reads_argument(ptr captures(none)) #0
; OUT: declare i8 @reads_anything() #1
; OUT: declare i8 @reads_lanes(<2 x ptr>) #0
; OUT: declare void @writes_argument(ptr captures(none)) #2
; OUT: declare void @writes_hidden_state() #3
; OUT: declare i8 @total(i8) #4
; OUT: declare i8 @partial(i8) #5
; OUT: define i8 @the_loop_writes_other_objects(ptr noalias %p, ptr noalias %q, i64 %n) {
; OUT: entry:
; OUT:   %r = call i8 @reads_argument(ptr %p)
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %at = getelementptr inbounds i8, ptr %q, i64 %i
; OUT:   store i8 0, ptr %at, align 1
; OUT:   call void @writes_argument(ptr %q)
; OUT:   call void @writes_hidden_state()
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }

define i8 @a_store_may_hit_its_object(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %r = call i8 @reads_argument(ptr %p)
  %at = getelementptr inbounds i8, ptr %p, i64 %i
  store i8 0, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @a_store_may_hit_its_object(ptr %p, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %r = call i8 @reads_argument(ptr %p)
; OUT:   %at = getelementptr inbounds i8, ptr %p, i64 %i
; OUT:   store i8 0, ptr %at, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }

define i8 @so_may_a_call(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %r = call i8 @reads_argument(ptr %p)
  call void @writes_argument(ptr %q)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @so_may_a_call(ptr %p, ptr %q, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %r = call i8 @reads_argument(ptr %p)
; OUT:   call void @writes_argument(ptr %q)
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }

define i8 @it_may_read_hidden_state(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %r = call i8 @reads_anything()
  call void @writes_hidden_state()
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @it_may_read_hidden_state(i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %r = call i8 @reads_anything()
; OUT:   call void @writes_hidden_state()
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }

define i8 @it_may_read_the_argument_of_the_writer(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %r = call i8 @reads_anything()
  call void @writes_argument(ptr @global)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @it_may_read_the_argument_of_the_writer(i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %r = call i8 @reads_anything()
; OUT:   call void @writes_argument(ptr @global)
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }

define i8 @a_vector_of_pointers_may_point_anywhere(<2 x ptr> %lanes, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %r = call i8 @reads_lanes(<2 x ptr> %lanes)
  call void @writes_argument(ptr @global)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @a_vector_of_pointers_may_point_anywhere(<2 x ptr> %lanes, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %r = call i8 @reads_lanes(<2 x ptr> %lanes)
; OUT:   call void @writes_argument(ptr @global)
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }

define i8 @a_fence_lets_in_other_writes(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %r = call i8 @reads_argument(ptr %p)
  fence acquire
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %r
}
; OUT: define i8 @a_fence_lets_in_other_writes(ptr %p, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %r = call i8 @reads_argument(ptr %p)
; OUT:   fence acquire
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret i8 %r
; OUT: }

define void @only_the_speculatable_call_leaves_a_branch(i8 %x, ptr %out, i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %a = call i8 @total(i8 noundef %x)
  %b = call i8 @partial(i8 %a)
  store volatile i8 %b, ptr %out
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @only_the_speculatable_call_leaves_a_branch(i8 %x, ptr %out, i1 %c, i64 %n) {
; OUT: entry:
; OUT:   %a = call i8 @total(i8 %x)
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %latch ]
; OUT:   br i1 %c, label %then, label %latch
; OUT: then:
; OUT:   %b = call i8 @partial(i8 %a)
; OUT:   store volatile i8 %b, ptr %out, align 1
; OUT:   br label %latch
; OUT: latch:
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { nounwind willreturn memory(argmem: read) }
; OUT: attributes #1 = { nounwind willreturn memory(read) }
; OUT: attributes #2 = { nounwind willreturn memory(argmem: write) }
; OUT: attributes #3 = { nounwind willreturn memory(inaccessiblemem: write) }
; OUT: attributes #4 = { nounwind speculatable willreturn memory(none) }
; OUT: attributes #5 = { nounwind willreturn memory(none) }
; ---
; RUN: opt -passes=licm -verify-each
declare i32 @search(ptr)

define i32 @may_hang_but_comes_first(ptr %p, ptr noalias %q, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %r = call i32 @search(ptr %p) nounwind memory(argmem: read)
  store i32 %i, ptr %q
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret i32 %r
}
define i32 @may_hang_after_a_store(ptr %p, ptr noalias %q, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %i, ptr %q
  %r = call i32 @search(ptr %p) nounwind memory(argmem: read)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret i32 %r
}
define i32 @may_hang_after_another_call(ptr %p, ptr noalias %q, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = call i32 @search(i32 %i) nounwind memory(none)
  %r = call i32 @search(ptr %p) nounwind memory(argmem: read)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret i32 %r
}
define i32 @may_unwind(ptr %p, ptr noalias %q, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %r = call i32 @search(ptr %p) memory(argmem: read)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret i32 %r
}
; OUT: declare i32 @search(ptr)
; OUT: define i32 @may_hang_but_comes_first(ptr %p, ptr noalias %q, i1 %c) {
; OUT: entry:
; OUT:   %r = call i32 @search(ptr %p) #0
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
; OUT:   store i32 %i, ptr %q, align 4
; OUT:   %next = add i32 %i, 1
; OUT:   %more = icmp ult i32 %next, 100
; OUT:   br i1 %more, label %loop, label %done
; OUT: done:
; OUT:   ret i32 %r
; OUT: }
; OUT: define i32 @may_hang_after_a_store(ptr %p, ptr noalias %q, i1 %c) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
; OUT:   %r = call i32 @search(ptr %p) #0
; OUT:   %next = add i32 %i, 1
; OUT:   %more = icmp ult i32 %next, 100
; OUT:   br i1 %more, label %loop, label %done
; OUT: done:
; OUT:   store i32 %i, ptr %q, align 4
; OUT:   ret i32 %r
; OUT: }
; OUT: define i32 @may_hang_after_another_call(ptr %p, ptr noalias %q, i1 %c) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
; OUT:   %s = call i32 @search(i32 %i) #1
; OUT:   %r = call i32 @search(ptr %p) #0
; OUT:   %next = add i32 %i, 1
; OUT:   %more = icmp ult i32 %next, 100
; OUT:   br i1 %more, label %loop, label %done
; OUT: done:
; OUT:   ret i32 %r
; OUT: }
; OUT: define i32 @may_unwind(ptr %p, ptr noalias %q, i1 %c) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
; OUT:   %r = call i32 @search(ptr %p) #2
; OUT:   %next = add i32 %i, 1
; OUT:   %more = icmp ult i32 %next, 100
; OUT:   br i1 %more, label %loop, label %done
; OUT: done:
; OUT:   ret i32 %r
; OUT: }
; OUT: attributes #0 = { nounwind memory(argmem: read) }
; OUT: attributes #1 = { nounwind memory(none) }
; OUT: attributes #2 = { memory(argmem: read) }
