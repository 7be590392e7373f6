; A loop around an irreducible cycle, an endless loop and an unreachable block.
; RUN: opt -disable-output -passes=print<loops>,print<cycles>,print<domtree>,print<postdomtree>,print<domfrontier>,print<control-deps>
define void @tangle(i1 %c, i32 %n) {
entry:
  br label %head
head:
  switch i32 %n, label %left [ i32 1, label %right
                               i32 2, label %forever ]
left:
  br i1 %c, label %right, label %latch
right:
  br i1 %c, label %left, label %latch
latch:
  br i1 %c, label %head, label %0
0:
  ret void
forever:
  br label %forever
dead:
  br label %latch
}
; ERR: Loop info for function 'tangle':
; ERR: Loop at depth 1 containing: %head<header><exiting>,%left,%right,%latch<latch><exiting>
; ERR: Loop at depth 1 containing: %forever<header><latch>
; ERR: CycleInfo for function: tangle
; ERR:     depth=1: entries(head) latch left right
; ERR:         depth=2: entries(right left)
; ERR:     depth=1: entries(forever)
; ERR: DominatorTree for function: tangle
; ERR: =============================--------------------------------
; ERR: Inorder Dominator Tree:
; ERR:   [1] %entry {0,13} [0]
; ERR:     [2] %head {1,12} [1]
; ERR:       [3] %forever {2,3} [2]
; ERR:       [3] %left {4,5} [2]
; ERR:       [3] %right {6,7} [2]
; ERR:       [3] %latch {8,11} [2]
; ERR:         [4] %0 {9,10} [3]
; ERR: Roots: %entry
; ERR: PostDominatorTree for function: tangle
; ERR: =============================--------------------------------
; ERR: Inorder PostDominator Tree:
; ERR:   [1]  <<exit node>> {0,17} [0]
; ERR:     [2] %forever {1,2} [1]
; ERR:     [2] %0 {3,4} [1]
; ERR:     [2] %latch {5,12} [1]
; ERR:       [3] %dead {6,7} [2]
; ERR:       [3] %left {8,9} [2]
; ERR:       [3] %right {10,11} [2]
; ERR:     [2] %head {13,16} [1]
; ERR:       [3] %entry {14,15} [2]
; ERR: Roots: %0 %forever
; ERR: DominanceFrontier for function: tangle
; ERR:   DomFrontier for BB %entry is:	
; ERR:   DomFrontier for BB %head is:	 %head
; ERR:   DomFrontier for BB %left is:	 %right %latch
; ERR:   DomFrontier for BB %right is:	 %left %latch
; ERR:   DomFrontier for BB %latch is:	 %head
; ERR:   DomFrontier for BB %0 is:	
; ERR:   DomFrontier for BB %forever is:	 %forever
; ERR: ControlDependence for function: tangle
; ERR:   %entry depends on: nothing
; ERR:   %head depends on: %latch(true)
; ERR:   %left depends on: %head(default) %right(true)
; ERR:   %right depends on: %head(1) %left(true)
; ERR:   %latch depends on: %head(default) %head(1)
; ERR:   %0 depends on: %latch(false)
; ERR:   %forever depends on: %head(2) %forever
; ERR:   %dead depends on: nothing
