"""Counts the iterations of the loop in a Rust function."""
import sys

import theriac

module = theriac.load(sys.argv[1])
function = module["sum_of_squares"]
counter = module.add_variable("iterations", 0, "i64")
for loop in function.loops:
    loop.body.at_start.insert("atomicrmw add monotonic", counter, 1)

for block in function:
    if block.terminator.opcode == "ret":
        block.at_end.insert_call("printf", "the body ran %ld times\n", block.at_end.insert("load", counter))

numbers = module.add_variable("numbers", [1, 2, 3, 4], "i32")
print("the sum is", function(numbers, 4))
