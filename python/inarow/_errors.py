"""The library's errors, as Python's exceptions."""

import re
from typing import Any, Literal


class Error(Exception):
    """The base of the package's errors. The message is one line that names the cause."""

    partial: Any = None
    """What was finished by then, in the form of the whole result, with the rest marked as unknown."""


class InputError(Error, ValueError):
    """A position that cannot be read, or a question that makes no sense."""

    index: int | None = None
    """Which of many positions is at fault."""
    parameter: str | None = None
    """The keyword at fault."""
    line: int | None = None
    """With `column`, the place in a text. Both count from 1."""
    column: int | None = None


class LimitError(Error):
    """The work was refused or stopped because it does not fit."""

    limit: Literal["memory", "time", "size"] = "size"
    """What ran out. No setting lifts a limit of size."""


class StorageError(Error, OSError):
    """A stored file that cannot be read or written, is damaged, or belongs to another question."""


class CheckError(Error):
    """A result failed the library's own verification and is withheld."""


class Interrupted(Error):
    """The event given as `stop` ended the work. Ctrl-C raises KeyboardInterrupt."""


class InputWarning(UserWarning):
    """A remark beside an answer, such as which column of a table was read. What is in doubt is refused."""


def keyword_of(name: str) -> str:
    """Python's spelling of a declared name."""
    return "from_move" if name == "from" else name.replace("-", "_")


def respell(message: str) -> str:
    """Turns the flags that a message names into keywords, and says how it counts cells."""
    message = re.sub(r"\brow \d+, column \d+", r"\g<0> (from 1, at the bottom left)", message)
    return re.sub(r"(?<![^ (])--([a-z]+(?:-[a-z]+)*)", lambda flag: keyword_of(flag[1]), message)


def from_library(kind: str, message: str, details: dict[str, Any]) -> Error:
    error: Error = globals()[kind](respell(message))
    if "parameter" in details:
        details["parameter"] = keyword_of(details["parameter"])
    vars(error).update(details)
    return error
