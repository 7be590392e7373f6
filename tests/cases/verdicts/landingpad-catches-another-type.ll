; EXPECT: invalid
; An exception of type A is no longer caught.
declare void @work()
declare i32 @__gxx_personality_v0(...)
@A = external constant ptr
@B = external constant ptr
define i32 @src() personality ptr @__gxx_personality_v0 {
  invoke void @work() to label %ok unwind label %pad
ok:
  ret i32 0
pad:
  %e = landingpad { ptr, i32 } catch ptr @A
  ret i32 1
}
define i32 @tgt() personality ptr @__gxx_personality_v0 {
  invoke void @work() to label %ok unwind label %pad
ok:
  ret i32 0
pad:
  %e = landingpad { ptr, i32 } catch ptr @B
  ret i32 1
}
