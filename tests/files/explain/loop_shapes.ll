; RUN: loops
define void @rotated(ptr %p, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %before, label %exit
before:
  br label %loop
loop:
  %i = phi i32 [ 0, %before ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @both_conditions(ptr %p, ptr %end, i1 %c) personality ptr @rotated {
entry:
  br label %first
first:
  %q = phi ptr [ %p, %entry ], [ %next, %latch ]
  %more = icmp ult ptr %q, %end
  br i1 %more, label %second, label %exit
second:
  br i1 %c, label %body, label %exit
body:
  invoke void @endless() to label %latch unwind label %pad
latch:
  %next = getelementptr inbounds i8, ptr %q, i64 1
  br label %first
pad:
  %e = landingpad i8 cleanup
  resume i8 %e
exit:
  ret void
}

define void @endless() {
  br label %1
1:
  br label %1
}

define void @irreducible(i1 %c) {
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  br label %a
}
; OUT: function rotated
; OUT:   loop %loop: bottom-tested
; OUT:     guard       %entry
; OUT:     preheader   %before
; OUT:     header      %loop
; OUT:     test        %loop
; OUT:     body        %loop
; OUT:     body blocks %loop
; OUT:     back edges  %loop -> %loop
; OUT:     exits       %loop -> %exit (the test fails)
; OUT:     counter     %i from 0 in steps of 1
; OUT:     trip count  %n
; OUT:     iterations  they may depend on each other
; OUT:     dependence  the store is volatile or atomic, and keeps its order
; OUT:                   store volatile i32 %i, ptr %p, align 4
; OUT:     vectorizer  for x86-64, -O2 does not vectorize it: there is no vector form of the store
; OUT:                   store volatile i32 %i, ptr %p, align 4
; OUT:     control     %i = phi i32 [ 0, %before ], [ %next, %loop ]
; OUT:                 %next = add nsw i32 %i, 1
; OUT:                 %more = icmp slt i32 %next, %n
; OUT:                 br i1 %more, label %loop, label %exit
; OUT:     work        store volatile i32 %i, ptr %p, align 4
; OUT: function both_conditions
; OUT:   loop %first: top-tested
; OUT:     preheader   %entry
; OUT:     header      %first
; OUT:     test        %first, %second
; OUT:     body        %body
; OUT:     body blocks %body, %latch
; OUT:     back edges  %latch -> %first
; OUT:     exits       %first -> %exit (the test fails)
; OUT:                 %second -> %exit (the test fails)
; OUT:                 %body -> %pad (unwinds)
; OUT:     counter     %q from %p in steps of 1
; OUT:     trip count  0 if %c == 0, else max(%end - %p, 0)
; OUT:     where       %end, %p are addresses, in bytes
; OUT:     iterations  they may depend on each other
; OUT:     dependence  the invoke may write memory that another iteration uses
; OUT:                   invoke void @endless() to label %latch unwind label %pad
; OUT:     control     %q = phi ptr [ %p, %entry ], [ %next, %latch ]
; OUT:                 %more = icmp ult ptr %q, %end
; OUT:                 br i1 %more, label %second, label %exit
; OUT:                 br i1 %c, label %body, label %exit
; OUT:                 %next = getelementptr inbounds i8, ptr %q, i64 1
; OUT:     work        invoke void @endless() to label %latch unwind label %pad
; OUT: function endless
; OUT:   loop %1: endless
; OUT:     preheader   %0
; OUT:     header      %1
; OUT:     body        %1
; OUT:     body blocks %1
; OUT:     back edges  %1 -> %1
; OUT:     trip count  unknown
; OUT:     because     the loop has no exit, unless it unwinds or aborts
; OUT:     iterations  they are independent of each other
; OUT:     vectorizer  for x86-64, -O2 does not vectorize it: it never ends
; OUT: function irreducible
; OUT:   irreducible cycle: no one block leads into it, so it is no loop
; OUT:     entries     %a, %b
; OUT:     blocks      %a, %b
; --- The same as data.
; RUN: loops --json
define void @down_by_three() {
entry:
  br label %test
test:
  %i = phi i8 [ 10, %entry ], [ %next, %body ]
  %more = icmp sgt i8 %i, 0
  br i1 %more, label %body, label %exit
body:
  %next = add i8 %i, -3
  br label %test
exit:
  ret void
}
; OUT: {
; OUT:   "functions": [
; OUT:     {
; OUT:       "name": "down_by_three",
; OUT:       "demangled": "down_by_three",
; OUT:       "loops": [
; OUT:         {
; OUT:           "header": "%test",
; OUT:           "body": "%body",
; OUT:           "other_body": null,
; OUT:           "depth": 1,
; OUT:           "parent": null,
; OUT:           "shape": "top-tested",
; OUT:           "source": null,
; OUT:           "preheader": "%entry",
; OUT:           "guard": null,
; OUT:           "blocks": [
; OUT:             "%test",
; OUT:             "%body"
; OUT:           ],
; OUT:           "test_blocks": [
; OUT:             "%test"
; OUT:           ],
; OUT:           "body_blocks": [
; OUT:             "%body"
; OUT:           ],
; OUT:           "latches": [
; OUT:             "%body"
; OUT:           ],
; OUT:           "exits": [
; OUT:             {
; OUT:               "from": "%test",
; OUT:               "to": "%exit",
; OUT:               "kind": "ordinary",
; OUT:               "is_test": true
; OUT:             }
; OUT:           ],
; OUT:           "counters": [
; OUT:             {
; OUT:               "value": "%i",
; OUT:               "variable": null,
; OUT:               "start": "10",
; OUT:               "step": "-3"
; OUT:             }
; OUT:           ],
; OUT:           "trip_count": {
; OUT:             "formula": "4",
; OUT:             "constant": 4,
; OUT:             "is_exact": true,
; OUT:             "tree": {
; OUT:               "op": "number",
; OUT:               "digits": "4"
; OUT:             },
; OUT:             "conditions": [],
; OUT:             "maximum": null,
; OUT:             "legend": []
; OUT:           },
; OUT:           "why_not_exact": null,
; OUT:           "iterations": {
; OUT:             "verdict": "independent",
; OUT:             "explanation": "they are independent of each other",
; OUT:             "dependences": [],
; OUT:             "more_dependences": 0
; OUT:           },
; OUT:           "vectorizer": {
; OUT:             "is_vectorized": false,
; OUT:             "explanation": "for x86-64, -O2 leaves no loop: it is unrolled completely",
; OUT:             "culprit": null,
; OUT:             "remedy": null,
; OUT:             "lanes": null,
; OUT:             "interleaved": null
; OUT:           },
; OUT:           "control": [
; OUT:             "%i = phi i8 [ 10, %entry ], [ %next, %body ]",
; OUT:             "%more = icmp sgt i8 %i, 0",
; OUT:             "br i1 %more, label %body, label %exit",
; OUT:             "%next = add i8 %i, -3"
; OUT:           ],
; OUT:           "work": []
; OUT:         }
; OUT:       ],
; OUT:       "irreducible_cycles": []
; OUT:     }
; OUT:   ]
; OUT: }
