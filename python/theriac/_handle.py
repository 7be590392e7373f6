"""What all parts of a module have in common."""
from __future__ import annotations

from collections.abc import Sequence
from ctypes import Array, c_size_t, c_void_p
from typing import TYPE_CHECKING, TypeVar

from ._errors import Stale

if TYPE_CHECKING:
    from ._module import Module

Part = TypeVar("Part", bound="Handle")


class Handle:
    """A part of a module. It keeps the module alive, and two objects for the same part are equal."""
    __slots__ = ("module", "_handle", "_as_parameter_")

    def __init__(self, module: Module, handle: int) -> None:
        self.module = module
        self._handle = handle
        self._as_parameter_ = c_void_p(handle)

    @classmethod
    def _or_none(cls: type[Part], module: Module, handle: int | None) -> Part | None:
        return cls(module, handle) if handle else None

    @classmethod
    def _checked(cls: type[Part], given: object) -> Part:
        if not isinstance(given, cls):
            raise TypeError(f"expected theriac.{cls.__name__}, not {type(given).__name__}")
        return given

    def _summary(self) -> str:
        return str(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Handle):
            return NotImplemented
        return self._handle == other._handle

    def __hash__(self) -> int:
        return hash(self._handle)

    def __repr__(self) -> str:
        try:
            return f"<{type(self).__name__} {self._summary()}>"
        except Stale:
            return f"<stale {type(self).__name__}>"


def array_of(parts: Sequence[Handle]) -> tuple[Array[c_void_p], c_size_t]:
    return (c_void_p * len(parts))(*(part._handle for part in parts)), c_size_t(len(parts))
