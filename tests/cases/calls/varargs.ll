; Variable arguments.
declare i32 @consume(ptr)
declare i32 @anything()
@list = global [32 x i8] zeroinitializer, align 8

define i32 @src_proved_list_unused(...) {
  %ap = alloca [32 x i8], align 8
  call void @llvm.va_start.p0(ptr %ap)
  call void @llvm.va_end.p0(ptr %ap)
  ret i32 0
}
define i32 @tgt_proved_list_unused(...) {
  ret i32 0
}

define i32 @src_proved_argument_unused(...) {
  %ap = alloca [32 x i8], align 8
  call void @llvm.va_start.p0(ptr %ap)
  %a = va_arg ptr %ap, i32
  %b = va_arg ptr %ap, i32
  call void @llvm.va_end.p0(ptr %ap)
  ret i32 %a
}
define i32 @tgt_proved_argument_unused(...) {
  %ap = alloca [32 x i8], align 8
  call void @llvm.va_start.p0(ptr %ap)
  %a = va_arg ptr %ap, i32
  call void @llvm.va_end.p0(ptr %ap)
  ret i32 %a
}

define i32 @src_wrong_argument_skipped(...) {
  %ap = alloca [32 x i8], align 8
  call void @llvm.va_start.p0(ptr %ap)
  %a = va_arg ptr %ap, i32
  %b = va_arg ptr %ap, i32
  call void @llvm.va_end.p0(ptr %ap)
  ret i32 %b
}
define i32 @tgt_wrong_argument_skipped(...) {
  %ap = alloca [32 x i8], align 8
  call void @llvm.va_start.p0(ptr %ap)
  %b = va_arg ptr %ap, i32
  call void @llvm.va_end.p0(ptr %ap)
  ret i32 %b
}

define i32 @src_wrong_argument_may_be_missing(...) {
  %ap = alloca [32 x i8], align 8
  call void @llvm.va_start.p0(ptr %ap)
  %a = va_arg ptr %ap, i32
  call void @llvm.va_end.p0(ptr %ap)
  ret i32 %a
}
define i32 @tgt_wrong_argument_may_be_missing(...) {
  %ap = alloca [32 x i8], align 8
  call void @llvm.va_start.p0(ptr %ap)
  %a = va_arg ptr %ap, i32
  %b = va_arg ptr %ap, i32
  call void @llvm.va_end.p0(ptr %ap)
  ret i32 %a
}

define i32 @src_wrong_other_type(...) {
  %ap = alloca [32 x i8], align 8
  call void @llvm.va_start.p0(ptr %ap)
  %a = va_arg ptr %ap, i32
  call void @llvm.va_end.p0(ptr %ap)
  ret i32 %a
}
define i32 @tgt_wrong_other_type(...) {
  %ap = alloca [32 x i8], align 8
  call void @llvm.va_start.p0(ptr %ap)
  %w = va_arg ptr %ap, i64
  %a = trunc i64 %w to i32
  call void @llvm.va_end.p0(ptr %ap)
  ret i32 %a
}

define i32 @src_proved_started_again(...) {
  %ap = alloca [32 x i8], align 8
  call void @llvm.va_start.p0(ptr %ap)
  %a = va_arg ptr %ap, i32
  call void @llvm.va_end.p0(ptr %ap)
  call void @llvm.va_start.p0(ptr %ap)
  %b = va_arg ptr %ap, i32
  call void @llvm.va_end.p0(ptr %ap)
  ret i32 %b
}
define i32 @tgt_proved_started_again(...) {
  %ap = alloca [32 x i8], align 8
  call void @llvm.va_start.p0(ptr %ap)
  %a = va_arg ptr %ap, i32
  call void @llvm.va_end.p0(ptr %ap)
  ret i32 %a
}

define i32 @src_proved_copy(...) {
  %ap = alloca [32 x i8], align 8
  %aq = alloca [32 x i8], align 8
  call void @llvm.va_start.p0(ptr %ap)
  call void @llvm.va_copy.p0(ptr %aq, ptr %ap)
  %a = va_arg ptr %aq, i32
  ret i32 %a
}
define i32 @tgt_proved_copy(...) {
  %ap = alloca [32 x i8], align 8
  call void @llvm.va_start.p0(ptr %ap)
  %a = va_arg ptr %ap, i32
  ret i32 %a
}

define i32 @src_wrong_copy_is_apart(...) {
  %ap = alloca [32 x i8], align 8
  %aq = alloca [32 x i8], align 8
  call void @llvm.va_start.p0(ptr %ap)
  call void @llvm.va_copy.p0(ptr %aq, ptr %ap)
  %a = va_arg ptr %ap, i32
  %b = va_arg ptr %aq, i32
  ret i32 %b
}
define i32 @tgt_wrong_copy_is_apart(...) {
  %ap = alloca [32 x i8], align 8
  call void @llvm.va_start.p0(ptr %ap)
  %a = va_arg ptr %ap, i32
  %b = va_arg ptr %ap, i32
  ret i32 %b
}

define i32 @src_proved_use_after_end(...) {
  %ap = alloca [32 x i8], align 8
  call void @llvm.va_start.p0(ptr %ap)
  call void @llvm.va_end.p0(ptr %ap)
  %a = va_arg ptr %ap, i32
  ret i32 %a
}
define i32 @tgt_proved_use_after_end(...) {
  unreachable
}

define i32 @src_wrong_start_lost(...) {
  %ap = alloca [32 x i8], align 8
  call void @llvm.va_start.p0(ptr %ap)
  %a = va_arg ptr %ap, i32
  ret i32 %a
}
define i32 @tgt_wrong_start_lost(...) {
  %ap = alloca [32 x i8], align 8
  %a = va_arg ptr %ap, i32
  ret i32 %a
}

define i32 @src_wrong_end_too_early(...) {
  %ap = alloca [32 x i8], align 8
  call void @llvm.va_start.p0(ptr %ap)
  %r = call i32 @consume(ptr %ap)
  call void @llvm.va_end.p0(ptr %ap)
  ret i32 %r
}
define i32 @tgt_wrong_end_too_early(...) {
  %ap = alloca [32 x i8], align 8
  call void @llvm.va_start.p0(ptr %ap)
  call void @llvm.va_end.p0(ptr %ap)
  %r = call i32 @consume(ptr %ap)
  ret i32 %r
}

define i32 @src_wrong_list_of_the_caller_not_advanced(ptr %ap) {
  %a = va_arg ptr %ap, i32
  ret i32 0
}
define i32 @tgt_wrong_list_of_the_caller_not_advanced(ptr %ap) {
  ret i32 0
}

define i32 @src_unproved_tail_call_may_read_the_list(...) {
  call void @llvm.va_start.p0(ptr @list)
  %r = call i32 @anything()
  ret i32 %r
}
define i32 @tgt_unproved_tail_call_may_read_the_list(...) {
  call void @llvm.va_start.p0(ptr @list)
  %r = tail call i32 @anything()
  ret i32 %r
}

define void @src_unproved_copy_of_a_list_captures(ptr %p, ptr %out) {
  %ap = alloca [32 x i8], align 8
  store ptr %p, ptr %ap
  call void @llvm.va_copy.p0(ptr %out, ptr %ap)
  ret void
}
define void @tgt_unproved_copy_of_a_list_captures(ptr captures(none) %p, ptr %out) {
  %ap = alloca [32 x i8], align 8
  store ptr %p, ptr %ap
  call void @llvm.va_copy.p0(ptr %out, ptr %ap)
  ret void
}

define i32 @src_undecided_list_of_its_own_making() {
  %area = alloca i32
  %ap = alloca [32 x i8], align 8
  store i32 7, ptr %area
  store ptr %area, ptr %ap
  %r = va_arg ptr %ap, i32
  ret i32 %r
}
define i32 @tgt_undecided_list_of_its_own_making() {
  %area = alloca i32
  %ap = alloca [32 x i8], align 8
  store i32 8, ptr %area
  store ptr %area, ptr %ap
  %r = va_arg ptr %ap, i32
  ret i32 %r
}
