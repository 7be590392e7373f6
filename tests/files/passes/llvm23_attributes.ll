; RUN: opt -passes=ipsccp,deadargelim,function-attrs
define internal i32 @opaque(i32 %unused) noipa noinline {
  ret i32 1
}
; OUT: define internal i32 @opaque(i32 %unused) #0 {
; OUT:   ret i32 1
; OUT: }
define internal i32 @plain(i32 %unused) noinline {
  ret i32 1
}
; OUT: define internal void @plain() #1 {
; OUT:   ret void
; OUT: }
define i32 @caller() {
  %a = call i32 @opaque(i32 2)
  %b = call i32 @plain(i32 2)
  %sum = add i32 %a, %b
  ret i32 %sum
}
; OUT: define i32 @caller() {
; OUT:   %a = call i32 @opaque(i32 2)
; OUT:   call void @plain()
; OUT:   %sum = add i32 %a, 1
; OUT:   ret i32 %sum
; OUT: }
; A volatile load may trap, and while one waits another thread may free.
define i32 @device(ptr %p) {
  %r = load volatile i32, ptr %p
  ret i32 %r
}
; OUT: define i32 @device(ptr %p) #2 {
; OUT:   %r = load volatile i32, ptr %p, align 4
; OUT:   ret i32 %r
; OUT: }
define i32 @waits(ptr %p) {
  %r = load atomic i32, ptr %p acquire, align 4
  ret i32 %r
}
; OUT: define i32 @waits(ptr %p) #3 {
; OUT:   %r = load atomic i32, ptr %p acquire, align 4
; OUT:   ret i32 %r
; OUT: }
; OUT: attributes #0 = { noipa noinline }
; OUT: attributes #1 = { nofree noinline norecurse nosync nounwind willreturn memory(none) }
; OUT: attributes #2 = { nofree norecurse nounwind }
; OUT: attributes #3 = { norecurse nounwind willreturn }
; ---
; RUN: opt -passes=inline
declare void @work()
define void @callee() {
  call void @work()
  call void @work()
  call void @work()
  ret void
}
; OUT: declare void @work()
; OUT: define void @callee() {
; OUT:   call void @work()
; OUT:   call void @work()
; OUT:   call void @work()
; OUT:   ret void
; OUT: }
define void @flat() flatten minsize {
  call void @callee()
  ret void
}
; OUT: define void @flat() #0 {
; OUT:   call void @work()
; OUT:   call void @work()
; OUT:   call void @work()
; OUT:   ret void
; OUT: }
define void @small() minsize {
  call void @callee()
  ret void
}
; OUT: define void @small() #1 {
; OUT:   call void @callee()
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { flatten minsize }
; OUT: attributes #1 = { minsize }
