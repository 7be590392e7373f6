define void @f(i8 noundef %x) {
  call void @f(i8 %x)
  ret void
}
