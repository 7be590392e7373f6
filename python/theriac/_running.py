"""The interpreter."""
from __future__ import annotations

import sys
from collections.abc import Sequence
from ctypes import byref
from typing import TYPE_CHECKING, Union

from . import _structs
from ._errors import Exited, Misuse, RunFailed, UndefinedBehavior
from ._native import decode, get_info, lib, text_list, unsigned
from ._values import Global, Value

if TYPE_CHECKING:
    from ._functions import Function

Input = Union[int, float, str, None, Value]


def spelled(argument: Input) -> str:
    if isinstance(argument, Global):
        return "@" + argument.name
    if not isinstance(argument, (int, float, str, Value, type(None))):
        raise TypeError(f"cannot pass {type(argument).__name__}; make it a variable with Module.add_variable, and pass that")
    return "null" if argument is None else str(int(argument) if isinstance(argument, bool) else argument)


def interpret(function: Function, words: Sequence[str], max_steps: int | None, seed: int, as_program: bool) -> _structs.Ending:
    options = _structs.RunOptions(max_steps=unsigned(max_steps or 0, "max_steps"), seed=unsigned(seed, "the seed"),
                                  as_program=as_program)
    # The interpreted program writes to the same descriptors, past Python's buffers.
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.flush()
    ending = get_info(_structs.Ending, lib.theriac_run, function, text_list(words), byref(options))
    if ending.kind in (b"undefined", b"failed"):
        raise (UndefinedBehavior if ending.kind == b"undefined" else RunFailed)(decode(ending.report).rstrip("\n"))
    return ending


def run_function(function: Function, arguments: Sequence[Input], max_steps: int | None, seed: int) -> int | float | str | None:
    signature = function.value_type
    if len(arguments) != len(signature.members):
        raise TypeError(f"{function.label} takes {len(signature.members)} arguments, not {len(arguments)}")
    # A global is passed by its name, which may mean another one here.
    if any(isinstance(argument, Global) and argument.module is not function.module for argument in arguments):
        raise Misuse("an argument belongs to another module")
    ending = interpret(function, [spelled(argument) for argument in arguments], max_steps, seed, as_program=False)
    if ending.kind == b"exited":
        raise Exited(ending.status)
    result = function.return_type
    if result.kind == "void":
        return None
    text = decode(ending.result).removeprefix(f"{result} ")
    if text in ("true", "false"):
        return text == "true"
    try:
        return int(text) if result.kind == "integer" else float(text) if result.kind == "float" else text
    except ValueError:
        return text
