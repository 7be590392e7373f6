"""Pipelines, and passes of your own."""
from __future__ import annotations

import inspect
import os
import re
import runpy
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from ctypes import POINTER, byref, c_char_p, c_void_p
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Union, overload

from . import _module, _structs
from ._errors import Misuse, Place
from ._functions import Function
from ._native import call, decode, encode, free, get_handle, get_info, get_text, lib, listed, place_of, text_list, unsigned

if TYPE_CHECKING:
    from ._module import Module

Action = Callable[..., object]
Step = Union[str, "Pass", Action]
TRUTHS = {"1": True, "true": True, "0": False, "false": False}


@dataclass(frozen=True)
class Remark:
    pass_name: str
    name: str
    function: str
    message: str
    missed: bool
    place: Place | None
    """In the source program."""

    def __str__(self) -> str:
        return f"{self.place or '@' + self.function}: {self.message} [{self.pass_name}]"


@dataclass(frozen=True)
class Optimization:
    """What a pipeline has to say."""
    log: str
    """The text of printers, of `print_changed` and of validation."""
    remarks: list[Remark]
    statistics: dict[tuple[str, str], int]
    """By the pass and what it counts."""
    proved: int
    """This and the next two count the changes that were validated."""
    bounded: int
    undecided: int


class Pass:
    """A Python function that pipelines can name. Its parameters after the first are the options of `NAME<OPTION=VALUE>`."""

    def __init__(self, action: Action, name: str | None, *, on_module: bool, required: bool) -> None:
        if not callable(action):
            raise TypeError(f"expected the name of a pass or a function, not {type(action).__name__}")
        self.action, self.on_module, self.required = action, on_module, required
        self.name = name or re.sub(r"[^A-Za-z0-9]+", "-", getattr(action, "__name__", "pass")).strip("-")
        self.__doc__ = action.__doc__
        parameters = list(inspect.signature(action).parameters.values())[1:]
        self._options = {parameter.name.replace("_", "-"): parameter for parameter in parameters
                         if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)}

    def __call__(self, subject: Function | Module, **options: Any) -> object:
        return self.action(subject, **options)

    def __repr__(self) -> str:
        return f"<Pass {self.name}>"

    def _given_options(self, module: Module) -> dict[str, object]:
        """Each takes the type of its parameter's default."""
        given: dict[str, object] = {}
        for option, parameter in self._options.items():
            if text := get_text(lib.theriac_pass_option, module, encode(option)):
                readers: dict[type, Callable[[str], object]] = {bool: TRUTHS.__getitem__, int: int, float: float}
                try:
                    given[parameter.name] = readers.get(type(parameter.default), str)(text)
                except (KeyError, ValueError):
                    raise Misuse(f"the option '{option}' of '{self.name}' takes {type(parameter.default).__name__}, "
                                 f"not '{text}'") from None
        return given


# The passes and the plugins in C that every pipeline can use. A later definition replaces one of the same name.
defined_passes: dict[str, Pass] = {}
shared_objects: list[bytes] = []


class Registrar:
    """Adds passes to a registry of the library. It must live as long as they can run."""

    def __init__(self, registry: c_void_p, on_error: Callable[[BaseException], str]) -> None:
        self._registry, self._on_error = registry, on_error
        self._callbacks: list[object] = []

    def add(self, own: Pass) -> None:
        def run(handle: int, _data: int | None) -> int:
            try:
                module = _module.Module._of(handle if own.on_module else get_handle(lib.theriac_module_of, c_void_p(handle)))
                # The handles of each callback are new.
                module._classes.clear()
                own(module if own.on_module else Function(module, handle), **own._given_options(module))
            except BaseException as error:  # ctypes would only print it, and the pipeline would go on.
                return int(lib.theriac_fail(self._on_error(error).encode(errors="replace")))
            return 0

        callback = _structs.CALLBACK(run)
        self._callbacks.append(callback)
        description = _structs.Pass(name=encode(own.name), options=text_list(own._options), is_required=own.required)
        setattr(description, "on_module" if own.on_module else "on_function", callback)
        call(lib.theriac_add_pass, self._registry, byref(description))


@contextmanager
def registry_with(passes: Sequence[Pass], plugins: Sequence[bytes]) -> Iterator[c_void_p]:
    """Null if the standard passes suffice. What a pass raises leaves the block unchanged."""
    if not passes and not plugins:
        yield c_void_p()
        return
    raised: list[BaseException] = []

    def keep(error: BaseException) -> str:
        raised.append(error)
        return type(error).__name__

    registry = c_void_p(get_handle(lib.theriac_create_registry))
    registrar = Registrar(registry, keep)
    try:
        for path in plugins:
            call(lib.theriac_load_plugin, registry, path)
        for own in passes:
            registrar.add(own)
        yield registry
    except Exception:
        if not raised:
            raise
    finally:
        call(lib.theriac_dispose_registry, registry)
    if raised:
        raise raised.pop()


def define(own: Pass) -> Pass:
    # A bad name is refused here, where the traceback shows it.
    with registry_with([own], shared_objects):
        defined_passes[own.name] = own
    return own


def decorator(subject: Action | str | None, on_module: bool, required: bool) -> Pass | Callable[[Action], Pass]:
    if callable(subject):
        return define(Pass(subject, None, on_module=on_module, required=required))
    name = subject
    return lambda action: define(Pass(action, name, on_module=on_module, required=required))


@overload
def function_pass(name: Action, /) -> Pass: ...
@overload
def function_pass(name: str | None = None, *, required: bool = False) -> Callable[[Action], Pass]: ...


def function_pass(name: Action | str | None = None, *, required: bool = False) -> Pass | Callable[[Action], Pass]:
    """Makes a pass of a function that takes a Function. By default `hoist_loads` is named "hoist-loads".

    It may edit only the function that it gets, and add declarations and variables. A required pass is no
    optimization, so it also runs on `optnone` functions.
    """
    return decorator(name, False, required)


@overload
def module_pass(name: Action, /) -> Pass: ...
@overload
def module_pass(name: str | None = None, *, required: bool = False) -> Callable[[Action], Pass]: ...


def module_pass(name: Action | str | None = None, *, required: bool = False) -> Pass | Callable[[Action], Pass]:
    """Makes a pass of a function that takes a Module, and may edit all of it."""
    return decorator(name, True, required)


def load_plugin(path: str | os.PathLike[str]) -> None:
    """Lets all pipelines name the passes of a Python file or of a shared object."""
    file = os.path.abspath(path)
    if file.endswith(".py"):
        # As for a script, its neighbors can be imported.
        if os.path.dirname(file) not in sys.path:
            sys.path.append(os.path.dirname(file))
        runpy.run_path(file, run_name="theriac_plugin")
    elif os.fsencode(file) not in shared_objects:
        with registry_with(list(defined_passes.values()), [*shared_objects, encode(os.fsencode(file))]):
            shared_objects.append(os.fsencode(file))


def pass_names() -> list[str]:
    """All that a pipeline can name."""
    names = POINTER(c_char_p)()
    with registry_with(list(defined_passes.values()), shared_objects) as registry:
        call(lib.theriac_pass_names, registry, byref(names))
    found = [decode(name) for name in listed(names)]
    free(names)
    return found


def proof_options(timeout: float, unroll: int, undef_inputs: bool, isolate: bool) -> _structs.ProofOptions:
    if timeout <= 0 or unroll <= 0:
        raise Misuse("the timeout and the number of unrollings must be positive")
    return _structs.ProofOptions(timeout, unsigned(unroll, "unroll", 32), not undef_inputs, isolate)


def run_pipeline(module: Module, steps: Sequence[Step], options: _structs.OptimizeOptions) -> Optimization:
    passes, names = dict(defined_passes), []
    for step in steps:
        if isinstance(step, str):
            names.append(re.sub(r"(?:^|(?<=,))\s*-?(O[0-3sz])\s*(?=,|$)", r"default<\1>", step))
            continue
        own = step if isinstance(step, Pass) else Pass(step, None, on_module=False, required=False)
        if not isinstance(step, Pass) or passes.get(own.name, own) is not own:
            # Such a pass was never promised its name, and two lambdas have the same.
            taken = {*pass_names(), *passes}
            name = next(name for count in range(1, len(taken) + 2)
                        if (name := own.name + f"-{count}" * (count > 1)) not in taken)
            own = Pass(own.action, name, on_module=own.on_module, required=own.required)
        passes[own.name] = own
        names.append(own.name)
    with registry_with(list(passes.values()), shared_objects) as registry:
        options.registry = registry
        done = get_info(_structs.Optimization, lib.theriac_optimize, module, encode(",".join(names)), byref(options))
    remarks = [Remark(decode(found.pass_name), decode(found.name), decode(found.function), decode(found.message),
                      found.is_missed, place_of(found.place)) for found in done.remarks[:done.remark_count]]
    statistics = {(decode(found.pass_name), decode(found.what)): found.total for found in done.statistics[:done.statistic_count]}
    return Optimization(decode(done.log), remarks, statistics, done.proved, done.bounded, done.undecided)
