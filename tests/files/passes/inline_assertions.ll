; RUN: opt -passes=inline -pass-remarks-missed=inline -disable-output
declare void @fail(i32, i32) noreturn
define void @check(i32 %x) {
  switch i32 %x, label %fine [ i32 1, label %a
                               i32 2, label %b
                               i32 3, label %c
                               i32 4, label %d ]
a:
  call void @fail(i32 1, i32 %x)
  unreachable
b:
  call void @fail(i32 2, i32 %x)
  unreachable
c:
  call void @fail(i32 3, i32 %x)
  unreachable
d:
  call void @fail(i32 4, i32 %x)
  unreachable
fine:
  ret void
}
define void @plain(i32 %x) {
  call void @check(i32 %x)
  ret void
}
define void @hinted(i32 %x) {
  call void @check(i32 %x) inlinehint
  ret void
}
; ERR: <stdin>:24:3: remark: 'check' not inlined into 'plain' because it is too large [inline]
