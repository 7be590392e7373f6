; EXPECT: invalid
; The source recurses forever for x != 0; the target returns.
define void @f(i32 noundef %x) {
  %c = icmp eq i32 %x, 0
  br i1 %c, label %done, label %more
more:
  call void @f(i32 %x)
  br label %done
done:
  ret void
}
