; One load for each verdict.
; RUN: memory
define void @verdicts(ptr %sure, ptr %risky, ptr align 4 dereferenceable(4) %safe, i1 %c) {
entry:
  br label %loop
loop:
  %pointer = load ptr, ptr %sure
  %through = load i32, ptr %pointer
  br i1 %c, label %body, label %exit
body:
  %may_trap = load ptr, ptr %risky
  %behind = load i32, ptr %may_trap
  %cannot_trap = load i32, ptr %safe
  %device = load volatile i32, ptr %safe
  br label %loop
exit:
  ret void
}
; OUT: function verdicts
; OUT:   %pointer = load ptr, ptr %sure, align 8, in %loop
; OUT:     defined by  2: the MemoryPhi of %loop
; OUT:     clobber     liveOnEntry
; OUT:     reached by  liveOnEntry
; OUT:                   on some path nothing writes it first
; OUT:     skips       1: %device = load volatile i32, ptr %safe, align 4
; OUT:                   it only reads
; OUT:     hoisting    can leave loop %loop: nothing in the loop writes it, and it runs whenever the loop is entered
; OUT:   %through = load i32, ptr %pointer, align 4, in %loop
; OUT:     defined by  2: the MemoryPhi of %loop
; OUT:     clobber     liveOnEntry
; OUT:     reached by  liveOnEntry
; OUT:                   on some path nothing writes it first
; OUT:     skips       1: %device = load volatile i32, ptr %safe, align 4
; OUT:                   it only reads
; OUT:     hoisting    can leave loop %loop: nothing in the loop writes it, and it runs whenever the loop is entered
; OUT:   %may_trap = load ptr, ptr %risky, align 8, in %body
; OUT:     defined by  2: the MemoryPhi of %loop
; OUT:     clobber     liveOnEntry
; OUT:     reached by  liveOnEntry
; OUT:                   on some path nothing writes it first
; OUT:     skips       1: %device = load volatile i32, ptr %safe, align 4
; OUT:                   it only reads
; OUT:     hoisting    cannot leave loop %loop: the loop may end before it runs, and loading from its address anyway might trap
; OUT:     because of  br i1 %c, label %body, label %exit
; OUT:     remedy      rotate the loop, so that its body comes before the test
; OUT:   %behind = load i32, ptr %may_trap, align 4, in %body
; OUT:     defined by  2: the MemoryPhi of %loop
; OUT:     clobber     liveOnEntry
; OUT:     reached by  liveOnEntry
; OUT:                   on some path nothing writes it first
; OUT:     skips       1: %device = load volatile i32, ptr %safe, align 4
; OUT:                   it only reads
; OUT:     hoisting    cannot leave loop %loop: its address depends on a load that stays in the loop
; OUT:     because of  %may_trap = load ptr, ptr %risky, align 8
; OUT:     remedy      remove that load's obstacle
; OUT:   %cannot_trap = load i32, ptr %safe, align 4, in %body
; OUT:     defined by  2: the MemoryPhi of %loop
; OUT:     clobber     liveOnEntry
; OUT:     reached by  liveOnEntry
; OUT:                   on some path nothing writes it first
; OUT:     skips       1: %device = load volatile i32, ptr %safe, align 4
; OUT:                   it only reads
; OUT:     hoisting    can leave loop %loop: nothing in the loop writes it, and it cannot trap
; OUT:   1: %device = load volatile i32, ptr %safe, align 4, in %body
; OUT:     defined by  2: the MemoryPhi of %loop
; OUT:     clobber     2: the MemoryPhi of %loop
; OUT:     reached by  liveOnEntry
; OUT:                   on some path nothing writes it first
; OUT:                 1: %device = load volatile i32, ptr %safe, align 4
; OUT:                   may alias: it is volatile or atomic, and keeps its order
; OUT:     hoisting    cannot leave loop %loop: it is volatile or an ordered atomic, so it must happen each time
