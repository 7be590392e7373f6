from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from ctypes import byref, c_size_t, c_uint64, c_void_p, string_at
from typing import Any, ClassVar, cast
from weakref import WeakValueDictionary, finalize

from . import _passes, _running, _structs
from ._errors import Misuse, Stale
from ._functions import Function
from ._native import call, decode, encode, free, get_handle, get_handles, get_info, lib, text_list, unsigned
from ._values import Global, Literal, Type, Value, Variable, natural_type, wrap, wrap_or_none


class Module:
    """Functions and variables. `module["name"]` finds a function, and iterating gives those that are defined.

    As a string it is its IR. Its memory is released with the last object that refers to it, or by `close`.
    """
    _open: ClassVar[WeakValueDictionary[int, Module]] = WeakValueDictionary()

    def __init__(self, handle: int, *, _is_owned: bool = True) -> None:
        """Use `load` or `parse`."""
        self._as_parameter_ = c_void_p(handle)
        self._classes: dict[int, type[Value]] = {}
        Module._open[handle] = self
        if _is_owned:
            # The handlers that run at exit may still use a module.
            finalize(self, lib.theriac_dispose, self._as_parameter_).atexit = False

    @staticmethod
    def _of(handle: int) -> Module:
        """The module that a pass gets. That of a command belongs to the command."""
        known = Module._open.get(handle)
        return Module(handle, _is_owned=False) if known is None else known

    def _info(self) -> _structs.ModuleInfo:
        return get_info(_structs.ModuleInfo, lib.theriac_describe_module, self)

    def close(self) -> None:
        try:
            call(lib.theriac_dispose, self)
        except Stale:
            pass

    def __enter__(self) -> Module:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def copy(self) -> Module:
        return Module(get_handle(lib.theriac_copy, self))

    __copy__ = copy

    def __deepcopy__(self, _memo: object) -> Module:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return parse, (str(self), self.name)

    def __repr__(self) -> str:
        try:
            return f"<Module {self.name}>"
        except Stale:
            return "<closed Module>"

    @property
    def name(self) -> str:
        return decode(self._info().name)

    @property
    def triple(self) -> str:
        return decode(self._info().triple)

    @property
    def data_layout(self) -> str:
        return decode(self._info().data_layout)

    @property
    def warnings(self) -> str:
        """What reading it had to drop or guess, as lines."""
        return decode(self._info().warnings)

    # Walking

    @property
    def globals(self) -> list[Global]:
        """Functions, variables and aliases, declared or defined."""
        return [cast(Global, wrap(self, handle)) for handle in get_handles(lib.theriac_globals, self)]

    @property
    def functions(self) -> list[Function]:
        """Those that have a body."""
        return [found for found in self.globals if isinstance(found, Function) and not found.is_declaration]

    @property
    def declarations(self) -> list[Function]:
        """The functions without one."""
        return [found for found in self.globals if isinstance(found, Function) and found.is_declaration]

    @property
    def variables(self) -> list[Variable]:
        return [found for found in self.globals if isinstance(found, Variable)]

    def get(self, name: str) -> Global | None:
        """Any global by its symbol, or a defined function by its source name: "area" finds `shape::area(int)`."""
        return cast("Global | None", wrap_or_none(self, get_handle(lib.theriac_find, self, encode(name))))

    def __getitem__(self, name: str) -> Function:
        found = self.get(name)
        if isinstance(found, Function):
            return found
        if found is not None:
            raise KeyError(f"{found.label} is not a function; Module.get finds any global")
        names = [function.source_name for function in self.functions]
        names.sort(key=lambda known: name not in known)
        raise KeyError(f"{self.name} has no function '{name}'; it defines {', '.join(names[:5]) or 'none'}"
                       + f" and {len(names) - 5} more" * (len(names) > 5))

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def __iter__(self) -> Iterator[Function]:
        return iter(self.functions)

    # Editing

    def constant(self, type: Type | str, value: Literal) -> Value:
        """Short for `module.type(type).constant(value)`."""
        return self.type(type).constant(value)

    def declare(self, name: str, type: Type | str) -> Function:
        """The function of this name and of a type like "void (i32, ptr)". It is declared if the module lacks it."""
        return Function(self, get_handle(lib.theriac_declare, encode(name), self.type(type)))

    def define(self, name: str, type: Type | str) -> Function:
        """A new function, whose only block holds `unreachable`."""
        return Function(self, get_handle(lib.theriac_define, encode(name), self.type(type)))

    def add_variable(self, name: str, initializer: Value | Literal | Sequence[int | float], type: Type | str | None = None, *,
                     constant: bool = False, private: bool = False) -> Variable:
        """A new variable. A list makes an array, whose elements have the type. A private variable takes its name as a wish."""
        if isinstance(initializer, bytes) and type is None:
            type = f"[{len(initializer)} x i8]"
        if isinstance(initializer, Value):
            value = initializer
        elif isinstance(initializer, (int, float, str, bytes)) or initializer is None:
            value = (natural_type(self, initializer) if type is None else self.type(type)).constant(initializer)
        else:
            element = natural_type(self, next(iter(initializer), 0)) if type is None else self.type(type)
            items = [f"{element} {element.constant(item)}" for item in initializer]
            value = self.constant(f"[{len(items)} x {element}]", f"[{', '.join(items)}]" if items else None)
        if value.module is not self:
            raise Misuse("the initializer belongs to another module")
        return Variable(self, get_handle(lib.theriac_add_variable, encode(name), value, bool(constant), bool(private)))

    def string(self, text: str | bytes) -> Variable:
        """A private constant that holds the text and a zero byte."""
        data = (text.encode(errors="surrogateescape") if isinstance(text, str) else text) + b"\0"
        return self.add_variable(".str", data, constant=True, private=True)

    def count(self, what: str, amount: int = 1) -> None:
        """From within a pass: adds to one of its statistics."""
        call(lib.theriac_count, self, encode(what), c_uint64(unsigned(amount, "the amount")))

    # Optimizing, running and writing

    def optimize(self, *passes: _passes.Step, validate: bool = False, print_changed: bool = False, remarks: bool = False,
                 statistics: bool = False, threads: int = 1, timeout: float = 10, unroll: int = 2, undef_inputs: bool = True,
                 isolate: bool = False, rules: str | None = None) -> _passes.Optimization:
        """Runs passes, in place: `optimize("O2")`, `optimize("sroa,gvn")` or `optimize("sroa", my_pass)`. By default "O2".

        With `validate`, each change is proved, and a wrong one raises Miscompile; `timeout` and the next three options
        are those of `prove`. `rules` is the text of your own peephole rules, which are proved before they are used.
        Afterwards the objects for instructions, blocks and loops are stale. Those for globals are not.
        """
        options = _structs.OptimizeOptions(None, unsigned(threads, "threads", 32), remarks, statistics, print_changed, validate,
                                           _passes.proof_options(timeout, unroll, undef_inputs, isolate),
                                           None if rules is None else encode(rules))
        self._classes.clear()
        return _passes.run_pipeline(self, passes or ["O2"], options)

    def run(self, *arguments: str, max_steps: int | None = None, seed: int = 0) -> int:
        """Interprets the whole program with these command-line arguments, and returns its exit status."""
        return int(_running.interpret(self["main"], [self.name, *arguments], max_steps, seed, as_program=True).status)

    def _written(self, bitcode: bool, llvm: int | None) -> bytes:
        output, size = c_void_p(), c_size_t()
        call(lib.theriac_write, self, byref(write_options(bitcode, llvm)), byref(output), byref(size))
        data = string_at(output, size.value)
        free(output)
        return data

    def to_text(self, *, llvm: int | None = None) -> str:
        """For the version of LLVM that must read it. By default that is the one that wrote the input."""
        return decode(self._written(False, llvm))

    def to_bitcode(self, *, llvm: int | None = None) -> bytes:
        return self._written(True, llvm)

    def __str__(self) -> str:
        return self.to_text()

    def save(self, path: str | os.PathLike[str], *, llvm: int | None = None) -> None:
        """Writes bitcode if the path ends in .bc, and otherwise text. The file is replaced only by a complete result."""
        file = encode(os.fsencode(path))
        call(lib.theriac_write_file, self, byref(write_options(file.endswith(b".bc"), llvm)), file)

    def type(self, text: Type | str) -> Type:
        """Reads "i32", "{ ptr, [4 x %struct.node] }" or "void (i32, ...)"."""
        if isinstance(text, Type) and text.module is self:
            return text
        return Type(self, get_handle(lib.theriac_parse_type, self, encode(str(text))))


def write_options(bitcode: bool, llvm: int | None) -> _structs.WriteOptions:
    return _structs.WriteOptions(bitcode, unsigned(llvm or 0, "the version of LLVM", 32))


def load(path: str | os.PathLike[str], *flags: str) -> Module:
    """Reads .ll or .bc, or compiles a .c, .cpp or .rs file, unoptimized. The compiler gets the flags: "-Iinclude"."""
    return Module(get_handle(lib.theriac_load, encode(os.fsencode(path)), text_list(flags)))


def parse(ir: str | bytes, name: str = "<string>") -> Module:
    """Reads text or bitcode from memory. The name is for messages."""
    if not isinstance(ir, (str, bytes, bytearray, memoryview)):
        raise TypeError(f"expected IR as a string or bytes, not {type(ir).__name__}; theriac.load reads a file")
    data = ir.encode(errors="surrogateescape") if isinstance(ir, str) else bytes(ir)
    return Module(get_handle(lib.theriac_parse, data, c_size_t(len(data)), encode(name)))
