; RUN: opt -passes=memcpyopt -verify-each
define void @a_copy_of_a_copy(ptr noundef noalias %a, ptr noundef noalias %b, ptr noundef noalias %c) {
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 3, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %c, ptr %b, i64 3, i1 false)
  ret void
}
; OUT: define void @a_copy_of_a_copy(ptr noalias noundef %a, ptr noalias noundef %b, ptr noalias noundef %c) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 3, i1 false)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr align 1 %c, ptr align 1 %a, i64 3, i1 false)
; OUT:   ret void
; OUT: }
define void @the_origin_has_changed(ptr noundef noalias %a, ptr noundef noalias %b, ptr noundef noalias %c) {
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 3, i1 false)
  store i8 0, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %c, ptr %b, i64 3, i1 false)
  ret void
}
; OUT: define void @the_origin_has_changed(ptr noalias noundef %a, ptr noalias noundef %b, ptr noalias noundef %c) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 3, i1 false)
; OUT:   store i8 0, ptr %a, align 1
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %c, ptr %b, i64 3, i1 false)
; OUT:   ret void
; OUT: }
define void @the_ends_may_overlap_so_it_becomes_a_move(ptr %a, ptr %b, ptr noalias %t) {
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 3, i1 false)
  %middle = getelementptr inbounds i8, ptr %t, i64 1
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %middle, i64 2, i1 false)
  ret void
}
; OUT: define void @the_ends_may_overlap_so_it_becomes_a_move(ptr %a, ptr %b, ptr noalias %t) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 3, i1 false)
; OUT:   %1 = getelementptr inbounds i8, ptr %a, i64 1
; OUT:   call void @llvm.memmove.p0.p0.i64(ptr align 1 %b, ptr align 1 %1, i64 2, i1 false)
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #0
; OUT: declare void @llvm.memmove.p0.p0.i64(ptr writeonly captures(none), ptr readonly captures(none), i64, i1 immarg) #0
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; ---
; RUN: opt -passes=memcpyopt -verify-each --no-undef-input --validate --timeout=300
define void @a_copy_of_a_fill_is_a_fill(ptr %a, ptr %b) {
  call void @llvm.memset.p0.i64(ptr %a, i8 7, i64 4, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 2, i1 false)
  ret void
}
; OUT: define void @a_copy_of_a_fill_is_a_fill(ptr %a, ptr %b) {
; OUT:   call void @llvm.memset.p0.i64(ptr %a, i8 7, i64 4, i1 false)
; OUT:   call void @llvm.memset.p0.i64(ptr align 1 %b, i8 7, i64 2, i1 false)
; OUT:   ret void
; OUT: }
define void @a_move_between_two_objects_is_a_copy(ptr noalias %a, ptr noalias %b) {
  call void @llvm.memmove.p0.p0.i64(ptr %b, ptr %a, i64 2, i1 false)
  ret void
}
; OUT: define void @a_move_between_two_objects_is_a_copy(ptr noalias %a, ptr noalias %b) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr align 1 %b, ptr align 1 %a, i64 2, i1 false)
; OUT:   ret void
; OUT: }
define void @a_move_that_may_overlap(ptr %a, ptr %b) {
  call void @llvm.memmove.p0.p0.i64(ptr %b, ptr %a, i64 2, i1 false)
  ret void
}
; OUT: define void @a_move_that_may_overlap(ptr %a, ptr %b) {
; OUT:   call void @llvm.memmove.p0.p0.i64(ptr %b, ptr %a, i64 2, i1 false)
; OUT:   ret void
; OUT: }
define void @the_second_copy_is_longer(ptr noalias %a, ptr noalias %b, ptr noalias %t) {
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 2, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 3, i1 false)
  ret void
}
; OUT: define void @the_second_copy_is_longer(ptr noalias %a, ptr noalias %b, ptr noalias %t) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 2, i1 false)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 3, i1 false)
; OUT:   ret void
; OUT: }
define void @the_first_copy_is_volatile(ptr noalias %a, ptr noalias %b, ptr noalias %t) {
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 2, i1 true)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 2, i1 false)
  ret void
}
; OUT: define void @the_first_copy_is_volatile(ptr noalias %a, ptr noalias %b, ptr noalias %t) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 2, i1 true)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 2, i1 false)
; OUT:   ret void
; OUT: }
define void @the_second_copy_is_volatile(ptr noalias %a, ptr noalias %b, ptr noalias %t) {
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 2, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 2, i1 true)
  ret void
}
; OUT: define void @the_second_copy_is_volatile(ptr noalias %a, ptr noalias %b, ptr noalias %t) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 2, i1 false)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 2, i1 true)
; OUT:   ret void
; OUT: }
define void @the_origin_is_dead(ptr noalias %b, ptr noalias %t) {
  %a = alloca i16
  call void @llvm.lifetime.start.p0(ptr %a)
  store i16 1, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 2, i1 false)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 2, i1 false)
  ret void
}
; OUT: define void @the_origin_is_dead(ptr noalias %b, ptr noalias %t) {
; OUT:   %a = alloca i16, align 2
; OUT:   call void @llvm.lifetime.start.p0(ptr %a)
; OUT:   store i16 1, ptr %a, align 2
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 2, i1 false)
; OUT:   call void @llvm.lifetime.end.p0(ptr %a)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 2, i1 false)
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.lifetime.end.p0(ptr captures(none)) #0
; OUT: declare void @llvm.lifetime.start.p0(ptr captures(none)) #0
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1
; OUT: declare void @llvm.memmove.p0.p0.i64(ptr writeonly captures(none), ptr readonly captures(none), i64, i1 immarg) #1
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #2
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: write) }
; ERR: validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=memcpyopt -verify-each
declare void @may_free() memory(inaccessiblemem: readwrite)

define void @the_origin_may_have_been_freed(ptr noalias %a, ptr noalias %b, ptr noalias %t) {
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 2, i1 false)
  call void @may_free()
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 2, i1 false)
  ret void
}
; OUT: declare void @may_free() #0
; OUT: define void @the_origin_may_have_been_freed(ptr noalias %a, ptr noalias %b, ptr noalias %t) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 2, i1 false)
; OUT:   call void @may_free()
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 2, i1 false)
; OUT:   ret void
; OUT: }

define void @a_move_may_have_changed_its_own_origin(ptr %a, ptr noalias %b, ptr %t) {
  call void @llvm.memmove.p0.p0.i64(ptr %t, ptr %a, i64 2, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 2, i1 false)
  ret void
}
; OUT: define void @a_move_may_have_changed_its_own_origin(ptr %a, ptr noalias %b, ptr %t) {
; OUT:   call void @llvm.memmove.p0.p0.i64(ptr %t, ptr %a, i64 2, i1 false)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 2, i1 false)
; OUT:   ret void
; OUT: }

define void @the_first_length_is_unknown(ptr noalias %a, ptr noalias %b, ptr noalias %t, i64 %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 %n, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 2, i1 false)
  ret void
}
; OUT: define void @the_first_length_is_unknown(ptr noalias %a, ptr noalias %b, ptr noalias %t, i64 %n) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 %n, i1 false)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 2, i1 false)
; OUT:   ret void
; OUT: }

define void @the_second_length_is_unknown(ptr noalias %a, ptr noalias %b, ptr noalias %t, i64 %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 2, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 %n, i1 false)
  ret void
}
; OUT: define void @the_second_length_is_unknown(ptr noalias %a, ptr noalias %b, ptr noalias %t, i64 %n) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 2, i1 false)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 %n, i1 false)
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1
; OUT: declare void @llvm.memmove.p0.p0.i64(ptr writeonly captures(none), ptr readonly captures(none), i64, i1 immarg) #1
; OUT: attributes #0 = { memory(inaccessiblemem: readwrite) }
; OUT: attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
