; EXPECT: valid or undecided
; Right rewrites that rest on more than the encoder knows.
@x = constant [2 x i8] c"x\00"
declare void @work()
declare i8 @last(i8)
declare ptr @stpcpy(ptr, ptr)
define i8 @forward(i8 %x) {
  %r = musttail call i8 @last(i8 %x)
  ret i8 %r
}
!0 = !{}

define i8 @src_invariant_load_across_call(ptr %p) {
  %a = load i8, ptr %p, !invariant.load !0
  call void @work()
  %b = load i8, ptr %p, !invariant.load !0
  ret i8 %b
}
define i8 @tgt_invariant_load_across_call(ptr %p) {
  %a = load i8, ptr %p, !invariant.load !0
  call void @work()
  ret i8 %a
}

define ptr @src_library_result_is_known(ptr %p) {
  %r = call ptr @stpcpy(ptr %p, ptr @x)
  ret ptr %r
}
define ptr @tgt_library_result_is_known(ptr %p) {
  %r = call ptr @stpcpy(ptr %p, ptr @x)
  %end = getelementptr i8, ptr %p, i64 1
  ret ptr %end
}

define i8 @src_musttail_inlined_into_plain_call(i8 %x) {
  %r = call i8 @forward(i8 %x)
  ret i8 %r
}
define i8 @tgt_musttail_inlined_into_plain_call(i8 %x) {
  %r = call i8 @last(i8 %x)
  ret i8 %r
}

define void @src_pointer_stored_as_integer(ptr %to, ptr %p) {
  store ptr %p, ptr %to
  ret void
}
define void @tgt_pointer_stored_as_integer(ptr %to, ptr %p) {
  %i = ptrtoint ptr %p to i64
  store i64 %i, ptr %to, align 8
  ret void
}
