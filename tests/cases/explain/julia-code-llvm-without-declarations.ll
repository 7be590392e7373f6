; RUN: loops
; SAYS: trip count %"v::Array.size"$
define i64 @julia_total_812(ptr noundef nonnull align 8 dereferenceable(24) %"v::Array") #0 {
top:
  %box = alloca [1 x i64], align 8
; ┌ @ essentials.jl:11 within `length`
   %"v::Array.size_ptr" = getelementptr inbounds i8, ptr %"v::Array", i64 16
   %"v::Array.size" = load i64, ptr %"v::Array.size_ptr", align 8
; └
  %0 = icmp slt i64 %"v::Array.size", 1
  br i1 %0, label %L30, label %L9

L9:                                               ; preds = %L20, %top
  %value_phi = phi i64 [ %5, %L20 ], [ 1, %top ]
  %value_phi1 = phi i64 [ %4, %L20 ], [ 0, %top ]
  %1 = add i64 %value_phi, -1
  %inb = icmp ult i64 %1, %"v::Array.size"
  br i1 %inb, label %L20, label %L17

L17:                                              ; preds = %L9
  store i64 %value_phi, ptr %box, align 8
  call void @j_throw_boundserror_815(ptr nonnull %"v::Array", ptr nocapture nonnull readonly %box) #6
  unreachable

L20:                                              ; preds = %L9
  %data = load ptr, ptr %"v::Array", align 8
  %2 = getelementptr inbounds i64, ptr %data, i64 %1
  %3 = load i64, ptr %2, align 8
  %4 = add i64 %3, %value_phi1
  %.not = icmp eq i64 %value_phi, %"v::Array.size"
  %5 = add i64 %value_phi, 1
  br i1 %.not, label %L30, label %L9

L30:                                              ; preds = %L20, %top
  %r = phi i64 [ 0, %top ], [ %4, %L20 ]
  ret i64 %r
}
