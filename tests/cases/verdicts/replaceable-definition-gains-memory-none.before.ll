; EXPECT: invalid or undecided
; The linker may pick a body that was optimized less, and still reads memory.
define linkonce_odr i32 @f() {
  ret i32 0
}
