"""What the questions answer, made from the rows of their JSON replies."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from inarow._declared import is_coordinate
from inarow._errors import respell
from inarow._library import perform
from inarow._positions import Board, Colour, Game, Moves, Outcome

Kind = TypeVar("Kind", bound="Result")


class Cell(NamedTuple):
    """Both count from 0. Row 0 is the bottom."""

    row: int
    column: int


def read_moves(text: str, width: int, first: int = 1) -> Moves:
    """From "4453", "10,4" or "b2,a1"."""
    words = list(text) if width <= 9 and text.isdigit() else text.split(",")
    return tuple(int(word) - first if word.isdigit() else word for word in words if word)


def from_zero(value: Any, first: int = 1) -> Any:
    """`first` is the reply's number for the left column."""
    if isinstance(value, dict):
        return Cell(value["row"] - 1, value["column"] - first)
    if isinstance(value, list):
        return tuple(from_zero(each, first) for each in value)
    return value - first if isinstance(value, int) else value


def read_count(digits: str) -> int:
    """In halves, since int() refuses more than 4,300 digits."""
    half = len(digits) // 2
    if half < 300:
        return int(digits)
    scale: int = 10**half
    return read_count(digits[:-half]) * scale + read_count(digits[-half:])


READERS: dict[str, Callable[[Any], Any]] = {
    "board": Board,
    "position": str,
    "decimal": float,
    "deciding_move": lambda value: value if isinstance(value, int) else None,
    "distance": lambda value: value if isinstance(value, int) else None,
    "file": str,
    "fraction": lambda text: Fraction(*map(read_count, text.split("/"))),
    "legal": lambda word: word == "yes",
    "note": respell,
    "reason": respell,
}


def read_value(name: str, value: Any, first: int) -> Any:
    if value is None:
        return None
    if name in READERS:
        return READERS[name](value)
    if is_coordinate(name) or name in ("best_columns", "cells", "line", "missed_line"):
        return from_zero(value, 1 if name.endswith("row") else first)
    if isinstance(value, str) and value.isdigit() and name not in ("moves", "game"):
        return read_count(value)
    if isinstance(value, dict):
        return Result.from_row(value, first)
    return tuple(read_value("", each, first) for each in value) if isinstance(value, list) else value


@dataclass(frozen=True, repr=False)
class Result:
    """A member of a reply that has no field of its own is kept in `extra`, and reads as an attribute too."""

    extra: Mapping[str, Any] = field(default_factory=dict, kw_only=True, hash=False)

    @classmethod
    def from_row(cls: type[Kind], row: Mapping[str, Any], first: int = 1, /, **ready: Any) -> Kind:
        """`ready` holds fields that need no more reading."""
        values = {
            name: read_value(name, value, first) for name, value in row.items() if name not in ready
        } | ready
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
class Answer(Result):
    """The reply to a question that has no type of its own. Its members, and its rows', are attributes."""

    rows: tuple[Any, ...] = ()

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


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
    """What a count or a solution is predicted to take. Only a solution's time has a range."""

    milliseconds: int
    memory_bytes: int
    least_milliseconds: int | None = None
    most_milliseconds: int | None = None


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
    outcomes: tuple[Outcome | None, ...] | None = None
    """With `weak`, in place of `scores`."""


@dataclass(frozen=True, repr=False, kw_only=True)
class Reasoned(Result):
    """Why a move wins or loses. All are None for a move that was not explained."""

    reasons: tuple[str, ...] | None = field(default=None, repr=False)
    explanation: str | None = field(default=None, repr=False, compare=False)
    """For people, so it counts rows and columns from 1, and columns from 0 only with `zero_based`."""
    line: Moves | None = field(default=None, repr=False)
    """Best play from this move on, until the point is plain."""
    missed_line: Moves | None = field(default=None, repr=False)
    missed_reason: str | None = field(default=None, repr=False)
    threat_stone: int | None = field(default=None, repr=False)
    """Which of the winner's stones from here makes the deciding threat, or 0 if that is on the board."""
    cells: tuple[Cell, ...] | None = field(default=None, repr=False)
    """Those that the explanation names."""


@dataclass(frozen=True, repr=False)
class ExplainedMove(Reasoned):
    """`score` is the mover's after it."""

    column: Any
    score: int
    outcome: Outcome
    moves_to_end: int


@dataclass(frozen=True, repr=False)
class Threat(Result):
    """An empty cell that would complete a line. `parity` is that of its row as players count, from 1."""

    player: Colour
    row: int
    column: int
    playable: bool
    parity: Literal["odd", "even"] | None
    cut_off: bool
    explanation: str = field(repr=False, compare=False)


@dataclass(frozen=True, repr=False)
class Explanation(Shown):
    """`rows` has one for each legal move. After a limit, it has those that were finished."""

    moves: Moves
    to_move: Colour
    threats: tuple[Threat, ...]
    rows: tuple[ExplainedMove, ...]


@dataclass(frozen=True, repr=False)
class ReviewedMove(Reasoned):
    """`move` is its number in the game, from 1. Both scores are the mover's. A blunder has its reasons."""

    move: int
    player: Colour
    column: Any
    score_before: int
    score_after: int
    verdict: Literal["best", "good", "blunder", "unknown"]
    best_columns: Moves


@dataclass(frozen=True, repr=False)
class Review(Result):
    """`deciding_move` is the number of the last blunder, from 1."""

    moves: tuple[ReviewedMove, ...]
    deciding_move: int | None
    game: Game = field(repr=False)

    def _repr_svg_(self) -> str:
        rules = self.game._rules()
        cells = [
            Cell(rules.height - 1 - slot // rules.width, slot % rules.width) for slot in range(rules.slots)
        ]
        places = dict(zip(rules.moves(range(rules.slots)), cells, strict=True))
        moves = [
            (each.move, each.score_before, each.score_after, [places[move] for move in each.best_columns])
            for each in self.moves
            if each.verdict != "unknown"
        ]
        return str(perform("draw", self.game._packed(), review=moves))


@dataclass(frozen=True, repr=False)
class Labelled(Shown):
    """A position of a data set. A full column's score is None, and `score_only` leaves `scores` empty."""

    moves: Moves
    stones: int
    to_move: Colour
    score: int
    scores: tuple[int | None, ...]


@dataclass(frozen=True, repr=False)
class Puzzle(Shown, Reasoned):
    """A puzzle of play has moves that reach it and the only winning move. A sliding one has its distance."""

    moves: Moves | None = None
    to_move: Colour | None = None
    column: Any = None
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
        moves = self.moves and [(each.colour, each.source, each.target) for each in self.moves]
        slides = {"moves": moves, "line": self.line or (), "proven": self.proven}
        return str(perform("draw", self.board.encode(), slides=slides))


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
