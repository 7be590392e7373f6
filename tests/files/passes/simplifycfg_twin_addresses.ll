; RUN: opt -passes=simplifycfg --validate --timeout=300
declare void @effect()
define void @both_arms_compute_one_address(ptr %a, i64 %i, i64 %j, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  call void @effect()
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  store i8 1, ptr %p
  br label %join
else:
  %q = getelementptr i8, ptr %a, i64 %i
  store i8 2, ptr %q
  br label %join
join:
  ret void
}
; OUT: declare void @effect()
; OUT: define void @both_arms_compute_one_address(ptr %a, i64 %i, i64 %j, i1 %c) {
; OUT: entry:
; OUT:   %p = getelementptr i8, ptr %a, i64 %i
; OUT:   br i1 %c, label %then, label %join
; OUT: then:
; OUT:   call void @effect()
; OUT:   br label %join
; OUT: join:
; OUT:   %0 = phi i8 [ 1, %then ], [ 2, %entry ]
; OUT:   store i8 %0, ptr %p, align 1
; OUT:   ret void
; OUT: }
define void @the_subscripts_differ(ptr %a, i64 %i, i64 %j, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  call void @effect()
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  store i8 1, ptr %p
  br label %join
else:
  %q = getelementptr i8, ptr %a, i64 %j
  store i8 2, ptr %q
  br label %join
join:
  ret void
}
; OUT: define void @the_subscripts_differ(ptr %a, i64 %i, i64 %j, i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %then, label %else
; OUT: then:
; OUT:   call void @effect()
; OUT:   %p = getelementptr inbounds i8, ptr %a, i64 %i
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br label %join
; OUT: else:
; OUT:   %q = getelementptr i8, ptr %a, i64 %j
; OUT:   store i8 2, ptr %q, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   ret void
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
