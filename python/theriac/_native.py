"""Calls into libtheriac.

The functions have no declared signatures, which makes each call cheaper. So an argument must be a ctypes object, bytes
for a text, None for NULL, or a bool. An object of the package passes its handle through `_as_parameter_`.
"""
import ctypes
from collections.abc import Callable, Iterable
from ctypes import POINTER, Structure, byref, c_bool, c_char_p, c_size_t, c_void_p
from itertools import takewhile
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from . import _errors, _structs

Native = Callable[..., int]
Info = TypeVar("Info", bound=Structure)

# The symbols are global so that a plugin in C finds them.
lib = ctypes.CDLL(str(Path(__file__).with_name("libtheriac.so.1")), mode=ctypes.RTLD_GLOBAL)
lib.theriac_last_error.restype = POINTER(_structs.Error)
lib.theriac_version.restype = c_char_p
lib.theriac_free.restype = None
free = lib.theriac_free

ERRORS: dict[int, type[_errors.Error]] = {
    1: _errors.BadInput, 2: _errors.Misuse, 3: _errors.Stale, 4: _errors.InvalidEdit, 5: _errors.Unavailable,
    6: _errors.PassFailed, 7: _errors.Miscompile}


# Names in IR are bytes, which need not be UTF-8.
def decode(text: bytes) -> str:
    return text.decode(errors="surrogateescape")


def encode(text: str | bytes) -> bytes:
    if not isinstance(text, (str, bytes)):
        raise TypeError(f"expected a string, not {type(text).__name__}")
    encoded = text.encode(errors="surrogateescape") if isinstance(text, str) else text
    if b"\0" in encoded:
        raise _errors.Misuse(f"{text!r} holds a zero byte")
    return encoded


def unsigned(number: int, what: str, bits: int = 64) -> int:
    """ctypes would wrap a number that does not fit."""
    if not 0 <= number < 1 << bits:
        raise _errors.Misuse(f"{what} cannot be {number}")
    return number


def version() -> str:
    return decode(lib.theriac_version())


def place_of(place: _structs.Place) -> _errors.Place | None:
    return _errors.Place(decode(place.file), place.line, place.column) if place.line else None


def raise_last_error() -> NoReturn:
    error = lib.theriac_last_error().contents
    raise ERRORS.get(error.status, _errors.Error)(decode(error.text).rstrip("\n"), decode(error.message), place_of(error.place))


def call(function: Native, *arguments: object) -> None:
    if function(*arguments):
        raise_last_error()


def get_handle(function: Native, *arguments: object) -> int:
    """Zero stands for none."""
    result = c_void_p()
    if function(*arguments, byref(result)):
        raise_last_error()
    return result.value or 0


def get_bool(function: Native, *arguments: object) -> bool:
    result = c_bool()
    call(function, *arguments, byref(result))
    return result.value


def get_text(function: Native, *arguments: object) -> str:
    result = c_char_p()
    call(function, *arguments, byref(result))
    text = result.value or b""
    free(result)
    return decode(text)


def listed(items: Any) -> list[Any]:
    """The items of a list that ends with NULL."""
    return list(takewhile(bool, items))


def get_handles(function: Native, *arguments: object) -> list[int]:
    result = _structs.HANDLES()
    if function(*arguments, byref(result)):
        raise_last_error()
    handles = listed(result)
    free(result)
    return handles


class Result:
    """Memory from the library, which is freed with this object. Its struct must not be used after that."""
    __slots__ = ("pointer",)

    def __init__(self, struct: type[Structure]) -> None:
        self.pointer: Any = POINTER(struct)()

    def __del__(self, release: Callable[[object], None] = free) -> None:
        release(self.pointer)


def get_optional_info(struct: type[Info], function: Native, *arguments: object) -> Info | None:
    result = Result(struct)
    call(function, *arguments, byref(result.pointer))
    if not result.pointer:
        return None
    info = struct.from_buffer_copy(result.pointer.contents)
    setattr(info, "owner", result)
    return info


def get_info(struct: type[Info], function: Native, *arguments: object) -> Info:
    info = get_optional_info(struct, function, *arguments)
    assert info is not None
    return info


def get_array(struct: type[Info], function: Native, *arguments: object, then: Iterable[object] = ()) -> list[Info]:
    """A list that comes with its count. `then` holds the outputs after those two."""
    result, count = Result(struct), c_size_t()
    call(function, *arguments, byref(result.pointer), byref(count), *then)
    items = [struct.from_buffer_copy(item) for item in result.pointer[:count.value]]
    for item in items:
        setattr(item, "owner", result)
    return items


def text_list(texts: Iterable[str | bytes]) -> "ctypes.Array[c_char_p]":
    encoded = [encode(text) for text in texts]
    return (c_char_p * (len(encoded) + 1))(*encoded)
