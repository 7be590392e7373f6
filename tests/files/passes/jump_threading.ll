; RUN: opt -passes=jump-threading -verify-each --validate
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
