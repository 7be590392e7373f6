; RUN: opt -passes=inline -disable-output -pass-remarks=inline -pass-remarks-missed=inline
declare void @outside()
declare void @wide(i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64)
declare void @abort() noreturn
declare i32 @personality(...)

define void @medium() {
  call void @outside()
  call void @outside()
  call void @outside()
  call void @outside()
  call void @outside()
  call void @outside()
  ret void
}
define void @large_with_many_calls() {
  call void @wide(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0)
  call void @wide(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0)
  call void @wide(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0)
  call void @wide(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0)
  ret void
}
define void @ordinary_branch(i1 %a) {
entry:
  br i1 %a, label %then, label %done
then:
  call void @medium()
  br label %done
done:
  ret void
}
define void @on_the_way_to_abort(i1 %a, i1 %b) {
entry:
  br i1 %a, label %then, label %done
then:
  call void @medium()
  br i1 %b, label %fail, label %report
report:
  call void @outside()
  br label %fail
fail:
  call void @abort()
  unreachable
done:
  ret void
}
define void @loop_before_abort(ptr %p) {
entry:
  br label %loop
loop:
  call void @medium()
  %more = load volatile i1, ptr %p
  br i1 %more, label %loop, label %fail
fail:
  call void @abort()
  unreachable
}
define void @cleanup_of_two_pads() personality ptr @personality {
entry:
  invoke void @outside() to label %next unwind label %pad1
next:
  invoke void @outside() to label %done unwind label %pad2
pad1:
  %e1 = landingpad { ptr, i32 } catch ptr null
  br label %handler
pad2:
  %e2 = landingpad { ptr, i32 } catch ptr null
  br label %handler
handler:
  call void @medium()
  br label %done
done:
  ret void
}
define void @rare_case(i8 %x, i8 %y) {
entry:
  switch i8 %x, label %next [ i8 1, label %done i8 2, label %done i8 3, label %done i8 4, label %done i8 5, label %done i8 6, label %done i8 7, label %done ]
next:
  switch i8 %y, label %then [ i8 1, label %done i8 2, label %done i8 3, label %done i8 4, label %done i8 5, label %done i8 6, label %done i8 7, label %done ]
then:
  call void @medium()
  br label %done
done:
  ret void
}
define void @rare_case_in_a_loop(i8 %x, i8 %y, ptr %p) {
entry:
  br label %loop
loop:
  switch i8 %x, label %next [ i8 1, label %done i8 2, label %done i8 3, label %done i8 4, label %done i8 5, label %done i8 6, label %done i8 7, label %done ]
next:
  switch i8 %y, label %then [ i8 1, label %done i8 2, label %done i8 3, label %done i8 4, label %done i8 5, label %done i8 6, label %done i8 7, label %done ]
then:
  call void @medium()
  br label %done
done:
  %more = load volatile i1, ptr %p
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
define void @after_a_likely_loop(ptr %p) {
entry:
  br label %loop
loop:
  %more = load volatile i1, ptr %p
  br i1 %more, label %loop, label %exit, !prof !{!"branch_weights", i32 2000, i32 1}
exit:
  br i1 %more, label %join, label %other
other:
  br label %join
join:
  call void @medium()
  ret void
}
define void @slow_path_in_a_loop(ptr %p) {
entry:
  br label %loop
loop:
  call void @large_with_many_calls()
  %more = load volatile i1, ptr %p
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
; ERR: <stdin>:27:3: remark: 'medium' inlined into 'ordinary_branch' [inline]
; ERR: <stdin>:36:3: remark: 'medium' not inlined into 'on_the_way_to_abort' because it is too large [inline]
; ERR: <stdin>:51:3: remark: 'medium' inlined into 'loop_before_abort' [inline]
; ERR: <stdin>:70:3: remark: 'medium' not inlined into 'cleanup_of_two_pads' because it is too large [inline]
; ERR: <stdin>:81:3: remark: 'medium' not inlined into 'rare_case' because it is too large [inline]
; ERR: <stdin>:94:3: remark: 'medium' inlined into 'rare_case_in_a_loop' [inline]
; ERR: <stdin>:113:3: remark: 'medium' inlined into 'after_a_likely_loop' [inline]
; ERR: <stdin>:120:3: remark: 'large_with_many_calls' not inlined into 'slow_path_in_a_loop' because it is too large [inline]
; ---
; RUN: opt -O2 -S
@vtable = constant [1 x ptr] [ptr @method]

define i32 @caller_comes_first() {
  %object = alloca ptr
  call void @construct(ptr %object)
  %table = load ptr, ptr %object
  %target = load ptr, ptr %table
  %r = call i32 %target()
  ret i32 %r
}
define void @construct(ptr %object) {
  store ptr @vtable, ptr %object
  ret void
}
define i32 @method() {
  ret i32 7
}
; OUT: @vtable = constant [1 x ptr] [ptr @method]
; OUT: define i32 @caller_comes_first() #0 {
; OUT:   ret i32 7
; OUT: }
; OUT: define void @construct(ptr writeonly captures(none) %object) #1 {
; OUT:   store ptr @vtable, ptr %object, align 8
; OUT:   ret void
; OUT: }
; OUT: define i32 @method() #0 {
; OUT:   ret i32 7
; OUT: }
; OUT: attributes #0 = { nofree norecurse nosync nounwind willreturn memory(none) }
; OUT: attributes #1 = { nofree norecurse nosync nounwind willreturn memory(argmem: write) }
