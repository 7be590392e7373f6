; RUN: opt -passes=memcpyopt -verify-each
@table = constant [4 x i32] [i32 31, i32 28, i32 31, i32 30], align 4
@variable = global [4 x i32] [i32 31, i32 28, i32 31, i32 30], align 4
@replaceable = weak constant [4 x i32] [i32 31, i32 28, i32 31, i32 30], align 4
@with_poison = constant [4 x i32] [i32 31, i32 poison, i32 31, i32 30], align 4
@per_thread = thread_local constant [4 x i32] [i32 31, i32 28, i32 31, i32 30], align 4
declare i32 @reads(ptr readonly captures(none))
declare i32 @writes(ptr captures(none))
declare i32 @compares(ptr readonly captures(address))
declare i32 @strcmp(ptr readonly captures(none), ptr readonly captures(none))

define i32 @local_table(i64 %i) {
  %a = alloca [4 x i32], align 4
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 16, i1 false)
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %r = load i32, ptr %p, align 4
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i32 %r
}
define i32 @read_by_call(i64 %i) {
  %a = alloca [4 x i32], align 4
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 16, i1 false)
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %r = call i32 @reads(ptr %p)
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i32 %r
}
define i32 @library_needs_no_alignment(i64 %i) {
  %a = alloca [4 x i32], align 16
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 16, i1 false)
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %r = call i32 @strcmp(ptr %a, ptr %p)
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i32 %r
}
define i32 @callee_may_need_alignment(i64 %i) {
  %a = alloca [4 x i32], align 16
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 16, i1 false)
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %r = call i32 @reads(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i32 %r
}
define i32 @load_needs_alignment(i64 %i) {
  %a = alloca [4 x i32], align 16
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 16, i1 false)
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %r = load i32, ptr %a, align 16
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i32 %r
}
define i32 @written_by_call(i64 %i) {
  %a = alloca [4 x i32], align 4
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 16, i1 false)
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %r = call i32 @writes(ptr %p)
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i32 %r
}
define i32 @address_compared(i64 %i) {
  %a = alloca [4 x i32], align 4
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 16, i1 false)
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %r = call i32 @compares(ptr %p)
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i32 %r
}
define i32 @stored_to(i64 %i) {
  %a = alloca [4 x i32], align 4
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 16, i1 false)
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 0, ptr %a
  %r = load i32, ptr %p, align 4
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i32 %r
}
define i32 @volatile_load(i64 %i) {
  %a = alloca [4 x i32], align 4
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 16, i1 false)
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %r = load volatile i32, ptr %p, align 4
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i32 %r
}
define i32 @slot_is_larger(i64 %i) {
  %a = alloca [5 x i32], align 4
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 16, i1 false)
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %r = load i32, ptr %p, align 4
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i32 %r
}
define i32 @source_may_change(i64 %i) {
  %a = alloca [4 x i32], align 4
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @variable, i64 16, i1 false)
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %r = load i32, ptr %p, align 4
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i32 %r
}
define i32 @source_may_be_replaced(i64 %i) {
  %a = alloca [4 x i32], align 4
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @replaceable, i64 16, i1 false)
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %r = load i32, ptr %p, align 4
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i32 %r
}
define i32 @undef_would_become_poison(i64 %i) {
  %a = alloca [4 x i32], align 4
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @with_poison, i64 16, i1 false)
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %r = load i32, ptr %p, align 4
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i32 %r
}
define i32 @source_is_per_thread(i64 %i) {
  %a = alloca [4 x i32], align 4
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @per_thread, i64 16, i1 false)
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %r = load i32, ptr %p, align 4
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i32 %r
}
; OUT: @table = constant [4 x i32] [i32 31, i32 28, i32 31, i32 30], align 4
; OUT: @variable = global [4 x i32] [i32 31, i32 28, i32 31, i32 30], align 4
; OUT: @replaceable = weak constant [4 x i32] [i32 31, i32 28, i32 31, i32 30], align 4
; OUT: @with_poison = constant [4 x i32] [i32 31, i32 poison, i32 31, i32 30], align 4
; OUT: @per_thread = thread_local constant [4 x i32] [i32 31, i32 28, i32 31, i32 30], align 4
; OUT: declare i32 @reads(ptr readonly captures(none))
; OUT: declare i32 @writes(ptr captures(none))
; OUT: declare i32 @compares(ptr readonly captures(address))
; OUT: declare i32 @strcmp(ptr readonly captures(none), ptr readonly captures(none))
; OUT: define i32 @local_table(i64 %i) {
; OUT:   %p = getelementptr inbounds i32, ptr @table, i64 %i
; OUT:   %r = load i32, ptr %p, align 4
; OUT:   ret i32 %r
; OUT: }
; OUT: define i32 @read_by_call(i64 %i) {
; OUT:   %p = getelementptr inbounds i32, ptr @table, i64 %i
; OUT:   %r = call i32 @reads(ptr %p)
; OUT:   ret i32 %r
; OUT: }
; OUT: define i32 @library_needs_no_alignment(i64 %i) {
; OUT:   %p = getelementptr inbounds i32, ptr @table, i64 %i
; OUT:   %r = call i32 @strcmp(ptr @table, ptr %p)
; OUT:   ret i32 %r
; OUT: }
; OUT: define i32 @callee_may_need_alignment(i64 %i) {
; OUT:   %a = alloca [4 x i32], align 16
; OUT:   call void @llvm.lifetime.start.p0(ptr %a)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 16, i1 false)
; OUT:   %p = getelementptr inbounds i32, ptr %a, i64 %i
; OUT:   %r = call i32 @reads(ptr %a)
; OUT:   call void @llvm.lifetime.end.p0(ptr %a)
; OUT:   ret i32 %r
; OUT: }
; OUT: define i32 @load_needs_alignment(i64 %i) {
; OUT:   %a = alloca [4 x i32], align 16
; OUT:   call void @llvm.lifetime.start.p0(ptr %a)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 16, i1 false)
; OUT:   %p = getelementptr inbounds i32, ptr %a, i64 %i
; OUT:   %r = load i32, ptr %a, align 16
; OUT:   call void @llvm.lifetime.end.p0(ptr %a)
; OUT:   ret i32 %r
; OUT: }
; OUT: define i32 @written_by_call(i64 %i) {
; OUT:   %a = alloca [4 x i32], align 4
; OUT:   call void @llvm.lifetime.start.p0(ptr %a)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 16, i1 false)
; OUT:   %p = getelementptr inbounds i32, ptr %a, i64 %i
; OUT:   %r = call i32 @writes(ptr %p)
; OUT:   call void @llvm.lifetime.end.p0(ptr %a)
; OUT:   ret i32 %r
; OUT: }
; OUT: define i32 @address_compared(i64 %i) {
; OUT:   %a = alloca [4 x i32], align 4
; OUT:   call void @llvm.lifetime.start.p0(ptr %a)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 16, i1 false)
; OUT:   %p = getelementptr inbounds i32, ptr %a, i64 %i
; OUT:   %r = call i32 @compares(ptr %p)
; OUT:   call void @llvm.lifetime.end.p0(ptr %a)
; OUT:   ret i32 %r
; OUT: }
; OUT: define i32 @stored_to(i64 %i) {
; OUT:   %a = alloca [4 x i32], align 4
; OUT:   call void @llvm.lifetime.start.p0(ptr %a)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 16, i1 false)
; OUT:   %p = getelementptr inbounds i32, ptr %a, i64 %i
; OUT:   store i32 0, ptr %a, align 4
; OUT:   %r = load i32, ptr %p, align 4
; OUT:   call void @llvm.lifetime.end.p0(ptr %a)
; OUT:   ret i32 %r
; OUT: }
; OUT: define i32 @volatile_load(i64 %i) {
; OUT:   %a = alloca [4 x i32], align 4
; OUT:   call void @llvm.lifetime.start.p0(ptr %a)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 16, i1 false)
; OUT:   %p = getelementptr inbounds i32, ptr %a, i64 %i
; OUT:   %r = load volatile i32, ptr %p, align 4
; OUT:   call void @llvm.lifetime.end.p0(ptr %a)
; OUT:   ret i32 %r
; OUT: }
; OUT: define i32 @slot_is_larger(i64 %i) {
; OUT:   %a = alloca [5 x i32], align 4
; OUT:   call void @llvm.lifetime.start.p0(ptr %a)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 16, i1 false)
; OUT:   %p = getelementptr inbounds i32, ptr %a, i64 %i
; OUT:   %r = load i32, ptr %p, align 4
; OUT:   call void @llvm.lifetime.end.p0(ptr %a)
; OUT:   ret i32 %r
; OUT: }
; OUT: define i32 @source_may_change(i64 %i) {
; OUT:   %a = alloca [4 x i32], align 4
; OUT:   call void @llvm.lifetime.start.p0(ptr %a)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @variable, i64 16, i1 false)
; OUT:   %p = getelementptr inbounds i32, ptr %a, i64 %i
; OUT:   %r = load i32, ptr %p, align 4
; OUT:   call void @llvm.lifetime.end.p0(ptr %a)
; OUT:   ret i32 %r
; OUT: }
; OUT: define i32 @source_may_be_replaced(i64 %i) {
; OUT:   %a = alloca [4 x i32], align 4
; OUT:   call void @llvm.lifetime.start.p0(ptr %a)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @replaceable, i64 16, i1 false)
; OUT:   %p = getelementptr inbounds i32, ptr %a, i64 %i
; OUT:   %r = load i32, ptr %p, align 4
; OUT:   call void @llvm.lifetime.end.p0(ptr %a)
; OUT:   ret i32 %r
; OUT: }
; OUT: define i32 @undef_would_become_poison(i64 %i) {
; OUT:   %a = alloca [4 x i32], align 4
; OUT:   call void @llvm.lifetime.start.p0(ptr %a)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @with_poison, i64 16, i1 false)
; OUT:   %p = getelementptr inbounds i32, ptr %a, i64 %i
; OUT:   %r = load i32, ptr %p, align 4
; OUT:   call void @llvm.lifetime.end.p0(ptr %a)
; OUT:   ret i32 %r
; OUT: }
; OUT: define i32 @source_is_per_thread(i64 %i) {
; OUT:   %a = alloca [4 x i32], align 4
; OUT:   call void @llvm.lifetime.start.p0(ptr %a)
; OUT:   call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @per_thread, i64 16, i1 false)
; OUT:   %p = getelementptr inbounds i32, ptr %a, i64 %i
; OUT:   %r = load i32, ptr %p, align 4
; OUT:   call void @llvm.lifetime.end.p0(ptr %a)
; OUT:   ret i32 %r
; OUT: }
; OUT: declare void @llvm.lifetime.end.p0(ptr captures(none)) #0
; OUT: declare void @llvm.lifetime.start.p0(ptr captures(none)) #0
; OUT: declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
