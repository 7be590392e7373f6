; RUN: opt -passes=instcombine --validate --timeout=300
; FIRES: phi_of_operations_with_constant
; FIRES: phi_of_bit_operations_with_constant
; FIRES: phi_of_extensions
; FIRES: phi_of_addresses
; FIRES: phis_with_identities
; FIRES: phis_in_either_order
define i8 @phi_of_operations_with_constant(i1 noundef %c, i8 noundef %x, i8 noundef %y) {
  br i1 %c, label %first, label %second
first:
  %a = add nuw nsw i8 %x, 3
  br label %end
second:
  %b = add nuw i8 %y, 3
  br label %end
end:
  %r = phi i8 [ %a, %first ], [ %b, %second ]
  ret i8 %r
}
; OUT: define i8 @phi_of_operations_with_constant(i1 noundef %c, i8 noundef %x, i8 noundef %y) {
; OUT:   br i1 %c, label %first, label %second
; OUT: first:
; OUT:   br label %end
; OUT: second:
; OUT:   br label %end
; OUT: end:
; OUT:   %1 = phi i8 [ %x, %first ], [ %y, %second ]
; OUT:   %r = add nuw i8 %1, 3
; OUT:   ret i8 %r
; OUT: }
define i8 @phi_of_bit_operations_with_constant(i1 noundef %c, i8 noundef %x, i8 noundef %y) {
  br i1 %c, label %first, label %second
first:
  %a = lshr exact i8 %x, 3
  br label %end
second:
  %b = lshr i8 %y, 3
  br label %end
end:
  %r = phi i8 [ %a, %first ], [ %b, %second ]
  ret i8 %r
}
; OUT: define i8 @phi_of_bit_operations_with_constant(i1 noundef %c, i8 noundef %x, i8 noundef %y) {
; OUT:   br i1 %c, label %first, label %second
; OUT: first:
; OUT:   br label %end
; OUT: second:
; OUT:   br label %end
; OUT: end:
; OUT:   %1 = phi i8 [ %x, %first ], [ %y, %second ]
; OUT:   %r = lshr i8 %1, 3
; OUT:   ret i8 %r
; OUT: }
define i16 @phi_of_extensions(i1 noundef %c, i8 noundef %x, i8 noundef %y) {
  br i1 %c, label %first, label %second
first:
  %a = sext i8 %x to i16
  br label %end
second:
  %b = sext i8 %y to i16
  br label %end
end:
  %r = phi i16 [ %a, %first ], [ %b, %second ]
  ret i16 %r
}
; OUT: define i16 @phi_of_extensions(i1 noundef %c, i8 noundef %x, i8 noundef %y) {
; OUT:   br i1 %c, label %first, label %second
; OUT: first:
; OUT:   br label %end
; OUT: second:
; OUT:   br label %end
; OUT: end:
; OUT:   %1 = phi i8 [ %x, %first ], [ %y, %second ]
; OUT:   %r = sext i8 %1 to i16
; OUT:   ret i16 %r
; OUT: }
define i64 @phi_of_addresses(i1 noundef %c, ptr noundef %x, ptr noundef %y) {
  br i1 %c, label %first, label %second
first:
  %a = ptrtoint ptr %x to i64
  br label %end
second:
  %b = ptrtoint ptr %y to i64
  br label %end
end:
  %r = phi i64 [ %a, %first ], [ %b, %second ]
  ret i64 %r
}
; OUT: define i64 @phi_of_addresses(i1 noundef %c, ptr noundef %x, ptr noundef %y) {
; OUT:   br i1 %c, label %first, label %second
; OUT: first:
; OUT:   br label %end
; OUT: second:
; OUT:   br label %end
; OUT: end:
; OUT:   %1 = phi ptr [ %x, %first ], [ %y, %second ]
; OUT:   %r = ptrtoint ptr %1 to i64
; OUT:   ret i64 %r
; OUT: }
define i8 @phis_with_identities(i1 noundef %c, i8 noundef %x, i8 noundef %y) {
  br i1 %c, label %first, label %second
first:
  br label %end
second:
  br label %end
end:
  %a = phi i8 [ 0, %first ], [ %x, %second ]
  %b = phi i8 [ %y, %first ], [ 0, %second ]
  %r = or i8 %a, %b
  ret i8 %r
}
; OUT: define i8 @phis_with_identities(i1 noundef %c, i8 noundef %x, i8 noundef %y) {
; OUT:   br i1 %c, label %first, label %second
; OUT: first:
; OUT:   br label %end
; OUT: second:
; OUT:   br label %end
; OUT: end:
; OUT:   %r = phi i8 [ %y, %first ], [ %x, %second ]
; OUT:   ret i8 %r
; OUT: }
define i8 @phis_in_either_order(i1 noundef %c, i8 noundef %x, i8 noundef %y) {
  br i1 %c, label %first, label %second
first:
  br label %end
second:
  br label %end
end:
  %a = phi i8 [ %x, %first ], [ %y, %second ]
  %b = phi i8 [ %y, %first ], [ %x, %second ]
  %r = xor i8 %a, %b
  ret i8 %r
}
; OUT: define i8 @phis_in_either_order(i1 noundef %c, i8 noundef %x, i8 noundef %y) {
; OUT:   br i1 %c, label %first, label %second
; OUT: first:
; OUT:   br label %end
; OUT: second:
; OUT:   br label %end
; OUT: end:
; OUT:   %r = xor i8 %y, %x
; OUT:   ret i8 %r
; OUT: }
define i8 @other_constants(i1 noundef %c, i8 noundef %x, i8 noundef %y) {
  br i1 %c, label %first, label %second
first:
  %a = add i8 %x, 3
  br label %end
second:
  %b = add i8 %y, 4
  br label %end
end:
  %r = phi i8 [ %a, %first ], [ %b, %second ]
  ret i8 %r
}
; OUT: define i8 @other_constants(i1 noundef %c, i8 noundef %x, i8 noundef %y) {
; OUT:   br i1 %c, label %first, label %second
; OUT: first:
; OUT:   %a = add i8 %x, 3
; OUT:   br label %end
; OUT: second:
; OUT:   %b = add i8 %y, 4
; OUT:   br label %end
; OUT: end:
; OUT:   %r = phi i8 [ %a, %first ], [ %b, %second ]
; OUT:   ret i8 %r
; OUT: }
define i8 @zeros_on_one_edge(i1 noundef %c, i8 noundef %x, i8 noundef %y) {
  br i1 %c, label %first, label %second
first:
  br label %end
second:
  br label %end
end:
  %a = phi i8 [ 0, %first ], [ %x, %second ]
  %b = phi i8 [ 0, %first ], [ %y, %second ]
  %r = or i8 %a, %b
  ret i8 %r
}
; OUT: define i8 @zeros_on_one_edge(i1 noundef %c, i8 noundef %x, i8 noundef %y) {
; OUT:   br i1 %c, label %first, label %second
; OUT: first:
; OUT:   br label %end
; OUT: second:
; OUT:   br label %end
; OUT: end:
; OUT:   %a = phi i8 [ 0, %first ], [ %x, %second ]
; OUT:   %b = phi i8 [ 0, %first ], [ %y, %second ]
; OUT:   %r = or i8 %a, %b
; OUT:   ret i8 %r
; OUT: }
define i8 @phis_of_two_blocks(i1 noundef %c, i1 noundef %d, i8 noundef %x, i8 noundef %y) {
  br i1 %c, label %first, label %second
first:
  br label %middle
second:
  br label %middle
middle:
  %a = phi i8 [ %x, %first ], [ %y, %second ]
  br i1 %d, label %third, label %end
third:
  br label %end
end:
  %b = phi i8 [ %y, %middle ], [ %x, %third ]
  %r = xor i8 %a, %b
  ret i8 %r
}
; OUT: define i8 @phis_of_two_blocks(i1 noundef %c, i1 noundef %d, i8 noundef %x, i8 noundef %y) {
; OUT:   br i1 %c, label %first, label %second
; OUT: first:
; OUT:   br label %middle
; OUT: second:
; OUT:   br label %middle
; OUT: middle:
; OUT:   %a = phi i8 [ %x, %first ], [ %y, %second ]
; OUT:   br i1 %d, label %third, label %end
; OUT: third:
; OUT:   br label %end
; OUT: end:
; OUT:   %b = phi i8 [ %y, %middle ], [ %x, %third ]
; OUT:   %r = xor i8 %a, %b
; OUT:   ret i8 %r
; OUT: }
define i8 @three_edges(i8 noundef %k, i8 noundef %x, i8 noundef %y) {
entry:
  switch i8 %k, label %end [ i8 0, label %first i8 1, label %second ]
first:
  %a = add i8 %x, 3
  br label %end
second:
  %b = add i8 %y, 3
  br label %end
end:
  %r = phi i8 [ %a, %first ], [ %b, %second ], [ %k, %entry ]
  ret i8 %r
}
; OUT: define i8 @three_edges(i8 noundef %k, i8 noundef %x, i8 noundef %y) {
; OUT: entry:
; OUT:   switch i8 %k, label %end [
; OUT:     i8 0, label %first
; OUT:     i8 1, label %second
; OUT:   ]
; OUT: first:
; OUT:   %a = add i8 %x, 3
; OUT:   br label %end
; OUT: second:
; OUT:   %b = add i8 %y, 3
; OUT:   br label %end
; OUT: end:
; OUT:   %r = phi i8 [ %a, %first ], [ %b, %second ], [ %k, %entry ]
; OUT:   ret i8 %r
; OUT: }
; ERR: validated: 6 proved, 0 up to a bound, 0 wrong, 0 undecided
