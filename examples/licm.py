"""Loop-invariant code motion, and a version of it that is wrong."""
import theriac


@theriac.function_pass("my-licm")
def licm(function: theriac.Function) -> None:
    for loop in reversed(function.loops):  # inner loops first
        for instruction in loop.instructions:
            if loop.preheader and loop.hoisting(instruction):
                instruction.remark(f"hoisted {instruction.opcode}", name="Hoisted")
                instruction.move_before(loop.preheader.terminator)


@theriac.function_pass("hasty-licm")
def hasty_licm(function: theriac.Function) -> None:
    """It forgets that a division can trap, and that the loop may never run it."""
    for loop in reversed(function.loops):
        for instruction in loop.instructions:
            if instruction.opcode == "phi" or instruction.is_terminator or instruction.access:
                continue
            if loop.preheader and all(map(loop.is_invariant, instruction.operands)):
                instruction.move_before(loop.preheader.terminator)
