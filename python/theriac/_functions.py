from __future__ import annotations

from collections.abc import Iterator
from ctypes import c_uint64
from typing import Any

from . import _graph, _memory, _running
from ._blocks import Block
from ._errors import Misuse
from ._instructions import Instruction
from ._loops import Loop
from ._native import call, decode, encode, get_handle, get_handles, get_text, lib, unsigned
from ._values import Argument, Global, Type, Value


class Function(Global, kind=4):
    """A function, and the sequence of its blocks. As a string it is its IR, and a notebook shows its graph."""
    __slots__ = ()

    def __str__(self) -> str:
        return f"declare {self.value_type} {self.label}" if self.is_declaration else get_text(lib.theriac_text_of, self)

    def __iter__(self) -> Iterator[Block]:
        return iter(self.blocks)

    def __getitem__(self, label: str) -> Instruction | Argument | Block:
        """The argument, block or instruction that the IR calls "%sum", "sum" or "%3"."""
        wanted = label if label.startswith("%") else "%" + label
        for block in self:
            if str(block) == wanted:
                return block
        values: list[Instruction | Argument] = [*self.arguments, *self.instructions]
        for value in values:
            if value.label == wanted:
                return value
        raise KeyError(f"{self.label} has no {wanted}")

    @property
    def source_name(self) -> str:
        """The demangled name."""
        return decode(self._info().source_name)

    @property
    def source_file(self) -> str | None:
        return decode(self._info().source_file) or None

    @property
    def return_type(self) -> Type:
        result = self.value_type.element
        assert result is not None
        return result

    @property
    def arguments(self) -> list[Argument]:
        """Empty for a declaration, like `blocks`, `instructions` and `loops`."""
        return [Argument(self.module, handle) for handle in get_handles(lib.theriac_arguments, self)]

    @property
    def blocks(self) -> list[Block]:
        return [Block(self.module, handle) for handle in get_handles(lib.theriac_blocks, self)]

    @property
    def entry(self) -> Block:
        return Block(self.module, get_handle(lib.theriac_entry_block, self))

    @property
    def instructions(self) -> list[Instruction]:
        """A snapshot, so you may edit while you walk it."""
        return [instruction for block in self for instruction in block]

    @property
    def loops(self) -> list[Loop]:
        """All of them, each before those inside it."""
        return [Loop(self.module, handle) for handle in get_handles(lib.theriac_loops, self)]

    def alias(self, first: Value, second: Value, first_size: int | None = None, second_size: int | None = None) -> _memory.Alias:
        """Whether accesses of so many bytes through two pointers can overlap. Without a size, any bytes of the object count."""
        return _memory.alias_by(lib.theriac_alias_pointers, self, Value._checked(first), c_uint64(unsigned(first_size or 0, "a size")),
                                Value._checked(second), c_uint64(unsigned(second_size or 0, "a size")))

    def explain(self, command: str, *, json: bool = False) -> str:
        """What `theriac loops` or `theriac memory` says of this function, with all its reasons and advice."""
        return get_text(lib.theriac_report, self, encode(command), bool(json))

    def add_block(self, name: str = "", *, after: Block | None = None) -> Block:
        """A new block that holds only `unreachable`, by default at the end."""
        place = Block._checked(after) if after else Block(self.module, get_handle(lib.theriac_last_block, self))
        if place.function != self:
            raise Misuse(f"{place} is a block of another function")
        return Block(self.module, get_handle(lib.theriac_add_block, place, encode(name)))

    def remove_unreachable_blocks(self) -> None:
        call(lib.theriac_remove_unreachable_blocks, self)

    def remark(self, message: str, *, missed: bool = False, name: str = "Remark") -> None:
        """From within a pass: says what was done to the function, or with `missed`, what could not be done."""
        call(lib.theriac_add_remark, self, bool(missed), encode(name), encode(message))

    def run(self, *arguments: _running.Input, max_steps: int | None = None, seed: int = 0) -> Any:
        """Interprets the function, from fresh globals, and raises UndefinedBehavior at the first.

        An argument is a number, None for null, a global, or a word such as "poison". The result is a bool, an int
        with its sign, a float, or None for void. Anything else, such as poison or a vector, comes as its text.
        """
        return _running.run_function(self, arguments, max_steps, seed)

    __call__ = run

    def to_dot(self) -> str:
        """The graph of its blocks, with a frame around each loop, for Graphviz."""
        return _graph.to_dot(self)

    def _repr_svg_(self) -> str | None:
        return _graph.to_svg(self)

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        # In a list, each function takes one line.
        printer.text(repr(self) if len(printer.stack) > 1 else str(self))
