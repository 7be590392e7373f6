@g = global i32 2
define i32 @main() {
  %v = load i32, ptr @g
  ret i32 %v
}
