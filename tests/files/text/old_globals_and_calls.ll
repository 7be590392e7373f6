; Linkages, aliases and comdats of LLVM 3.4 and 3.5.
; RUN: opt -passes=verify
$group = comdat any
@g = linker_private global i32 0
@imported = dllimport global i32
@member = linkonce_odr global i32 0, comdat $group
@"" = private constant i8 1
@second = alias weak i32* @g
@bytes = alias bitcast (i32* @g to i16*)
; OUT: $group = comdat any
; OUT: @g = private global i32 0
; OUT: @imported = external dllimport global i32
; OUT: @member = linkonce_odr global i32 0, comdat($group)
; OUT: @0 = private constant i8 1
; OUT: @second = weak alias i32, ptr @g
; OUT: @bytes = alias i16, ptr @g
; --- A cmpxchg with one ordering gives only the value.
define i32 @exchange(i32* %p) {
  %old = cmpxchg i32* %p, i32 0, i32 1 acq_rel
  ret i32 %old
}
; OUT: define i32 @exchange(ptr %p) {
; OUT:   %1 = cmpxchg ptr %p, i32 0, i32 1 acq_rel acquire, align 4
; OUT:   %old = extractvalue { i32, i1 } %1, 0
; OUT:   ret i32 %old
; OUT: }
; --- Memory operands of assembly gain their types, and a string becomes an attribute.
define i32 @assembly(i32* %out, i64* %in) "null-pointer-is-valid"="true" {
  %r = call i32 asm "", "=r,=*m,r,*m,~{memory}"(i32* %out, i32* %out, i64* %in)
  ret i32 %r
}
; OUT: define i32 @assembly(ptr %out, ptr %in) #0 {
; OUT:   %r = call i32 asm "", "=r,=*m,r,*m,~{memory}"(ptr elementtype(i32) %out, ptr %out, ptr elementtype(i64) %in)
; OUT:   ret i32 %r
; OUT: }
; OUT: attributes #0 = { null_pointer_is_valid }
; --- An intrinsic with a former name.
define i32 @sum(<4 x i32> %v) {
  %r = call i32 @llvm.experimental.vector.reduce.add.i32.v4i32(<4 x i32> %v)
  ret i32 %r
}
; OUT: define i32 @sum(<4 x i32> %v) {
; OUT:   %r = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %v)
; OUT:   ret i32 %r
; OUT: }
declare i32 @llvm.experimental.vector.reduce.add.i32.v4i32(<4 x i32>)
; OUT: declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; --- A start whose object is unknown takes the other markers with it.
define void @markers(i1 %c) {
  %a = alloca i8
  %same = select i1 %c, i8* %a, i8* %a
  call void @llvm.lifetime.start(i64 1, i8* %same)
  call void @llvm.lifetime.end(i64 1, i8* %a)
  ret void
}
; OUT: define void @markers(i1 %c) {
; OUT:   %a = alloca i8, align 1
; OUT:   %same = select i1 %c, ptr %a, ptr %a
; OUT:   ret void
; OUT: }
declare void @llvm.lifetime.start(i64, i8*)
declare void @llvm.lifetime.end(i64, i8*)
; OUT: declare void @llvm.lifetime.start.p0(ptr captures(none)) #0
; OUT: declare void @llvm.lifetime.end.p0(ptr captures(none)) #0
; OUT: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
; --- A personality that only a landing pad names is still in use.
; RUN: opt -O1
define void @cleans_up() {
  invoke void @work() to label %done unwind label %pad
done:
  ret void
pad:
  %e = landingpad { i8*, i32 } personality i8* bitcast (i32 (...)* @routine to i8*) cleanup
  call void @work()
  resume { i8*, i32 } %e
}
; OUT: define void @cleans_up() personality ptr @routine {
; OUT:   invoke void @work()
; OUT:           to label %done unwind label %pad
; OUT: done:
; OUT:   ret void
; OUT: pad:
; OUT:   %e = landingpad { ptr, i32 }
; OUT:           cleanup
; OUT:   tail call void @work()
; OUT:   resume { ptr, i32 } %e
; OUT: }
declare void @work()
declare i32 @routine(...)
; OUT: declare void @work()
; OUT: declare i32 @routine(...)
; --- Labels of `asm goto` as arguments: after an address that is an input, and before a tied input.
; RUN: opt
define i32 @f(i32 %x, i32* %p) {
  %r = callbr i32 asm "jmp ${4:l}", "=r,*m,i,X,X,0,~{cc}"(i32* %p, i8* blockaddress(@f, %b), i8* blockaddress(@f, %a), i8* blockaddress(@f, %b), i32 %x) nounwind
          to label %next [label %a, label %b]
next:
  ret i32 %r
a:
  ret i32 1
b:
  ret i32 2
}
; OUT: define i32 @f(i32 %x, ptr %p) {
; OUT:   %r = callbr i32 asm "jmp ${4:l}", "=r,*m,i,!i,!i,0,~{cc}"(ptr elementtype(i32) %p, ptr blockaddress(@f, %b), i32 %x) #0
; OUT:           to label %next [label %a, label %b]
; OUT: next:
; OUT:   ret i32 %r
; OUT: a:
; OUT:   ret i32 1
; OUT: b:
; OUT:   ret i32 2
; OUT: }
; OUT: attributes #0 = { nounwind }
; --- Intrinsics that took the size of an access from its pointer.
declare i32 @llvm.arm.ldrex.p0i16(i16*)
declare i32 @llvm.arm.strex.p0i16(i32, i16*)
define void @f(i16* %p) {
  %x = call i32 @llvm.arm.ldrex.p0i16(i16* %p)
  %y = call i32 @llvm.arm.strex.p0i16(i32 %x, i16* %p)
  ret void
}
; OUT: declare i32 @llvm.arm.ldrex.p0i16(ptr)
; OUT: declare i32 @llvm.arm.strex.p0i16(i32, ptr)
; OUT: define void @f(ptr %p) {
; OUT:   %x = call i32 @llvm.arm.ldrex.p0i16(ptr elementtype(i16) %p)
; OUT:   %y = call i32 @llvm.arm.strex.p0i16(i32 %x, ptr elementtype(i16) %p)
; OUT:   ret void
; OUT: }
; --- Linker options as a flag, empty lists with two fields, and a former name of a calling convention.
@llvm.global_ctors = appending global [0 x { i32, void ()* }] zeroinitializer
@llvm.global_dtors = appending global [0 x { i32, void ()* }] []
declare x86_64_win64cc void @f()
!llvm.module.flags = !{!0, !3}
!0 = !{i32 6, !"Linker Options", !1}
!1 = !{!2}
!2 = !{!"-lz"}
!3 = !{i32 1, !"wchar_size", i32 4}
; OUT: @llvm.global_ctors = appending global [0 x { i32, ptr, ptr }] zeroinitializer
; OUT: @llvm.global_dtors = appending global [0 x { i32, ptr, ptr }] zeroinitializer
; OUT: declare win64cc void @f()
; OUT: !llvm.module.flags = !{!3}
; OUT: !llvm.linker.options = !{!2}
; OUT: !2 = !{!"-lz"}
; OUT: !3 = !{i32 1, !"wchar_size", i32 4}
