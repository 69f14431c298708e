"""Solver and Player, which keep their state between calls."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, overload

from inarow._declared import LIMITS, READING, RULES, Keywords, takes
from inarow._errors import CheckError, Error, InputError, Interrupted, LimitError
from inarow._labels import Arrays, Labels, Table
from inarow._library import FULL_COLUMN, UNKNOWN, Engine, Exclusive, Job, Wanted
from inarow._packing import Rules, is_single, pack, pack_many, with_rules
from inarow._positions import Array, Position, size_in

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from inarow import _keywords as k

SOLVER = Keywords.of("Solver", "solve", [*RULES, "book", "no_book", *READING, "weak", *LIMITS])
CALL = Keywords.of("Solver.score", "solve", [*READING, "weak", *LIMITS])
PLAYER = Keywords.of("Player", "move", ["level", "seed", "effort", *RULES, "no_book", *READING, *LIMITS])
MOST_VARIANTS = 16
FULL_AS_NONE = {FULL_COLUMN: None}.get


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
    are one for each cell, top row first.
    """

    @takes(SOLVER)
    def __init__(
        self, board: str | tuple[int, int] = "7x6", connect: int | None = None, **keywords: Unpack[k.Solver]
    ) -> None:
        """A call's own keywords override these."""
        self._keywords = {"board": "7x6" if board is None else board, "connect": connect, **keywords}
        self._own = Exclusive(functools.partial(Engine, SOLVER.request(self._keywords), "solver"))
        self._rules = Rules(*self._own.engine.rules)
        self._size = self._rules.width, self._rules.height
        self._keywords["connect"] = self._rules.connect

    def _engine(self, keywords: Mapping[str, Any]) -> Engine:
        """For a call's own keywords."""
        own, key = self._own, CALL.request(keywords)["arguments"] + tuple(keywords)
        if key not in own.variants:
            if len(own.variants) == MOST_VARIANTS:
                own.variants.clear()
            own.variants[key] = Engine(SOLVER.request(self._keywords | dict(keywords)), "solver", own.engine)
        return own.variants[key]

    def _examine(self, wanted: int, position: Position, keywords: Mapping[str, Any]) -> list[int]:
        packed = pack(position, self._size)
        if not keywords and "stop" not in self._keywords:
            return self._own.examine(wanted, packed, self._keywords)
        return list(
            self._own.run(self._engine(keywords).examine, wanted, packed, {**self._keywords, **keywords})
        )

    def _table(
        self, positions: Any, wanted: int, keywords: Mapping[str, Any], *, strict: bool
    ) -> tuple[Table, Error | None]:
        """With the limit or the stop that ended the work. If it is `strict`, a row without a score raises."""
        positions = positions.boards if isinstance(positions, Arrays) else positions
        if is_single(positions, self._size):
            raise TypeError("this takes a stack or a list of positions, not a single one")
        if hasattr(positions, "shape") and not hasattr(positions, "tolist"):
            # A DataFrame would give the names of its columns.
            raise TypeError(f"convert the {type(positions).__name__} to a numpy array or a list")
        if not hasattr(positions, "__array_interface__") and not isinstance(positions, Sequence):
            positions = positions.tolist() if hasattr(positions, "tolist") else list(positions)
        engine, data = self._engine(keywords), pack_many(positions, self._size)

        def fill() -> tuple[Table, Error | None]:
            ending = None
            with Job("label", data, engine.handle, wanted=wanted, strict=strict) as job:
                try:
                    job.finish({**self._keywords, **keywords})
                except (LimitError, Interrupted) as error:
                    ending = error
                numbers = job.table(len(positions) * Table.width_for(self._rules))
            if ending and len(positions) and not numbers:
                raise ending
            return Table(self._rules, numbers), ending

        table, ending = self._own.run(fill)
        if strict and (index := table.first_without_score()) is not None:
            try:
                self._examine(Wanted.SCORE, positions[index], keywords)
            except (InputError, TypeError) as cause:
                error = InputError(f"index {index}: {cause}")
                error.index = index
                raise error from None
            raise CheckError(f"index {index} is a position alone, but not among the others")
        return table, ending

    def _all(
        self, positions: Any, wanted: int, keywords: Mapping[str, Any], read: Callable[[Table], Any]
    ) -> Any:
        table, ending = self._table(positions, wanted, keywords, strict=True)
        if ending:
            ending.partial = read(table)
            raise ending
        return read(table)

    @property
    def positions_searched(self) -> int:
        """Over all calls so far."""
        with Job("examine", b"", self._own.engine.handle) as job:
            return int(job.finish({}))

    @takes(CALL)
    def score(self, position: Position, **keywords: Unpack[k.Call]) -> int:
        """The score of the side to move."""
        return self._examine(Wanted.SCORE, position, keywords)[0]

    @takes(CALL)
    def column_scores(self, position: Position, **keywords: Unpack[k.Call]) -> list[int | None]:
        """The mover's score after playing in each column. None for a full one."""
        scores = self._examine(Wanted.MOVE_SCORES, position, keywords)
        return list(map(FULL_AS_NONE, scores, scores))

    @takes(CALL)
    def best_columns(self, position: Position, **keywords: Unpack[k.Call]) -> list[Any]:
        """Every column that keeps the score, or with `weak` the outcome, in ascending order."""
        return self._rules.moves(self._examine(Wanted.BEST_MOVES, position, keywords))

    @overload
    def scores(self, positions: Array, **keywords: Unpack[k.Call]) -> NDArray[np.int16]: ...
    @overload
    def scores(self, positions: Iterable[Position], **keywords: Unpack[k.Call]) -> list[int]: ...
    @takes(CALL)
    def scores(self, positions: Iterable[Position] | Array, **keywords: Unpack[k.Call]) -> Any:
        """The scores of many positions, on all cores: an array for an array, and otherwise a list.

        A LimitError has those that were found as `partial`, with None or UNKNOWN for the rest.
        """

        def read(table: Table) -> Any:
            if hasattr(positions, "shape"):
                return table.labels().score
            return [None if score == UNKNOWN else score for score in table.column(Table.SCORE)]

        return self._all(positions, Wanted.SCORE, keywords, read)

    @overload
    def column_scores_of_all(self, positions: Array, **keywords: Unpack[k.Call]) -> NDArray[np.int16]: ...
    @overload
    def column_scores_of_all(
        self, positions: Iterable[Position], **keywords: Unpack[k.Call]
    ) -> list[list[int | None]]: ...
    @takes(CALL)
    def column_scores_of_all(self, positions: Iterable[Position] | Array, **keywords: Unpack[k.Call]) -> Any:
        """The `column_scores` of many positions, as `scores` gives them. In an array, None is FULL_COLUMN."""

        def read(table: Table) -> Any:
            if hasattr(positions, "shape"):
                return table.labels().scores
            columns = (table.column(Table.FIRST_MOVE + slot) for slot in range(self._rules.slots))
            rows = zip(*(map(FULL_AS_NONE, column, column) for column in columns), strict=True)
            return [None if row[0] == UNKNOWN else list(row) for row in rows]

        return self._all(positions, Wanted.MOVE_SCORES, keywords, read)

    @takes(CALL)
    def label(
        self,
        positions: Iterable[Position] | Array | Arrays,
        *,
        score_only: bool = False,
        **keywords: Unpack[k.Call],
    ) -> Labels:
        """Score many positions as a replay buffer holds them, on all cores. It never raises for a row.

        Each row gets a status. A limit keeps the rows that were finished, and leaves the others "unknown".
        `score_only` leaves out the scores of the columns, which are most of the work.
        """
        wanted = Wanted.SCORE if score_only else Wanted.MOVE_SCORES
        table, ending = self._table(positions, wanted, keywords, strict=False)
        weak = {**self._keywords, **keywords}.get("weak")
        labels = dataclasses.replace(table.labels(not score_only), weak=bool(weak))
        if ending is None or isinstance(ending, LimitError):
            return dataclasses.replace(labels, limit=ending)
        ending.partial = labels
        raise ending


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
        request = PLAYER.request(self._keywords)
        self._own = Exclusive(functools.partial(Engine, request, "player"))
        self._size = size_in(request)

    def choose(self, position: Position, configuration: Mapping[str, Any] | None = None) -> Choice:
        """The column to play, and what is known of it. `configuration` is that of Kaggle's ConnectX."""
        packed = pack(position, self._size)
        if configuration is not None:
            packed = with_rules(
                packed, Rules(configuration["columns"], configuration["rows"], configuration["inarow"], True)
            )
        numbers = self._own.run(self._own.engine.examine, Wanted.CHOICE, packed, self._keywords)
        slot, proven, score, *rules = numbers
        return Choice(Rules(*rules).moves([slot])[0], bool(proven), None if score == UNKNOWN else score)

    def __call__(self, position: Position, configuration: Mapping[str, Any] | None = None) -> Any:
        return self.choose(position, configuration).column
