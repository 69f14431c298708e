"""What the questions answer, made from the rows of their JSON replies."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, TypeVar

from inarow import _native
from inarow._declared import is_coordinate
from inarow._errors import respell
from inarow._positions import Board, Colour, Game, Outcome

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Moves: TypeAlias = tuple[Any, ...]
"""Columns from 0, or without gravity, cells such as "b2"."""
Kind = TypeVar("Kind", bound="Result")

FULL_COLUMN = -1000
"""In an array of the columns' scores, this stands for a full column."""


class Cell(NamedTuple):
    """Both count from 0. Row 0 is the bottom."""

    row: int
    column: int


def read_moves(text: str, wide: bool = False, first: int = 1) -> Moves:
    words = re.findall(r"[a-z]+\d+|\d+" if wide or "," in text else r"[a-z]+\d+|\d", text)
    return tuple(int(word) - first if word.isdigit() else word for word in words)


def from_zero(value: Any) -> Any:
    if isinstance(value, dict):
        return Cell(value["row"] - 1, value["column"] - 1)
    if isinstance(value, list):
        return tuple(map(from_zero, value))
    return value - 1 if isinstance(value, int) else value


def read_count(digits: str) -> int:
    """In halves, since int() refuses more than 4,300 digits."""
    half = len(digits) // 2
    if half < 300:
        return int(digits)
    scale: int = 10**half
    return read_count(digits[:-half]) * scale + read_count(digits[-half:])


READERS: dict[str, Callable[[Any], Any]] = {
    "best_columns": from_zero,
    "board": Board,
    "decimal": float,
    "distance": lambda value: value if isinstance(value, int) else None,
    "file": str,
    "fraction": lambda text: Fraction(*map(read_count, text.split("/"))),
    "legal": lambda word: word == "yes",
    "line": from_zero,
    "note": respell,
    "reason": respell,
}


def read_value(name: str, value: Any) -> Any:
    if value is None:
        return None
    if name in READERS:
        return READERS[name](value)
    if is_coordinate(name):
        return from_zero(value)
    if isinstance(value, str) and value.isdigit():
        return read_count(value)
    return tuple(value) if isinstance(value, list) else value


@dataclass(frozen=True, repr=False)
class Result:
    """A member of a reply that has no field of its own is kept in `extra`, and reads as an attribute too."""

    extra: Mapping[str, Any] = field(default_factory=dict, kw_only=True, hash=False)

    @classmethod
    def from_row(cls: type[Kind], row: Mapping[str, Any], **ready: Any) -> Kind:
        """`ready` holds fields that need no more reading."""
        values = {name: read_value(name, value) for name, value in row.items() if name not in ready} | ready
        own = {name: values.pop(name) for name in cls.__dataclass_fields__ if name in values}
        return cls(**own, extra=values)

    def __repr__(self) -> str:
        values = {each.name: getattr(self, each.name) for each in fields(self)[1:] if each.repr}
        shown = (f"{name}={value!r}" for name, value in {**values, **self.extra}.items() if value is not None)
        return f"{type(self).__name__}({', '.join(shown)})"

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            try:
                return vars(self)["extra"][name]
            except KeyError:
                raise AttributeError(f"{type(self).__name__} has no attribute '{name}'") from None


@dataclass(frozen=True, repr=False)
class CountRow(Result):
    """A row of a table of counts. What the table is not split by is None, as is the size outside a range."""

    width: int | None = field(default=None, kw_only=True)
    height: int | None = field(default=None, kw_only=True)
    stones: int | None = None
    outcome: Outcome | None = None
    value: Outcome | None = None
    row: int | None = None
    column: int | None = None
    count: int = field(kw_only=True)


@dataclass(frozen=True, repr=False)
class Chance(Result):
    """How often random play ends so. `fraction` is exact. The size is None outside a range."""

    width: int | None = field(default=None, kw_only=True)
    height: int | None = field(default=None, kw_only=True)
    outcome: Outcome
    fraction: Fraction
    decimal: float


@dataclass(frozen=True, repr=False)
class Estimate(Result):
    """What a count is predicted to take."""

    milliseconds: int
    memory_bytes: int


@dataclass(frozen=True, repr=False)
class Shown(Result):
    """A result that a notebook draws as its board."""

    board: Board

    def _repr_svg_(self) -> str:
        return self.board._repr_svg_()


@dataclass(frozen=True, repr=False)
class Sample(Shown):
    """A position, with moves that reach it if `game=True` asked for them."""

    moves: Moves | None = None


@dataclass(frozen=True, repr=False)
class Legality(Result):
    """True for a position, with moves that reach it. Otherwise it has the reason."""

    legal: bool
    board: Board | None
    moves: Moves | None
    reason: str | None

    def __bool__(self) -> bool:
        return self.legal


@dataclass(frozen=True, repr=False)
class Ruling(Result):
    """How a game stands. If it is illegal, `stones` is the first bad move, from 1, or 0 for a board."""

    outcome: Outcome | Literal["illegal"]
    stones: int
    to_move: Colour | None
    note: str | None


@dataclass(frozen=True, repr=False)
class Solution(Shown):
    """How a game ends under perfect play. What was not asked for, or a finished game lacks, is None."""

    moves: Moves
    to_move: Colour | None
    outcome: Outcome
    score: int | None
    moves_to_end: int | None = None
    best_columns: Moves | None = None
    line: Moves | None = None
    scores: tuple[int | None, ...] | None = None


@dataclass(frozen=True, repr=False)
class ReviewedMove(Result):
    """`move` is its number in the game, from 1. Both scores are the mover's."""

    move: int
    player: Colour
    column: int
    score_before: int
    score_after: int
    verdict: Literal["best", "good", "blunder"]
    best_columns: tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Review(Result):
    """`deciding_move` is the number of the last blunder, from 1."""

    moves: tuple[ReviewedMove, ...]
    deciding_move: int | None
    game: Game | None = field(repr=False)

    def _repr_svg_(self) -> str | None:
        if self.game is None:
            return None
        played = self.game.board.width, self.game.board.height, self.game.connect, self.game.moves
        moves = [(each.move, each.score_before, each.score_after, each.best_columns) for each in self.moves]
        return _native.draw_review(played, moves)


@dataclass(frozen=True, repr=False)
class Labelled(Shown):
    """A position of a data set. A full column's score is None, and `score_only` leaves `scores` empty."""

    moves: tuple[int, ...]
    stones: int
    to_move: Colour
    score: int
    scores: tuple[int | None, ...]


@dataclass(frozen=True, eq=False)
class Arrays:
    """A data set of N positions."""

    boards: NDArray[np.int8]
    """(N, height, width), top row first: 0 is empty, 1 Black and 2 White."""
    stones: NDArray[np.int16]
    to_move: NDArray[np.int8]
    """1 for Black and 2 for White."""
    score: NDArray[np.int16]
    scores: NDArray[np.int16]
    """(N, width), with FULL_COLUMN for a full column."""


@dataclass(frozen=True, repr=False)
class Puzzle(Shown):
    """A drop puzzle has moves that reach it and the only winning column. A sliding one has its distance."""

    moves: tuple[int, ...] | None = None
    to_move: Colour | None = None
    column: int | None = None
    distance: int | None = None


@dataclass(frozen=True)
class Slide:
    colour: Colour
    source: Cell
    target: Cell


@dataclass(frozen=True, repr=False)
class Shortest(Shown):
    """`distance` is None when there is no solution, or when it is not `proven`."""

    distance: int | None
    proven: bool
    moves: tuple[Slide, ...] | None = None
    line: tuple[Cell, ...] | None = None
    solutions: int | None = None
    lower_bound: int | None = None

    def _repr_svg_(self) -> str:
        moves = [(each.colour == "black", each.source, each.target) for each in self.moves or ()]
        return _native.draw_slides(
            self.board, None if self.moves is None else moves, self.line or (), self.proven
        )


@dataclass(frozen=True, repr=False)
class Survey(Result):
    """`boards[d]` is the number of boards at distance d."""

    boards: tuple[int, ...]
    unsolvable: int
    hardest: tuple[Board, ...] | None = None
    hardest_classes: int | None = None


@dataclass(frozen=True, repr=False)
class Book(Result):
    """`resumed` of the `positions` were in the file already."""

    file: str
    positions: int
    resumed: int
