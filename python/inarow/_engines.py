"""Solver, Player and grade, which call the library directly."""

from __future__ import annotations

import functools
import operator
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, overload

from inarow import _native
from inarow._declared import LIMITS, Keywords, size_of, spell, takes
from inarow._errors import InputError
from inarow._jobs import Exclusive, follow
from inarow._positions import Array, Game, Given, Position, plain, replay, with_rules
from inarow._results import FULL_COLUMN

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from inarow import _keywords as k

SOLVER = Keywords.of(
    "Solver", "solve", ["board", "connect", "no_gravity", "book", "no_book", "first_player", "weak", *LIMITS]
)
CALL = Keywords.of("Solver.score", "solve", ["first_player", "weak", *LIMITS])
PLAYER = Keywords.of(
    "Player",
    "move",
    ["level", "seed", "effort", "board", "connect", "no_gravity", "no_book", "first_player", *LIMITS],
)
GRADE = Keywords.of(
    "grade",
    "dataset",
    [
        "number",
        "board",
        "connect",
        "stones",
        "seed",
        "all",
        "unforced",
        "up_to_mirror",
        "book",
        "no_book",
        *LIMITS,
    ],
)


class Configured:
    """Pickles and prints as its keywords, without those that watch this process."""

    _keywords: dict[str, Any]

    def _settings(self) -> dict[str, Any]:
        return {name: value for name, value in self._keywords.items() if name not in ("progress", "stop")}

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(type(self), **self._settings()), ()

    def __repr__(self) -> str:
        settings = (f"{name}={value!r}" for name, value in self._settings().items())
        return f"{type(self).__name__}({', '.join(settings)})"


class Solver(Configured):
    """Perfect play on one board. It keeps what it learns, so later positions come sooner.

    A score is the mover's: 0 for a draw, one more than the winner's unplayed stones for a win, and the
    negative of that for a loss. A finished game has none, and raises InputError.

    With `no_gravity`, cells stand for columns: a move is a name such as "b2", and the scores of all moves
    are one for each cell, top row first. That solver uses one core.
    """

    @takes(SOLVER)
    def __init__(
        self, board: str | tuple[int, int] = "7x6", connect: int = 4, **keywords: Unpack[k.Solver]
    ) -> None:
        """A call's own keywords override these."""
        self._keywords = {"board": "7x6" if board is None else board, "connect": connect, **keywords}
        self._arguments = SOLVER.read(self._keywords)
        self._placing = bool(keywords.get("no_gravity"))
        kind: Any = _native.PlacingSolver if self._placing else _native.Solver
        self._engine = Exclusive(functools.partial(kind, self._arguments))

    def _ask(self, method: str, given: Any, keywords: Mapping[str, Any]) -> Any:
        CALL.check(keywords)
        merged = {**self._keywords, **keywords}
        arguments = SOLVER.read(merged) if keywords else self._arguments
        return self._engine.run(lambda native: getattr(native, method)(given, arguments), merged)

    def _each(self, positions: Iterable[Position] | Array) -> list[Given]:
        is_one_board = tuple(getattr(positions, "shape", ())) == size_of(self._keywords)[::-1]
        if is_one_board or isinstance(positions, str | Mapping) or not isinstance(positions, Iterable):
            raise TypeError("this takes a stack or a list of positions, not a single one")
        if hasattr(positions, "shape") and not hasattr(positions, "tolist"):
            # A DataFrame would give the names of its columns.
            raise TypeError(f"convert the {type(positions).__name__} to a numpy array or a list")
        given: list[Given] = []
        try:
            given.extend(map(plain, positions))
        except (InputError, TypeError) as cause:
            error = InputError(f"index {len(given)}: {cause}")
            error.index = len(given)
            raise error from None
        return given

    @property
    def positions_searched(self) -> int:
        """Over all calls so far."""
        return int(self._engine.native.positions_searched)

    @takes(CALL)
    def score(self, position: Position, **keywords: Unpack[k.Call]) -> int:
        """The score of the side to move."""
        score: int = self._ask("score", plain(position), keywords)
        return score

    @takes(CALL)
    def column_scores(self, position: Position, **keywords: Unpack[k.Call]) -> list[int | None]:
        """The mover's score after playing in each column. None for a full one."""
        return list(self._ask("column_scores", plain(position), keywords))

    @takes(CALL)
    def best_columns(self, position: Position, **keywords: Unpack[k.Call]) -> list[Any]:
        """Every column that keeps the score, or with `weak` the outcome, in ascending order."""
        if keywords.get("weak", self._keywords.get("weak")) and not self._placing:
            scores = self.column_scores(position, **keywords)
            best = max(score for score in scores if score is not None)
            return [column for column, score in enumerate(scores) if score == best]
        return list(self._ask("best_columns", plain(position), keywords))

    @overload
    def scores(self, positions: Array, **keywords: Unpack[k.Call]) -> NDArray[np.int16]: ...
    @overload
    def scores(self, positions: Iterable[Position], **keywords: Unpack[k.Call]) -> list[int]: ...
    @takes(CALL)
    def scores(self, positions: Iterable[Position] | Array, **keywords: Unpack[k.Call]) -> Any:
        """The scores of many positions, on all cores: an array for an array, and otherwise a list."""
        scores = self._ask("scores", self._each(positions), keywords)
        if not hasattr(positions, "shape"):
            return scores
        import numpy as np

        return np.array(scores, np.int16)

    @overload
    def column_scores_of_all(self, positions: Array, **keywords: Unpack[k.Call]) -> NDArray[np.int16]: ...
    @overload
    def column_scores_of_all(
        self, positions: Iterable[Position], **keywords: Unpack[k.Call]
    ) -> list[list[int | None]]: ...
    @takes(CALL)
    def column_scores_of_all(self, positions: Iterable[Position] | Array, **keywords: Unpack[k.Call]) -> Any:
        """The `column_scores` of many positions, on all cores. In an array, a full column is FULL_COLUMN."""
        rows = self._ask("column_scores_of_all", self._each(positions), keywords)
        if not hasattr(positions, "shape"):
            return rows
        import numpy as np

        scores = [FULL_COLUMN if score is None else score for row in rows for score in row]
        width, height = size_of(self._keywords)
        return np.array(scores, np.int16).reshape(-1, width * height if self._placing else width)


@dataclass(frozen=True)
class Choice:
    """It is `proven` if no column scores more. `score` is the mover's exact score after it, if known."""

    column: Any
    """From 0, or without gravity, a cell such as "b2"."""
    proven: bool
    score: int | None


class Player(Configured):
    """An opponent. Call it with a position for its column. The same seed and games give the same choices."""

    @takes(PLAYER)
    def __init__(
        self,
        level: Literal["beginner", "easy", "medium", "hard", "perfect"] = "perfect",
        **keywords: Unpack[k.Player],
    ) -> None:
        """Without `board` and `connect`, it plays a Game by its own rules and an array at its own size."""
        self._keywords = {"level": level, **keywords}
        self._arguments = PLAYER.read(self._keywords)
        self._engine = Exclusive(functools.partial(_native.Player, self._arguments))

    def choose(self, position: Position) -> Choice:
        """The column to play, and what is known of it."""
        with_rules(position, self._keywords, {})  # Refuses a Game of other rules than those asked for.
        given = plain(position)
        choose = _native.Player.choose_cell if self._keywords.get("no_gravity") else _native.Player.choose
        return Choice(*self._engine.run(lambda own: choose(own, given, self._arguments), self._keywords))

    def __call__(self, position: Position) -> Any:
        return self.choose(position).column


@dataclass(frozen=True)
class Tally:
    """An agent's moves. `critical` counts the positions in which some column is a blunder."""

    positions: int
    best: int
    good: int
    blunders: int
    critical: int

    @property
    def best_rate(self) -> float:
        return self.best / max(self.positions, 1)

    @property
    def blunder_rate(self) -> float:
        return self.blunders / max(self.positions, 1)


@dataclass(frozen=True)
class Grade:
    """`by_ply` has a Tally for each number of stones that the board held when the agent moved."""

    by_ply: dict[int, Tally]
    total: Tally

    def __str__(self) -> str:
        lines = (
            f"{ply:>3} {tally.positions:10} {tally.best_rate:7.1%} {tally.blunder_rate:9.1%}"
            for ply, tally in [*self.by_ply.items(), ("all", self.total)]
        )
        return "\n".join(["ply  positions    best  blunders", *lines])


def column_of(agent: Callable[[Game], SupportsIndex], game: Game) -> int:
    answer = agent(game)
    if not hasattr(answer, "__index__") or operator.index(answer) not in game.legal_moves:
        raise InputError(
            f"after the moves {list(game.moves)} the agent chose {answer!r}, "
            f"which is not among the columns {list(game.legal_moves)}"
        )
    return operator.index(answer)


@takes(GRADE)
def grade(agent: Callable[[Game], SupportsIndex], n: int | None = None, **keywords: Unpack[k.Grade]) -> Grade:
    """Judge an agent's move in each of the `n` positions that `dataset` gives for these keywords.

    The agent is called in this thread with a Game, and returns a column from 0. Where fewer than `n`
    positions exist, it is judged on all of them.
    """
    arguments = GRADE.read({"n": n, **keywords})
    stones = None
    if keywords.get("stones") is not None:
        ends = re.fullmatch(r"(\d{1,6})(?:-(\d{1,6}))?", spell("stones", "text", keywords["stones"]))
        if not ends:
            raise InputError("stones must be a number of stones, or a range such as 8-30")
        stones = int(ends[1]), int(ends[2] or ends[1])
    rules = *size_of(keywords), int(keywords.get("connect") or 4)
    job = _native.grade(arguments, stones)
    with closing(follow(job, keywords, [])) as games:
        for moves in games:
            job.answer(column_of(agent, replay((*rules, [int(column) for column in moves.split()]))))
    rows = dict(job.result())
    return Grade(
        {ply: Tally(*row) for ply, row in rows.items()}, Tally(*map(sum, zip(*rows.values(), strict=True)))
    )
