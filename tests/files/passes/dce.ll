; RUN: opt -passes=dce -verify-each --validate --timeout=300
define void @a_cycle_of_dead_values(i1 %c, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %kept = load volatile i8, ptr %p
  br i1 %c, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_cycle_of_dead_values(i1 %c, ptr %p) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   %kept = load volatile i8, ptr %p, align 1
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=dce -verify-each --validate --timeout=300
declare i8 @pure() memory(none) nounwind willreturn
declare i8 @may_hang() memory(none) nounwind
declare i8 @may_throw() memory(none) willreturn
define void @unused_results_go(ptr %p, i8 %x) {
  %loaded = load i8, ptr %p
  %quotient = udiv i8 %loaded, %x
  %called = call i8 @pure()
  %slot = alloca i8
  ret void
}
; OUT: declare i8 @pure() #0
; OUT: declare i8 @may_hang() #1
; OUT: declare i8 @may_throw() #2
; OUT: define void @unused_results_go(ptr %p, i8 %x) {
; OUT:   ret void
; OUT: }
define void @calls_that_may_not_come_back_stay() {
  %a = call i8 @may_hang()
  %b = call i8 @may_throw()
  ret void
}
; OUT: define void @calls_that_may_not_come_back_stay() {
; OUT:   %a = call i8 @may_hang()
; OUT:   %b = call i8 @may_throw()
; OUT:   ret void
; OUT: }
define void @volatile_and_ordered_accesses_stay(ptr %p) {
  %a = load volatile i8, ptr %p
  %b = load atomic i8, ptr %p acquire, align 1
  %c = atomicrmw add ptr %p, i8 0 seq_cst
  %d = cmpxchg ptr %p, i8 0, i8 1 monotonic monotonic
  fence release
  ret void
}
; OUT: define void @volatile_and_ordered_accesses_stay(ptr %p) {
; OUT:   %a = load volatile i8, ptr %p, align 1
; OUT:   %b = load atomic i8, ptr %p acquire, align 1
; OUT:   %c = atomicrmw add ptr %p, i8 0 seq_cst, align 1
; OUT:   %d = cmpxchg ptr %p, i8 0, i8 1 monotonic monotonic, align 1
; OUT:   fence release
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { nounwind willreturn memory(none) }
; OUT: attributes #1 = { nounwind memory(none) }
; OUT: attributes #2 = { willreturn memory(none) }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
