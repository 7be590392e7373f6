; -1 times 4 wraps as unsigned; with a null-based address nothing else does.
; UB-LINE: 6
define i32 @main() {
  %p = getelementptr nuw i32, ptr null, i64 -1
  %c = icmp eq ptr %p, null
  br i1 %c, label %a, label %a
a:
  ret i32 0
}
