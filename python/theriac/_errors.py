"""What can go wrong, and where."""
from dataclasses import dataclass


@dataclass(frozen=True)
class Place:
    """A position in a file. The column is 0 if it is unknown."""
    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" + (f":{self.column}" if self.column else "")


class Error(Exception):
    """Any failure of theriac. As a string it has the place, the message, and the line with a caret."""

    def __init__(self, text: str, message: str | None = None, place: Place | None = None) -> None:
        super().__init__(text)
        self.message = text if message is None else message
        self.place = place


class BadInput(Error, ValueError):
    """IR, a type or a constant cannot be read or written."""


class Misuse(Error, ValueError):
    """An argument makes no sense, such as an unknown pass, or a block of another function."""


class Stale(Error):
    """The object stands for something that is gone: it was erased, or its module was optimized or closed."""


class InvalidEdit(Error):
    """The edit would have left invalid IR, and was not made."""


class Unavailable(Error, OSError):
    """A file, a compiler, a plugin or the solver cannot be used."""


class PassFailed(Error):
    """A pass in C has returned an error. What a pass in Python raises reaches you unchanged."""


class Miscompile(Error):
    """Validation has found a wrong change. The text has the counterexample."""


class UndefinedBehavior(Error):
    """The interpreted code has undefined behavior. The text says where, and where any poison began."""


class RunFailed(Error):
    """The interpreter has reached a limit, or something that it cannot model."""


class Exited(Error):
    """The interpreted function has ended the program instead of returning."""

    def __init__(self, status: int) -> None:
        super().__init__(f"the function has ended the program with status {status}")
        self.status = status
