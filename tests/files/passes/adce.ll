; RUN: opt -passes=adce -verify-each --validate --timeout=300
define i8 @a_branch_that_decides_nothing(i1 %c, i8 %a) {
entry:
  br i1 %c, label %then, label %join
then:
  %unused = add i8 %a, 1
  br label %join
join:
  ret i8 %a
}
; OUT: define i8 @a_branch_that_decides_nothing(i1 %c, i8 %a) {
; OUT: entry:
; OUT:   br label %then
; OUT: then:
; OUT:   br label %join
; OUT: join:
; OUT:   ret i8 %a
; OUT: }
define void @a_loop_that_may_not_end(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %end
end:
  ret void
}
; OUT: define void @a_loop_that_may_not_end(i1 %c) {
; OUT: entry:
; OUT:   br label %loop
; OUT: loop:
; OUT:   br i1 %c, label %loop, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
