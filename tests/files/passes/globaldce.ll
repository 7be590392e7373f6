; RUN: opt -passes=globaldce -verify-each --validate --timeout=300
$group = comdat any
@unused = internal global ptr @used_only_by_the_unused
@used_only_by_the_unused = internal global i8 0
@weak_is_seen_outside = weak global i8 0
@listed_as_used = internal global i8 0
@llvm.compiler.used = appending global [1 x ptr] [ptr @listed_as_used], section "llvm.metadata"
@behind_an_alias = internal global i8 0
@alias = alias i8, ptr @behind_an_alias
@unused_alias = internal alias i8, ptr @behind_an_alias
@shares_a_comdat = linkonce_odr global i8 0, comdat($group)
declare void @never_called()
define internal void @a_dead_cycle() {
  call void @its_other_half()
  ret void
}
define internal void @its_other_half() {
  call void @a_dead_cycle()
  ret void
}
define available_externally void @an_unused_copy() {
  ret void
}
define linkonce_odr void @group() comdat {
  ret void
}
; OUT: $group = comdat any
; OUT: @weak_is_seen_outside = weak global i8 0
; OUT: @listed_as_used = internal global i8 0
; OUT: @llvm.compiler.used = appending global [1 x ptr] [ptr @listed_as_used], section "llvm.metadata"
; OUT: @behind_an_alias = internal global i8 0
; OUT: @shares_a_comdat = linkonce_odr global i8 0, comdat($group)
; OUT: @alias = alias i8, ptr @behind_an_alias
; OUT: define linkonce_odr void @group() comdat {
; OUT:   ret void
; OUT: }
define internal i32 @a_personality(...) {
  ret i32 0
}
; OUT: define internal i32 @a_personality(...) {
; OUT:   ret i32 0
; OUT: }
define void @root() personality ptr @a_personality {
  call void @group()
  ret void
}
; OUT: define void @root() personality ptr @a_personality {
; OUT:   call void @group()
; OUT:   ret void
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
; ---
; LLVM rejects these two attachments once they have lost their global. Any other lets it go.
; RUN: opt -passes=globaldce
@associated = internal global i8 0
@referenced = internal global i8 0
@only_described = internal global i8 0
@holder = global i8 0, section "a", !associated !0, !note !2
define void @f() !implicit.ref !1 {
  ret void
}
; OUT: @associated = internal global i8 0
; OUT: @referenced = internal global i8 0
; OUT: @holder = global i8 0, section "a", !associated !0, !note !2
; OUT: define void @f() !implicit.ref !1 {
; OUT:   ret void
; OUT: }
!0 = !{ptr @associated}
!1 = !{ptr @referenced}
!2 = !{ptr @only_described}
; OUT: !0 = !{ptr @associated}
; OUT: !1 = !{ptr @referenced}
; OUT: !2 = !{null}
