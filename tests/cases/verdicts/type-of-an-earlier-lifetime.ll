; EXPECT: invalid
; A slot may hold another type in its next lifetime, so the two tags do not keep %q from being the slot.
declare ptr @pass(ptr)

define i32 @src() {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  %q = call ptr @pass(ptr %slot)
  store i32 1, ptr %slot, !tbaa !3
  call void @llvm.lifetime.end.p0(ptr %slot)
  call void @llvm.lifetime.start.p0(ptr %slot)
  store float 0.0, ptr %q, !tbaa !4
  %v = load i32, ptr %slot
  ret i32 %v
}

define i32 @tgt() {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  %q = call ptr @pass(ptr %slot)
  store i32 1, ptr %slot, !tbaa !3
  call void @llvm.lifetime.end.p0(ptr %slot)
  call void @llvm.lifetime.start.p0(ptr %slot)
  store float 0.0, ptr %q, !tbaa !4
  ret i32 1
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
