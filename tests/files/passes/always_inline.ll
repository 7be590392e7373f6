; RUN: opt -passes=always-inline -verify-each --validate --timeout=300
declare void @effect()
define void @required() alwaysinline {
  call void @effect()
  ret void
}
; OUT: declare void @effect()
; OUT: define void @required() #0 {
; OUT:   call void @effect()
; OUT:   ret void
; OUT: }
define void @ordinary() {
  call void @effect()
  ret void
}
; OUT: define void @ordinary() {
; OUT:   call void @effect()
; OUT:   ret void
; OUT: }
define void @by_the_callee_or_by_the_call() {
  call void @required()
  call void @ordinary() alwaysinline
  ret void
}
; OUT: define void @by_the_callee_or_by_the_call() {
; OUT:   call void @effect()
; OUT:   call void @effect()
; OUT:   ret void
; OUT: }
define void @neither_asks_for_it() {
  call void @ordinary()
  ret void
}
; OUT: define void @neither_asks_for_it() {
; OUT:   call void @ordinary()
; OUT:   ret void
; OUT: }
define void @the_call_forbids_it() {
  call void @required() noinline
  ret void
}
; OUT: define void @the_call_forbids_it() {
; OUT:   call void @required() #1
; OUT:   ret void
; OUT: }
define void @recursive() alwaysinline {
  call void @recursive()
  ret void
}
; OUT: define void @recursive() #0 {
; OUT:   call void @recursive()
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { alwaysinline }
; OUT: attributes #1 = { noinline }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; RUN: opt -passes=always-inline -verify-each
; A function that reads the floating-point environment may hold only constrained operations.
declare void @effect()
define i1 @plain(double %x, i32 %n) alwaysinline {
  %a = sitofp i32 %n to double
  %b = fadd double %a, %x
  %c = call double @llvm.floor.f64(double %b)
  %d = call double @llvm.ldexp.f64.i32(double %c, i32 %n)
  %e = call double @llvm.sqrt.f64(double %d)
  %f = call double @llvm.fabs.f64(double %e)
  %g = call i64 @llvm.lround.i64.f64(double %f)
  %h = fptoui double %f to i8
  call void @effect()
  %always = fcmp true double %f, %x
  %less = fcmp olt double %f, %x
  %r = and i1 %always, %less
  ret i1 %r
}
; OUT: declare void @effect()
; OUT: define i1 @plain(double %x, i32 %n) #0 {
; OUT:   %a = sitofp i32 %n to double
; OUT:   %b = fadd double %a, %x
; OUT:   %c = call double @llvm.floor.f64(double %b)
; OUT:   %d = call double @llvm.ldexp.f64.i32(double %c, i32 %n)
; OUT:   %e = call double @llvm.sqrt.f64(double %d)
; OUT:   %f = call double @llvm.fabs.f64(double %e)
; OUT:   %g = call i64 @llvm.lround.i64.f64(double %f)
; OUT:   %h = fptoui double %f to i8
; OUT:   call void @effect()
; OUT:   %always = fcmp true double %f, %x
; OUT:   %less = fcmp olt double %f, %x
; OUT:   %r = and i1 %always, %less
; OUT:   ret i1 %r
; OUT: }
define i1 @strict(double %x, i32 %n) strictfp {
  %r = call i1 @plain(double %x, i32 %n) strictfp
  ret i1 %r
}
; OUT: define i1 @strict(double %x, i32 %n) #1 {
; OUT:   %1 = call double @llvm.experimental.constrained.sitofp.f64.i32(i32 %n, metadata !"round.tonearest", metadata !"fpexcept.ignore") #1
; OUT:   %2 = call double @llvm.experimental.constrained.fadd.f64(double %1, double %x, metadata !"round.tonearest", metadata !"fpexcept.ignore") #1
; OUT:   %3 = call double @llvm.experimental.constrained.floor.f64(double %2, metadata !"fpexcept.ignore") #1
; OUT:   %4 = call double @llvm.experimental.constrained.ldexp.f64.i32(double %3, i32 %n, metadata !"round.tonearest", metadata !"fpexcept.ignore") #1
; OUT:   %5 = call double @llvm.experimental.constrained.sqrt.f64(double %4, metadata !"round.tonearest", metadata !"fpexcept.ignore") #1
; OUT:   %f = call double @llvm.fabs.f64(double %5) #1
; OUT:   %6 = call i64 @llvm.experimental.constrained.lround.i64.f64(double %f, metadata !"fpexcept.ignore") #1
; OUT:   %7 = call i8 @llvm.experimental.constrained.fptoui.i8.f64(double %f, metadata !"fpexcept.ignore") #1
; OUT:   call void @effect() #1
; OUT:   %8 = call i1 @llvm.experimental.constrained.fcmp.f64(double %f, double %x, metadata !"olt", metadata !"fpexcept.ignore") #1
; OUT:   %r = and i1 true, %8
; OUT:   ret i1 %r
; OUT: }
; OUT: declare double @llvm.fabs.f64(double) #2
; OUT: declare double @llvm.floor.f64(double) #2
; OUT: declare double @llvm.ldexp.f64.i32(double, i32) #2
; OUT: declare i64 @llvm.lround.i64.f64(double) #2
; OUT: declare double @llvm.sqrt.f64(double) #2
; OUT: declare double @llvm.experimental.constrained.fadd.f64(double, double, metadata, metadata)
; OUT: declare i1 @llvm.experimental.constrained.fcmp.f64(double, double, metadata, metadata)
; OUT: declare double @llvm.experimental.constrained.floor.f64(double, metadata)
; OUT: declare i8 @llvm.experimental.constrained.fptoui.i8.f64(double, metadata)
; OUT: declare double @llvm.experimental.constrained.ldexp.f64.i32(double, i32, metadata, metadata)
; OUT: declare i64 @llvm.experimental.constrained.lround.i64.f64(double, metadata)
; OUT: declare double @llvm.experimental.constrained.sitofp.f64.i32(i32, metadata, metadata)
; OUT: declare double @llvm.experimental.constrained.sqrt.f64(double, metadata, metadata)
; OUT: attributes #0 = { alwaysinline }
; OUT: attributes #1 = { strictfp }
; OUT: attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; ---
; RUN: opt -passes=always-inline -verify-each
declare i8 @target(i8)
define i8 @jumps_on(i8 %x) alwaysinline {
entry:
  %zero = icmp eq i8 %x, 0
  br i1 %zero, label %early, label %late
early:
  ret i8 1
late:
  %r = musttail call i8 @target(i8 %x)
  ret i8 %r
}
; OUT: declare i8 @target(i8)
; OUT: define i8 @jumps_on(i8 %x) #0 {
; OUT: entry:
; OUT:   %zero = icmp eq i8 %x, 0
; OUT:   br i1 %zero, label %early, label %late
; OUT: early:
; OUT:   ret i8 1
; OUT: late:
; OUT:   %r = musttail call i8 @target(i8 %x)
; OUT:   ret i8 %r
; OUT: }
define i8 @musttail_stays_in_a_musttail_call(i8 %x) {
  %r = musttail call i8 @jumps_on(i8 %x)
  ret i8 %r
}
; OUT: define i8 @musttail_stays_in_a_musttail_call(i8 %x) {
; OUT:   br label %entry
; OUT: entry:
; OUT:   %zero = icmp eq i8 %x, 0
; OUT:   br i1 %zero, label %early, label %late
; OUT: early:
; OUT:   br label %1
; OUT: late:
; OUT:   %r = musttail call i8 @target(i8 %x)
; OUT:   ret i8 %r
; OUT: 1:
; OUT:   %r.1 = phi i8 [ 1, %early ]
; OUT:   ret i8 %r.1
; OUT: }
define i8 @and_goes_in_another(i8 %x) {
  %r = call i8 @jumps_on(i8 %x)
  ret i8 %r
}
; OUT: define i8 @and_goes_in_another(i8 %x) {
; OUT:   br label %entry
; OUT: entry:
; OUT:   %zero = icmp eq i8 %x, 0
; OUT:   br i1 %zero, label %early, label %late
; OUT: early:
; OUT:   br label %1
; OUT: late:
; OUT:   %r = call i8 @target(i8 %x)
; OUT:   br label %1
; OUT: 1:
; OUT:   %r.1 = phi i8 [ %r, %late ], [ 1, %early ]
; OUT:   ret i8 %r.1
; OUT: }
; OUT: attributes #0 = { alwaysinline }
; ---
; RUN: opt -passes=always-inline -verify-each
declare void @use(ptr)
define void @grows_the_stack(i64 %n) alwaysinline {
  %fixed = alloca i8
  %varying = alloca i8, i64 %n
  tail call void @use(ptr null)
  call void @use(ptr %fixed)
  call void @use(ptr %varying)
  ret void
}
; OUT: declare void @use(ptr)
; OUT: define void @grows_the_stack(i64 %n) #0 {
; OUT:   %fixed = alloca i8, align 1
; OUT:   %varying = alloca i8, i64 %n, align 1
; OUT:   tail call void @use(ptr null)
; OUT:   call void @use(ptr %fixed)
; OUT:   call void @use(ptr %varying)
; OUT:   ret void
; OUT: }
define void @gives_it_back(i64 %n) {
  call void @grows_the_stack(i64 %n)
  ret void
}
; OUT: define void @gives_it_back(i64 %n) {
; OUT:   %fixed = alloca i8, align 1
; OUT:   call void @llvm.lifetime.start.p0(ptr %fixed)
; OUT:   %1 = call ptr @llvm.stacksave.p0()
; OUT:   %varying = alloca i8, i64 %n, align 1
; OUT:   call void @use(ptr null)
; OUT:   call void @use(ptr %fixed)
; OUT:   call void @use(ptr %varying)
; OUT:   call void @llvm.lifetime.end.p0(ptr %fixed)
; OUT:   call void @llvm.stackrestore.p0(ptr %1)
; OUT:   ret void
; OUT: }
; OUT: declare void @llvm.lifetime.end.p0(ptr captures(none)) #1
; OUT: declare void @llvm.lifetime.start.p0(ptr captures(none)) #1
; OUT: declare void @llvm.stackrestore.p0(ptr) #2
; OUT: declare ptr @llvm.stacksave.p0() #2
; OUT: attributes #0 = { alwaysinline }
; OUT: attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
; OUT: attributes #2 = { nocallback nofree nosync nounwind willreturn }
; ---
; RUN: opt -passes=always-inline -verify-each --validate --timeout=300
; The caller takes on the callee's restrictions, and loses the licenses that the callee lacks.
define void @restricted() alwaysinline sspreq null_pointer_is_valid "min-legal-vector-width"="512" "probe-stack"="inline-asm" {
  ret void
}
; OUT: define void @restricted() #0 {
; OUT:   ret void
; OUT: }
define void @licensed() mustprogress ssp "min-legal-vector-width"="128" "no-nans-fp-math"="true" {
  call void @restricted()
  ret void
}
; OUT: define void @licensed() #1 {
; OUT:   ret void
; OUT: }
; OUT: attributes #0 = { alwaysinline null_pointer_is_valid sspreq "min-legal-vector-width"="512" "probe-stack"="inline-asm" }
; OUT: attributes #1 = { null_pointer_is_valid sspreq "min-legal-vector-width"="512" "probe-stack"="inline-asm" }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
