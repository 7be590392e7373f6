; Each target is wrong for an undef that it makes itself, so even if no input is undef.
declare i1 @again()

define i8 @src_undef_in_phi() {
entry:
  br label %loop
loop:
  %x = phi i8 [ 0, %entry ], [ undef, %loop ]
  %c = call i1 @again()
  br i1 %c, label %loop, label %exit
exit:
  %r = mul i8 %x, 2
  ret i8 %r
}
define i8 @tgt_undef_in_phi() {
entry:
  br label %loop
loop:
  %x = phi i8 [ 0, %entry ], [ undef, %loop ]
  %c = call i1 @again()
  br i1 %c, label %loop, label %exit
exit:
  %r = add i8 %x, %x
  ret i8 %r
}

define i8 @src_undef_in_memory(ptr %p, ptr %q) {
  store i8 undef, ptr %p
  %x = load i8, ptr %q
  %r = mul i8 %x, 2
  ret i8 %r
}
define i8 @tgt_undef_in_memory(ptr %p, ptr %q) {
  store i8 undef, ptr %p
  %x = load i8, ptr %q
  %r = add i8 %x, %x
  ret i8 %r
}

define i8 @src_fresh_slot(i64 noundef %i) {
  %a = alloca [4 x i8]
  %p = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %p
  %x = load i8, ptr %a
  %r = mul i8 %x, 2
  ret i8 %r
}
define i8 @tgt_fresh_slot(i64 noundef %i) {
  %a = alloca [4 x i8]
  %p = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %p
  %x = load i8, ptr %a
  %r = add i8 %x, %x
  ret i8 %r
}
