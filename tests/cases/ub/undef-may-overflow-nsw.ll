; undef + 1 nsw may be poison, and `and` with 0 keeps poison.
; UB-LINE: 7
define i32 @main() {
  %a = add nsw i32 undef, 1
  %b = and i32 %a, 0
  %c = icmp eq i32 %b, 0
  br i1 %c, label %y, label %y
y:
  ret i32 0
}
