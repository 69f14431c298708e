"""Labelled positions as arrays, and what a network is trained on."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from inarow._errors import InputError, LimitError
from inarow._library import FULL_COLUMN, UNKNOWN
from inarow._packing import Rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Some = TypeVar("Some", bound="Arrays")

STATUSES = ("ok", "finished", "illegal", "unknown")


class Targets(NamedTuple):
    """What a network of policy and value is trained on. Without gravity, cells stand for columns."""

    planes: NDArray[np.float32]
    """(N, 2, height, width), top row first: the mover's stones, and then the other's."""
    policy: NDArray[np.float32]
    """(N, width): even over the best columns, and 0 elsewhere."""
    value: NDArray[np.float32]
    """(N,): 1 if the mover wins, 0 for a draw, and -1."""
    legal: NDArray[np.bool_]
    """(N, width)"""


@dataclass(frozen=True, eq=False)
class Arrays:
    """A data set of N positions. A slice, a mask or an array of indices picks rows."""

    boards: NDArray[np.int8]
    """(N, height, width), top row first: 0 is empty, 1 Black and 2 White."""
    stones: NDArray[np.int16]
    to_move: NDArray[np.int8]
    """1 for Black and 2 for White."""
    score: NDArray[np.int16]
    scores: NDArray[np.int16]
    """(N, width), with FULL_COLUMN for a full column."""
    held_out: NDArray[np.bool_]
    """Whether the position is in the fixed eighth that is kept for tests."""
    rules: Rules = field(repr=False)

    def __len__(self) -> int:
        return len(self.boards)

    def __getitem__(self: Some, rows: Any) -> Some:
        if self.score[rows].ndim != 1:
            raise TypeError("pick rows by a slice, a mask or an array of indices")
        picked = {name: each[rows] for name, each in vars(self).items() if hasattr(each, "ndim")}
        return dataclasses.replace(self, **picked)

    def split(self: Some) -> tuple[Some, Some]:
        """The rows for training and those for tests, of the rows that have a score.

        A position and its mirror image are on the same side, in this data set and in every other.
        """
        known = self.score != UNKNOWN
        return self[known & ~self.held_out], self[known & self.held_out]

    def planes(self) -> NDArray[np.float32]:
        """The boards as `Targets` has them."""
        import numpy as np

        mover = self.to_move[:, None, None]
        return np.stack([self.boards == mover, self.boards == 3 - mover], axis=1).astype(np.float32)

    def targets(self, *, mirror: bool = False, weak: bool = False) -> Targets:
        """For the rows that have a score. With `mirror`, their mirror images follow them, in the same order.

        The best columns are those that keep the score, or with `weak`, the outcome.
        """
        import numpy as np

        known = self[self.score != UNKNOWN]
        if known.scores.shape[1] == 0:
            raise InputError("a policy needs the scores of the moves, which score_only leaves out")
        legal, value = known.scores != FULL_COLUMN, np.sign(known.score)
        best = legal & (
            np.sign(known.scores) == value[:, None] if weak else known.scores == known.score[:, None]
        )
        policy = (best / best.sum(axis=1, keepdims=True)).astype(np.float32)
        own = Targets(known.planes(), policy, value.astype(np.float32), legal)
        if not mirror:
            return own
        columns = np.arange(self.rules.slots).reshape(-1, self.rules.width)[:, ::-1].ravel()
        images = own.planes[..., ::-1], policy[:, columns], own.value, legal[:, columns]
        return Targets._make(np.concatenate(pair) for pair in zip(own, images, strict=True))


@dataclass(frozen=True, eq=False)
class Labels(Arrays):
    """A row for each position that was given. Unless its status is "ok", its scores are UNKNOWN."""

    status: NDArray[np.str_]
    """ "ok", "finished" for a game that is over, "illegal" for no position, or "unknown" after a limit."""
    limit: LimitError | None = None
    """What left rows unknown."""
    weak: bool = False
    """Whether the scores are only their signs."""


class Table:
    """What the task "label" fills: for each position these numbers, its moves' scores, and its cells."""

    STATUS, STONES, HELD_OUT, SCORE, FIRST_MOVE = range(5)

    def __init__(self, rules: Rules, numbers: memoryview) -> None:
        self.rules, self.numbers, self.width = rules, numbers, self.width_for(rules)

    @classmethod
    def width_for(cls, rules: Rules) -> int:
        return cls.FIRST_MOVE + rules.slots + rules.width * rules.height

    def column(self, place: int) -> list[int]:
        return self.numbers[place :: self.width].tolist()

    def first_without_score(self) -> int | None:
        """The first row that is finished or illegal."""
        return next((row for row, status in enumerate(self.column(self.STATUS)) if status in (1, 2)), None)

    def labels(self, with_moves: bool = True) -> Labels:
        import numpy as np

        rows = np.asarray(self.numbers, np.int16).reshape(-1, self.width)
        cells = self.FIRST_MOVE + self.rules.slots
        return Labels(
            boards=rows[:, cells:].astype(np.int8).reshape(-1, self.rules.height, self.rules.width),
            stones=rows[:, self.STONES].copy(),
            to_move=(1 + rows[:, self.STONES] % 2).astype(np.int8),
            score=rows[:, self.SCORE].copy(),
            scores=rows[:, self.FIRST_MOVE : cells if with_moves else 0].copy(),
            held_out=rows[:, self.HELD_OUT] == 1,
            rules=self.rules,
            status=np.array(STATUSES)[rows[:, self.STATUS]],
        )
