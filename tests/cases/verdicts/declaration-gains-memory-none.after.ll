declare void @save(i32) memory(none) nounwind willreturn
define void @f() {
  ret void
}
