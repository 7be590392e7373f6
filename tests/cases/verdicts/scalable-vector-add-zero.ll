; EXPECT: valid
; Adding zero changes nothing, for any vscale.
define <vscale x 2 x i8> @src(<vscale x 2 x i8> %v) {
  %r = add <vscale x 2 x i8> %v, zeroinitializer
  ret <vscale x 2 x i8> %r
}
define <vscale x 2 x i8> @tgt(<vscale x 2 x i8> %v) {
  ret <vscale x 2 x i8> %v
}
