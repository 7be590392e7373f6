; As on 32-bit Arm, a pointer to a function does not have that function's alignment.
target datalayout = "e-Fi16"

declare void @aligned() align 8
declare void @plain()
declare void @take(ptr byval(i64) align 8)

define i64 @src_wrong_own_alignment() {
  %address = ptrtoint ptr @aligned to i64
  %low = and i64 %address, 7
  ret i64 %low
}
define i64 @tgt_wrong_own_alignment() {
  ret i64 0
}

define i64 @src_proved_alignment_of_all_pointers() {
  %address = ptrtoint ptr @plain to i64
  %low = and i64 %address, 1
  ret i64 %low
}
define i64 @tgt_proved_alignment_of_all_pointers() {
  ret i64 0
}

define i64 @src_undecided_alignment_from_byval(ptr noundef %p) {
  %v = load i64, ptr %p, align 1
  call void @take(ptr byval(i64) align 8 %p) nounwind willreturn
  ret i64 %v
}
define i64 @tgt_undecided_alignment_from_byval(ptr noundef %p) {
  %v = load i64, ptr %p, align 8
  call void @take(ptr byval(i64) align 8 %p) nounwind willreturn
  ret i64 %v
}
