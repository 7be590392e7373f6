; RUN: opt -passes=switch-to-lookup,simplifycfg -verify-each --validate --timeout=300
define i8 @table(i8 %x) {
entry:
  switch i8 %x, label %end [ i8 2, label %a i8 3, label %b i8 5, label %c ]
a:
  br label %end
b:
  br label %end
c:
  br label %end
end:
  %r = phi i8 [ 0, %entry ], [ 7, %a ], [ 1, %b ], [ 9, %c ]
  ret i8 %r
}
; OUT: @switch.table.table = private unnamed_addr constant [4 x i8] c"\07\01\00\09", align 1
; OUT: define i8 @table(i8 %x) {
; OUT: entry:
; OUT:   %0 = sub i8 %x, 2
; OUT:   %1 = icmp ugt i8 %0, 3
; OUT:   br i1 %1, label %end, label %switch.lookup
; OUT: switch.lookup:
; OUT:   %2 = zext i8 %0 to i64
; OUT:   %3 = getelementptr inbounds nuw i8, ptr @switch.table.table, i64 %2
; OUT:   %4 = load i8, ptr %3, align 1
; OUT:   br label %end
; OUT: end:
; OUT:   %r = phi i8 [ 0, %entry ], [ %4, %switch.lookup ]
; OUT:   ret i8 %r
; OUT: }
define i8 @too_sparse(i8 %x) {
entry:
  switch i8 %x, label %end [ i8 2, label %a i8 30, label %b i8 90, label %b ]
a:
  br label %end
b:
  br label %end
end:
  %r = phi i8 [ 0, %entry ], [ 7, %a ], [ 1, %b ]
  ret i8 %r
}
; OUT: define i8 @too_sparse(i8 %x) {
; OUT: entry:
; OUT:   switch i8 %x, label %end [
; OUT:     i8 2, label %a
; OUT:     i8 30, label %b
; OUT:     i8 90, label %b
; OUT:   ]
; OUT: a:
; OUT:   br label %end
; OUT: b:
; OUT:   br label %end
; OUT: end:
; OUT:   %r = phi i8 [ 0, %entry ], [ 7, %a ], [ 1, %b ]
; OUT:   ret i8 %r
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=switch-to-lookup -verify-each --validate --timeout=300
@a = global i8 0
@b = global i8 0
@per_thread = thread_local global i8 0
declare void @effect()
define i8 @values_on_a_line_need_no_table(i8 %x) {
entry:
  switch i8 %x, label %join [ i8 -1, label %one i8 0, label %two i8 1, label %three ]
one:
  br label %join
two:
  br label %join
three:
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ 10, %one ], [ 13, %two ], [ 16, %three ]
  ret i8 %r
}
; OUT: @a = global i8 0
; OUT: @b = global i8 0
; OUT: @per_thread = thread_local global i8 0
; OUT: @switch.table.a_hole_gets_the_default = private unnamed_addr constant [4 x i8] c"\05\01c\07", align 1
; OUT: @switch.table.an_unreachable_default_needs_no_test = private unnamed_addr constant [4 x ptr] [ptr @a, ptr @b, ptr @a, ptr null], align 8
; OUT: @switch.table.the_index_has_no_sign = private unnamed_addr constant [4 x i8] c"\05\01\07\02", align 1
; OUT: declare void @effect()
; OUT: define i8 @values_on_a_line_need_no_table(i8 %x) {
; OUT: entry:
; OUT:   %0 = sub i8 %x, -1
; OUT:   %1 = icmp ugt i8 %0, 2
; OUT:   br i1 %1, label %join, label %switch.lookup
; OUT: switch.lookup:
; OUT:   %2 = mul i8 %0, 3
; OUT:   %3 = add i8 %2, 10
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ 0, %entry ], [ %3, %switch.lookup ]
; OUT:   ret i8 %r
; OUT: }
define i8 @a_hole_gets_the_default(i8 %x) {
entry:
  switch i8 %x, label %join [ i8 0, label %one i8 1, label %two i8 3, label %three ]
one:
  br label %join
two:
  br label %join
three:
  br label %join
join:
  %r = phi i8 [ 99, %entry ], [ 5, %one ], [ 1, %two ], [ 7, %three ]
  ret i8 %r
}
; OUT: define i8 @a_hole_gets_the_default(i8 %x) {
; OUT: entry:
; OUT:   %0 = sub i8 %x, 0
; OUT:   %1 = icmp ugt i8 %0, 3
; OUT:   br i1 %1, label %join, label %switch.lookup
; OUT: switch.lookup:
; OUT:   %2 = zext i8 %0 to i64
; OUT:   %3 = getelementptr inbounds nuw i8, ptr @switch.table.a_hole_gets_the_default, i64 %2
; OUT:   %4 = load i8, ptr %3, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ 99, %entry ], [ %4, %switch.lookup ]
; OUT:   ret i8 %r
; OUT: }
define ptr @an_unreachable_default_needs_no_test(i8 %x) {
entry:
  switch i8 %x, label %never [ i8 0, label %one i8 1, label %two i8 3, label %three ]
never:
  unreachable
one:
  br label %join
two:
  br label %join
three:
  br label %join
join:
  %r = phi ptr [ @a, %one ], [ @b, %two ], [ null, %three ]
  ret ptr %r
}
; OUT: define ptr @an_unreachable_default_needs_no_test(i8 %x) {
; OUT: entry:
; OUT:   %0 = sub i8 %x, 0
; OUT:   br label %switch.lookup
; OUT: switch.lookup:
; OUT:   %1 = zext i8 %0 to i64
; OUT:   %2 = getelementptr inbounds nuw ptr, ptr @switch.table.an_unreachable_default_needs_no_test, i64 %1
; OUT:   %3 = load ptr, ptr %2, align 8
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi ptr [ %3, %switch.lookup ]
; OUT:   ret ptr %r
; OUT: }
define i8 @the_index_has_no_sign(i2 %x) {
entry:
  switch i2 %x, label %join [ i2 -2, label %one i2 -1, label %two i2 0, label %three i2 1, label %four ]
one:
  br label %join
two:
  br label %join
three:
  br label %join
four:
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ 5, %one ], [ 1, %two ], [ 7, %three ], [ 2, %four ]
  ret i8 %r
}
; OUT: define i8 @the_index_has_no_sign(i2 %x) {
; OUT: entry:
; OUT:   %0 = sub i2 %x, -2
; OUT:   %1 = icmp ugt i2 %0, -1
; OUT:   br i1 %1, label %join, label %switch.lookup
; OUT: switch.lookup:
; OUT:   %2 = zext i2 %0 to i64
; OUT:   %3 = getelementptr inbounds nuw i8, ptr @switch.table.the_index_has_no_sign, i64 %2
; OUT:   %4 = load i8, ptr %3, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ 0, %entry ], [ %4, %switch.lookup ]
; OUT:   ret i8 %r
; OUT: }
define i8 @a_hole_whose_default_has_an_effect(i8 %x) {
entry:
  switch i8 %x, label %other [ i8 0, label %one i8 1, label %two i8 3, label %three ]
other:
  call void @effect()
  br label %join
one:
  br label %join
two:
  br label %join
three:
  br label %join
join:
  %r = phi i8 [ 99, %other ], [ 5, %one ], [ 1, %two ], [ 7, %three ]
  ret i8 %r
}
; OUT: define i8 @a_hole_whose_default_has_an_effect(i8 %x) {
; OUT: entry:
; OUT:   switch i8 %x, label %other [
; OUT:     i8 0, label %one
; OUT:     i8 1, label %two
; OUT:     i8 3, label %three
; OUT:   ]
; OUT: other:
; OUT:   call void @effect()
; OUT:   br label %join
; OUT: one:
; OUT:   br label %join
; OUT: two:
; OUT:   br label %join
; OUT: three:
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ 99, %other ], [ 5, %one ], [ 1, %two ], [ 7, %three ]
; OUT:   ret i8 %r
; OUT: }
define i8 @a_case_has_an_effect(i8 %x) {
entry:
  switch i8 %x, label %join [ i8 0, label %one i8 1, label %two i8 2, label %three ]
one:
  br label %join
two:
  call void @effect()
  br label %join
three:
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ 5, %one ], [ 1, %two ], [ 7, %three ]
  ret i8 %r
}
; OUT: define i8 @a_case_has_an_effect(i8 %x) {
; OUT: entry:
; OUT:   switch i8 %x, label %join [
; OUT:     i8 0, label %one
; OUT:     i8 1, label %two
; OUT:     i8 2, label %three
; OUT:   ]
; OUT: one:
; OUT:   br label %join
; OUT: two:
; OUT:   call void @effect()
; OUT:   br label %join
; OUT: three:
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ 0, %entry ], [ 5, %one ], [ 1, %two ], [ 7, %three ]
; OUT:   ret i8 %r
; OUT: }
define i8 @a_case_gives_a_variable(i8 %x, i8 %y) {
entry:
  switch i8 %x, label %join [ i8 0, label %one i8 1, label %two i8 2, label %three ]
one:
  br label %join
two:
  br label %join
three:
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ 5, %one ], [ %y, %two ], [ 7, %three ]
  ret i8 %r
}
; OUT: define i8 @a_case_gives_a_variable(i8 %x, i8 %y) {
; OUT: entry:
; OUT:   switch i8 %x, label %join [
; OUT:     i8 0, label %one
; OUT:     i8 1, label %two
; OUT:     i8 2, label %three
; OUT:   ]
; OUT: one:
; OUT:   br label %join
; OUT: two:
; OUT:   br label %join
; OUT: three:
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ 0, %entry ], [ 5, %one ], [ %y, %two ], [ 7, %three ]
; OUT:   ret i8 %r
; OUT: }
define ptr @an_address_differs_between_threads(i8 %x) {
entry:
  switch i8 %x, label %join [ i8 0, label %one i8 1, label %two i8 2, label %three ]
one:
  br label %join
two:
  br label %join
three:
  br label %join
join:
  %r = phi ptr [ null, %entry ], [ @a, %one ], [ @b, %two ], [ @per_thread, %three ]
  ret ptr %r
}
; OUT: define ptr @an_address_differs_between_threads(i8 %x) {
; OUT: entry:
; OUT:   switch i8 %x, label %join [
; OUT:     i8 0, label %one
; OUT:     i8 1, label %two
; OUT:     i8 2, label %three
; OUT:   ]
; OUT: one:
; OUT:   br label %join
; OUT: two:
; OUT:   br label %join
; OUT: three:
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi ptr [ null, %entry ], [ @a, %one ], [ @b, %two ], [ @per_thread, %three ]
; OUT:   ret ptr %r
; OUT: }
define i8 @too_few_cases(i8 %x) {
entry:
  switch i8 %x, label %join [ i8 0, label %one i8 1, label %two ]
one:
  br label %join
two:
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ 5, %one ], [ 1, %two ]
  ret i8 %r
}
; OUT: define i8 @too_few_cases(i8 %x) {
; OUT: entry:
; OUT:   switch i8 %x, label %join [
; OUT:     i8 0, label %one
; OUT:     i8 1, label %two
; OUT:   ]
; OUT: one:
; OUT:   br label %join
; OUT: two:
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ 0, %entry ], [ 5, %one ], [ 1, %two ]
; OUT:   ret i8 %r
; OUT: }
define i8 @tables_are_forbidden(i8 %x) "no-jump-tables"="true" {
entry:
  switch i8 %x, label %join [ i8 0, label %one i8 1, label %two i8 2, label %three ]
one:
  br label %join
two:
  br label %join
three:
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ 5, %one ], [ 1, %two ], [ 7, %three ]
  ret i8 %r
}
; OUT: define i8 @tables_are_forbidden(i8 %x) #0 {
; OUT: entry:
; OUT:   switch i8 %x, label %join [
; OUT:     i8 0, label %one
; OUT:     i8 1, label %two
; OUT:     i8 2, label %three
; OUT:   ]
; OUT: one:
; OUT:   br label %join
; OUT: two:
; OUT:   br label %join
; OUT: three:
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ 0, %entry ], [ 5, %one ], [ 1, %two ], [ 7, %three ]
; OUT:   ret i8 %r
; OUT: }
; OUT: attributes #0 = { "no-jump-tables"="true" }
; ERR: validated: 4 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=switch-to-lookup -verify-each
@imported = external dllimport global i8
@array = global [2 x i8] zeroinitializer

define ptr @an_imported_address_is_no_constant(i8 %x) {
entry:
  switch i8 %x, label %join [ i8 0, label %one i8 1, label %one i8 2, label %two ]
one:
  br label %join
two:
  br label %join
join:
  %r = phi ptr [ null, %entry ], [ @array, %one ], [ @imported, %two ]
  ret ptr %r
}
; OUT: @imported = external dllimport global i8
; OUT: @array = global [2 x i8] zeroinitializer
; OUT: define ptr @an_imported_address_is_no_constant(i8 %x) {
; OUT: entry:
; OUT:   switch i8 %x, label %join [
; OUT:     i8 0, label %one
; OUT:     i8 1, label %one
; OUT:     i8 2, label %two
; OUT:   ]
; OUT: one:
; OUT:   br label %join
; OUT: two:
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi ptr [ null, %entry ], [ @array, %one ], [ @imported, %two ]
; OUT:   ret ptr %r
; OUT: }

define i8 @a_label_wider_than_a_word(i128 %x) {
entry:
  switch i128 %x, label %join [ i128 0, label %one i128 1, label %one i128 18446744073709551618, label %two ]
one:
  br label %join
two:
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ 5, %one ], [ 1, %two ]
  ret i8 %r
}
; OUT: define i8 @a_label_wider_than_a_word(i128 %x) {
; OUT: entry:
; OUT:   switch i128 %x, label %join [
; OUT:     i128 0, label %one
; OUT:     i128 1, label %one
; OUT:     i128 18446744073709551618, label %two
; OUT:   ]
; OUT: one:
; OUT:   br label %join
; OUT: two:
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i8 [ 0, %entry ], [ 5, %one ], [ 1, %two ]
; OUT:   ret i8 %r
; OUT: }

; ---
; RUN: opt -passes=switch-to-lookup -verify-each --validate --timeout=300
@array = global [2 x i8] zeroinitializer

define i8 @a_value_that_all_cases_share_needs_no_table(i8 %x, i8 %y) {
entry:
  switch i8 %x, label %join [ i8 0, label %one i8 1, label %one i8 2, label %two ]
one:
  br label %join
two:
  br label %join
join:
  %shared = phi i8 [ 0, %entry ], [ %y, %one ], [ %y, %two ]
  %v = phi i8 [ 0, %entry ], [ 5, %one ], [ 1, %two ]
  %r = xor i8 %shared, %v
  ret i8 %r
}
; OUT: @array = global [2 x i8] zeroinitializer
; OUT: @switch.table.a_value_that_all_cases_share_needs_no_table = private unnamed_addr constant [3 x i8] c"\05\05\01", align 1
; OUT: define i8 @a_value_that_all_cases_share_needs_no_table(i8 %x, i8 %y) {
; OUT: entry:
; OUT:   %0 = sub i8 %x, 0
; OUT:   %1 = icmp ugt i8 %0, 2
; OUT:   br i1 %1, label %join, label %switch.lookup
; OUT: switch.lookup:
; OUT:   %2 = zext i8 %0 to i64
; OUT:   %3 = getelementptr inbounds nuw i8, ptr @switch.table.a_value_that_all_cases_share_needs_no_table, i64 %2
; OUT:   %4 = load i8, ptr %3, align 1
; OUT:   br label %join
; OUT: join:
; OUT:   %shared = phi i8 [ 0, %entry ], [ %y, %switch.lookup ]
; OUT:   %v = phi i8 [ 0, %entry ], [ %4, %switch.lookup ]
; OUT:   %r = xor i8 %shared, %v
; OUT:   ret i8 %r
; OUT: }

define i64 @an_expression_may_not_fit_a_relocation(i8 %x) {
entry:
  switch i8 %x, label %join [ i8 0, label %one i8 1, label %one i8 2, label %two ]
one:
  br label %join
two:
  br label %join
join:
  %r = phi i64 [ 0, %entry ], [ 5, %one ], [ xor (i64 ptrtoint (ptr @array to i64), i64 1), %two ]
  ret i64 %r
}
; OUT: define i64 @an_expression_may_not_fit_a_relocation(i8 %x) {
; OUT: entry:
; OUT:   switch i8 %x, label %join [
; OUT:     i8 0, label %one
; OUT:     i8 1, label %one
; OUT:     i8 2, label %two
; OUT:   ]
; OUT: one:
; OUT:   br label %join
; OUT: two:
; OUT:   br label %join
; OUT: join:
; OUT:   %r = phi i64 [ 0, %entry ], [ 5, %one ], [ xor (i64 ptrtoint (ptr @array to i64), i64 1), %two ]
; OUT:   ret i64 %r
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
