; RUN: opt -passes=globalopt,ipsccp,deadargelim,instsimplify,constmerge,globaldce -verify-each 
$pair = comdat any
@never_changes = internal global i8 7
@never_read = internal global i8 0
@changes = internal global i8 0
@text = private unnamed_addr constant [2 x i8] c"a\00"
@same_text = private unnamed_addr constant [2 x i8] c"a\00"
@has_identity = private constant [2 x i8] c"a\00"
@texts = global [3 x ptr] [ptr @text, ptr @same_text, ptr @has_identity]
@partner = linkonce_odr global i8 0, comdat($pair)
define internal i8 @scale(i8 %unused, i8 %factor, i8 %x) {
  %r = mul i8 %x, %factor
  ret i8 %r
}
; OUT: $pair = comdat any
; OUT: @changes = internal global i8 0
; OUT: @text = private unnamed_addr constant [2 x i8] c"a\00"
; OUT: @has_identity = private constant [2 x i8] c"a\00"
; OUT: @texts = global [3 x ptr] [ptr @text, ptr @text, ptr @has_identity]
; OUT: @partner = linkonce_odr global i8 0, comdat($pair)
; OUT: define internal i8 @scale(i8 %x) {
; OUT:   %r = mul i8 %x, 3
; OUT:   ret i8 %r
; OUT: }
define linkonce_odr void @pair() comdat {
  ret void
}
; OUT: define linkonce_odr void @pair() comdat {
; OUT:   ret void
; OUT: }
define linkonce_odr void @unused() {
  ret void
}
define i8 @user(i8 %x) {
  call void @pair()
  %a = load i8, ptr @never_changes
  %b = load i8, ptr @changes
  store i8 %x, ptr @never_read
  store i8 %a, ptr @changes
  %r = call i8 @scale(i8 %x, i8 3, i8 %b)
  ret i8 %r
}
; OUT: define i8 @user(i8 %x) {
; OUT:   call void @pair()
; OUT:   %b = load i8, ptr @changes, align 1
; OUT:   store i8 7, ptr @changes, align 1
; OUT:   %r = call i8 @scale(i8 %b)
; OUT:   ret i8 %r
; OUT: }
