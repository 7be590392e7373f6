; RUN: opt -disable-output -passes=print<memoryssa-walker>
define i8 @branches_in_a_loop(i1 %c) {
entry:
  %a = alloca i8
  %b = alloca i8
  store i8 0, ptr %b
  br label %loop
loop:
  br i1 %c, label %write, label %latch
write:
  store i8 1, ptr %a
  br label %latch
latch:
  %changing = load i8, ptr %a
  %fixed = load i8, ptr %b
  br i1 %c, label %loop, label %exit
exit:
  ret i8 %fixed
}
; ERR: MemorySSA (walker) for function: branches_in_a_loop
; ERR: define i8 @branches_in_a_loop(i1 %c) {
; ERR: entry:
; ERR:   %a = alloca i8, align 1
; ERR:   %b = alloca i8, align 1
; ERR: ; 1 = MemoryDef(liveOnEntry)->liveOnEntry - clobbered by liveOnEntry
; ERR:   store i8 0, ptr %b, align 1
; ERR:   br label %loop
; ERR: loop:                                             ; preds = %latch, %entry
; ERR: ; 4 = MemoryPhi({entry,1},{latch,3})
; ERR:   br i1 %c, label %write, label %latch
; ERR: write:                                            ; preds = %loop
; ERR: ; 2 = MemoryDef(4)->4 - clobbered by 4 = MemoryPhi({entry,1},{latch,3})
; ERR:   store i8 1, ptr %a, align 1
; ERR:   br label %latch
; ERR: latch:                                            ; preds = %write, %loop
; ERR: ; 3 = MemoryPhi({loop,4},{write,2})
; ERR: ; MemoryUse(3) - clobbered by 3 = MemoryPhi({loop,4},{write,2})
; ERR:   %changing = load i8, ptr %a, align 1
; ERR: ; MemoryUse(1) - clobbered by 1 = MemoryDef(liveOnEntry)->liveOnEntry
; ERR:   %fixed = load i8, ptr %b, align 1
; ERR:   br i1 %c, label %loop, label %exit
; ERR: exit:                                             ; preds = %latch
; ERR:   ret i8 %fixed
; ERR: }

; On each edge the phi names the slot that the other side writes.
define i8 @address_through_a_phi(i1 %c, ptr noalias %p, ptr noalias %q) {
entry:
  br i1 %c, label %left, label %right
left:
  store i8 1, ptr %p
  br label %join
right:
  store i8 2, ptr %q
  br label %join
join:
  %other = phi ptr [ %q, %left ], [ %p, %right ]
  %x = load i8, ptr %other
  ret i8 %x
}
; ERR: MemorySSA (walker) for function: address_through_a_phi
; ERR: define i8 @address_through_a_phi(i1 %c, ptr noalias %p, ptr noalias %q) {
; ERR: entry:
; ERR:   br i1 %c, label %left, label %right
; ERR: left:                                             ; preds = %entry
; ERR: ; 1 = MemoryDef(liveOnEntry)->liveOnEntry - clobbered by liveOnEntry
; ERR:   store i8 1, ptr %p, align 1
; ERR:   br label %join
; ERR: right:                                            ; preds = %entry
; ERR: ; 2 = MemoryDef(liveOnEntry)->liveOnEntry - clobbered by liveOnEntry
; ERR:   store i8 2, ptr %q, align 1
; ERR:   br label %join
; ERR: join:                                             ; preds = %right, %left
; ERR: ; 3 = MemoryPhi({left,1},{right,2})
; ERR:   %other = phi ptr [ %q, %left ], [ %p, %right ]
; ERR: ; MemoryUse(liveOnEntry) - clobbered by liveOnEntry
; ERR:   %x = load i8, ptr %other, align 1
; ERR:   ret i8 %x
; ERR: }

; Within one iteration the two addresses differ, but the store writes what the next one reads.
define void @carried_element(ptr %p, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %here = getelementptr i8, ptr %p, i64 %i
  %ahead = getelementptr i8, ptr %p, i64 %next
  %x = load i8, ptr %here
  store i8 %x, ptr %ahead
  br i1 %c, label %loop, label %exit
exit:
  ret void
}
; ERR: MemorySSA (walker) for function: carried_element
; ERR: define void @carried_element(ptr %p, i1 %c) {
; ERR: entry:
; ERR:   br label %loop
; ERR: loop:                                             ; preds = %loop, %entry
; ERR: ; 2 = MemoryPhi({entry,liveOnEntry},{loop,1})
; ERR:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; ERR:   %next = add i64 %i, 1
; ERR:   %here = getelementptr i8, ptr %p, i64 %i
; ERR:   %ahead = getelementptr i8, ptr %p, i64 %next
; ERR: ; MemoryUse(2) - clobbered by 2 = MemoryPhi({entry,liveOnEntry},{loop,1})
; ERR:   %x = load i8, ptr %here, align 1
; ERR: ; 1 = MemoryDef(2)->2 - clobbered by 2 = MemoryPhi({entry,liveOnEntry},{loop,1})
; ERR:   store i8 %x, ptr %ahead, align 1
; ERR:   br i1 %c, label %loop, label %exit
; ERR: exit:                                             ; preds = %loop
; ERR:   ret void
; ERR: }

; ---
; RUN: opt -disable-output -passes=print<memoryssa>
define i8 @a_use_names_its_clobber(ptr noalias %p, ptr noalias %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
; ERR: MemorySSA for function: a_use_names_its_clobber
; ERR: define i8 @a_use_names_its_clobber(ptr noalias %p, ptr noalias %q) {
; ERR: ; 1 = MemoryDef(liveOnEntry)
; ERR:   store i8 1, ptr %p, align 1
; ERR: ; 2 = MemoryDef(1)
; ERR:   store i8 2, ptr %q, align 1
; ERR: ; MemoryUse(1)
; ERR:   %r = load i8, ptr %p, align 1
; ERR:   ret i8 %r
; ERR: }
