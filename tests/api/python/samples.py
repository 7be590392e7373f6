import os
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


def needs(program):
    return unittest.skipUnless(program or "THERIAC_NO_SKIPS" in os.environ, "a program is missing")


DIAMOND = """
define i32 @pick(i32 noundef %x) {
entry:
  %small = icmp slt i32 %x, 10
  br i1 %small, label %then, label %else
then:
  %more = add i32 %x, 1
  br label %join
else:
  br label %join
join:
  %merged = phi i32 [ %more, %then ], [ %x, %else ]
  ret i32 %merged
}
"""

NEST = """
define void @nest(ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %row, label %exit
row:
  br label %inner
inner:
  %j = phi i64 [ 0, %row ], [ %j.next, %inner ]
  %from = getelementptr inbounds i32, ptr %a, i64 %j
  %to = getelementptr inbounds i32, ptr %from, i64 1
  %old = load i32, ptr %from
  %step = load i32, ptr %b
  %sum = add i32 %old, %step
  store i32 %sum, ptr %to
  %j.next = add nuw nsw i64 %j, 1
  %again = icmp ult i64 %j.next, 8
  br i1 %again, label %inner, label %latch
latch:
  %i.next = add nuw i64 %i, 1
  br label %outer
exit:
  ret void
}
"""
