; RUN: opt -passes=sink-common --validate --timeout=300
declare void @put(ptr, i8)
declare i8 @get(i8)
define void @one_argument_differs(i1 %c, ptr %s) {
  br i1 %c, label %a, label %b
a:
  call void @put(ptr %s, i8 1)
  br label %join
b:
  call void @put(ptr %s, i8 2)
  br label %join
join:
  ret void
}
; OUT: declare void @put(ptr, i8)
; OUT: declare i8 @get(i8)
; OUT: define void @one_argument_differs(i1 %c, ptr %s) {
; OUT:   br i1 %c, label %a, label %b
; OUT: a:
; OUT:   br label %join
; OUT: b:
; OUT:   br label %join
; OUT: join:
; OUT:   %1 = phi i8 [ 1, %a ], [ 2, %b ]
; OUT:   call void @put(ptr %s, i8 %1)
; OUT:   ret void
; OUT: }
define void @two_arguments_differ(i1 %c, ptr %s, ptr %t) {
  br i1 %c, label %a, label %b
a:
  call void @put(ptr %s, i8 1)
  br label %join
b:
  call void @put(ptr %t, i8 2)
  br label %join
join:
  ret void
}
; OUT: define void @two_arguments_differ(i1 %c, ptr %s, ptr %t) {
; OUT:   br i1 %c, label %a, label %b
; OUT: a:
; OUT:   call void @put(ptr %s, i8 1)
; OUT:   br label %join
; OUT: b:
; OUT:   call void @put(ptr %t, i8 2)
; OUT:   br label %join
; OUT: join:
; OUT:   ret void
; OUT: }
define i8 @chain_keeps_only_common_flags(i1 %c, i8 %x, i8 %y) {
  br i1 %c, label %a, label %b
a:
  %p = call i8 @get(i8 %x)
  %q = add nsw i8 %p, 1
  br label %join
b:
  %r = call i8 @get(i8 %y)
  %s = add nuw i8 %r, 1
  br label %join
join:
  %v = phi i8 [ %q, %a ], [ %s, %b ]
  ret i8 %v
}
; OUT: define i8 @chain_keeps_only_common_flags(i1 %c, i8 %x, i8 %y) {
; OUT:   br i1 %c, label %a, label %b
; OUT: a:
; OUT:   br label %join
; OUT: b:
; OUT:   br label %join
; OUT: join:
; OUT:   %1 = phi i8 [ %x, %a ], [ %y, %b ]
; OUT:   %p = call i8 @get(i8 %1)
; OUT:   %q = add i8 %p, 1
; OUT:   ret i8 %q
; OUT: }
define i8 @results_go_to_different_phis(i1 %c, i8 %x) {
  br i1 %c, label %a, label %b
a:
  %p = call i8 @get(i8 %x)
  br label %join
b:
  %q = call i8 @get(i8 %x)
  br label %join
join:
  %v = phi i8 [ %p, %a ], [ 0, %b ]
  %w = phi i8 [ 0, %a ], [ %q, %b ]
  %d = sub i8 %v, %w
  ret i8 %d
}
; OUT: define i8 @results_go_to_different_phis(i1 %c, i8 %x) {
; OUT:   br i1 %c, label %a, label %b
; OUT: a:
; OUT:   %p = call i8 @get(i8 %x)
; OUT:   br label %join
; OUT: b:
; OUT:   %q = call i8 @get(i8 %x)
; OUT:   br label %join
; OUT: join:
; OUT:   %v = phi i8 [ %p, %a ], [ 0, %b ]
; OUT:   %w = phi i8 [ 0, %a ], [ %q, %b ]
; OUT:   %d = sub i8 %v, %w
; OUT:   ret i8 %d
; OUT: }
define void @two_of_three(i8 %k, ptr %p) {
  switch i8 %k, label %join [ i8 0, label %a
                              i8 1, label %b ]
a:
  store i8 5, ptr %p
  br label %join
b:
  store i8 9, ptr %p
  br label %join
join:
  ret void
}
; OUT: define void @two_of_three(i8 %k, ptr %p) {
; OUT:   switch i8 %k, label %join [
; OUT:     i8 0, label %a
; OUT:     i8 1, label %b
; OUT:   ]
; OUT: a:
; OUT:   br label %1
; OUT: b:
; OUT:   br label %1
; OUT: 1:
; OUT:   %2 = phi i8 [ 5, %a ], [ 9, %b ]
; OUT:   store i8 %2, ptr %p, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   ret void
; OUT: }
define i8 @returns(i1 %c) {
  br i1 %c, label %a, label %b
a:
  %p = call i8 @get(i8 1)
  ret i8 %p
b:
  %q = call i8 @get(i8 2)
  ret i8 %q
}
; OUT: define i8 @returns(i1 %c) {
; OUT:   br i1 %c, label %a, label %b
; OUT: a:
; OUT:   br label %return
; OUT: b:
; OUT:   br label %return
; OUT: return:
; OUT:   %1 = phi i8 [ 2, %b ], [ 1, %a ]
; OUT:   %q = call i8 @get(i8 %1)
; OUT:   ret i8 %q
; OUT: }
define i8 @constant_divisors_stay(i1 %c, i8 %x) {
  br i1 %c, label %a, label %b
a:
  %p = udiv i8 %x, 3
  br label %join
b:
  %q = udiv i8 %x, 5
  br label %join
join:
  %v = phi i8 [ %p, %a ], [ %q, %b ]
  ret i8 %v
}
; OUT: define i8 @constant_divisors_stay(i1 %c, i8 %x) {
; OUT:   br i1 %c, label %a, label %b
; OUT: a:
; OUT:   %p = udiv i8 %x, 3
; OUT:   br label %join
; OUT: b:
; OUT:   %q = udiv i8 %x, 5
; OUT:   br label %join
; OUT: join:
; OUT:   %v = phi i8 [ %p, %a ], [ %q, %b ]
; OUT:   ret i8 %v
; OUT: }
define void @fields_of_two_objects(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %a, label %b
a:
  %f = getelementptr inbounds i8, ptr %p, i64 4
  store i8 0, ptr %f
  br label %join
b:
  %g = getelementptr i8, ptr %q, i64 4
  store i8 0, ptr %g
  br label %join
join:
  ret void
}
; OUT: define void @fields_of_two_objects(i1 %c, ptr %p, ptr %q) {
; OUT:   br i1 %c, label %a, label %b
; OUT: a:
; OUT:   br label %join
; OUT: b:
; OUT:   br label %join
; OUT: join:
; OUT:   %1 = phi ptr [ %p, %a ], [ %q, %b ]
; OUT:   %f = getelementptr i8, ptr %1, i64 4
; OUT:   store i8 0, ptr %f, align 1
; OUT:   ret void
; OUT: }
define void @different_fields_stay(i1 %c, ptr %p) {
  br i1 %c, label %a, label %b
a:
  %f = getelementptr i8, ptr %p, i64 4
  store i8 0, ptr %f
  br label %join
b:
  %g = getelementptr i8, ptr %p, i64 8
  store i8 0, ptr %g
  br label %join
join:
  ret void
}
; OUT: define void @different_fields_stay(i1 %c, ptr %p) {
; OUT:   br i1 %c, label %a, label %b
; OUT: a:
; OUT:   %f = getelementptr i8, ptr %p, i64 4
; OUT:   store i8 0, ptr %f, align 1
; OUT:   br label %join
; OUT: b:
; OUT:   %g = getelementptr i8, ptr %p, i64 8
; OUT:   store i8 0, ptr %g, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   ret void
; OUT: }
; ERR: validated: 5 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=sink-common
declare i8 @get(i1)
declare i8 @llvm.ctlz.i8(i8, i1)
define i8 @musttail_stays(i1 %c) {
  br i1 %c, label %a, label %b
a:
  %p = musttail call i8 @get(i1 true)
  ret i8 %p
b:
  %q = musttail call i8 @get(i1 false)
  ret i8 %q
}
; OUT: declare i8 @get(i1)
; OUT: declare i8 @llvm.ctlz.i8(i8, i1 immarg) #0
; OUT: define i8 @musttail_stays(i1 %c) {
; OUT:   br i1 %c, label %a, label %b
; OUT: a:
; OUT:   %p = musttail call i8 @get(i1 true)
; OUT:   ret i8 %p
; OUT: b:
; OUT:   %q = musttail call i8 @get(i1 false)
; OUT:   ret i8 %q
; OUT: }
define i8 @immediate_argument_stays(i1 %c, i8 %x) {
  br i1 %c, label %a, label %b
a:
  %p = call i8 @llvm.ctlz.i8(i8 %x, i1 true)
  ret i8 %p
b:
  %q = call i8 @llvm.ctlz.i8(i8 %x, i1 false)
  ret i8 %q
}
; OUT: define i8 @immediate_argument_stays(i1 %c, i8 %x) {
; OUT:   br i1 %c, label %a, label %b
; OUT: a:
; OUT:   %p = call i8 @llvm.ctlz.i8(i8 %x, i1 true)
; OUT:   ret i8 %p
; OUT: b:
; OUT:   %q = call i8 @llvm.ctlz.i8(i8 %x, i1 false)
; OUT:   ret i8 %q
; OUT: }
define void @loop_header_gets_nothing(ptr %p) {
  store volatile i8 1, ptr %p
  br label %loop
loop:
  store volatile i8 2, ptr %p
  br label %loop
}
; OUT: define void @loop_header_gets_nothing(ptr %p) {
; OUT:   store volatile i8 1, ptr %p, align 1
; OUT:   br label %loop
; OUT: loop:
; OUT:   store volatile i8 2, ptr %p, align 1
; OUT:   br label %loop
; OUT: }
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
