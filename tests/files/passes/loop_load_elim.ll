; RUN: opt -passes=loop-load-elim -verify-each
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
; ---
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
