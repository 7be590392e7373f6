; RUN: opt -passes=globalopt -verify-each
@never_written = internal global [2 x i8] c"ab"
@given_its_initial_value = internal global i8 7
@never_read = internal global [4 x i8] zeroinitializer
@changes = internal global i8 0
@escapes = internal global i8 0
@named_by_an_initializer = internal global i8 0
@names_it = global ptr @named_by_an_initializer
@inside_an_expression = internal global i8 0
@seen_outside = global i8 0
@set_by_the_loader = internal externally_initialized global i8 0
@volatile = internal global i8 0
@atomic = internal global i8 0
@root_for_a_leak_checker = internal global ptr null
@used_without_optimization = internal global i8 0
define void @these_become_constant(ptr %p, i64 %i) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @never_written, i64 2, i1 false)
  store i8 7, ptr @given_its_initial_value
  %v = load i8, ptr @given_its_initial_value
  %q = getelementptr inbounds i8, ptr @never_read, i64 %i
  store i8 %v, ptr %q
  call void @llvm.memset.p0.i64(ptr @never_read, i8 1, i64 4, i1 false)
  ret void
}
; OUT: @never_written = internal constant [2 x i8] c"ab"
; OUT: @given_its_initial_value = internal constant i8 7
; OUT: @never_read = internal constant [4 x i8] zeroinitializer
; OUT: @changes = internal global i8 0
; OUT: @escapes = internal global i8 0
; OUT: @named_by_an_initializer = internal global i8 0
; OUT: @names_it = global ptr @named_by_an_initializer
; OUT: @inside_an_expression = internal global i8 0
; OUT: @seen_outside = global i8 0
; OUT: @set_by_the_loader = internal externally_initialized global i8 0
; OUT: @volatile = internal global i8 0
; OUT: @atomic = internal global i8 0
; OUT: @root_for_a_leak_checker = internal global ptr null
; OUT: @used_without_optimization = internal global i8 0
; OUT: define void @these_become_constant(ptr %p, i64 %i) {
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @never_written, i64 2, i1 false)
; OUT:   %v = load i8, ptr @given_its_initial_value, align 1
; OUT:   %q = getelementptr inbounds i8, ptr @never_read, i64 %i
; OUT:   ret void
; OUT: }
define i64 @these_stay(ptr %p) {
  %v = load i8, ptr @changes
  store i8 1, ptr @changes
  store ptr @escapes, ptr %p
  store volatile i8 1, ptr @volatile
  %old = atomicrmw add ptr @atomic, i8 1 seq_cst
  store ptr %p, ptr @root_for_a_leak_checker
  ret i64 ptrtoint (ptr @inside_an_expression to i64)
}
; OUT: define i64 @these_stay(ptr %p) {
; OUT:   %v = load i8, ptr @changes, align 1
; OUT:   store i8 1, ptr @changes, align 1
; OUT:   store ptr @escapes, ptr %p, align 8
; OUT:   store volatile i8 1, ptr @volatile, align 1
; OUT:   %old = atomicrmw add ptr @atomic, i8 1 seq_cst, align 1
; OUT:   store ptr %p, ptr @root_for_a_leak_checker, align 8
; OUT:   ret i64 ptrtoint (ptr @inside_an_expression to i64)
; OUT: }
define void @not_optimized() noinline optnone {
  store i8 1, ptr @used_without_optimization
  ret void
}
; OUT: define void @not_optimized() #0 {
; OUT:   store i8 1, ptr @used_without_optimization, align 1
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #2
; OUT: attributes #0 = { noinline optnone }
; OUT: attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: write) }

; ---
; RUN: opt -passes=globalopt -verify-each
@in_a_section = internal global i8 0, section "data"
@filled_by_a_volatile_call = internal global i8 0
@passed_to_a_call = internal global i8 0
@compared = internal global i8 0
@given_the_initial_value_elsewhere = internal global [2 x i8] c"\00\01"
declare void @use(ptr)

define i8 @all_of_them_stay(ptr %p) {
  call void @llvm.memset.p0.i64(ptr @filled_by_a_volatile_call, i8 1, i64 1, i1 true)
  call void @use(ptr @passed_to_a_call)
  %same = icmp eq ptr @compared, %p
  store i8 0, ptr getelementptr (i8, ptr @given_the_initial_value_elsewhere, i64 1)
  %r = load i8, ptr @given_the_initial_value_elsewhere
  ret i8 %r
}
; OUT: @in_a_section = internal global i8 0, section "data"
; OUT: @filled_by_a_volatile_call = internal global i8 0
; OUT: @passed_to_a_call = internal global i8 0
; OUT: @compared = internal global i8 0
; OUT: @given_the_initial_value_elsewhere = internal global [2 x i8] c"\00\01"
; OUT: declare void @use(ptr)
; OUT: define i8 @all_of_them_stay(ptr %p) {
; OUT:   call void @llvm.memset.p0.i64(ptr @filled_by_a_volatile_call, i8 1, i64 1, i1 true)
; OUT:   call void @use(ptr @passed_to_a_call)
; OUT:   %same = icmp eq ptr @compared, %p
; OUT:   store i8 0, ptr getelementptr (i8, ptr @given_the_initial_value_elsewhere, i64 1), align 1
; OUT:   %r = load i8, ptr @given_the_initial_value_elsewhere, align 1
; OUT:   ret i8 %r
; OUT: }
; OUT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #0
; OUT: attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: write) }

; ---
; RUN: opt -passes=globalopt -verify-each
@spread_over_lanes = internal global [2 x i8] zeroinitializer

define <2 x ptr> @a_vector_of_addresses(<2 x i64> %i) {
  %r = getelementptr i8, ptr @spread_over_lanes, <2 x i64> %i
  ret <2 x ptr> %r
}
; OUT: @spread_over_lanes = internal global [2 x i8] zeroinitializer
; OUT: define <2 x ptr> @a_vector_of_addresses(<2 x i64> %i) {
; OUT:   %r = getelementptr i8, ptr @spread_over_lanes, <2 x i64> %i
; OUT:   ret <2 x ptr> %r
; OUT: }
