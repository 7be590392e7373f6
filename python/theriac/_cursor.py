"""Inserting instructions."""
from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from . import _instructions
from ._errors import Misuse
from ._handle import array_of
from ._native import encode, get_handle, lib
from ._values import Global, Operand, Type, Value, as_value

if TYPE_CHECKING:
    from ._functions import Function
    from ._instructions import Instruction


# A call must have the variadic type, which the arguments do not show.
VARIADIC = {"printf": "i32 (ptr, ...)", "fprintf": "i32 (ptr, ptr, ...)", "dprintf": "i32 (i32, ptr, ...)",
            "sprintf": "i32 (ptr, ptr, ...)"}


def stored_type(address: Operand) -> Type | None:
    """What a variable or a stack slot is known to hold."""
    if isinstance(address, Global):
        return address.value_type
    if isinstance(address, _instructions.Instruction) and address.opcode == "alloca":
        return address.element_type
    return None


def common_type(operands: Sequence[Operand]) -> Type | None:
    return next((operand.type for operand in operands if isinstance(operand, Value)), None)


class Cursor:
    """A place just before an instruction. What is inserted through one cursor comes in the order of the calls."""

    def __init__(self, before: Instruction) -> None:
        self._before = before
        self._module = before.module

    def __repr__(self) -> str:
        return f"<Cursor before {self._before!r}>"

    def insert(self, operation: str, *operands: Operand, type: Type | str | None = None, name: str = "") -> Instruction:
        """Inserts an instruction, written as in IR up to its first type: `insert("add nsw", x, 1)`.

        `type` is the result of a cast, load or phi, the element type of an alloca or getelementptr, or the type of a
        number that is stored. A load from a variable or a stack slot needs none, nor does a store there.
        """
        opcode = next(iter(operation.split()), "")
        given = None if type is None else self._module.type(type)
        if opcode == "load" and operands:
            given = given or stored_type(operands[0])
        elif opcode == "phi":
            given = given or common_type(operands)
        values = [as_value(self._module, operand, self._type_of_literal(opcode, operands, position, given))
                  if not isinstance(operand, Value) else operand for position, operand in enumerate(operands)]
        passed = None if opcode in ("store", "atomicrmw", "cmpxchg") else given
        return self._named(get_handle(lib.theriac_insert, self._before, encode(operation), passed, *array_of(values)), name)

    def insert_call(self, callee: Function | str, *arguments: Operand, returns: Type | str = "void",
                    name: str = "") -> Instruction:
        """Inserts a call. A function that the module lacks is declared, with the types of the arguments.

        For such a function an int is an i32 if it fits, a float a double, and a string the address of a C string.
        """
        function = self._module.get(callee) if isinstance(callee, str) else Global._checked(callee)
        if function is None and isinstance(callee, str) and callee in VARIADIC:
            function = self._module.declare(callee, VARIADIC[callee])
        parameters: list[Type | None] = [] if function is None else [*function.value_type.members]
        parameters += [None] * len(arguments)
        values = [as_value(self._module, argument, wanted) for argument, wanted in zip(arguments, parameters)]
        if function is None:
            function = self._module.declare(str(callee), f"{returns} ({', '.join(str(value.type) for value in values)})")
        return self._named(get_handle(lib.theriac_insert_call, self._before, function, *array_of(values)), name)

    def insert_copy(self, original: Instruction) -> Instruction:
        """Inserts a copy of an instruction of the same function."""
        return self._named(get_handle(lib.theriac_insert_copy, self._before, Value._checked(original)), "")

    def _named(self, handle: int, name: str) -> Instruction:
        instruction = _instructions.Instruction(self._module, handle)
        if name and instruction.type != "void":
            instruction.name = name
        return instruction

    def _type_of_literal(self, opcode: str, operands: Sequence[Operand], position: int, given: Type | None) -> Type | None:
        """None leaves it to the literal."""
        if opcode in ("store", "atomicrmw", "cmpxchg"):
            address = 1 if opcode == "store" else 0
            if position == address or address >= len(operands):
                return None
            known = given or stored_type(operands[address]) or common_type([*operands[:address], *operands[address + 1:]])
            if known is None:
                raise Misuse(f"say how wide {operands[position]!r} is in memory, as in type='i32'")
            return known
        if opcode == "phi":
            return given
        if opcode == "select":
            return common_type(operands[1:]) if position else None
        if opcode in ("insertelement", "insertvalue") and position == 1 and isinstance(operands[0], Value):
            return self._member_type(operands[0].type, [0] if opcode == "insertelement" else operands[2:])
        takes_indices = opcode in ("getelementptr", "extractelement", "insertelement", "extractvalue", "insertvalue")
        return None if takes_indices or opcode == "shufflevector" else common_type(operands)

    @staticmethod
    def _member_type(whole: Type, indices: Sequence[Operand]) -> Type | None:
        part: Type | None = whole
        for index in indices:
            if part is None or not isinstance(index, int):
                return None
            part = part.element or dict(enumerate(part.members)).get(index)
        return part
