; RUN: opt -passes=simple-loop-unswitch,simplifycfg -verify-each --validate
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
define void @a_changing_condition_stays() {
entry:
  br label %head
head:
  %more = call i1 @step()
  br i1 %more, label %head, label %end
end:
  ret void
}
