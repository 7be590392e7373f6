; Typed pointers, and calls and constants that need an upgrade.
%node = type { %outer*, i32 }
%outer = type { %node, [2 x %outer]* }

@list = global %node { %outer* bitcast (%node* @list to %outer*), i32 1 }

declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1)
declare void @llvm.lifetime.start.p0i8(i64, i8*)

define i1 @f(i32* %p, i8* %q) {
  %slot = alloca i32
  %bytes = bitcast i32* %slot to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %bytes)
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* align 4 %bytes, i8* %q, i64 4, i1 false)
  store i32 mul (i32 ptrtoint (i32* getelementptr inbounds (%node, %node* @list, i64 0, i32 1) to i32), i32 3), i32* %p
  ret i1 icmp ult (i64 ptrtoint (%node* @list to i64), i64 4096)
}
