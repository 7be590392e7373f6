; RUN: opt -passes=ipsccp -verify-each --validate --timeout=300
@counter = global i8 0
define internal void @now_writes_a_global(ptr %p) memory(argmem: write) {
  store i8 1, ptr %p
  ret void
}
; OUT: @counter = global i8 0
; OUT: define internal void @now_writes_a_global(ptr %p) #0 {
; OUT:   store i8 1, ptr @counter, align 1
; OUT:   ret void
; OUT: }
define internal i8 @gets_two_values(i8 %x) {
  ret i8 %x
}
; OUT: define internal i8 @gets_two_values(i8 %x) {
; OUT:   ret i8 %x
; OUT: }
define i8 @caller() {
  call void @now_writes_a_global(ptr @counter)
  %a = call i8 @gets_two_values(i8 1)
  %b = call i8 @gets_two_values(i8 2)
  ret i8 %b
}
; OUT: define i8 @caller() {
; OUT:   call void @now_writes_a_global(ptr @counter)
; OUT:   %a = call i8 @gets_two_values(i8 1)
; OUT:   %b = call i8 @gets_two_values(i8 2)
; OUT:   ret i8 %b
; OUT: }
; OUT: attributes #0 = { memory(write, inaccessiblemem: none, target_mem0: none, target_mem1: none) }
; ERR: assuming in 1 proof that the functions that it calls are refined too
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
define internal void @set(ptr %p, i32 %v) noinline nounwind willreturn memory(argmem: write) {
  store i32 %v, ptr %p
  ret void
}
; OUT: define internal void @set(ptr %p, i32 %v) #0 {
; OUT:   store i32 %v, ptr inttoptr (i64 268435456 to ptr), align 4
; OUT:   ret void
; OUT: }
define void @passes_a_fixed_address(i32 %v) {
  call void @set(ptr inttoptr (i64 268435456 to ptr), i32 %v)
  ret void
}
; OUT: define void @passes_a_fixed_address(i32 %v) {
; OUT:   call void @set(ptr inttoptr (i64 268435456 to ptr), i32 %v)
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { noinline nounwind willreturn memory(write, inaccessiblemem: none, target_mem0: none, target_mem1: none) }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=ipsccp -verify-each --validate --timeout=300
@address = global ptr @its_address_is_taken
@pair = global i16 0
define internal i8 @always_gets_three(i8 %x) {
  %r = add i8 %x, 1
  ret i8 %r
}
; OUT: @address = global ptr @its_address_is_taken
; OUT: @pair = global i16 0
; OUT: define internal i8 @always_gets_three(i8 %x) {
; OUT:   ret i8 4
; OUT: }
define internal i8 @poison_agrees_with_anything(i8 %x) {
  ret i8 %x
}
; OUT: define internal i8 @poison_agrees_with_anything(i8 %x) {
; OUT:   ret i8 5
; OUT: }
define internal i8 @passes_it_on_to_itself(i8 %x, i1 %c) {
entry:
  br i1 %c, label %again, label %end
again:
  %v = call i8 @passes_it_on_to_itself(i8 %x, i1 false)
  br label %end
end:
  ret i8 %x
}
; OUT: define internal i8 @passes_it_on_to_itself(i8 %x, i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %again, label %end
; OUT: again:
; OUT:   %v = call i8 @passes_it_on_to_itself(i8 6, i1 false)
; OUT:   br label %end
; OUT: end:
; OUT:   ret i8 6
; OUT: }
define internal i8 @its_address_is_taken(i8 %x) {
  ret i8 %x
}
; OUT: define internal i8 @its_address_is_taken(i8 %x) {
; OUT:   ret i8 %x
; OUT: }
define internal void @gets_a_copy(ptr byval(i16) %p) {
  store i8 0, ptr %p
  ret void
}
; OUT: define internal void @gets_a_copy(ptr byval(i16) %p) {
; OUT:   store i8 0, ptr %p, align 1
; OUT:   ret void
; OUT: }
define weak i8 @the_linker_may_replace_it() {
  ret i8 1
}
; OUT: define weak i8 @the_linker_may_replace_it() {
; OUT:   ret i8 1
; OUT: }
define void @caller(ptr %p) {
  %a = call i8 @always_gets_three(i8 3)
  store i8 %a, ptr %p
  %b = call i8 @poison_agrees_with_anything(i8 poison)
  %c = call i8 @poison_agrees_with_anything(i8 5)
  store i8 %c, ptr %p
  %d = call i8 @passes_it_on_to_itself(i8 6, i1 true)
  store i8 %d, ptr %p
  %e = call i8 @its_address_is_taken(i8 7)
  store i8 %e, ptr %p
  call void @gets_a_copy(ptr byval(i16) @pair)
  %f = call i8 @the_linker_may_replace_it()
  store i8 %f, ptr %p
  ret void
}
; OUT: define void @caller(ptr %p) {
; OUT:   %a = call i8 @always_gets_three(i8 3)
; OUT:   store i8 4, ptr %p, align 1
; OUT:   %b = call i8 @poison_agrees_with_anything(i8 poison)
; OUT:   %c = call i8 @poison_agrees_with_anything(i8 5)
; OUT:   store i8 5, ptr %p, align 1
; OUT:   %d = call i8 @passes_it_on_to_itself(i8 6, i1 true)
; OUT:   store i8 6, ptr %p, align 1
; OUT:   %e = call i8 @its_address_is_taken(i8 7)
; OUT:   store i8 %e, ptr %p, align 1
; OUT:   call void @gets_a_copy(ptr byval(i16) @pair)
; OUT:   %f = call i8 @the_linker_may_replace_it()
; OUT:   store i8 %f, ptr %p, align 1
; OUT:   ret void
; OUT: }
; ERR: assuming in 1 proof that the functions that it calls are refined too
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=ipsccp -verify-each
@per_thread = thread_local global i8 0

define internal ptr @the_address_depends_on_the_thread() {
  ret ptr @per_thread
}
; OUT: @per_thread = thread_local global i8 0
; OUT: define internal ptr @the_address_depends_on_the_thread() {
; OUT:   ret ptr @per_thread
; OUT: }

define internal i8 @returns_two_values(i1 %c) {
entry:
  br i1 %c, label %one, label %two
one:
  ret i8 1
two:
  ret i8 2
}
; OUT: define internal i8 @returns_two_values(i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %one, label %two
; OUT: one:
; OUT:   ret i8 1
; OUT: two:
; OUT:   ret i8 2
; OUT: }

define internal i8 @gets_a_constant_and_a_variable(i8 %x) {
  ret i8 %x
}
; OUT: define internal i8 @gets_a_constant_and_a_variable(i8 %x) {
; OUT:   ret i8 %x
; OUT: }

define i8 @caller(i1 %c) {
  %p = call ptr @the_address_depends_on_the_thread()
  %v = call i8 @returns_two_values(i1 %c)
  store i8 %v, ptr %p
  %a = call i8 @gets_a_constant_and_a_variable(i8 1)
  %b = call i8 @gets_a_constant_and_a_variable(i8 %v)
  ret i8 %b
}
; OUT: define i8 @caller(i1 %c) {
; OUT:   %p = call ptr @the_address_depends_on_the_thread()
; OUT:   %v = call i8 @returns_two_values(i1 %c)
; OUT:   store i8 %v, ptr %p, align 1
; OUT:   %a = call i8 @gets_a_constant_and_a_variable(i8 1)
; OUT:   %b = call i8 @gets_a_constant_and_a_variable(i8 %v)
; OUT:   ret i8 %b
; OUT: }
