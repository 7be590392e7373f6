; Faults that the solver finds. The interpreter must then see each, with these words in the counterexample.
declare i8 @next()
declare void @change(ptr)
declare void @leave()
declare i32 @personality(...)
@flag = global i8 0

; SHOWS: the result differs: 0 in the source, -0 in the target
define float @src_float(float %x) {
  %r = fadd nnan float %x, 0.0
  ret float %r
}
define float @tgt_float(float %x) {
  ret float %x
}

; SHOWS: the source returns <2 x i8> <-1, -1>, and the target <2 x i8> <-1, 3>
define <2 x i8> @src_vector(<2 x i8> %x) {
  %r = or <2 x i8> %x, <i8 -1, i8 -1>
  ret <2 x i8> %r
}
define <2 x i8> @tgt_vector(<2 x i8> %x) {
  ret <2 x i8> <i8 -1, i8 3>
}

; SHOWS: , true}
define { i8, i1 } @src_aggregate({ i8, i1 } %x) {
  ret { i8, i1 } %x
}
define { i8, i1 } @tgt_aggregate({ i8, i1 } %x) {
  %r = insertvalue { i8, i1 } %x, i1 true, 1
  ret { i8, i1 } %r
}

; SHOWS: ptr %q  ; %p
define i8 @src_overlap(ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_overlap(ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  ret i8 1
}

; SHOWS: the source returns i1 true, and the target i1 false
define i1 @src_stored_pointer(ptr %p) {
  %q = load ptr, ptr %p
  %v = load i8, ptr %q
  %r = icmp eq i8 %v, 5
  ret i1 %r
}
define i1 @tgt_stored_pointer(ptr %p) {
  ret i1 false
}

; SHOWS: i8 at @flag  ; 5
define i1 @src_global() {
  %v = load i8, ptr @flag
  %r = icmp eq i8 %v, 5
  ret i1 %r
}
define i1 @tgt_global() {
  ret i1 false
}

; SHOWS: the source returns i1 true, and the target i1 false
define i1 @src_result_of_call() {
  %v = call i8 @next()
  %r = icmp eq i8 %v, 5
  ret i1 %r
}
define i1 @tgt_result_of_call() {
  %v = call i8 @next()
  ret i1 false
}

; SHOWS: to %a
define i8 @src_store_of_callee() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @change(ptr %a)
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_store_of_callee() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @change(ptr %a)
  ret i8 1
}

; SHOWS: the source calls @leave(), and the target calls @next()
define void @src_order_of_calls() {
  call void @leave()
  %v = call i8 @next()
  ret void
}
define void @tgt_order_of_calls() {
  %v = call i8 @next()
  call void @leave()
  ret void
}

; SHOWS: the byte at @flag holds 1 in the source at a call, and 3 in the target
define void @src_memory_at_call() {
  store i8 1, ptr @flag
  call void @leave()
  store i8 2, ptr @flag
  ret void
}
define void @tgt_memory_at_call() {
  store i8 3, ptr @flag
  call void @leave()
  store i8 2, ptr @flag
  ret void
}

; SHOWS: ; unwinds
define i8 @src_exception() personality ptr @personality {
  invoke void @leave() to label %fine unwind label %pad
fine:
  ret i8 0
pad:
  %e = landingpad { ptr, i32 } cleanup
  ret i8 1
}
define i8 @tgt_exception() personality ptr @personality {
  invoke void @leave() to label %fine unwind label %pad
fine:
  ret i8 0
pad:
  %e = landingpad { ptr, i32 } cleanup
  ret i8 2
}

; SHOWS: the source runs `store volatile i8 1
define void @src_volatile(ptr %p) {
  store volatile i8 1, ptr %p
  ret void
}
define void @tgt_volatile(ptr %p) {
  store volatile i8 2, ptr %p
  ret void
}

; SHOWS: i8 at %p  ; 5
define i1 @src_copy(ptr byval(i8) %p) {
  %v = load i8, ptr %p
  %r = icmp eq i8 %v, 5
  ret i1 %r
}
define i1 @tgt_copy(ptr byval(i8) %p) {
  ret i1 false
}

; SHOWS: the source returns i1 false, and the target i1 true
define i1 @src_frozen() {
  ret i1 false
}
define i1 @tgt_frozen() {
  %f = freeze i8 poison
  %r = icmp eq i8 %f, 99
  ret i1 %r
}

; SHOWS: in the byte at %p: 0 in the source, undef in the target
define void @src_uninitialized(ptr %p) {
  store i8 0, ptr %p
  ret void
}
define void @tgt_uninitialized(ptr %p) {
  store i8 undef, ptr %p
  ret void
}
