"""Asks a declared question, and hands back its reply whole or a row at a time."""

import json
import sys
import warnings
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from inarow._declared import PARAMETERS, Keywords, counting_from_zero
from inarow._errors import CheckError, Error, InputError, InputWarning, Interrupted, LimitError, respell
from inarow._library import Job, perform
from inarow._packing import HEAD, TEXT, Form, pack, rules_in
from inarow._positions import size_in

Converted = TypeVar("Converted")

# By the exit status that the command line would have.
FAILURES = {1: CheckError, 2: InputError, 3: LimitError, 130: Interrupted}
# To these an illegal move is an answer.
JUDGES = ("legal", "referee")


def limit_in(reason: Any) -> Literal["memory", "time"] | None:
    """The limit that a note's code names, or else the code of one of its values."""
    if not isinstance(reason, dict):
        return None
    if reason["code"] == "time_limit" or reason["code"].startswith("memory_"):
        return "time" if reason["code"] == "time_limit" else "memory"
    return next(filter(None, map(limit_in, reason.get("values", ()))), None)


@dataclass
class Document:
    """A reply as far as it has come."""

    question: dict[str, Any] = field(default_factory=dict)
    rows: list[dict[str, Any]] = field(default_factory=list)
    members: dict[str, Any] = field(default_factory=dict)
    notes: list[dict[str, Any]] = field(default_factory=list)

    @property
    def first_column(self) -> int:
        return 0 if self.question.get("zero_based") else 1

    def messages(self) -> list[str]:
        # That the side with more stones started is the rule for every array here, and no news.
        return [respell(note["message"]) for note in self.notes if note["code"] != "more_stones"]

    def conclude(self, status: int) -> None:
        """Raises what the status stands for, or else warns of the notes at the caller's own line."""
        if status:
            error = FAILURES[status]("; ".join(self.messages()) or "the answer is no")
            if isinstance(error, LimitError):
                limits = [self.members.get("limit"), *(limit_in(note["reason"]) for note in self.notes)]
                error.limit = next(filter(None, limits), error.limit)
            raise error
        level = 1
        while self.notes and sys._getframe(level - 1).f_globals.get("__package__") == __package__:
            level += 1
        for message in self.messages():
            warnings.warn(message.removeprefix("warning: "), InputWarning, stacklevel=level)


class Asking:
    """The keywords are checked at once, and the work starts on demand."""

    def __init__(
        self, keywords: Keywords, given: Mapping[str, Any], position: Any = None, data: bytes = b""
    ) -> None:
        """`data` is the input of a question that reads no position."""
        self.document = Document()
        self._given, self._data = {name: value for name, value in given.items() if value is not None}, data
        more = {}
        if position is not None:
            self._data = pack(position, size_in(keywords.request(given)))
            more = {"judge": keywords.question in JUDGES}
            if rules := rules_in(self._data):
                self._given = rules.keywords() | self._given
            if more["judge"] and HEAD.unpack_from(self._data)[0] in (Form.LIST, Form.MOVES):
                self._given.setdefault("zero_based", not self._given.get("one_based"))
        with counting_from_zero(given):
            self._request = keywords.request(self._given) | more
            perform("check", **self._request)

    def rows(self) -> Generator[dict[str, Any], None, None]:
        """The rest of the reply goes into `document`."""
        document = self.document
        job = Job("ask", self._data, **self._request)
        with job, closing(job.follow(self._given)) as turns, counting_from_zero(self._given):
            for news in turns:
                document.question = news.get("head", {}).get("question", document.question)
                document.members |= news.get("members", {})
                document.notes += news.get("notes", ())
                yield from news.get("rows", ())
        document.conclude(news["result"])

    def stream(self, convert: Callable[[dict[str, Any]], Converted]) -> Iterator[Converted]:
        with closing(self.rows()) as rows:
            yield from map(convert, rows)

    def whole(self, convert: Callable[[Document], Converted]) -> Converted:
        """An error has what came before it as `partial`."""
        document = self.document
        try:
            with closing(self.rows()) as rows:
                for row in rows:
                    document.rows.append(row)
        except Error as error:
            document.members.pop("partial", None)
            if document.rows or document.members:
                error.partial = convert(document)
            raise
        return convert(document)


@dataclass(frozen=True)
class Reply:
    """What the command line would print, say on standard error, and exit with."""

    text: str
    notes: tuple[str, ...]
    status: int

    def json(self) -> Any:
        return json.loads(self.text)


def ask(command: str, text: str | bytes = "", /, **keywords: Any) -> Reply:
    """Runs any command of the command line on `text`, with its flags as keywords.

    The reply is the command line's own, so its columns count from 1. It is JSON unless `format` is given.
    """
    # `check` forks, which a process with other threads must not do.
    commands = [name for name in PARAMETERS if name != "check"]
    if command not in commands:
        raise InputError(f"the command must be one of {', '.join(commands)}, not '{command}'")
    request = Keywords.of("ask", command, PARAMETERS[command]).request(keywords)
    data = text if isinstance(text, bytes) else pack(text).removeprefix(TEXT)
    pieces, notes = [], []
    with counting_from_zero(keywords), Job("ask", data, as_text=True, **request) as job:
        for news in job.follow(keywords):
            pieces += news.get("text", ())
            notes += [respell(note["message"]) for note in news.get("notes", ())]
    return Reply("".join(pieces), tuple(notes), news["result"])
