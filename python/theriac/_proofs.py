"""The prover. The manual's page prove.md says what a verdict means, and what is assumed."""
from __future__ import annotations

import json
from ctypes import byref
from dataclasses import dataclass
from typing import Any

from . import _module, _structs
from ._functions import Function
from ._native import decode, get_info, lib
from ._passes import proof_options


@dataclass(frozen=True)
class Counterexample:
    inputs: dict[str, str]
    source: list[tuple[str, str]]
    """Each step of the run, with its value."""
    target: list[tuple[str, str]]


@dataclass(frozen=True)
class ProofPart:
    """The verdict on one function, or on one difference between the globals."""
    name: str
    verdict: str
    detail: str
    """The bound, the cause, or what goes wrong."""
    counterexample: Counterexample | None
    warnings: list[str]
    assumptions: list[str]


@dataclass(frozen=True, repr=False)
class Proof:
    """As a string it is what `theriac prove` prints. It is true only if all is proved."""
    verdict: str
    """The worst of all parts: "proved", "bounded" (it holds up to a bound), "undecided" or "wrong"."""
    parts: list[ProofPart]
    text: str

    @property
    def counterexample(self) -> Counterexample | None:
        return next((part.counterexample for part in self.parts if part.counterexample), None)

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Proof {self.verdict}>"


def part_of(fields: dict[str, Any]) -> ProofPart:
    found = fields["counterexample"]

    def steps(section: str) -> list[tuple[str, str]]:
        return [(step["text"], step["value"]) for step in found[section]]

    return ProofPart(fields["name"], fields["verdict"], fields["detail"],
                     found and Counterexample(dict(steps("inputs")), steps("source"), steps("target")),
                     fields["warnings"], fields["assumptions"])


def prove(before: _module.Module | Function, after: _module.Module | Function, *, timeout: float = 10, unroll: int = 2,
          undef_inputs: bool = True, isolate: bool = False) -> Proof:
    """Whether `after` refines `before`. They are two modules, two functions of one module, or two of the same name.

    The timeout is in seconds for each pair of functions. With `isolate`, each proof runs in a forked child, which is
    killed at its limits of time and memory.
    """
    if isinstance(before, Function) and isinstance(after, Function):
        entry = lib.theriac_prove_functions
    elif isinstance(before, _module.Module) and isinstance(after, _module.Module):
        entry = lib.theriac_prove
    else:
        raise TypeError(f"prove takes two modules or two functions, not {type(before).__name__} and {type(after).__name__}")
    proof = get_info(_structs.Proof, entry, before, after, byref(proof_options(timeout, unroll, undef_inputs, isolate)))
    return Proof(decode(proof.verdict), [part_of(json.loads(line)) for line in proof.json.splitlines()],
                 decode(proof.text).rstrip("\n"))
