; Narrow load of byte with high bits.
; UB-LINE: 9
; LangRef, load: an i4 that was not stored as an i4 is undefined, and the byte's high bits are set.
@cell = global i8 0
define i32 @main() {
  store volatile i8 -11, ptr @cell
  %n = load volatile i4, ptr @cell
  %c = icmp eq i4 %n, 5
  br i1 %c, label %y, label %no ; here
y:
  ret i32 9
no:
  ret i32 0
}
