"""A function for each declared question that has none of its own, so that a new question needs no code."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from inarow import _questions
from inarow._asking import Asking, Document
from inarow._declared import DECLARED, Keywords, keyword_of, subject_of, takes
from inarow._errors import StorageError
from inarow._results import Answer, Result

# These have another name in the package, or are reached by `ask`.
ELSEWHERE = {"answer", "board", "check", "export", "grade", "list", "move"}


def read(reply: Document) -> Answer:
    rows = tuple(Result.from_row(row, reply.first_column) for row in reply.rows)
    return Answer.from_row(reply.members, reply.first_column, rows=rows)


def contents(file: str | os.PathLike[str]) -> bytes:
    try:
        return Path(file).read_bytes()
    except OSError as error:
        raise StorageError(f"cannot read {os.fspath(file)}: {error.strerror}") from None


def function_for(question: str) -> Callable[..., Answer]:
    declared, unnamed = Keywords.of(question, question), subject_of(question)

    def function(subject: Any = (), /, **keywords: Any) -> Answer:
        if unnamed is None and subject != ():
            raise TypeError(f"{question}() takes only keywords")
        if unnamed is None or unnamed.kind == "position":
            return Asking(declared, keywords, subject if unnamed else None).whole(read)
        if unnamed.kind == "file":
            return Asking(declared, keywords, data=contents(subject)).whole(read)
        return Asking(declared, {keyword_of(unnamed.name): subject, **keywords}).whole(read)

    function.__name__ = function.__qualname__ = question
    function.__doc__ = f"{DECLARED['questions'][question]['summary']}."
    function.__annotations__["keywords"] = f"Unpack[k.{question.title()}]"
    return takes(declared)(function)


__all__ = sorted(DECLARED["questions"].keys() - ELSEWHERE - vars(_questions).keys())
globals().update({question: function_for(question) for question in __all__})
