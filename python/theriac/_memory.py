"""Aliasing and MemorySSA. The manual's page memory.md defines the words."""
from __future__ import annotations

from ctypes import byref, c_bool, c_int
from enum import Enum
from typing import TYPE_CHECKING

from . import _blocks, _instructions, _structs
from ._handle import Handle
from ._native import Native, call, decode, get_array, get_info, get_text, lib, listed

if TYPE_CHECKING:
    from ._blocks import Block
    from ._instructions import Instruction


class Alias(str, Enum):
    """Whether two accesses can touch the same byte. It equals its word, and is false only if they cannot."""
    NO = "no"
    MAY = "may"
    PARTIAL = "partial"
    MUST = "must"

    def __bool__(self) -> bool:
        return self is not Alias.NO

    def __str__(self) -> str:
        return str(self.value)


def alias_by(query: Native, *arguments: object) -> Alias:
    result = c_int()
    call(query, *arguments, byref(result))
    return list(Alias)[result.value]


class Access(Handle):
    """A node of MemorySSA. As a string it is what LLVM prints: "3 = MemoryDef(2)"."""
    __slots__ = ()

    def _info(self) -> _structs.AccessInfo:
        return get_info(_structs.AccessInfo, lib.theriac_describe_access, self)

    def __str__(self) -> str:
        return get_text(lib.theriac_access_text, self)

    @property
    def kind(self) -> str:
        """"use", "def", "phi" or "live-on-entry"."""
        return decode(self._info().kind)

    @property
    def instruction(self) -> Instruction | None:
        return _instructions.Instruction._or_none(self.module, self._info().instruction)

    @property
    def block(self) -> Block | None:
        return _blocks.Block._or_none(self.module, self._info().block)

    @property
    def defining(self) -> Access | None:
        """Of a use or def: the state of memory before it."""
        return Access._or_none(self.module, self._info().defining)

    @property
    def clobber(self) -> Access | None:
        """Of a use or def: the nearest def or phi above it that may have changed its memory."""
        return Access._or_none(self.module, self._info().clobber)

    @property
    def incoming(self) -> dict[Block, Access]:
        """Of a phi: the state of memory at the end of each predecessor."""
        info, block = self._info(), self.block
        return {source: Access(self.module, handle)
                for source, handle in zip(block.predecessors if block else [], listed(info.incoming))}


class ReachingStores(list["Instruction"]):
    """The stores and calls that may be the last to write some memory."""
    alias: dict[Instruction, Alias]
    """How each one overlaps that memory."""
    from_entry: bool
    """Whether on some path nothing in the function writes it first."""
    is_complete: bool
    """If not, the search has given up, and there may be more."""


def reaching_stores(instruction: Instruction) -> ReachingStores:
    is_complete = c_bool()
    writers = get_array(_structs.Writer, lib.theriac_reaching_writers, instruction, then=[byref(is_complete)])
    alias = {_instructions.Instruction(instruction.module, writer.instruction): list(Alias)[writer.alias]
             for writer in writers if writer.instruction}
    stores = ReachingStores(alias)
    stores.alias, stores.from_entry, stores.is_complete = alias, len(alias) < len(writers), is_complete.value
    return stores
