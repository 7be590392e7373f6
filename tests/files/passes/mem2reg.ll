; RUN: opt -passes=mem2reg -verify-each --validate
declare void @keep(ptr)
define i8 @two_stores_meet_in_a_phi(i1 %c, i8 %a) {
entry:
  %v = alloca i8
  store i8 0, ptr %v
  br i1 %c, label %then, label %join
then:
  store i8 %a, ptr %v
  br label %join
join:
  %r = load i8, ptr %v
  ret i8 %r
}
define i8 @fresh_memory_is_undef_and_not_poison() {
  %v = alloca i8
  %r = load i8, ptr %v
  ret i8 %r
}
define i8 @an_escaping_or_volatile_variable_stays() {
  %v = alloca i8
  %w = alloca i8
  call void @keep(ptr %v)
  store volatile i8 1, ptr %w
  %r = load i8, ptr %v
  ret i8 %r
}
