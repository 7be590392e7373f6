; RUN: opt -passes=drop-unnecessary-assumes -verify-each --validate --timeout=300
declare void @check(i1)
define i8 @conditions_and_bundles_go(i8 %x, ptr %p) {
  %small = icmp ult i8 %x, 10
  call void @llvm.assume(i1 %small)
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %p) ]
  ret i8 %x
}
; OUT: declare void @check(i1)
; OUT: define i8 @conditions_and_bundles_go(i8 %x, ptr %p) {
; OUT:   ret i8 %x
; OUT: }
define void @another_call_stays(i1 %c) {
  call void @check(i1 %c)
  ret void
}
; OUT: define void @another_call_stays(i1 %c) {
; OUT:   call void @check(i1 %c)
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.assume(i1 noundef) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
