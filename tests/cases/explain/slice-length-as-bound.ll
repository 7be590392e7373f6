; RUN: loops
; SAYS: trip count %length$ where %length = extractvalue
; SAYS: trip count %length$ where %length = load
declare void @tick(i64)
define void @by_value({ ptr, i64 } %slice) {
entry:
  br label %test
test:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %length = extractvalue { ptr, i64 } %slice, 1
  %more = icmp ult i64 %i, %length
  br i1 %more, label %body, label %done
body:
  call void @tick(i64 %i)
  %next = add nuw i64 %i, 1
  br label %test
done:
  ret void
}
define void @in_a_slot({ i64, ptr } %slice) {
entry:
  %slot = alloca { i64, ptr }
  store { i64, ptr } %slice, ptr %slot
  br label %test
test:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %field = getelementptr inbounds { i64, ptr }, ptr %slot, i32 0, i32 0
  %length = load i64, ptr %field
  %more = icmp ult i64 %i, %length
  br i1 %more, label %body, label %done
body:
  call void @tick(i64 %i)
  %next = add i64 %i, 1
  br label %test
done:
  ret void
}
