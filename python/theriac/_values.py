"""Types, and the values that need no knowledge of blocks."""
from __future__ import annotations

from ctypes import byref, c_double, c_int, c_int64, string_at
from typing import TYPE_CHECKING, ClassVar, Union, cast

from . import _structs
from ._errors import Misuse
from ._handle import Handle
from ._native import call, decode, encode, get_bool, get_handle, get_handles, get_info, get_text, lib, listed

if TYPE_CHECKING:
    from ._functions import Function
    from ._instructions import Instruction
    from ._module import Module

# Where a value is expected, a Python literal becomes a constant of the type that is needed there.
Literal = Union[int, float, str, bytes, None]
Operand = Union["Value", Literal]


class Type(Handle):
    """A type. It equals its own text, so `value.type == "i32"` works."""
    __slots__ = ()

    def _info(self) -> _structs.TypeInfo:
        return get_info(_structs.TypeInfo, lib.theriac_describe_type, self)

    def __str__(self) -> str:
        return decode(self._info().text)

    def __eq__(self, other: object) -> bool:
        return str(self) == other if isinstance(other, str) else super().__eq__(other)

    def __hash__(self) -> int:
        return hash(str(self))

    @property
    def kind(self) -> str:
        """"integer", "float", "pointer", "vector", "array", "struct", "function", "void" and so on."""
        return decode(self._info().kind)

    @property
    def bits(self) -> int:
        """This, `size` and `alignment` are 0 for a type without a fixed size."""
        return int(self._info().bits)

    @property
    def size(self) -> int:
        """The bytes from one element of an array to the next."""
        return int(self._info().size)

    @property
    def alignment(self) -> int:
        return int(self._info().alignment)

    @property
    def count(self) -> int:
        """The number of elements of a vector or array."""
        return int(self._info().count)

    @property
    def element(self) -> Type | None:
        """The element of a vector or array, or the result of a function."""
        return Type._or_none(self.module, self._info().element)

    @property
    def members(self) -> list[Type]:
        """The members of a struct, or the parameters of a function."""
        info = self._info()
        return [Type(self.module, handle) for handle in listed(info.members)]

    @property
    def is_variadic(self) -> bool:
        return bool(self._info().is_variadic)

    def constant(self, value: Literal) -> Value:
        """A constant of this type: a number, None for null or zeros, bytes for an array, or IR text such as "poison"."""
        lane = self.element if self.kind == "vector" else self
        assert lane is not None
        if isinstance(value, float) or (isinstance(value, int) and lane.kind == "float"):
            return wrap(self.module, get_handle(lib.theriac_real, self, c_double(value)))
        if isinstance(value, int) and -1 << 63 <= value < 1 << 63:
            return wrap(self.module, get_handle(lib.theriac_integer, self, c_int64(value)))
        if isinstance(value, int):
            if lane.kind != "integer" or not -1 << lane.bits - 1 <= value < 1 << lane.bits:
                raise Misuse(f"{value} is not a value of type '{self}'")
            value = str(value) if lane is self else f"splat ({lane} {value})"
        elif isinstance(value, bytes):
            value = 'c"' + "".join(f"\\{byte:02X}" for byte in value) + '"'
        text = "zeroinitializer" if value is None else value
        return wrap(self.module, get_handle(lib.theriac_parse_constant, self, encode(text)))


class Value(Handle):
    """An instruction, argument, constant or global."""
    __slots__ = ()
    _classes: ClassVar[dict[int, type[Value]]] = {}

    def __init_subclass__(cls, kind: int) -> None:
        """The kind is a `theriac_value_kind`."""
        Value._classes[kind] = cls

    def __str__(self) -> str:
        return self.label

    def _summary(self) -> str:
        return f"{self.type} {self.label}"

    @property
    def type(self) -> Type:
        return Type(self.module, get_handle(lib.theriac_type_of, self))

    @property
    def name(self) -> str:
        """Without `%` or `@`, and empty for a numbered value. That of an instruction or argument can be set."""
        return get_text(lib.theriac_name_of, self)

    @name.setter
    def name(self, name: str) -> None:
        call(lib.theriac_set_name, self, encode(name))

    @property
    def label(self) -> str:
        """As an operand is written: "%sum", "%3", "@main" or "42"."""
        return get_text(lib.theriac_label_of, self)

    @property
    def operands(self) -> tuple[Value, ...]:
        """Of an instruction or constant. A call has its callee first, and a store its value."""
        module = self.module
        return tuple([wrap(module, handle) for handle in get_handles(lib.theriac_operands, self)])

    @property
    def users(self) -> list[Instruction]:
        """The instructions that have this as an operand, each once."""
        return [cast("Instruction", wrap(self.module, handle)) for handle in get_handles(lib.theriac_users, self)]

    def has_attribute(self, attribute: str) -> bool:
        """Whether a function, argument or call has an attribute that takes no number, such as "noalias"."""
        return get_bool(lib.theriac_has_attribute, self, encode(attribute))

    def is_available_at(self, instruction: Instruction) -> bool:
        """Whether this exists on every path to the point just before the instruction."""
        return get_bool(lib.theriac_is_available, self, Value._checked(instruction))

    def replace_uses_with(self, replacement: Operand) -> None:
        """Makes all users use the replacement, apart from the replacement itself."""
        call(lib.theriac_replace_uses, self, as_value(self.module, replacement, self.type))


class Constant(Value, kind=3):
    __slots__ = ()

    def _info(self) -> _structs.ConstantInfo:
        return get_info(_structs.ConstantInfo, lib.theriac_describe_constant, self)

    @property
    def kind(self) -> str:
        """"integer", "float", "bytes", "zero", "undef", "poison", "splat", "aggregate", "expression" or "other"."""
        return decode(self._info().kind)

    @property
    def value(self) -> int | float | bytes | None:
        """An integer, read with its sign; a float; or the bytes of a string. None for any other constant."""
        info = self._info()
        if info.kind == b"integer":
            return int(info.integer if info.has_integer else self.label)
        if info.kind == b"bytes":
            return string_at(info.bytes, info.size)
        return float(info.real) if info.kind == b"float" else None


class Argument(Value, kind=2):
    __slots__ = ()

    @property
    def function(self) -> Function:
        return function_of(self)


class Global(Value, kind=6):
    """A function, a variable or an alias. As a value it is an address."""
    __slots__ = ()

    def _info(self) -> _structs.GlobalInfo:
        return get_info(_structs.GlobalInfo, lib.theriac_describe_global, self)

    def _summary(self) -> str:
        return self.label

    @property
    def linkage(self) -> str:
        return decode(self._info().linkage)

    @property
    def is_declaration(self) -> bool:
        return not self._info().is_definition

    @property
    def value_type(self) -> Type:
        """The type of a variable's contents, or a function's own type."""
        return Type(self.module, self._info().value_type)

    @property
    def initializer(self) -> Value | None:
        """The first contents of a variable, or the target of an alias."""
        return wrap_or_none(self.module, self._info().initializer)


class Variable(Global, kind=5):
    __slots__ = ()

    @property
    def is_constant(self) -> bool:
        return bool(self._info().is_constant)


def wrap(module: Module, handle: int) -> Value:
    """The object for a value, of the class that fits it."""
    found = module._classes.get(handle)
    if found is not None:
        return found(module, handle)
    kind = c_int()
    call(lib.theriac_kind_of, Handle(module, handle), byref(kind))
    module._classes[handle] = Value._classes[kind.value]
    return Value._classes[kind.value](module, handle)


def wrap_or_none(module: Module, handle: int | None) -> Value | None:
    return wrap(module, handle) if handle else None


def function_of(value: Value) -> Function:
    return cast("Function", wrap(value.module, get_handle(lib.theriac_function_of, value)))


def natural_type(module: Module, literal: Literal) -> Type:
    """The type that C would give the literal."""
    if isinstance(literal, int):
        return module.type("i1" if isinstance(literal, bool) else "i32" if -1 << 31 <= literal < 1 << 31 else "i64")
    return module.type("double" if isinstance(literal, float) else "ptr")


def as_value(module: Module, operand: Operand, wanted: Type | None = None) -> Value:
    """For a pointer, a string or bytes become the address of a copy that ends with a zero byte."""
    if isinstance(operand, Value):
        return operand
    if not isinstance(operand, (int, float, str, bytes, type(None))):
        raise TypeError(f"expected a value, a number or a string, not {type(operand).__name__}")
    wanted = wanted or natural_type(module, operand)
    if isinstance(operand, (str, bytes)) and wanted.kind == "pointer":
        return module.string(operand)
    return wanted.constant(operand)
