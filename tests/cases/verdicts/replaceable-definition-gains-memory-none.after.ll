define linkonce_odr i32 @f() memory(none) {
  ret i32 0
}
