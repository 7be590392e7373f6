; EXPECT: valid
@g = global ptr null
declare void @other()
declare void @number(i64)
declare ptr @malloc(i64)
declare i32 @memcmp(ptr, ptr, i64)
declare void @free(ptr)
declare i32 @__gxx_personality_v0(...)

; No call comes between the escape and the store, so nothing frees the block.
define void @src_published_first() {
  call void @other()
  %p = call ptr @malloc(i64 1)
  store i8 1, ptr %p
  store ptr %p, ptr @g
  ret void
}
define void @tgt_published_first() {
  call void @other()
  %p = call ptr @malloc(i64 1)
  store ptr %p, ptr @g
  store i8 1, ptr %p
  ret void
}

; A block that is never allocated need not be freed.
define void @src_block_removed() {
  %p = call ptr @malloc(i64 1)
  call void @free(ptr %p)
  ret void
}
define void @tgt_block_removed() {
  ret void
}

define void @src_free_sinks(ptr %p, i1 noundef %c) {
  call void @free(ptr %p)
  ret void
}
define void @tgt_free_sinks(ptr %p, i1 noundef %c) {
  br i1 %c, label %then, label %else
then:
  call void @free(ptr %p)
  ret void
else:
  call void @free(ptr %p)
  ret void
}

; The clause catches everything anyway.
define i8 @src_needless_cleanup() personality ptr @__gxx_personality_v0 {
  invoke void @other() to label %ok unwind label %pad
ok:
  ret i8 0
pad:
  %e = landingpad { ptr, i32 } cleanup catch ptr null
  ret i8 1
}
define i8 @tgt_needless_cleanup() personality ptr @__gxx_personality_v0 {
  invoke void @other() to label %ok unwind label %pad
ok:
  ret i8 0
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  ret i8 1
}

; `memcmp` may read past the first difference.
define i1 @src_words_compared(i16 noundef %x) {
  %p = alloca i16
  %q = alloca [2 x i8]
  store i16 %x, ptr %p
  store [2 x i8] [i8 1, i8 poison], ptr %q
  %order = call i32 @memcmp(ptr %p, ptr %q, i64 2)
  %r = icmp eq i32 %order, 0
  ret i1 %r
}
define i1 @tgt_words_compared(i16 noundef %x) {
  %p = alloca i16
  %q = alloca [2 x i8]
  store i16 %x, ptr %p
  store [2 x i8] [i8 1, i8 poison], ptr %q
  %y = load i16, ptr %q, align 1
  %r = icmp eq i16 %x, %y
  ret i1 %r
}

define void @src_exposure_added(ptr %p) {
  %i = ptrtoaddr ptr %p to i64
  call void @number(i64 %i)
  ret void
}
define void @tgt_exposure_added(ptr %p) {
  %i = ptrtoint ptr %p to i64
  call void @number(i64 %i)
  ret void
}

define void @src_wider_type_tag(ptr %p) {
  store i32 1, ptr %p, !tbaa !4
  ret void
}
define void @tgt_wider_type_tag(ptr %p) {
  store i32 1, ptr %p, !tbaa !3
  ret void
}

define void @src_tagged_stores_merged(ptr %p) {
  store i32 0, ptr %p, !tbaa !4
  %q = getelementptr i8, ptr %p, i64 4
  store i32 0, ptr %q, !tbaa !4
  ret void
}
define void @tgt_tagged_stores_merged(ptr %p) {
  store <2 x i32> zeroinitializer, ptr %p, align 4, !tbaa !4
  ret void
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
