"""Loops, their counts and dependences, and what can leave them. The manual's page loops.md defines the words."""
from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import _blocks, _instructions, _structs
from ._errors import Place
from ._handle import Handle
from ._native import decode, get_array, get_bool, get_handle, get_info, get_optional_info, lib, listed, place_of
from ._values import Value

if TYPE_CHECKING:
    from ._blocks import Block, Edge
    from ._functions import Function
    from ._instructions import Instruction


@dataclass(frozen=True)
class Formula:
    """A node of a trip count's expression."""
    op: str
    """"number", "value", "load", "add", "max" and so on."""
    operands: tuple[Formula, ...]
    name: str
    """Of a value or load, as the source program has it. Of a number, its decimal digits."""
    label: str
    """Of a value, as the IR has it, or empty."""
    bits: int
    """This and `is_signed` say how a value or load is read, and what "wrap" wraps into."""
    is_signed: bool


def formula_of(node: _structs.Formula) -> Formula:
    return Formula(decode(node.op), tuple(map(formula_of, node.operands[:node.operand_count])), decode(node.name),
                   decode(node.label), node.bits, node.is_signed)


@dataclass(frozen=True, eq=False)
class TripCount:
    """How often a loop's body runs each time that the loop is entered. An exact constant equals its number."""
    formula: str
    """With any conditions."""
    constant: int | None
    is_exact: bool
    """If not, the loop may end sooner."""
    conditions: tuple[str, ...]
    """The count says nothing unless they hold."""
    tree: Formula = field(repr=False)

    def __str__(self) -> str:
        return self.formula if self.is_exact else f"at most {self.formula}"

    def _key(self) -> object:
        return self.constant if self.is_exact and self.constant is not None else (self.formula, self.is_exact)

    def __eq__(self, other: object) -> bool:
        return self._key() == (other._key() if isinstance(other, TripCount) else other)

    def __hash__(self) -> int:
        return hash(self._key())


@dataclass(frozen=True)
class InductionVariable:
    value: Instruction | None
    """A phi, or the alloca that holds the variable."""
    variable: str | None
    """Its name in the source program."""
    start: str
    step: str


@dataclass(frozen=True)
class Dependence:
    """The source touches some memory or sets a variable, and the sink may touch or use it in a later iteration."""
    kind: str
    """"flow" (a write, then a read), "anti" (the reverse), "output" (two writes) or "unknown"."""
    source: Instruction | None
    sink: Instruction | None
    variable: str | None
    """None for memory."""
    distance: int | None
    """The least number of iterations between the two, if it is known."""
    explanation: str

    def __str__(self) -> str:
        return self.explanation


class Dependences(list[Dependence]):
    """What the iterations of a loop leave for later ones. Only the verdict shows that there is nothing."""
    verdict: str
    """"independent", "dependent" or "unknown"."""
    explanation: str


@dataclass(frozen=True)
class Hoisting:
    """Whether an instruction may move before a loop, once those of its operands that may do so have moved. True if so."""
    loop: Loop
    can_hoist: bool
    obstacle: str | None
    """"pinned", "volatile", "changing-operand", "clobbered", "too-many-writers" or "may-trap"."""
    culprit: Instruction | None
    """The operand, the first writer, or what may skip the instruction."""
    writers: tuple[Instruction, ...]
    """If it is clobbered: all instructions of the loop that may write what it reads."""

    def __bool__(self) -> bool:
        return self.can_hoist

    def __str__(self) -> str:
        return "can be hoisted" if self.can_hoist else f"{self.obstacle}" + (f": {self.culprit}" if self.culprit else "")


class Loop(Handle):
    """A natural loop. `x in loop` tests a block, a value or another loop."""
    __slots__ = ()

    def _info(self) -> _structs.LoopInfo:
        return get_info(_structs.LoopInfo, lib.theriac_describe_loop, self)

    def _blocks_in(self, member: str) -> list[Block]:
        info = self._info()
        return [_blocks.Block(self.module, handle) for handle in listed(getattr(info, member))]

    def _summary(self) -> str:
        return f"{self.header} in {self.function.label}"

    def __str__(self) -> str:
        return f"loop {self.header}"

    def __contains__(self, part: Block | Value | Loop) -> bool:
        if isinstance(part, Value):
            return isinstance(part, _instructions.Instruction) and part.block in self
        return get_bool(lib.theriac_loop_contains, self, part.header if isinstance(part, Loop) else _blocks.Block._checked(part))

    @property
    def function(self) -> Function:
        return self.header.function

    @property
    def header(self) -> Block:
        return _blocks.Block(self.module, get_handle(lib.theriac_loop_header, self))

    @property
    def body(self) -> Block:
        """The first block that runs once in each iteration, and not when the test fails."""
        return _blocks.Block(self.module, self._info().body)

    @property
    def preheader(self) -> Block | None:
        """The only block that enters the loop, if it does nothing else. The pass `loop-simplify` makes one."""
        return _blocks.Block._or_none(self.module, get_handle(lib.theriac_loop_preheader, self))

    @property
    def guard(self) -> Block | None:
        """The block whose branch enters a bottom-tested loop, or skips it."""
        return _blocks.Block._or_none(self.module, self._info().guard)

    @property
    def parent(self) -> Loop | None:
        return Loop._or_none(self.module, get_handle(lib.theriac_loop_parent, self))

    @property
    def children(self) -> list[Loop]:
        return [loop for loop in self.function.loops if loop.parent == self]

    @property
    def depth(self) -> int:
        """1 for an outermost loop."""
        return int(self._info().depth)

    @property
    def shape(self) -> str:
        """"top-tested", "bottom-tested", "untested" or "endless"."""
        return decode(self._info().shape)

    @property
    def place(self) -> Place | None:
        """In the source program."""
        info = self._info()
        return place_of(info.place)

    @property
    def blocks(self) -> list[Block]:
        """In reverse postorder, with those of inner loops."""
        return self._blocks_in("blocks")

    @property
    def body_blocks(self) -> list[Block]:
        """The blocks that the body dominates."""
        return self._blocks_in("body_blocks")

    @property
    def latches(self) -> list[Block]:
        return self._blocks_in("latches")

    @property
    def exits(self) -> list[Edge]:
        info = self._info()
        return [_blocks.edge_of(self.module, edge) for edge in info.exits[:info.exit_count]]

    @property
    def instructions(self) -> list[Instruction]:
        """Each comes after its operands, unless it is a phi."""
        return [instruction for block in self.blocks for instruction in block]

    def is_invariant(self, value: Value) -> bool:
        """Whether the value is defined outside of the loop."""
        return value not in self

    @property
    def trip_count(self) -> TripCount | None:
        """None if it is unknown."""
        info = get_optional_info(_structs.TripCountInfo, lib.theriac_trip_count, self)
        if info is None:
            return None
        return TripCount(decode(info.formula), info.constant if info.is_constant else None, info.is_exact,
                         tuple(map(decode, listed(info.conditions))), formula_of(info.tree))

    @property
    def induction_variables(self) -> list[InductionVariable]:
        return [InductionVariable(_instructions.Instruction._or_none(self.module, found.value), decode(found.variable) or None,
                                  decode(found.start), decode(found.step))
                for found in get_array(_structs.InductionVariable, lib.theriac_induction_variables, self)]

    @property
    def dependences(self) -> Dependences:
        info, make = get_info(_structs.DependencesInfo, lib.theriac_dependences, self), _instructions.Instruction._or_none
        result = Dependences(
            Dependence(decode(found.kind), make(self.module, found.source), make(self.module, found.sink),
                       decode(found.variable) or None, found.distance if found.has_distance else None, decode(found.explanation))
            for found in info.list[:info.count])
        result.verdict, result.explanation = decode(info.verdict), decode(info.explanation)
        return result

    def hoisting(self, instruction: Instruction) -> Hoisting:
        """Whether an instruction of this loop, or of one inside it, can leave this loop."""
        verdict = hoisting_of(_instructions.Instruction._checked(instruction), self)
        assert verdict is not None
        return verdict


def hoisting_of(instruction: Instruction, loop: Loop | None) -> Hoisting | None:
    info = get_optional_info(_structs.HoistingInfo, lib.theriac_hoisting, instruction, loop)
    if info is None:
        return None
    module, make = instruction.module, _instructions.Instruction
    return Hoisting(Loop(module, info.loop), info.can_hoist, decode(info.obstacle) or None, make._or_none(module, info.culprit),
                    tuple(make(module, handle) for handle in listed(info.writers)))
