; RUN: opt -passes=simplifycfg -verify-each --validate --timeout=300
declare void @effect()
declare void @stop() noreturn
define void @a_store_to_null(i1 %c) {
entry:
  br i1 %c, label %bad, label %good
bad:
  store i8 0, ptr null
  call void @effect()
  ret void
good:
  ret void
}
; OUT: declare void @effect()
; OUT: declare void @stop() #0
; OUT: define void @a_store_to_null(i1 %c) {
; OUT: entry:
; OUT:   ret void
; OUT: }
define void @a_call_of_null() {
  call void null()
  call void @effect()
  ret void
}
; OUT: define void @a_call_of_null() {
; OUT:   unreachable
; OUT: }
define void @a_false_assumption() {
  call void @llvm.assume(i1 false)
  call void @effect()
  ret void
}
; OUT: define void @a_false_assumption() {
; OUT:   unreachable
; OUT: }
define void @nothing_follows_noreturn() {
  call void @stop()
  call void @effect()
  ret void
}
; OUT: define void @nothing_follows_noreturn() {
; OUT:   call void @stop()
; OUT:   unreachable
; OUT: }
define i8 @an_unreachable_case(i8 %x) {
entry:
  switch i8 %x, label %other [ i8 1, label %never i8 2, label %two i8 5, label %five ]
never:
  unreachable
two:
  ret i8 2
five:
  ret i8 5
other:
  ret i8 0
}
; OUT: define i8 @an_unreachable_case(i8 %x) {
; OUT: entry:
; OUT:   switch i8 %x, label %other [
; OUT:     i8 5, label %five
; OUT:     i8 2, label %two
; OUT:   ]
; OUT: two:
; OUT:   ret i8 2
; OUT: five:
; OUT:   ret i8 5
; OUT: other:
; OUT:   ret i8 0
; OUT: }
define void @null_may_be_valid() null_pointer_is_valid {
  store i8 0, ptr null
  ret void
}
; OUT: define void @null_may_be_valid() #1 {
; OUT:   store i8 0, ptr null, align 1
; OUT:   ret void
; OUT: }
define void @a_volatile_store_to_null() {
  store volatile i8 0, ptr null
  ret void
}
; OUT: define void @a_volatile_store_to_null() {
; OUT:   store volatile i8 0, ptr null, align 1
; OUT:   ret void
; OUT: }
define void @a_call_may_exit_first(i1 %c) {
entry:
  br i1 %c, label %bad, label %good
bad:
  call void @effect()
  unreachable
good:
  ret void
}
; OUT: define void @a_call_may_exit_first(i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %bad, label %good
; OUT: bad:
; OUT:   call void @effect()
; OUT:   unreachable
; OUT: good:
; OUT:   ret void
; OUT: }
define void @a_volatile_store_is_seen_first(i1 %c, ptr %p) {
entry:
  br i1 %c, label %bad, label %good
bad:
  store volatile i8 0, ptr %p
  unreachable
good:
  ret void
}
; OUT: define void @a_volatile_store_is_seen_first(i1 %c, ptr %p) {
; OUT: entry:
; OUT:   br i1 %c, label %bad, label %good
; OUT: bad:
; OUT:   store volatile i8 0, ptr %p, align 1
; OUT:   unreachable
; OUT: good:
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.assume(i1 noundef) #2
; OUT: attributes #0 = { noreturn }
; OUT: attributes #1 = { null_pointer_is_valid }
; OUT: attributes #2 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
; ERR: validated: 5 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=simplifycfg -verify-each --validate --timeout=300
declare i32 @__gxx_personality_v0(...)
declare void @effect()
declare void @never_throws() nounwind
define void @a_callee_that_cannot_throw() personality ptr @__gxx_personality_v0 {
entry:
  invoke void @never_throws() to label %end unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @effect()
  resume { ptr, i32 } %e
end:
  ret void
}
; OUT: declare i32 @__gxx_personality_v0(...)
; OUT: declare void @effect()
; OUT: declare void @never_throws() #0
; OUT: define void @a_callee_that_cannot_throw() personality ptr @__gxx_personality_v0 {
; OUT: entry:
; OUT:   call void @never_throws()
; OUT:   ret void
; OUT: }
define void @an_unreachable_cleanup() personality ptr @__gxx_personality_v0 {
entry:
  invoke void @effect() to label %end unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  unreachable
end:
  ret void
}
; OUT: define void @an_unreachable_cleanup() personality ptr @__gxx_personality_v0 {
; OUT: entry:
; OUT:   call void @effect()
; OUT:   ret void
; OUT: }
define void @one_of_two_cleanups_is_empty() personality ptr @__gxx_personality_v0 {
entry:
  invoke void @effect() to label %second unwind label %empty
second:
  invoke void @effect() to label %end unwind label %busy
empty:
  %a = landingpad { ptr, i32 } cleanup
  br label %out
busy:
  %b = landingpad { ptr, i32 } cleanup
  call void @never_throws()
  br label %out
out:
  %e = phi { ptr, i32 } [ %a, %empty ], [ %b, %busy ]
  resume { ptr, i32 } %e
end:
  ret void
}
; OUT: define void @one_of_two_cleanups_is_empty() personality ptr @__gxx_personality_v0 {
; OUT: entry:
; OUT:   call void @effect()
; OUT:   invoke void @effect()
; OUT:           to label %end unwind label %busy
; OUT: busy:
; OUT:   %b = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:   call void @never_throws()
; OUT:   resume { ptr, i32 } %b
; OUT: end:
; OUT:   ret void
; OUT: }
define void @a_catch_stops_the_search_for_a_handler() personality ptr @__gxx_personality_v0 {
entry:
  invoke void @effect() to label %end unwind label %pad
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  resume { ptr, i32 } %e
end:
  ret void
}
; OUT: define void @a_catch_stops_the_search_for_a_handler() personality ptr @__gxx_personality_v0 {
; OUT: entry:
; OUT:   invoke void @effect()
; OUT:           to label %end unwind label %pad
; OUT: pad:
; OUT:   %e = landingpad { ptr, i32 }
; OUT:           catch ptr null
; OUT:   resume { ptr, i32 } %e
; OUT: end:
; OUT:   ret void
; OUT: }
define void @another_exception_is_resumed({ ptr, i32 } %other) personality ptr @__gxx_personality_v0 {
entry:
  invoke void @effect() to label %end unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %other
end:
  ret void
}
; OUT: define void @another_exception_is_resumed({ ptr, i32 } %other) personality ptr @__gxx_personality_v0 {
; OUT: entry:
; OUT:   invoke void @effect()
; OUT:           to label %end unwind label %pad
; OUT: pad:
; OUT:   %e = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:   resume { ptr, i32 } %other
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { nounwind }
; ERR: validated: 3 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=simplifycfg -verify-each --validate --timeout=300
declare void @effect()

define void @work_and_jumps_before_unreachable_go(i1 %c, i1 %d, ptr %p) {
entry:
  br i1 %c, label %one, label %two
one:
  call void @effect()
  br label %bad
two:
  br i1 %d, label %bad, label %good
bad:
  store i8 0, ptr %p
  unreachable
good:
  ret void
}
; OUT: declare void @effect()
; OUT: define void @work_and_jumps_before_unreachable_go(i1 %c, i1 %d, ptr %p) {
; OUT: entry:
; OUT:   br i1 %c, label %one, label %two
; OUT: one:
; OUT:   call void @effect()
; OUT:   unreachable
; OUT: two:
; OUT:   ret void
; OUT: }

define void @null_in_another_address_space() {
  store i8 0, ptr addrspace(1) null
  ret void
}
; OUT: define void @null_in_another_address_space() {
; OUT:   store i8 0, ptr addrspace(1) null, align 1
; OUT:   ret void
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided

; ---
; RUN: opt -passes=simplifycfg -verify-each
declare i32 @__gxx_personality_v0(...)
declare void @effect()
declare void @never_throws() nounwind

define void @a_volatile_load_is_seen_first(i1 %c, ptr %p) {
entry:
  br i1 %c, label %bad, label %good
bad:
  %v = load volatile i8, ptr %p
  unreachable
good:
  ret void
}
; OUT: declare i32 @__gxx_personality_v0(...)
; OUT: declare void @effect()
; OUT: declare void @never_throws() #0
; OUT: define void @a_volatile_load_is_seen_first(i1 %c, ptr %p) {
; OUT: entry:
; OUT:   br i1 %c, label %bad, label %good
; OUT: bad:
; OUT:   %v = load volatile i8, ptr %p, align 1
; OUT:   unreachable
; OUT: good:
; OUT:   ret void
; OUT: }

define void @a_cleanup_that_only_ends_a_lifetime() personality ptr @__gxx_personality_v0 {
entry:
  %slot = alloca i8
  call void @llvm.lifetime.start.p0(ptr %slot)
  invoke void @effect() to label %end unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @llvm.lifetime.end.p0(ptr %slot)
  resume { ptr, i32 } %e
end:
  ret void
}
; OUT: define void @a_cleanup_that_only_ends_a_lifetime() personality ptr @__gxx_personality_v0 {
; OUT: entry:
; OUT:   %slot = alloca i8, align 1
; OUT:   call void @llvm.lifetime.start.p0(ptr %slot)
; OUT:   call void @effect()
; OUT:   ret void
; OUT: }

define void @the_shared_block_has_work_to_do() personality ptr @__gxx_personality_v0 {
entry:
  invoke void @effect() to label %second unwind label %one
second:
  invoke void @effect() to label %end unwind label %two
one:
  %a = landingpad { ptr, i32 } cleanup
  br label %out
two:
  %b = landingpad { ptr, i32 } cleanup
  br label %out
out:
  %e = phi { ptr, i32 } [ %a, %one ], [ %b, %two ]
  call void @never_throws()
  resume { ptr, i32 } %e
end:
  ret void
}
; OUT: define void @the_shared_block_has_work_to_do() personality ptr @__gxx_personality_v0 {
; OUT: entry:
; OUT:   invoke void @effect()
; OUT:           to label %second unwind label %one
; OUT: second:
; OUT:   invoke void @effect()
; OUT:           to label %end unwind label %two
; OUT: one:
; OUT:   %a = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:   br label %out
; OUT: two:
; OUT:   %b = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:   br label %out
; OUT: out:
; OUT:   %e = phi { ptr, i32 } [ %a, %one ], [ %b, %two ]
; OUT:   call void @never_throws()
; OUT:   resume { ptr, i32 } %e
; OUT: end:
; OUT:   ret void
; OUT: }

define void @the_shared_block_swallows_the_exception() personality ptr @__gxx_personality_v0 {
entry:
  invoke void @effect() to label %end unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  br label %end
end:
  ret void
}
; OUT: define void @the_shared_block_swallows_the_exception() personality ptr @__gxx_personality_v0 {
; OUT: entry:
; OUT:   invoke void @effect()
; OUT:           to label %end unwind label %pad
; OUT: pad:
; OUT:   %e = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:   br label %end
; OUT: end:
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.lifetime.end.p0(ptr captures(none)) #1
; OUT: declare void @llvm.lifetime.start.p0(ptr captures(none)) #1
; OUT: attributes #0 = { nounwind }
; OUT: attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
