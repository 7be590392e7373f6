define void @f(i32 noundef %x) memory(none) nounwind willreturn {
  ret void
}
