; RUN: opt -passes=loop-load-elim -verify-each --no-undef-input --validate --timeout=300
define void @running_sum(ptr %p, ptr %q, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %last = getelementptr i8, ptr %p, i64 %i
  %here = getelementptr i8, ptr %p, i64 %next
  %v = load i8, ptr %last
  %sum = add i8 %v, 1
  store i8 %sum, ptr %here
  br i1 %c, label %loop, label %end
end:
  ret void
}
; OUT: define void @running_sum(ptr %p, ptr %q, i1 %c) {
; OUT: entry:
; OUT:   %0 = load i8, ptr %p, align 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %v = phi i8 [ %0, %entry ], [ %sum, %loop ]
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add i64 %i, 1
; OUT:   %here = getelementptr i8, ptr %p, i64 %next
; OUT:   %sum = add i8 %v, 1
; OUT:   store i8 %sum, ptr %here, align 1
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @another_store_may_intervene(ptr %p, ptr %q, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %last = getelementptr i8, ptr %p, i64 %i
  %here = getelementptr i8, ptr %p, i64 %next
  %v = load i8, ptr %last
  store i8 %v, ptr %here
  store i8 0, ptr %q
  br i1 %c, label %loop, label %end
end:
  ret void
}
; OUT: define void @another_store_may_intervene(ptr %p, ptr %q, i1 %c) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %next = add i64 %i, 1
; OUT:   %last = getelementptr i8, ptr %p, i64 %i
; OUT:   %here = getelementptr i8, ptr %p, i64 %next
; OUT:   %v = load i8, ptr %last, align 1
; OUT:   store i8 %v, ptr %here, align 1
; OUT:   store i8 0, ptr %q, align 1
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=loop-load-elim -verify-each
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
@a = global [8 x i32] [i32 1,i32 2,i32 3,i32 4,i32 5,i32 6,i32 7,i32 8]
define i32 @the_load_runs_twice_in_an_iteration(i1 %c) noinline {
e:
  br label %h
h:
  %i = phi i64 [0,%e],[%j,%latch]
  %s = phi i32 [0,%e],[%s2,%latch]
  %j = add nuw nsw i64 %i, 1
  %p = getelementptr inbounds i32, ptr @a, i64 %i
  %q = getelementptr inbounds i32, ptr @a, i64 %j
  br i1 %c, label %B, label %C
B:
  %kb = phi i32 [0,%h],[1,%C]
  br label %C
C:
  %k = phi i32 [0,%h],[%kb,%B]
  %v = load i32, ptr %p
  %w = add i32 %v, 1
  store i32 %w, ptr %p
  %again = icmp eq i32 %k, 0
  br i1 %again, label %B, label %latch
latch:
  %n = load i32, ptr %q
  %s1 = add i32 %s, %n
  %s2 = add i32 %s1, %w
  %d = icmp eq i64 %j, 6
  br i1 %d, label %x, label %h
x:
  ret i32 %s2
}
; OUT: target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
; OUT: @a = global [8 x i32] [i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8]
; OUT: define i32 @the_load_runs_twice_in_an_iteration(i1 %c) #0 {
; OUT: e:
; OUT:   br label %h
; OUT: h:
; OUT:   %i = phi i64 [ 0, %e ], [ %j, %latch ]
; OUT:   %s = phi i32 [ 0, %e ], [ %s2, %latch ]
; OUT:   %j = add nuw nsw i64 %i, 1
; OUT:   %p = getelementptr inbounds i32, ptr @a, i64 %i
; OUT:   %q = getelementptr inbounds i32, ptr @a, i64 %j
; OUT:   br i1 %c, label %B, label %C
; OUT: B:
; OUT:   %kb = phi i32 [ 0, %h ], [ 1, %C ]
; OUT:   br label %C
; OUT: C:
; OUT:   %k = phi i32 [ 0, %h ], [ %kb, %B ]
; OUT:   %v = load i32, ptr %p, align 4
; OUT:   %w = add i32 %v, 1
; OUT:   store i32 %w, ptr %p, align 4
; OUT:   %again = icmp eq i32 %k, 0
; OUT:   br i1 %again, label %B, label %latch
; OUT: latch:
; OUT:   %n = load i32, ptr %q, align 4
; OUT:   %s1 = add i32 %s, %n
; OUT:   %s2 = add i32 %s1, %w
; OUT:   %d = icmp eq i64 %j, 6
; OUT:   br i1 %d, label %x, label %h
; OUT: x:
; OUT:   ret i32 %s2
; OUT: }
; OUT: attributes #0 = { noinline }
; ---
; RUN: opt -passes=loop-load-elim -verify-each --no-undef-input --validate --timeout=300
declare void @may_exit() memory(none)
define void @from_the_load_of_the_last_iteration(ptr %a, ptr noalias %out, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  %q = getelementptr inbounds i8, ptr %p, i64 1
  %x = load i8, ptr %p
  %y = load i8, ptr %q
  %sum = add i8 %x, %y
  store i8 %sum, ptr %out
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: declare void @may_exit() #0
; OUT: define void @from_the_load_of_the_last_iteration(ptr %a, ptr noalias %out, i64 %n) {
; OUT: entry:
; OUT:   %0 = load i8, ptr %a, align 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   %x = phi i8 [ %0, %entry ], [ %y, %loop ]
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %p = getelementptr inbounds i8, ptr %a, i64 %i
; OUT:   %q = getelementptr inbounds i8, ptr %p, i64 1
; OUT:   %y = load i8, ptr %q, align 1
; OUT:   %sum = add i8 %x, %y
; OUT:   store i8 %sum, ptr %out, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @two_iterations_apart(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  %q = getelementptr inbounds i8, ptr %p, i64 2
  %x = load i8, ptr %p
  store i8 %x, ptr %q
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @two_iterations_apart(ptr %a, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %p = getelementptr inbounds i8, ptr %a, i64 %i
; OUT:   %q = getelementptr inbounds i8, ptr %p, i64 2
; OUT:   %x = load i8, ptr %p, align 1
; OUT:   store i8 %x, ptr %q, align 1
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
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  %q = getelementptr inbounds i8, ptr %p, i64 1
  %x = load i8, ptr %p
  br i1 %c, label %then, label %latch
then:
  store i8 %x, ptr %q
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
; OUT:   %p = getelementptr inbounds i8, ptr %a, i64 %i
; OUT:   %q = getelementptr inbounds i8, ptr %p, i64 1
; OUT:   %x = load i8, ptr %p, align 1
; OUT:   br i1 %c, label %then, label %latch
; OUT: then:
; OUT:   store i8 %x, ptr %q, align 1
; OUT:   br label %latch
; OUT: latch:
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @the_first_load_may_never_run(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @may_exit()
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  %q = getelementptr inbounds i8, ptr %p, i64 1
  %x = load i8, ptr %p
  store i8 %x, ptr %q
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_first_load_may_never_run(ptr %a, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   call void @may_exit()
; OUT:   %p = getelementptr inbounds i8, ptr %a, i64 %i
; OUT:   %q = getelementptr inbounds i8, ptr %p, i64 1
; OUT:   %x = load i8, ptr %p, align 1
; OUT:   store i8 %x, ptr %q, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @the_types_differ(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %q = getelementptr inbounds i32, ptr %p, i64 1
  %x = load i32, ptr %p
  store float 1.0, ptr %q
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @the_types_differ(ptr %a, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %p = getelementptr inbounds i32, ptr %a, i64 %i
; OUT:   %q = getelementptr inbounds i32, ptr %p, i64 1
; OUT:   %x = load i32, ptr %p, align 4
; OUT:   store float 1.000000e+00, ptr %q, align 4
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @an_atomic_load(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  %q = getelementptr inbounds i8, ptr %p, i64 1
  %x = load atomic i8, ptr %p monotonic, align 1
  store i8 %x, ptr %q
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @an_atomic_load(ptr %a, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %p = getelementptr inbounds i8, ptr %a, i64 %i
; OUT:   %q = getelementptr inbounds i8, ptr %p, i64 1
; OUT:   %x = load atomic i8, ptr %p monotonic, align 1
; OUT:   store i8 %x, ptr %q, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { memory(none) }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=loop-load-elim -verify-each
define void @a_store_before_the_load_may_intervene(ptr %a, ptr %other, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  %q = getelementptr inbounds i8, ptr %p, i64 1
  store i8 0, ptr %other
  %x = load i8, ptr %p
  store i8 %x, ptr %q
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_store_before_the_load_may_intervene(ptr %a, ptr %other, i64 %n) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; OUT:   %p = getelementptr inbounds i8, ptr %a, i64 %i
; OUT:   %q = getelementptr inbounds i8, ptr %p, i64 1
; OUT:   store i8 0, ptr %other, align 1
; OUT:   %x = load i8, ptr %p, align 1
; OUT:   store i8 %x, ptr %q, align 1
; OUT:   %next = add nuw nsw i64 %i, 1
; OUT:   %more = icmp ne i64 %next, %n
; OUT:   br i1 %more, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
