; RUN: loops
; The blocks of a loop, with a slot, a callee and an exit from elsewhere.
test:
  %k = load i32, i32* %k.addr, align 4, !dbg !40
  %go = icmp slt i32 %k, 6, !dbg !41
  br i1 %go, label %work, label %after, !dbg !42

work:
  call void @tick(i32 %k)
  %k1 = add nsw i32 %k, 1
  store i32 %k1, i32* %k.addr, align 4
  br label %test, !llvm.loop !43
; OUT: function fragment
; OUT:   loop %test: top-tested
; OUT:     preheader   %entry
; OUT:     header      %test
; OUT:     test        %test
; OUT:     body        %work
; OUT:     body blocks %work
; OUT:     back edges  %work -> %test
; OUT:     exits       %test -> %after (the test fails)
; OUT:     counter     *%k.addr from *%k.addr in steps of 1
; OUT:     trip count  max(6 - *%k.addr, 0), provided that nothing else in the loop changes *%k.addr
; OUT:     because     the call may change *%k.addr
; OUT:                   call void @tick(i32 %k)
; OUT:     iterations  they depend on each other
; OUT:     dependence  anti: the store overwrites what the load read 1 iteration earlier
; OUT:                   from %k = load i32, ptr %k.addr, align 4
; OUT:                   to   store i32 %k1, ptr %k.addr, align 4
; OUT:     dependence  flow: the load reads what the store wrote 1 iteration earlier
; OUT:                   from store i32 %k1, ptr %k.addr, align 4
; OUT:                   to   %k = load i32, ptr %k.addr, align 4
; OUT:     dependence  output: the store overwrites what it wrote 1 iteration earlier
; OUT:                   store i32 %k1, ptr %k.addr, align 4
; OUT:     dependence  the call may write memory that another iteration uses
; OUT:                   call void @tick(i32 %k)
; OUT:     vectorizer  for x86-64, -O2 does not vectorize it: there is no vector form of the call of 'tick'
; OUT:                   call void @tick(i32 %k)
; OUT:     control     %k = load i32, ptr %k.addr, align 4
; OUT:                 %go = icmp slt i32 %k, 6
; OUT:                 br i1 %go, label %work, label %after
; OUT:     work        call void @tick(i32 %k)
; OUT:                 %k1 = add nsw i32 %k, 1
; OUT:                 store i32 %k1, ptr %k.addr, align 4
; ERR: <stdin>: note: this is a fragment, so the answer assumes that
; ERR:   - the code outside of any 'define' is the body of a function: @fragment
; ERR:   - values that are not defined are arguments, so they never change: %k.addr
; ERR:   - the code is entered at: %test
; ERR:   - labels that are not defined are exits: %after
; ERR:   - functions that are not declared have the types of their calls, and no attributes: @tick
; ERR:   - metadata that is not defined in full promises nothing: !dbg, !llvm.loop
; --- As Julia prints a function: without declarations.
; Function Signature: total(Array{Int64, 1})
;  @ REPL[1]:1 within `total`
define i64 @julia_total_812(ptr noundef nonnull align 8 dereferenceable(24) %"v::Array") #0 {
top:
  %box = alloca [1 x i64], align 8
; ┌ @ essentials.jl:11 within `length`
   %"v::Array.size_ptr" = getelementptr inbounds i8, ptr %"v::Array", i64 16
   %"v::Array.size" = load i64, ptr %"v::Array.size_ptr", align 8
; └
  %0 = icmp slt i64 %"v::Array.size", 1
  br i1 %0, label %L30, label %L9

L9:                                               ; preds = %L20, %top
  %value_phi = phi i64 [ %5, %L20 ], [ 1, %top ]
  %value_phi1 = phi i64 [ %4, %L20 ], [ 0, %top ]
  %1 = add i64 %value_phi, -1
  %inb = icmp ult i64 %1, %"v::Array.size"
  br i1 %inb, label %L20, label %L17

L17:                                              ; preds = %L9
  store i64 %value_phi, ptr %box, align 8
  call void @j_throw_boundserror_815(ptr nonnull %"v::Array", ptr nocapture nonnull readonly %box) #6
  unreachable

L20:                                              ; preds = %L9
  %data = load ptr, ptr %"v::Array", align 8
  %2 = getelementptr inbounds i64, ptr %data, i64 %1
  %3 = load i64, ptr %2, align 8
  %4 = add i64 %3, %value_phi1
  %.not = icmp eq i64 %value_phi, %"v::Array.size"
  %5 = add i64 %value_phi, 1
  br i1 %.not, label %L30, label %L9

L30:                                              ; preds = %L20, %top
  %r = phi i64 [ 0, %top ], [ %4, %L20 ]
  ret i64 %r
}
; OUT: function julia_total_812
; OUT:   loop %L9: bottom-tested
; OUT:     guard       %top
; OUT:     preheader   none
; OUT:     header      %L9
; OUT:     test        %L20
; OUT:     body        %L9
; OUT:     body blocks %L9, %L20
; OUT:     back edges  %L20 -> %L9
; OUT:     exits       %L9 -> %L17 (panics or aborts)
; OUT:                 %L20 -> %L30 (the test fails)
; OUT:     counter     %value_phi from 1 in steps of 1
; OUT:     trip count  %"v::Array.size"
; OUT:     where       %"v::Array.size" = load i64, ptr %"v::Array.size_ptr", align 8
; OUT:     iterations  they depend on each other
; OUT:     dependence  flow: %value_phi1 carries its value from one iteration to the next
; OUT:                   %4 = add i64 %3, %value_phi1
; OUT:     vectorizer  for x86-64, -O2 vectorizes it, 4 iterations at a time
; OUT:     control     %value_phi = phi i64 [ %5, %L20 ], [ 1, %top ]
; OUT:                 %.not = icmp eq i64 %value_phi, %"v::Array.size"
; OUT:                 %5 = add i64 %value_phi, 1
; OUT:                 br i1 %.not, label %L30, label %L9
; OUT:     work        %value_phi1 = phi i64 [ %4, %L20 ], [ 0, %top ]
; OUT:                 %1 = add i64 %value_phi, -1
; OUT:                 %inb = icmp ult i64 %1, %"v::Array.size"
; OUT:                 br i1 %inb, label %L20, label %L17
; OUT:                 %data = load ptr, ptr %"v::Array", align 8
; OUT:                 %2 = getelementptr inbounds i64, ptr %data, i64 %1
; OUT:                 %3 = load i64, ptr %2, align 8
; OUT:                 %4 = add i64 %3, %value_phi1
; ERR: <stdin>: note: this is a fragment, so the answer assumes that
; ERR:   - functions that are not declared have the types of their calls, and no attributes: @j_throw_boundserror_815
; ERR:   - attribute groups that are not defined are empty: #0, #6
; --- Numbered blocks of an old clang, with gaps, and a latch that only a comment names.
; <label>:5:                                      ; preds = %21, %2
  %6 = load i32* %4, align 4, !tbaa !3
  %7 = icmp slt i32 %6, 10
  br i1 %7, label %8, label %24

; <label>:8:                                      ; preds = %5
  %12 = call i32 (i8*, ...)* @printf(i8* getelementptr inbounds ([4 x i8]* @.str, i32 0, i32 0), i32 %6) #3
  br label %21
; OUT: function fragment
; OUT:   loop %5: top-tested
; OUT:     preheader   %2
; OUT:     header      %5
; OUT:     test        %5
; OUT:     body        %8
; OUT:     body blocks %8, %21
; OUT:     back edges  %21 -> %5
; OUT:     exits       %5 -> %24 (the test fails)
; OUT:     trip count  unknown
; OUT:     because     the exit from %5 depends on memory that the loop may write
; OUT:                   %12 = call i32 (ptr, ...) @printf(ptr getelementptr inbounds ([4 x i8], ptr @.str, i32 0, i32 0), i32 %6)
; OUT:     iterations  they may depend on each other
; OUT:     dependence  the call may write memory that another iteration uses
; OUT:                   %12 = call i32 (ptr, ...) @printf(ptr getelementptr inbounds ([4 x i8], ptr @.str, i32 0, i32 0), i32 %6)
; OUT:     dependence  the call may write memory that another iteration uses
; OUT:                   call void @omitted.lines()
; OUT:     vectorizer  for x86-64, -O2 does not vectorize it: there is no vector form of the call of 'printf'
; OUT:                   %12 = call i32 (ptr, ...) @printf(ptr getelementptr inbounds ([4 x i8], ptr @.str, i32 0, i32 0), i32 %6)
; OUT:     control     %6 = load i32, ptr %4, align 4
; OUT:                 %7 = icmp slt i32 %6, 10
; OUT:                 br i1 %7, label %8, label %24
; OUT:     work        %12 = call i32 (ptr, ...) @printf(ptr getelementptr inbounds ([4 x i8], ptr @.str, i32 0, i32 0), i32 %6)
; OUT:                 call void @omitted.lines()
; ERR: <stdin>: note: this is a fragment, so the answer assumes that
; ERR:   - the code outside of any 'define' is the body of a function: @fragment
; ERR:   - values that are not defined are arguments, so they never change: %4
; ERR:   - the code is entered at: %5
; ERR:   - omitted code leads: from %21 to %5
; ERR:   - labels that are not defined are exits: %24
; ERR:   - functions that are not declared have the types of their calls, and no attributes: @printf
; ERR:   - globals that are not declared are variables of unknown size: @.str
; ERR:   - attribute groups that are not defined are empty: #3
; ERR:   - metadata that is not defined in full promises nothing: !tbaa
; --- The body is left out, and with it the way back.
for.cond:                          ; preds = %for.inc, %entry
  %i = phi i32 [ 0, %entry ], [ %inc, %for.inc ]
  %cmp = icmp slt i32 %i, %n
  br i1 %cmp, label %for.body, label %for.end
for.body:                          ; preds = %for.cond
  ...
for.end:                           ; preds = %for.cond
  ret i32 %i
; OUT: function fragment
; OUT:   loop %for.cond: top-tested
; OUT:     preheader   %entry
; OUT:     header      %for.cond
; OUT:     test        %for.cond
; OUT:     body        %for.body
; OUT:     body blocks %for.body, %for.inc
; OUT:     back edges  %for.inc -> %for.cond
; OUT:     exits       %for.cond -> %for.end (the test fails)
; OUT:     trip count  unknown
; OUT:     because     the exit from %for.cond depends on %i, which has no regular step
; OUT:     iterations  they depend on each other
; OUT:     dependence  flow: %i carries its value from one iteration to the next
; OUT:                   %cmp = icmp slt i32 %i, %n
; OUT:     dependence  the call may write memory that another iteration uses
; OUT:                   call void @omitted.lines()
; OUT:     dependence  the call may write memory that another iteration uses
; OUT:                   call void @omitted.lines()
; OUT:     dependence  the call may write memory that another iteration uses
; OUT:                   %inc = call i32 @omitted.value()
; OUT:     vectorizer  for x86-64, -O2 does not vectorize it: there is no vector form of the call of 'omitted.lines'
; OUT:                   call void @omitted.lines()
; OUT:     control     %i = phi i32 [ 0, %entry ], [ %inc, %for.inc ]
; OUT:                 %cmp = icmp slt i32 %i, %n
; OUT:                 br i1 %cmp, label %for.body, label %for.end
; OUT:                 %inc = call i32 @omitted.value()
; OUT:     work        call void @omitted.lines()
; OUT:                 call void @omitted.lines()
; ERR: <stdin>: note: this is a fragment, so the answer assumes that
; ERR:   - the code outside of any 'define' is the body of a function: @fragment
; ERR:   - omitted lines may read and write any memory, but then go on: line 7
; ERR:   - values that are not defined are arguments, so they never change: %n
; ERR:   - values that are not defined are computed by the omitted code: %inc
; ERR:   - the code is entered at: %for.cond
; ERR:   - omitted code leads: from %for.body to %for.inc, from %for.inc to %for.cond
; --- Whole blocks are left out, and the function is cut off at both ends.
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %done, label %loop
loop:
  %i = phi i64 [ 0, %guard ], [ %next, %latch ]   // the counter
  br i1 %flag, label %then, label %else
[snip]
latch:                             ; preds = %else, %then
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n   <-- why is this here?
  br i1 %more, label %loop, label %done
; OUT: function fragment
; OUT:   loop %loop: bottom-tested
; OUT:     guard       %guard
; OUT:     preheader   none
; OUT:     header      %loop
; OUT:     test        %latch
; OUT:     body        %loop
; OUT:     body blocks %loop, %else, %then, %latch
; OUT:     back edges  %latch -> %loop
; OUT:     exits       %latch -> %done (the test fails)
; OUT:     counter     %i from 0 in steps of 1
; OUT:     trip count  %n
; OUT:     where       %n is unsigned
; OUT:     iterations  they may depend on each other
; OUT:     dependence  the call may write memory that another iteration uses
; OUT:                   call void @omitted.lines()
; OUT:     dependence  the call may write memory that another iteration uses
; OUT:                   call void @omitted.lines()
; OUT:     vectorizer  for x86-64, -O2 does not vectorize it: there is no vector form of the call of 'omitted.lines'
; OUT:                   call void @omitted.lines()
; OUT:     control     %i = phi i64 [ 0, %guard ], [ %next, %latch ]
; OUT:                 %next = add nuw i64 %i, 1
; OUT:                 %more = icmp ult i64 %next, %n
; OUT:                 br i1 %more, label %loop, label %done
; OUT:     work        br i1 %flag, label %then, label %else
; OUT:                 call void @omitted.lines()
; OUT:                 call void @omitted.lines()
; ERR: <stdin>: note: this is a fragment, so the answer assumes that
; ERR:   - the code outside of any 'define' is the body of a function: @fragment
; ERR:   - omitted lines may read and write any memory, but then go on: line 7
; ERR:   - values that are not defined are arguments, so they never change: %n, %flag
; ERR:   - the code is entered at: %guard
; ERR:   - omitted code leads: from %then to %latch, from %else to %latch
; ERR:   - labels that are not defined are exits: %done
; --- Elisions within lines, in a function that has its frame.
define dso_local void @scan(...) #0 comdat {
entry:
  %i = alloca i32, ...
  ...
  store i32 0, ptr %i, ...
  br label %head
head:
  %0 = load i32, ptr %i
  %go = icmp slt i32 %0, 8
  br i1 %go, label %body, label %end
body:
  %x = ...
  call void (ptr, ...) @log(...)
  call fastcc void @use(double %x, ..., ptr %out)
  %1 = add nsw i32 %0, 1
  store i32 %1, ptr %i
  br label %head
end:
  …
}
; OUT: function scan
; OUT:   loop %head: top-tested
; OUT:     preheader   %entry
; OUT:     header      %head
; OUT:     test        %head
; OUT:     body        %body
; OUT:     body blocks %body
; OUT:     back edges  %body -> %head
; OUT:     exits       %head -> %end (the test fails)
; OUT:     counter     %i from 0 in steps of 1
; OUT:     trip count  8
; OUT:     iterations  they may depend on each other
; OUT:     dependence  the call may write memory that another iteration uses
; OUT:                   call void @omitted.lines()
; OUT:     dependence  the call may write memory that another iteration uses
; OUT:                   %x = call double @omitted.value()
; OUT:     dependence  the call may write memory that another iteration uses
; OUT:                   call void @log()
; OUT:     dependence  the call may write memory that another iteration uses
; OUT:                   call fastcc void @use(double %x, ptr %out)
; OUT:     vectorizer  for x86-64, -O2 does not vectorize it: there is no vector form of the call of 'omitted.value'
; OUT:                   %x = call double @omitted.value()
; OUT:     control     %0 = load i32, ptr %i, align 4
; OUT:                 %go = icmp slt i32 %0, 8
; OUT:                 br i1 %go, label %body, label %end
; OUT:                 %1 = add nsw i32 %0, 1
; OUT:                 store i32 %1, ptr %i, align 4
; OUT:     work        call void @omitted.lines()
; OUT:                 %x = call double @omitted.value()
; OUT:                 call void @log()
; OUT:                 call fastcc void @use(double %x, ptr %out)
; ERR: <stdin>: note: this is a fragment, so the answer assumes that
; ERR:   - omitted lines may read and write any memory, but then go on: line 5, line 13, line 20
; ERR:   - omitted lines do not name these stack slots: %i
; ERR:   - what is omitted within a line, or outside of the functions, does not matter: line 4, line 6, line 14, line 15
; ERR:   - values that are not defined are arguments, so they never change: %out
; ERR:   - values that are not defined are computed by the omitted code: %x
; ERR:   - omitted code leads: from %end out of the function
; ERR:   - functions that are not declared have the types of their calls, and no attributes: @log, @use
; ERR:   - attribute groups that are not defined are empty: #0
; --- An invoke needs a personality, and its handler a landing pad.
again:
  %more = invoke i1 @next(ptr %it)
          to label %check unwind label %lpad
check:
  br i1 %more, label %again, label %done
; OUT: function fragment
; OUT:   loop %again: bottom-tested
; OUT:     preheader   %entry
; OUT:     header      %again
; OUT:     test        %check
; OUT:     body        %again
; OUT:     body blocks %again, %check
; OUT:     back edges  %check -> %again
; OUT:     exits       %again -> %lpad (unwinds)
; OUT:                 %check -> %done (the test fails)
; OUT:     trip count  unknown
; OUT:     because     the exit from %check depends on what a call gives in each iteration
; OUT:                   %more = invoke i1 @next(ptr %it) to label %check unwind label %lpad
; OUT:     iterations  they may depend on each other
; OUT:     dependence  the invoke may write memory that another iteration uses
; OUT:                   %more = invoke i1 @next(ptr %it) to label %check unwind label %lpad
; OUT:     vectorizer  for x86-64, -O2 does not vectorize it: there is no vector form of the invoke of 'next'
; OUT:                   %more = invoke i1 @next(ptr %it) to label %check unwind label %lpad
; OUT:     control     %more = invoke i1 @next(ptr %it) to label %check unwind label %lpad
; OUT:                 br i1 %more, label %again, label %done
; ERR: <stdin>: note: this is a fragment, so the answer assumes that
; ERR:   - the code outside of any 'define' is the body of a function: @fragment
; ERR:   - values that are not defined are arguments, so they never change: %it
; ERR:   - the code is entered at: %again
; ERR:   - labels that are not defined are exits: %lpad, %done
; ERR:   - functions that are not declared have the types of their calls, and no attributes: @next
; ---
; RUN: memory
; Members of an unknown struct are apart, but omitted lines may write anything.
loop:
  %count = getelementptr inbounds %struct.stats, ptr %s, i32 0, i32 1
  %limit = getelementptr inbounds %struct.stats, ptr %s, i32 0, i32 3
  %7 = load i64, ptr %limit, align 8, !tbaa !12
  store i32 1, ptr %count, align 4, !tbaa !9
  br i1 %stop, label %tail, label %loop
tail:
  ...
  %9 = load i64, ptr %limit, align 8
; OUT: function fragment
; OUT:   %7 = load i64, ptr %limit, align 8, in %loop
; OUT:     defined by  4: the MemoryPhi of %loop
; OUT:     clobber     liveOnEntry
; OUT:     reached by  liveOnEntry
; OUT:                   on some path nothing writes it first
; OUT:     skips       1: store i32 1, ptr %count, align 4
; OUT:                   the offsets from their common base do not overlap
; OUT:     hoisting    can leave loop %loop: nothing in the loop writes it, and it runs whenever the loop is entered
; OUT:   1: store i32 1, ptr %count, align 4, in %loop
; OUT:     defined by  4: the MemoryPhi of %loop
; OUT:     clobber     4: the MemoryPhi of %loop
; OUT:     reached by  liveOnEntry
; OUT:                   on some path nothing writes it first
; OUT:                 1: store i32 1, ptr %count, align 4
; OUT:                   must alias: it has the same address
; OUT:   2: call void @omitted.lines(), in %tail
; OUT:     defined by  1: store i32 1, ptr %count, align 4
; OUT:     clobber     1: store i32 1, ptr %count, align 4
; OUT:     reached by  1: store i32 1, ptr %count, align 4
; OUT:                   may alias: the call may use any memory that it can reach
; OUT:   %9 = load i64, ptr %limit, align 8, in %tail
; OUT:     defined by  2: call void @omitted.lines()
; OUT:     clobber     2: call void @omitted.lines()
; OUT:     reached by  2: call void @omitted.lines()
; OUT:                   may alias: the callee may write any memory that it can reach
; OUT:   3: call void @omitted.lines(), in %tail
; OUT:     defined by  2: call void @omitted.lines()
; OUT:     clobber     2: call void @omitted.lines()
; OUT:     reached by  2: call void @omitted.lines()
; OUT:                   may alias: the callee may write any memory that it can reach
; ERR: <stdin>: note: this is a fragment, so the answer assumes that
; ERR:   - the code outside of any 'define' is the body of a function: @fragment
; ERR:   - omitted lines may read and write any memory, but then go on: line 11
; ERR:   - values that are not defined are arguments, so they never change: %s, %stop
; ERR:   - the code is entered at: %loop
; ERR:   - omitted code leads: from %tail out of the function
; ERR:   - types that are not defined have the least layout that fits their uses, so their sizes and offsets are made up: %struct.stats
; ERR:   - metadata that is not defined in full promises nothing: !tbaa
; --- A value that omitted lines compute is not taken to be invariant.
loop:
  %3 = load i32, ptr %0
  ; ...
  %8 = load i32, ptr %7
  br i1 %c, label %loop, label %out
; OUT: function fragment
; OUT:   %3 = load i32, ptr %0, align 4, in %loop
; OUT:     defined by  4: the MemoryPhi of %loop
; OUT:     clobber     4: the MemoryPhi of %loop
; OUT:     reached by  liveOnEntry
; OUT:                   on some path nothing writes it first
; OUT:                 1: call void @omitted.lines()
; OUT:                   may alias: the callee may write any memory that it can reach
; OUT:     skips       2: %7 = call ptr @omitted.value()
; OUT:                   the callee cannot write this memory
; OUT:                 3: %c = call i1 @omitted.value.1()
; OUT:                   the callee cannot write this memory
; OUT:     hoisting    cannot leave loop %loop: the loop may write it: the callee may write any memory that it can reach
; OUT:     because of  1: call void @omitted.lines()
; OUT:     remedy      none is needed, since -O2 takes it out of the loop anyway
; OUT:   1: call void @omitted.lines(), in %loop
; OUT:     defined by  4: the MemoryPhi of %loop
; OUT:     clobber     4: the MemoryPhi of %loop
; OUT:     reached by  liveOnEntry
; OUT:                   on some path nothing writes it first
; OUT:                 3: %c = call i1 @omitted.value.1()
; OUT:                   may alias: the callee may write any memory that it can reach
; OUT:     hoisting    cannot leave loop %loop: it may write memory, so it must happen each time
; OUT:   2: %7 = call ptr @omitted.value(), in %loop
; OUT:     defined by  1: call void @omitted.lines()
; OUT:     clobber     1: call void @omitted.lines()
; OUT:     reached by  1: call void @omitted.lines()
; OUT:                   may alias: the callee may write any memory that it can reach
; OUT:     hoisting    cannot leave loop %loop: it may write memory, so it must happen each time
; OUT:   3: %c = call i1 @omitted.value.1(), in %loop
; OUT:     defined by  2: %7 = call ptr @omitted.value()
; OUT:     clobber     2: %7 = call ptr @omitted.value()
; OUT:     reached by  2: %7 = call ptr @omitted.value()
; OUT:                   may alias: the callee may write any memory that it can reach
; OUT:     hoisting    cannot leave loop %loop: it may write memory, so it must happen each time
; OUT:   %8 = load i32, ptr %7, align 4, in %loop
; OUT:     defined by  3: %c = call i1 @omitted.value.1()
; OUT:     clobber     2: %7 = call ptr @omitted.value()
; OUT:     reached by  2: %7 = call ptr @omitted.value()
; OUT:                   may alias: the callee may write any memory that it can reach
; OUT:     skips       3: %c = call i1 @omitted.value.1()
; OUT:                   the callee cannot write this memory
; OUT:     hoisting    cannot leave loop %loop: its address may change from one iteration to the next
; OUT:     because of  2: %7 = call ptr @omitted.value()
; OUT:     remedy      none is needed, since -O2 takes it out of the loop anyway
; ERR: <stdin>: note: this is a fragment, so the answer assumes that
; ERR:   - the code outside of any 'define' is the body of a function: @fragment
; ERR:   - omitted lines may read and write any memory, but then go on: line 4
; ERR:   - values that are not defined are arguments, so they never change: %0
; ERR:   - values that are not defined are computed by the omitted code: %7, %c
; ERR:   - the code is entered at: %loop
; ERR:   - labels that are not defined are exits: %out
; --- The omitted lines may be the ones that update the slot.
  %i = alloca i32
  store i32 0, ptr %i
  br label %loop
loop:
  call void @llvm.lifetime.start.p0(ptr %outside)
  %old = load i32, ptr %i
  ...
  br i1 %more, label %loop, label %out
; OUT: function fragment
; OUT:   1: store i32 0, ptr %i, align 4, in %start
; OUT:     defined by  liveOnEntry
; OUT:     clobber     liveOnEntry
; OUT:     reached by  liveOnEntry
; OUT:                   on some path nothing writes it first
; OUT:   %old = load i32, ptr %i, align 4, in %loop
; OUT:     defined by  4: the MemoryPhi of %loop
; OUT:     clobber     4: the MemoryPhi of %loop
; OUT:     reached by  1: store i32 0, ptr %i, align 4
; OUT:                   must alias: it has the same address
; OUT:                 2: call void (...) @omitted.lines(ptr %i)
; OUT:                   may alias: the callee may write any memory that it can reach
; OUT:     skips       3: %more = call i1 @omitted.value()
; OUT:                   the callee cannot write this memory
; OUT:     hoisting    cannot leave loop %loop: the loop may write it: the callee may write any memory that it can reach
; OUT:     because of  2: call void (...) @omitted.lines(ptr %i)
; OUT:     remedy      none is needed, since -O2 takes it out of the loop anyway
; OUT:   2: call void (...) @omitted.lines(ptr %i), in %loop
; OUT:     defined by  4: the MemoryPhi of %loop
; OUT:     clobber     4: the MemoryPhi of %loop
; OUT:     reached by  1: store i32 0, ptr %i, align 4
; OUT:                   may alias: it writes into the very object that the call is given
; OUT:                 3: %more = call i1 @omitted.value()
; OUT:                   may alias: the callee may write any memory that it can reach
; OUT:     hoisting    cannot leave loop %loop: it may write memory, so it must happen each time
; OUT:   3: %more = call i1 @omitted.value(), in %loop
; OUT:     defined by  2: call void (...) @omitted.lines(ptr %i)
; OUT:     clobber     2: call void (...) @omitted.lines(ptr %i)
; OUT:     reached by  2: call void (...) @omitted.lines(ptr %i)
; OUT:                   may alias: the callee may write any memory that it can reach
; OUT:     hoisting    cannot leave loop %loop: it may write memory, so it must happen each time
; ERR: <stdin>: note: this is a fragment, so the answer assumes that
; ERR:   - the code outside of any 'define' is the body of a function: @fragment
; ERR:   - omitted lines may read and write any memory, but then go on: line 8
; ERR:   - values that are not defined are computed by the omitted code: %more
; ERR:   - the code is entered at: %start
; ERR:   - labels that are not defined are exits: %out
; ---
; RUN: loops
; A gap hides the branch back and the label of the next block.
inner:
  %j = phi i32 [ 0, %entry ], [ %j.next, %inner ]
  %j.next = add i32 %j, 1
  ...
  call void @done(i32 %j)
  br label %last
last:                      ; preds = %after
  ret void
; OUT: function fragment
; OUT:   loop %inner: bottom-tested
; OUT:     preheader   %entry
; OUT:     header      %inner
; OUT:     test        %inner
; OUT:     body        %inner
; OUT:     body blocks %inner
; OUT:     back edges  %inner -> %inner
; OUT:     exits       %inner -> %after (the test fails)
; OUT:     counter     %j from 0 in steps of 1
; OUT:     trip count  unknown
; OUT:     because     the exit from %inner depends on what a call gives in each iteration
; OUT:                   %omitted = call i1 @omitted.value()
; OUT:     iterations  they may depend on each other
; OUT:     dependence  the call may write memory that another iteration uses
; OUT:                   call void @omitted.lines()
; OUT:     dependence  the call may write memory that another iteration uses
; OUT:                   %omitted = call i1 @omitted.value()
; OUT:     vectorizer  for x86-64, -O2 does not vectorize it: there is no vector form of the call of 'omitted.lines'
; OUT:                   call void @omitted.lines()
; OUT:     control     %omitted = call i1 @omitted.value()
; OUT:                 br i1 %omitted, label %inner, label %after
; OUT:     work        %j = phi i32 [ 0, %entry ], [ %j.next, %inner ]
; OUT:                 %j.next = add i32 %j, 1
; OUT:                 call void @omitted.lines()
; ERR: <stdin>: note: this is a fragment, so the answer assumes that
; ERR:   - the code outside of any 'define' is the body of a function: @fragment
; ERR:   - omitted lines may read and write any memory, but then go on: line 7
; ERR:   - the code is entered at: %inner
; ERR:   - omitted code leads: from %inner to %inner, from %inner to %after
; ERR:   - functions that are not declared have the types of their calls, and no attributes: @done
