; RUN: opt -passes=early-cse -verify-each --validate --timeout=300
define i8 @reuse_keeps_only_common_flags(i8 %a, i8 %b) {
  %x = add nsw i8 %a, %b
  %y = add i8 %b, %a
  %r = mul i8 %x, %y
  ret i8 %r
}
; OUT: define i8 @reuse_keeps_only_common_flags(i8 %a, i8 %b) {
; OUT:   %x = add i8 %a, %b
; OUT:   %r = mul i8 %x, %x
; OUT:   ret i8 %r
; OUT: }
define i8 @a_store_elsewhere_does_not_matter(ptr %p, i8 %a) {
  %q = getelementptr i8, ptr %p, i64 1
  store i8 %a, ptr %p
  store i8 0, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @a_store_elsewhere_does_not_matter(ptr %p, i8 %a) {
; OUT:   %q = getelementptr i8, ptr %p, i64 1
; OUT:   store i8 %a, ptr %p, align 1
; OUT:   store i8 0, ptr %q, align 1
; OUT:   ret i8 %a
; OUT: }
define i8 @a_store_on_one_path_does(ptr %p, ptr %q, i1 %c) {
entry:
  store i8 1, ptr %p
  br i1 %c, label %then, label %join
then:
  store i8 0, ptr %q
  br label %join
join:
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @a_store_on_one_path_does(ptr %p, ptr %q, i1 %c) {
; OUT: entry:
; OUT:   store i8 1, ptr %p, align 1
; OUT:   br i1 %c, label %then, label %join
; OUT: then:
; OUT:   store i8 0, ptr %q, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=early-cse
define void @the_last_store_restores_the_type(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !3
  store float 2.0, ptr %q, !tbaa !4
  store i32 1, ptr %p, !tbaa !3
  ret void
}
; OUT: define void @the_last_store_restores_the_type(ptr %p, ptr %q) {
; OUT:   store i32 1, ptr %p, align 4, !tbaa !3
; OUT:   store float 2.000000e+00, ptr %q, align 4, !tbaa !4
; OUT:   store i32 1, ptr %p, align 4, !tbaa !3
; OUT:   ret void
; OUT: }
!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
; OUT: !0 = !{!"root"}
; OUT: !1 = !{!"int", !0, i64 0}
; OUT: !2 = !{!"float", !0, i64 0}
; OUT: !3 = !{!1, !1, i64 0}
; OUT: !4 = !{!2, !2, i64 0}
