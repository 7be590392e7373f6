; RUN: opt -disable-output -passes=print<scalar-evolution>,print<da>,print<access-info>
define void @shift(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i64 %i
  %to = getelementptr inbounds i32, ptr %from, i64 2
  %x = load i32, ptr %from
  store i32 %x, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
; ERR: Printing analysis 'Scalar Evolution Analysis' for function 'shift':
; ERR:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; ERR:   -->  {0,+,1}<%loop>
; ERR:   %from = getelementptr inbounds i32, ptr %a, i64 %i
; ERR:   -->  {%a,+,4}<%loop>
; ERR:   %to = getelementptr inbounds i32, ptr %from, i64 2
; ERR:   -->  {%a + 8,+,4}<%loop>
; ERR:   %next = add nsw i64 %i, 1
; ERR:   -->  {1,+,1}<%loop>
; ERR: Loop %loop: backedge-taken count is max(%n - 1, 0)
; ERR: Printing analysis 'Dependence Analysis' for function 'shift':
; ERR: Loop %loop, iterations: they depend on each other
; ERR: Src:  store i32 %x, ptr %to, align 4 --> Dst:  %x = load i32, ptr %from, align 4
; ERR:   da analyze - flow [2]! the load reads what the store wrote 2 iterations earlier
; ERR: Printing analysis 'Dependence Analysis' for function 'shift':
; ERR: Loop %loop, iterations: they depend on each other
; ERR: Src:  store i32 %x, ptr %to, align 4 --> Dst:  %x = load i32, ptr %from, align 4
; ERR:   da analyze - flow [2]! the load reads what the store wrote 2 iterations earlier
