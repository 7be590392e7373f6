; EXPECT: invalid or undecided
; The linker may pick the new definition for the calls of other modules.
define void @f() {
  ret void
}
