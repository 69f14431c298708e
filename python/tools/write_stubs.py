"""Writes the stubs of the package that can be imported into FOLDER: each function's keywords."""

import sys
from pathlib import Path

from inarow import _declared, _others

HEAD = '''"""Written by `.ci/steps/python --stubs` from the declarations in src/request."""

import os
import threading
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Literal, TypedDict

from inarow._library import Progress
'''
OTHERS_HEAD = (
    HEAD.partition("import os")[0]
    + """import os

from typing_extensions import Unpack

from inarow import _keywords as k
from inarow._positions import Position
from inarow._results import Answer
"""
)
FILE = "file: str | os.PathLike[str], /, "
SUBJECTS = {"position": "position: Position = (), /, ", "file": FILE, "path": FILE}
TYPES = {
    "bytes": "int | str",
    "choices": "str | Sequence[str]",
    "duration": "float | str | timedelta",
    "flag": "bool",
    "integer": "int",
    "path": "str | os.PathLike[str]",
    "size": "str | tuple[int, int]",
    "text": "str | int | tuple[int, int] | range",
}


def type_of(keyword: str, parameter: _declared.Parameter) -> str:
    if parameter.words == ["no", "yes"]:
        return "bool"
    if parameter.kind == "choice":
        return f"Literal{[word.replace('-', '_') for word in parameter.words]}"
    is_number = parameter.kind == "integer" and _declared.is_coordinate(keyword)
    return TYPES[parameter.kind] + (" | str" if is_number else "")


def keywords() -> str:
    lines = [HEAD]
    for name, members in sorted(_declared.TAKEN.items()):
        types = {keyword: type_of(keyword, each) for keyword, each in members.items()}
        types |= {keyword: hint for keyword, (hint, _) in _declared.WATCHING.items()}
        lines += [f"class {name}(TypedDict, total=False):"]
        lines += [*(f"    {keyword}: {hint} | None" for keyword, hint in types.items()), ""]
    return "\n".join(lines)


def others() -> str:
    lines = [OTHERS_HEAD, f"__all__ = {_others.__all__}", ""]
    for name in _others.__all__:
        subject = SUBJECTS[each.kind] if (each := _declared.subject_of(name)) else ""
        lines += [f"def {name}({subject}**keywords: Unpack[k.{name.title()}]) -> Answer: ..."]
    return "\n".join(lines) + "\n"


def stubs() -> dict[str, str]:
    return {"_keywords.pyi": keywords(), "_others.pyi": others()}


if __name__ == "__main__":
    for name, text in stubs().items():
        Path(sys.argv[1], name).write_text(text)
