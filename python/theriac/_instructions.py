from __future__ import annotations

from collections.abc import Iterable
from ctypes import byref, c_char_p, c_size_t
from typing import TYPE_CHECKING, cast

from . import _blocks, _cursor, _loops, _memory, _structs
from ._errors import Misuse, Place
from ._native import call, decode, encode, get_bool, get_handle, get_info, get_text, lib, place_of, raise_last_error
from ._values import Operand, Type, Value, as_value, function_of, wrap_or_none

if TYPE_CHECKING:
    from ._functions import Function


class Instruction(Value, kind=1):
    """An instruction, which is also its own result. As a string it is its line of IR."""
    __slots__ = ()

    def _info(self) -> _structs.InstructionInfo:
        return get_info(_structs.InstructionInfo, lib.theriac_describe_instruction, self)

    def __str__(self) -> str:
        return get_text(lib.theriac_text_of, self)

    def _summary(self) -> str:
        return str(self)

    @property
    def opcode(self) -> str:
        """"add", "load" and so on."""
        opcode = c_char_p()
        if lib.theriac_opcode(self._as_parameter_, byref(opcode)):
            raise_last_error()
        return (opcode.value or b"").decode()

    @property
    def block(self) -> _blocks.Block:
        return _blocks.Block(self.module, get_handle(lib.theriac_block_of, self))

    @property
    def function(self) -> Function:
        return function_of(self)

    @property
    def flags(self) -> frozenset[str]:
        """Such as {"nsw"} or {"volatile"}. They can be set, also from a string."""
        return frozenset(decode(self._info().flags).split())

    @flags.setter
    def flags(self, flags: Iterable[str]) -> None:
        call(lib.theriac_set_flags, self, encode(flags if isinstance(flags, str) else " ".join(flags)))

    @property
    def predicate(self) -> str | None:
        """Of a comparison, such as "slt"."""
        return decode(self._info().predicate) or None

    @property
    def callee(self) -> Function | None:
        """Of a direct call."""
        return cast("Function | None", wrap_or_none(self.module, self._info().callee))

    @property
    def address(self) -> Value | None:
        """What a load, store or atomic operation accesses, or a memory intrinsic writes."""
        return wrap_or_none(self.module, self._info().address)

    @property
    def element_type(self) -> Type | None:
        """Of an alloca or getelementptr."""
        return Type._or_none(self.module, self._info().element_type)

    @property
    def alignment(self) -> int | None:
        return self._info().alignment or None

    @property
    def place(self) -> Place | None:
        """In the source program."""
        info = self._info()
        return place_of(info.place)

    @property
    def incoming(self) -> dict[_blocks.Block, Value]:
        """Of a phi: its value for each predecessor."""
        return dict(zip(self._phi_predecessors(), self.operands))

    @property
    def is_terminator(self) -> bool:
        return bool(self._info().is_terminator)

    @property
    def is_atomic(self) -> bool:
        return bool(self._info().is_atomic)

    @property
    def reads_memory(self) -> bool:
        return bool(self._info().reads_memory)

    @property
    def writes_memory(self) -> bool:
        return bool(self._info().writes_memory)

    @property
    def has_side_effects(self) -> bool:
        """Whether it may write, unwind or never return."""
        return bool(self._info().has_side_effects)

    @property
    def is_speculatable(self) -> bool:
        """Whether it may run where it did not before. Never true of a load: ask `hoisting`."""
        return bool(self._info().is_speculatable)

    # Analyses

    @property
    def loop(self) -> _loops.Loop | None:
        """The innermost loop around it."""
        return self.block.loop

    @property
    def hoisting(self) -> _loops.Hoisting | None:
        """Whether it can leave its innermost loop, and if not, why not. None outside of loops."""
        return _loops.hoisting_of(self, None)

    def dominates(self, other: Instruction) -> bool:
        """Whether every path to the other instruction passes this one. An instruction dominates itself."""
        return get_bool(lib.theriac_instruction_dominates, self, Instruction._checked(other))

    @property
    def access(self) -> _memory.Access | None:
        """Its node of MemorySSA, if it touches memory."""
        return _memory.Access._or_none(self.module, get_handle(lib.theriac_access_of, self))

    @property
    def clobber(self) -> _memory.Access | None:
        """The nearest def or phi of MemorySSA above it that may have changed its memory."""
        access = self.access
        return access and access.clobber

    @property
    def reaching_stores(self) -> _memory.ReachingStores:
        """The stores and calls that may be the last to write its memory before it."""
        return _memory.reaching_stores(self)

    def alias(self, later: Instruction) -> _memory.Alias:
        """Whether this load or store and a later one can touch the same byte, within one iteration of every loop.

        The types of C count only for a store and a later load, since memory may be reused as another type.
        """
        return _memory.alias_by(lib.theriac_alias, self, Instruction._checked(later))

    # Edits

    @property
    def before(self) -> _cursor.Cursor:
        return _cursor.Cursor(self)

    @property
    def after(self) -> _cursor.Cursor:
        """After a phi means after all phis of its block."""
        if self.opcode == "phi":
            return self.block.at_start
        following = get_handle(lib.theriac_next, self)
        if not following:
            raise Misuse(f"nothing can come after the terminator '{self}'")
        return _cursor.Cursor(Instruction(self.module, following))

    def set_operand(self, position: int, value: Operand) -> None:
        operands = self.operands
        position = range(len(operands))[position]
        call(lib.theriac_set_operand, self, c_size_t(position), as_value(self.module, value, operands[position].type))

    def set_incoming(self, predecessor: _blocks.Block, value: Operand) -> None:
        """Sets a phi's value for one predecessor."""
        predecessors = self._phi_predecessors()
        if predecessor not in predecessors:
            raise Misuse(f"{predecessor} is no predecessor of {self.block}")
        self.set_operand(predecessors.index(predecessor), value)

    def move_before(self, place: Instruction) -> None:
        """Moving up or to another block drops the metadata and attributes that held only at the old place."""
        call(lib.theriac_move, self, Instruction._checked(place))

    def replace_with(self, replacement: Operand) -> None:
        """Makes all users use the replacement, and erases this."""
        call(lib.theriac_replace, self, as_value(self.module, replacement, self.type))

    def erase(self) -> None:
        """It must be unused."""
        call(lib.theriac_erase, self)

    def remark(self, message: str, *, missed: bool = False, name: str = "Remark") -> None:
        """From within a pass: says what was done here, or with `missed`, what could not be done."""
        call(lib.theriac_add_remark, self, bool(missed), encode(name), encode(message))

    def _phi_predecessors(self) -> list[_blocks.Block]:
        if self.opcode != "phi":
            raise Misuse(f"'{self}' is not a phi")
        return self.block.predecessors
