; The condition may pick the poison.
; UB-LINE: 6
define i32 @main() {
  %v = select i1 undef, i32 poison, i32 0
  %c = icmp eq i32 %v, 0
  br i1 %c, label %y, label %y
y:
  ret i32 0
}
