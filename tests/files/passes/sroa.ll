; RUN: opt -passes=sroa -verify-each --validate
define i32 @fields_pass_through_a_copy(i32 %a, i32 %b) {
  %s = alloca { i32, i32 }
  %t = alloca { i32, i32 }
  store i32 %a, ptr %s
  %s1 = getelementptr i8, ptr %s, i64 4
  store i32 %b, ptr %s1
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %s, i64 8, i1 false)
  %t1 = getelementptr i8, ptr %t, i64 4
  %r = load i32, ptr %t1
  ret i32 %r
}
define i16 @a_wide_load_joins_two_parts(i8 %a, i8 %b) {
  %s = alloca i16
  store i8 %a, ptr %s
  %s1 = getelementptr i8, ptr %s, i64 1
  store i8 %b, ptr %s1
  %r = load i16, ptr %s
  ret i16 %r
}
define i8 @poison_in_a_float_spares_the_byte_stored_over_it(float %f, i8 %a) {
  %s = alloca float
  store float %f, ptr %s
  store i8 %a, ptr %s
  %r = load i8, ptr %s
  ret i8 %r
}
define i8 @a_variable_subscript_keeps_the_array(i64 %i) {
  %s = alloca [2 x i8]
  store i16 258, ptr %s, align 1
  %p = getelementptr inbounds i8, ptr %s, i64 %i
  %r = load i8, ptr %p
  ret i8 %r
}
; ---
target datalayout = "E"
define i8 @big_endian_bytes(i16 %a) {
  %s = alloca i16
  store i16 %a, ptr %s
  %r = load i8, ptr %s
  ret i8 %r
}
; ---
define void @a_mere_copy_keeps_poison_bytes_apart(ptr %p, ptr %q) {
  %t = alloca [4 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %p, i64 4, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %t, i64 4, i1 false)
  ret void
}
