@g = global <4 x i32> zeroinitializer, align 1
define <4 x i32> @f() {
  %v = load <4 x i32>, ptr @g, align 16
  ret <4 x i32> %v
}
