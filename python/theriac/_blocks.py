from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from ctypes import c_size_t
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from . import _cursor, _instructions, _loops, _memory, _structs
from ._handle import Handle, array_of
from ._native import Native, call, encode, get_array, get_bool, get_handle, get_handles, get_text, lib, unsigned
from ._values import Operand, Type, Value, as_value, wrap

if TYPE_CHECKING:
    from ._functions import Function
    from ._instructions import Instruction
    from ._module import Module


class Block(Handle):
    """A basic block, and the sequence of its instructions. As a string it is its label."""
    __slots__ = ()

    def _one(self, query: Native) -> Block | None:
        return Block._or_none(self.module, get_handle(query, self))

    def _several(self, query: Native) -> list[Block]:
        return [Block(self.module, handle) for handle in get_handles(query, self)]

    def __str__(self) -> str:
        return get_text(lib.theriac_block_label, self)

    def __iter__(self) -> Iterator[Instruction]:
        return iter(self.instructions)

    def __len__(self) -> int:
        return len(get_handles(lib.theriac_instructions, self))

    def __bool__(self) -> bool:
        return True

    def __getitem__(self, position: int) -> Instruction:
        return self.instructions[position]

    @property
    def name(self) -> str:
        """Without `%`, and empty for a numbered block."""
        return get_text(lib.theriac_block_name, self)

    @property
    def function(self) -> Function:
        return cast("Function", wrap(self.module, get_handle(lib.theriac_block_function, self)))

    @property
    def instructions(self) -> list[Instruction]:
        """A snapshot, so you may edit while you walk it."""
        module, make = self.module, _instructions.Instruction
        return [make(module, handle) for handle in get_handles(lib.theriac_instructions, self)]

    @property
    def phis(self) -> list[Instruction]:
        return [instruction for instruction in self if instruction.opcode == "phi"]

    @property
    def terminator(self) -> Instruction:
        return _instructions.Instruction(self.module, get_handle(lib.theriac_terminator, self))

    @property
    def successors(self) -> list[Block]:
        """One for each edge. The true edge of a branch comes first."""
        return self._several(lib.theriac_successors)

    @property
    def predecessors(self) -> list[Block]:
        """One for each edge, in the order of the operands of the phis."""
        return self._several(lib.theriac_predecessors)

    # Analyses

    @property
    def is_reachable(self) -> bool:
        return get_bool(lib.theriac_is_reachable, self)

    def dominates(self, other: Block) -> bool:
        """A block dominates itself, and every block dominates an unreachable one."""
        return get_bool(lib.theriac_dominates, self, Block._checked(other))

    def post_dominates(self, other: Block) -> bool:
        return get_bool(lib.theriac_post_dominates, self, Block._checked(other))

    @property
    def immediate_dominator(self) -> Block | None:
        return self._one(lib.theriac_immediate_dominator)

    @property
    def immediate_post_dominator(self) -> Block | None:
        return self._one(lib.theriac_immediate_post_dominator)

    @property
    def dominance_frontier(self) -> list[Block]:
        return self._several(lib.theriac_dominance_frontier)

    @property
    def control_dependences(self) -> list[Edge]:
        """The edges that decide whether this block runs."""
        return [edge_of(self.module, edge) for edge in get_array(_structs.Edge, lib.theriac_control_dependences, self)]

    @property
    def loop(self) -> _loops.Loop | None:
        """The innermost loop around it."""
        return _loops.Loop._or_none(self.module, get_handle(lib.theriac_loop_of, self))

    @property
    def memory_phi(self) -> _memory.Access | None:
        return _memory.Access._or_none(self.module, get_handle(lib.theriac_memory_phi, self))

    # Edits

    @property
    def at_start(self) -> _cursor.Cursor:
        """After the phis."""
        return _cursor.Cursor(_instructions.Instruction(self.module, get_handle(lib.theriac_insertion_point, self)))

    @property
    def at_end(self) -> _cursor.Cursor:
        """Before the terminator."""
        return _cursor.Cursor(self.terminator)

    def insert_call(self, callee: Function | str, *arguments: Operand, returns: Type | str = "void",
                    name: str = "") -> Instruction:
        """Short for `at_start.insert_call`."""
        return self.at_start.insert_call(callee, *arguments, returns=returns, name=name)

    def split_before(self, first: Instruction, name: str = "") -> Block:
        """Moves the instruction and all after it to a new block, and jumps there."""
        if first.block != self:
            raise ValueError(f"'{first}' is not in {self}")
        return Block(self.module, get_handle(lib.theriac_split_block, first, encode(name)))

    def split_edge(self, successor: Block | int, name: str = "") -> Block:
        """Puts a new block on the edge to a successor, which is given as a block or by its position."""
        position = successor if isinstance(successor, int) else self.successors.index(successor)
        return Block(self.module, get_handle(lib.theriac_split_edge, self, c_size_t(unsigned(position, "a position")),
                                             encode(name)))

    def jump(self, target: Block) -> None:
        """This and the next four replace the terminator. On a new edge, phis get poison until you `set_incoming`."""
        self._end_with("br", [], [target])

    def branch(self, condition: Operand, if_true: Block, if_false: Block) -> None:
        self._end_with("br", [as_value(self.module, condition, self.module.type("i1"))], [if_true, if_false])

    def switch(self, value: Value, default: Block, cases: Mapping[int, Block]) -> None:
        self._end_with("switch", [value, *map(value.type.constant, cases)], [default, *cases.values()])

    def ret(self, value: Operand = None) -> None:
        result = self.function.return_type
        self._end_with("ret", [] if value is None and result == "void" else [as_value(self.module, value, result)], [])

    def unreachable(self) -> None:
        self._end_with("unreachable", [], [])

    def _end_with(self, opcode: str, operands: Sequence[Value], successors: Sequence[Block]) -> None:
        call(lib.theriac_set_terminator, self, encode(opcode), *array_of(operands),
             *array_of([Block._checked(successor) for successor in successors]))


@dataclass(frozen=True)
class Edge:
    source: Block
    target: Block
    position: int
    """Among the successors of the source. 0 is the true edge of a branch."""

    def __str__(self) -> str:
        return f"{self.source} -> {self.target}"


def edge_of(module: Module, edge: _structs.Edge) -> Edge:
    return Edge(Block(module, edge.source), Block(module, edge.target), edge.position)
