"""Lists the stores that keep each load in its loop."""
import sys

import theriac

module = theriac.load(sys.argv[1])
module.optimize("sroa,loop-rotate")
for function in module:
    for load in function.instructions:
        verdict = load.hoisting
        if load.opcode == "load" and verdict is not None and verdict.writers:
            print(f"{load.place}: the load from {load.operands[0].label} stays in the loop, because of")
            for store in verdict.writers:
                print(f"  {store.place}: {store}")
