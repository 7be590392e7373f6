; RUN: opt -passes=lower-expect -verify-each --validate --timeout=300
define i8 @unlikely(i64 %x) {
entry:
  %e = call i64 @llvm.expect.i64(i64 %x, i64 0)
  %c = icmp ne i64 %e, 0
  br i1 %c, label %rare, label %usual
rare:
  ret i8 1
usual:
  ret i8 0
}
; OUT: define i8 @unlikely(i64 %x) {
; OUT: entry:
; OUT:   %c = icmp ne i64 %x, 0
; OUT:   br i1 %c, label %rare, label %usual, !prof !0
; OUT: rare:
; OUT:   ret i8 1
; OUT: usual:
; OUT:   ret i8 0
; OUT: }
; OUT: declare i64 @llvm.expect.i64(i64, i64) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
; OUT: !0 = !{!"branch_weights", i32 1, i32 2000}
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=lower-expect -verify-each --validate --timeout=300
define i8 @the_call_is_the_condition(i1 %c) {
entry:
  %e = call i1 @llvm.expect.i1(i1 %c, i1 true)
  br i1 %e, label %yes, label %no
yes:
  ret i8 1
no:
  ret i8 0
}
; OUT: define i8 @the_call_is_the_condition(i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %yes, label %no, !prof !0
; OUT: yes:
; OUT:   ret i8 1
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define i8 @a_case_of_a_switch(i8 %x) {
entry:
  %e = call i8 @llvm.expect.i8(i8 %x, i8 2)
  switch i8 %e, label %other [ i8 1, label %one i8 2, label %two ]
one:
  ret i8 1
two:
  ret i8 2
other:
  ret i8 0
}
; OUT: define i8 @a_case_of_a_switch(i8 %x) {
; OUT: entry:
; OUT:   switch i8 %x, label %other [
; OUT:     i8 1, label %one
; OUT:     i8 2, label %two
; OUT:   ], !prof !1
; OUT: one:
; OUT:   ret i8 1
; OUT: two:
; OUT:   ret i8 2
; OUT: other:
; OUT:   ret i8 0
; OUT: }
define i8 @an_ordering_gets_no_weights(i8 %x) {
entry:
  %e = call i8 @llvm.expect.i8(i8 %x, i8 2)
  %t = icmp ult i8 %e, 5
  br i1 %t, label %yes, label %no
yes:
  ret i8 1
no:
  ret i8 0
}
; OUT: define i8 @an_ordering_gets_no_weights(i8 %x) {
; OUT: entry:
; OUT:   %t = icmp ult i8 %x, 5
; OUT:   br i1 %t, label %yes, label %no
; OUT: yes:
; OUT:   ret i8 1
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define i8 @a_variable_expectation_gets_no_weights(i1 %c, i1 %d) {
entry:
  %e = call i1 @llvm.expect.i1(i1 %c, i1 %d)
  br i1 %e, label %yes, label %no
yes:
  ret i8 1
no:
  ret i8 0
}
; OUT: define i8 @a_variable_expectation_gets_no_weights(i1 %c, i1 %d) {
; OUT: entry:
; OUT:   br i1 %c, label %yes, label %no
; OUT: yes:
; OUT:   ret i8 1
; OUT: no:
; OUT:   ret i8 0
; OUT: }
; OUT: declare i1 @llvm.expect.i1(i1, i1) #0
; OUT: declare i8 @llvm.expect.i8(i8, i8) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
; OUT: !0 = !{!"branch_weights", i32 2000, i32 1}
; OUT: !1 = !{!"branch_weights", i32 1, i32 1, i32 2000}
; ERR: validated: 4 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=lower-expect -verify-each --validate --timeout=300
define i8 @three_times_in_four(i1 %c) {
entry:
  %e = call i1 @llvm.expect.with.probability.i1(i1 %c, i1 true, double 0.75)
  br i1 %e, label %yes, label %no
yes:
  ret i8 1
no:
  ret i8 0
}
; OUT: define i8 @three_times_in_four(i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %yes, label %no, !prof !0
; OUT: yes:
; OUT:   ret i8 1
; OUT: no:
; OUT:   ret i8 0
; OUT: }
; OUT: declare i1 @llvm.expect.with.probability.i1(i1, i1, double immarg) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
; OUT: !0 = !{!"branch_weights", i32 805306369, i32 268435457}
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
