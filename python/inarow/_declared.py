"""Keywords, signatures and help, all from the library's declarations of its questions."""

import inspect
import operator
import os
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple, TypeVar

from inarow._errors import InputError, keyword_of, respell
from inarow._library import perform

Function = TypeVar("Function", bound=Callable[..., Any])


class Parameter(NamedTuple):
    name: str
    kind: str
    alias: str
    help: str
    fallback: str
    words: list[str]
    required: bool
    repeatable: bool
    positional: bool


DECLARED = perform("declare")
DECLARATIONS = {
    question: [Parameter(*each) for each in declared["parameters"]]
    for question, declared in DECLARED["questions"].items()
}
PARAMETERS = {
    question: {keyword_of(each.name): each for each in parameters if each.kind not in ("position", "file")}
    for question, parameters in DECLARATIONS.items()
}
# Python has its own way to do each of these, and keeps no cache of results on disk.
LEFT_OUT = {"batch", "best", "format", "keep", "no_cache", "progress"}
# The keywords that Python itself acts on: their types, and their help.
WATCHING = {
    "progress": ("bool | Callable[[Progress], object]", "True for a line on standard error, or a function"),
    "stop": ("threading.Event", "Raise Interrupted once this is set"),
}
LIMITS = ("threads", "memory", "time_limit")
RULES = ("board", "connect", "no_gravity")
READING = ("zero_based", "one_based", "first_player", "to_move", "bottom_row_first", "empty")


def subject_of(question: str) -> Parameter | None:
    """What the command line takes without a name."""
    unnamed = (
        each for each in DECLARATIONS[question] if each.positional or each.kind in ("position", "file")
    )
    return next(unnamed, None)


def is_coordinate(keyword: str) -> bool:
    """A row or a column, which counts from 0 when it is an integer."""
    return keyword.rpartition("_")[2] in ("row", "column")


def spell(keyword: str, kind: str, value: Any) -> str:
    """A value as the command line would have it. The library checks it."""
    if isinstance(value, str):
        return value.replace("_", "-") if kind in ("choice", "choices") else value
    if hasattr(value, "tolist"):
        value = value.tolist()
    if kind == "choice" and isinstance(value, bool):
        return "yes" if value else "no"
    if is_coordinate(keyword):
        if isinstance(value, bool) or not hasattr(value, "__index__"):
            raise TypeError(f"{keyword} must be an integer from 0 or a string from 1, not {value!r}")
        return str(operator.index(value) + 1)
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, timedelta):
        value = value.total_seconds()
    if kind == "duration" and isinstance(value, float):
        return f"{value:.9f}"
    if isinstance(value, range):
        if value.step != 1 or not value:
            raise InputError(f"{keyword} must be a range that is not empty and has a step of 1, not {value}")
        return f"{value[0]}-{value[-1]}"
    if (kind == "choices" or keyword == "keep") and isinstance(value, Iterable):
        return ",".join(spell(keyword, kind, word) for word in value)
    if isinstance(value, tuple | list):
        return {"board": "x", "shard": "/"}.get(keyword, "-").join(
            spell(keyword, kind, each) if isinstance(each, range) else str(each) for each in value
        )
    return str(value)


@dataclass(frozen=True)
class Keywords:
    """Those that one function takes."""

    function: str
    question: str
    parameters: Mapping[str, Parameter]

    @classmethod
    def of(cls, function: str, question: str, names: Iterable[str] | None = None) -> "Keywords":
        declared = PARAMETERS[question]
        # Results count from 0 anyway, so only a question that reads has a use for `zero_based`.
        left_out = LEFT_OUT if "one_based" in declared else {*LEFT_OUT, "zero_based"}
        chosen = [name for name in declared if name not in left_out] if names is None else names
        parameters = {name: declared[name] for name in chosen}
        parameters |= {each.alias: each for each in parameters.values() if each.alias == "n"}
        return cls(function, question, parameters)

    def check(self, given: Iterable[str]) -> None:
        for keyword in given:
            if keyword not in self.parameters and keyword not in WATCHING:
                raise TypeError(f"{self.function}() got an unexpected keyword argument '{keyword}'")

    def request(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The question and its arguments, for a task. None stands for the default."""
        self.check(given)
        texts = []
        for keyword, value in given.items():
            if value is None or keyword in WATCHING:
                continue
            parameter = self.parameters[keyword]
            several = (parameter.repeatable or parameter.kind == "program") and isinstance(
                value, tuple | list
            )
            for each in value if several else [value]:
                texts.append((parameter.name, spell(keyword, parameter.kind, each)))
        return {"question": self.question, "arguments": tuple(texts)}

    def help(self) -> str:
        lines = {name: describe(name, each) for name, each in self.parameters.items()}
        lines |= {name: text for name, (_, text) in WATCHING.items()}
        wrapper = textwrap.TextWrapper(100, initial_indent=" " * 4, subsequent_indent=" " * 8)
        return "\n".join(["Keywords:", *(wrapper.fill(f"{name}: {text}") for name, text in lines.items())])


def describe(keyword: str, parameter: Parameter) -> str:
    if keyword == parameter.alias:
        return f"Short for {keyword_of(parameter.name)}"
    if keyword in ("zero_based", "one_based"):
        return {"z": "Columns in text count from 0", "o": "Columns count from 1, in a list too"}[keyword[0]]
    text = respell(parameter.help).partition("; in a batch")[0]
    if is_coordinate(keyword) and parameter.kind == "integer":
        text = text.replace("(1 is", "(0 is") + ". An int counts from 0, and a string from 1"
    if parameter.words:
        text += ": " + ", ".join(map(keyword_of, parameter.words))
    if parameter.fallback and parameter.kind != "flag":
        text += f" (default: {parameter.fallback})"
    return text + (" (required)" if parameter.required else "")


@contextmanager
def counting_from_zero(given: Mapping[str, Any]) -> Iterator[None]:
    """The library refuses a row or a column in its own numbers, which are one higher than an integer's."""
    try:
        yield
    except InputError as error:
        keyword = error.parameter or ""
        if is_coordinate(keyword) and hasattr(given.get(keyword), "__index__"):
            error.args = (re.sub(r"-?\d+", lambda number: str(int(number[0]) - 1), str(error)),)
        raise


TAKEN: dict[str, dict[str, Parameter]] = {}
"""For the stubs: the members of each TypedDict that a function's annotation names."""


def takes(keywords: Keywords) -> Callable[[Function], Function]:
    """Writes out a function's `**keywords: Unpack[k.Name]` in its signature and its help."""

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)
        *own, rest = signature.parameters.values()
        members = {
            name: each for name, each in keywords.parameters.items() if name not in signature.parameters
        }
        TAKEN[rest.annotation.removesuffix("]").rpartition(".")[2]] = members
        more = [inspect.Parameter(name, rest.KEYWORD_ONLY, default=None) for name in [*members, *WATCHING]]
        vars(function)["__signature__"] = signature.replace(parameters=[*own, *more])
        function.__doc__ = f"{inspect.getdoc(function)}\n\n{keywords.help()}"
        return function

    return decorate
