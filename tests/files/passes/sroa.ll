; RUN: opt -passes=sroa -verify-each --validate --timeout=300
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
; OUT: define i32 @fields_pass_through_a_copy(i32 %a, i32 %b) {
; OUT:   ret i32 %b
; OUT: }
define i16 @a_wide_load_joins_two_parts(i8 %a, i8 %b) {
  %s = alloca i16
  store i8 %a, ptr %s
  %s1 = getelementptr i8, ptr %s, i64 1
  store i8 %b, ptr %s1
  %r = load i16, ptr %s
  ret i16 %r
}
; OUT: define i16 @a_wide_load_joins_two_parts(i8 %a, i8 %b) {
; OUT:   %1 = zext i8 %a to i16
; OUT:   %2 = zext i8 %b to i16
; OUT:   %3 = shl nuw i16 %2, 8
; OUT:   %4 = or disjoint i16 %1, %3
; OUT:   ret i16 %4
; OUT: }
define i8 @poison_in_a_float_spares_the_byte_stored_over_it(float %f, i8 %a) {
  %s = alloca float
  store float %f, ptr %s
  store i8 %a, ptr %s
  %r = load i8, ptr %s
  ret i8 %r
}
; OUT: define i8 @poison_in_a_float_spares_the_byte_stored_over_it(float %f, i8 %a) {
; OUT:   %1 = freeze float %f
; OUT:   %2 = bitcast float %1 to i32
; OUT:   %3 = and i32 %2, -256
; OUT:   %4 = freeze i8 %a
; OUT:   %5 = zext i8 %4 to i32
; OUT:   %6 = or disjoint i32 %3, %5
; OUT:   %7 = bitcast i32 %6 to float
; OUT:   %8 = bitcast float %7 to i32
; OUT:   %9 = trunc i32 %8 to i8
; OUT:   ret i8 %9
; OUT: }
define i8 @a_variable_subscript_keeps_the_array(i64 %i) {
  %s = alloca [2 x i8]
  store i16 258, ptr %s, align 1
  %p = getelementptr inbounds i8, ptr %s, i64 %i
  %r = load i8, ptr %p
  ret i8 %r
}
; OUT: define i8 @a_variable_subscript_keeps_the_array(i64 %i) {
; OUT:   %s = alloca [2 x i8], align 1
; OUT:   store i16 258, ptr %s, align 1
; OUT:   %p = getelementptr inbounds i8, ptr %s, i64 %i
; OUT:   %r = load i8, ptr %p, align 1
; OUT:   ret i8 %r
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #0
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; ERR: validated: 3 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
target datalayout = "E"
define i8 @big_endian_bytes(i16 %a) {
  %s = alloca i16
  store i16 %a, ptr %s
  %r = load i8, ptr %s
  ret i8 %r
}
; OUT: target datalayout = "E"
; OUT: define i8 @big_endian_bytes(i16 %a) {
; OUT:   %1 = lshr i16 %a, 8
; OUT:   %2 = trunc i16 %1 to i8
; OUT:   ret i8 %2
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=sroa -verify-each
define void @a_mere_copy_keeps_poison_bytes_apart(ptr noundef %p, ptr noundef %q) {
  %t = alloca [4 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %p, i64 4, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %t, i64 4, i1 false)
  ret void
}
; OUT: define void @a_mere_copy_keeps_poison_bytes_apart(ptr noundef %p, ptr noundef %q) {
; OUT:   %1 = load <4 x i8>, ptr %p, align 1
; OUT:   store <4 x i8> %1, ptr %q, align 1
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #0
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; ---
; RUN: opt -passes=sroa -verify-each --validate --timeout=60
define i8 @a_freezing_load_sees_each_copied_bit(ptr noundef %from, ptr noundef %to) {
  %unused = alloca i8
  %saved = alloca i8
  call void @llvm.memcpy.p0.p0.i64(ptr %saved, ptr %from, i64 1, i1 false)
  store i8 1, ptr %from
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %saved, i64 1, i1 false)
  %bits = load freeze i8, ptr %to
  ret i8 %bits
}
; OUT: define i8 @a_freezing_load_sees_each_copied_bit(ptr noundef %from, ptr noundef %to) {
; OUT:   %saved = alloca i8, align 1
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %saved, ptr %from, i64 1, i1 false)
; OUT:   store i8 1, ptr %from, align 1
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %saved, i64 1, i1 false)
; OUT:   %1 = load <8 x i1>, ptr %to, align 1
; OUT:   %2 = freeze <8 x i1> %1
; OUT:   %bits = bitcast <8 x i1> %2 to i8
; OUT:   ret i8 %bits
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #0
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
