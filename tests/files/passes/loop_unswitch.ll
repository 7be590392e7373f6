; RUN: opt -passes=simple-loop-unswitch,simplifycfg -verify-each --validate --timeout=300 --unroll=2
declare i1 @step()
declare void @extra()
define void @the_condition_is_frozen(i1 %mode) {
entry:
  br label %head
head:
  %more = call i1 @step()
  br i1 %more, label %body, label %end
body:
  br i1 %mode, label %then, label %head
then:
  call void @extra()
  br label %head
end:
  ret void
}
; OUT: declare i1 @step()
; OUT: declare void @extra()
; OUT: define void @the_condition_is_frozen(i1 %mode) {
; OUT: entry:
; OUT:   %0 = freeze i1 %mode
; OUT:   br i1 %0, label %head, label %head.1
; OUT: head:
; OUT:   %more = call i1 @step()
; OUT:   br i1 %more, label %body, label %end
; OUT: body:
; OUT:   call void @extra()
; OUT:   br label %head
; OUT: head.1:
; OUT:   %more.1 = call i1 @step()
; OUT:   br i1 %more.1, label %head.1, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @a_changing_condition_stays() {
entry:
  br label %head
head:
  %more = call i1 @step()
  br i1 %more, label %head, label %end
end:
  ret void
}
; OUT: define void @a_changing_condition_stays() {
; OUT: entry:
; OUT:   br label %head
; OUT: head:
; OUT:   %more = call i1 @step()
; OUT:   br i1 %more, label %head, label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; ERR: validated: 0 proved, 2 up to a bound, 0 wrong, 0 undecided
