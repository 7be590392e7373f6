; RUN: opt -passes=jump-threading -verify-each --validate --timeout=300
declare i8 @work()
define i8 @one_edge_decides_the_branch(i1 %c, i1 %d, i8 %a) {
entry:
  br i1 %c, label %known, label %join
known:
  %w = call i8 @work()
  br label %join
join:
  %flag = phi i1 [ true, %known ], [ %d, %entry ]
  %v = phi i8 [ %w, %known ], [ %a, %entry ]
  br i1 %flag, label %yes, label %no
yes:
  ret i8 %v
no:
  ret i8 0
}
; OUT: declare i8 @work()
; OUT: define i8 @one_edge_decides_the_branch(i1 %c, i1 %d, i8 %a) {
; OUT: entry:
; OUT:   br i1 %c, label %known, label %join.1
; OUT: known:
; OUT:   %w = call i8 @work()
; OUT:   br label %join
; OUT: join:
; OUT:   br label %yes
; OUT: join.1:
; OUT:   br i1 %d, label %yes, label %no
; OUT: yes:
; OUT:   %v = phi i8 [ %a, %join.1 ], [ %w, %join ]
; OUT:   ret i8 %v
; OUT: no:
; OUT:   ret i8 0
; OUT: }
define void @a_loop_header_is_not_copied(i1 %c) {
entry:
  br label %head
head:
  %first = phi i1 [ true, %entry ], [ %c, %body ]
  br i1 %first, label %body, label %end
body:
  br label %head
end:
  ret void
}
; OUT: define void @a_loop_header_is_not_copied(i1 %c) {
; OUT: entry:
; OUT:   br label %head
; OUT: head:
; OUT:   %first = phi i1 [ true, %entry ], [ %c, %body ]
; OUT:   br i1 %first, label %body, label %end
; OUT: body:
; OUT:   br label %head
; OUT: end:
; OUT:   ret void
; OUT: }
; ERR: validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided
