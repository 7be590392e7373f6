; RUN: opt -passes=deadargelim -verify-each
@address = global ptr @its_address_is_taken
define internal i8 @one_parameter_is_unused(i8 signext %unused, i8 zeroext %x) {
  ret i8 %x
}
; OUT: @address = global ptr @its_address_is_taken
; OUT: define internal i8 @one_parameter_is_unused(i8 zeroext %x) {
; OUT:   ret i8 %x
; OUT: }
define internal noundef i8 @nobody_uses_the_result(i8 returned %x, ptr %p) {
  store i8 %x, ptr %p
  ret i8 %x
}
; OUT: define internal void @nobody_uses_the_result(i8 %x, ptr %p) {
; OUT:   store i8 %x, ptr %p, align 1
; OUT:   ret void
; OUT: }
define internal void @only_passed_on_to_itself(i8 %unused, i1 %c) {
entry:
  br i1 %c, label %again, label %end
again:
  call void @only_passed_on_to_itself(i8 %unused, i1 false)
  br label %end
end:
  ret void
}
; OUT: define internal void @only_passed_on_to_itself(i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %again, label %end
; OUT: again:
; OUT:   call void @only_passed_on_to_itself(i1 false)
; OUT:   br label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define internal void @passed_on_in_another_place(i1 %d, i1 %c) {
entry:
  br i1 %c, label %again, label %end
again:
  call void @passed_on_in_another_place(i1 false, i1 %d)
  br label %end
end:
  ret void
}
; OUT: define internal void @passed_on_in_another_place(i1 %d, i1 %c) {
; OUT: entry:
; OUT:   br i1 %c, label %again, label %end
; OUT: again:
; OUT:   call void @passed_on_in_another_place(i1 false, i1 %d)
; OUT:   br label %end
; OUT: end:
; OUT:   ret void
; OUT: }
define void @seen_outside(i8 %unused) {
  ret void
}
; OUT: define void @seen_outside(i8 %unused) {
; OUT:   ret void
; OUT: }
define internal void @its_address_is_taken(i8 %unused) {
  ret void
}
; OUT: define internal void @its_address_is_taken(i8 %unused) {
; OUT:   ret void
; OUT: }
define internal void @variadic(i8 %unused, ...) {
  ret void
}
; OUT: define internal void @variadic(i8 %unused, ...) {
; OUT:   ret void
; OUT: }
define internal void @called_with_a_bundle(i8 %unused) {
  ret void
}
; OUT: define internal void @called_with_a_bundle(i8 %unused) {
; OUT:   ret void
; OUT: }
define internal void @called_with_another_type(i8 %unused) {
  ret void
}
; OUT: define internal void @called_with_another_type(i8 %unused) {
; OUT:   ret void
; OUT: }
define internal void @called_by_musttail(i8 %unused) {
  ret void
}
; OUT: define internal void @called_by_musttail(i8 %unused) {
; OUT:   ret void
; OUT: }
define internal void @makes_a_musttail_call(i8 %unused) {
  musttail call void @called_by_musttail(i8 0)
  ret void
}
; OUT: define internal void @makes_a_musttail_call(i8 %unused) {
; OUT:   musttail call void @called_by_musttail(i8 0)
; OUT:   ret void
; OUT: }
define internal ptr @an_attribute_names_the_parameter(i64 %size) allocsize(0) {
  ret ptr null
}
; OUT: define internal ptr @an_attribute_names_the_parameter(i64 %size) #0 {
; OUT:   ret ptr null
; OUT: }
define internal void @not_optimized(i8 %unused) noinline optnone {
  ret void
}
; OUT: define internal void @not_optimized(i8 %unused) #1 {
; OUT:   ret void
; OUT: }
define i8 @caller(i8 %x, ptr %p) {
  %r = call i8 @one_parameter_is_unused(i8 signext 1, i8 zeroext %x)
  %ignored = call noundef i8 @nobody_uses_the_result(i8 returned %x, ptr %p)
  call void @only_passed_on_to_itself(i8 %x, i1 true)
  call void @passed_on_in_another_place(i1 true, i1 true)
  call void @seen_outside(i8 0)
  call void @its_address_is_taken(i8 0)
  call void (i8, ...) @variadic(i8 0)
  call void @called_with_a_bundle(i8 0) [ "deopt"() ]
  call void @called_with_another_type(i16 0)
  call void @makes_a_musttail_call(i8 0)
  %block = call ptr @an_attribute_names_the_parameter(i64 1)
  call void @not_optimized(i8 0)
  ret i8 %r
}
; OUT: define i8 @caller(i8 %x, ptr %p) {
; OUT:   %r = call i8 @one_parameter_is_unused(i8 zeroext %x)
; OUT:   call void @nobody_uses_the_result(i8 %x, ptr %p)
; OUT:   call void @only_passed_on_to_itself(i1 true)
; OUT:   call void @passed_on_in_another_place(i1 true, i1 true)
; OUT:   call void @seen_outside(i8 0)
; OUT:   call void @its_address_is_taken(i8 0)
; OUT:   call void (i8, ...) @variadic(i8 0)
; OUT:   call void @called_with_a_bundle(i8 0) [ "deopt"() ]
; OUT:   call void @called_with_another_type(i16 0)
; OUT:   call void @makes_a_musttail_call(i8 0)
; OUT:   %block = call ptr @an_attribute_names_the_parameter(i64 1)
; OUT:   call void @not_optimized(i8 0)
; OUT:   ret i8 %r
; OUT: }
; OUT: attributes #0 = { allocsize(0) }
; OUT: attributes #1 = { noinline optnone }

; ---
; RUN: opt -passes=deadargelim -verify-each
define internal void @owns_its_argument_memory(i8 %unused, ptr inalloca(i8) %p) {
  ret void
}
; OUT: define internal void @owns_its_argument_memory(i8 %unused, ptr inalloca(i8) %p) {
; OUT:   ret void
; OUT: }

define internal swiftcc void @reports_an_error(ptr swifterror %unused) {
  ret void
}
; OUT: define internal swiftcc void @reports_an_error(ptr swifterror %unused) {
; OUT:   ret void
; OUT: }

define void @caller() {
  %error = alloca swifterror ptr
  %memory = alloca inalloca i8
  call void @owns_its_argument_memory(i8 0, ptr inalloca(i8) %memory)
  call swiftcc void @reports_an_error(ptr swifterror %error)
  ret void
}
; OUT: define void @caller() {
; OUT:   %error = alloca swifterror ptr, align 8
; OUT:   %memory = alloca inalloca i8, align 1
; OUT:   call void @owns_its_argument_memory(i8 0, ptr inalloca(i8) %memory)
; OUT:   call swiftcc void @reports_an_error(ptr swifterror %error)
; OUT:   ret void
; OUT: }

; ---
; RUN: opt -passes=deadargelim -verify-each
define internal void @named_by_callback_metadata(i8 %unused, ptr %f) !callback !{!{i64 1, i1 false}} {
  call void %f()
  ret void
}
; OUT: define internal void @named_by_callback_metadata(i8 %unused, ptr %f) !callback !0 {
; OUT:   call void %f()
; OUT:   ret void
; OUT: }

define internal ptr @the_call_names_the_parameter(i64 %size) {
  ret ptr null
}
; OUT: define internal ptr @the_call_names_the_parameter(i64 %size) {
; OUT:   ret ptr null
; OUT: }

define ptr @caller(ptr %f) {
  call void @named_by_callback_metadata(i8 0, ptr %f)
  %r = call ptr @the_call_names_the_parameter(i64 1) allocsize(0)
  ret ptr %r
}
; OUT: define ptr @caller(ptr %f) {
; OUT:   call void @named_by_callback_metadata(i8 0, ptr %f)
; OUT:   %r = call ptr @the_call_names_the_parameter(i64 1) #0
; OUT:   ret ptr %r
; OUT: }
; OUT: attributes #0 = { allocsize(0) }
; OUT: !0 = !{!1}
; OUT: !1 = !{i64 1, i1 false}
