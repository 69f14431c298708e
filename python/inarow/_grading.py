"""Grades an agent's moves. The arithmetic is the library's."""

from __future__ import annotations

import functools
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from inarow._asking import Asking
from inarow._declared import PARAMETERS, READING, WATCHING, Keywords, takes
from inarow._engines import SOLVER, Solver
from inarow._errors import InputError, LimitError
from inarow._labels import Arrays, Labels, Table
from inarow._library import FULL_COLUMN, UNKNOWN, Wanted, perform
from inarow._packing import Rules, flattened
from inarow._positions import Array, Game, Moves, Position, game
from inarow._questions import DATASET

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from inarow import _keywords as k

DRAWING = {name: each for name, each in DATASET.parameters.items() if name != "score_only"}
GRADE = Keywords("grade", "dataset", DRAWING | {name: PARAMETERS["solve"][name] for name in READING})
BATCH_SIZE = 1024
MOST_MISSES = 10


class Interval(NamedTuple):
    """Wilson's. It holds the true share with 95% confidence, if the positions are a random sample."""

    least: float
    most: float

    def __str__(self) -> str:
        return f"{self.least:.1%} to {self.most:.1%}"


@dataclass(frozen=True)
class Tally:
    """An agent's moves. `critical` counts the positions in which some column is a blunder."""

    positions: int
    best: int
    good: int
    blunders: int
    critical: int
    illegal: int = 0

    @property
    def best_rate(self) -> float:
        return self.best / max(self.positions, 1)

    @property
    def blunder_rate(self) -> float:
        return self.blunders / max(self.positions, 1)

    @property
    def best_interval(self) -> Interval:
        return Interval(*perform("interval", count=self.best, positions=self.positions))

    @property
    def blunder_interval(self) -> Interval:
        return Interval(*perform("interval", count=self.blunders, positions=self.positions))


@dataclass(frozen=True)
class Miss:
    """A blunder or an illegal answer. `index` is the row of `positions`, or of the drawn data set."""

    index: int
    game: Game
    column: Any
    """The agent's move, or None if it is illegal, as is then `score_after`."""
    score: int
    score_after: int | None
    best_columns: Moves


@dataclass(frozen=True)
class Grade:
    """`by_ply` has a Tally for each number of stones that the board held when the agent moved."""

    by_ply: dict[int, Tally]
    total: Tally
    skipped: int = 0
    """The positions that were given but not graded, since they are finished, illegal or unknown."""
    worst: tuple[Miss, ...] = field(default=(), repr=False)
    """Up to ten positions: illegal answers first, and then the blunders that lose the most score."""

    def __str__(self) -> str:
        lines = ["ply  positions    best  blunders" + ("  illegal" if self.total.illegal else "")]
        for ply, tally in [*self.by_ply.items(), ("all", self.total)]:
            line = f"{ply:>3} {tally.positions:10} {tally.best_rate:7.1%} {tally.blunder_rate:9.1%}"
            lines.append(line + (f" {tally.illegal:8}" if self.total.illegal else ""))
        return "\n".join(lines)


@dataclass(frozen=True)
class Exam:
    """The positions to ask about, with the mover's score after each move."""

    rules: Rules
    indices: Sequence[int]
    stones: Sequence[int]
    scores: Sequence[Sequence[int]]
    game: Callable[[int], Game]
    """From a place in these lists."""
    stack: Callable[[slice], Any] | None = None
    """The caller's own arrays."""
    skipped: int = 0


def drawn_exam(given: Mapping[str, Any]) -> tuple[Exam, LimitError | None]:
    split = given.get("split") or ("any" if given.get("all") else "test")
    asking, limit = Asking(DATASET, {**given, "split": split}), None
    rows: list[dict[str, Any]] = []
    try:
        rows.extend(asking.rows())
    except LimitError as error:
        limit = error
    except InputError:
        if not any(note["code"].startswith("too_few") for note in asking.document.notes):
            raise
    if not rows:
        raise limit or InputError(
            "no such position is there to grade; by default one in eight is held out for that"
        )
    rules = Solver(
        **{name: given[name] for name in ("board", "connect", "no_gravity") if name in given}
    )._rules
    scores = [
        [FULL_COLUMN if score is None else score for name, score in row.items() if name.startswith("score_")]
        for row in rows
    ]
    stones = [row["stones"] for row in rows]
    return Exam(
        rules, range(len(rows)), stones, scores, lambda place: game(rows[place]["moves"], **rules.keywords())
    ), limit


def labelled_exam(positions: Arrays) -> Exam:
    if positions.scores.shape[1] == 0:
        raise InputError("a grade needs the scores of the moves, which score_only leaves out")
    if not positions:
        raise InputError(
            'there are no positions; a data set has rows for tests only with split="any" or "test"'
        )
    if isinstance(positions, Labels) and positions.weak:
        raise InputError("weak labels do not tell the best moves from the good ones; give their boards")
    indices = (positions.score != UNKNOWN).nonzero()[0]
    known, rules = positions[indices], positions.rules
    return Exam(
        rules,
        indices.tolist(),
        known.stones.tolist(),
        known.scores.tolist(),
        lambda place: game(known.boards[place], **rules.keywords()),
        lambda places: known.boards[places].copy(),
        len(positions) - len(known),
    )


def own_exam(positions: Any, given: Mapping[str, Any]) -> tuple[Exam, LimitError | None]:
    solver = Solver(**given)
    if (
        not hasattr(positions, "shape")
        and isinstance(positions, Iterable)
        and not isinstance(positions, Sequence | Mapping)
    ):
        positions = list(positions)
    table, ending = solver._table(positions, Wanted.MOVE_SCORES, {}, strict=False)
    if ending and not isinstance(ending, LimitError):
        raise ending
    rules, stones = table.rules, table.column(Table.STONES)
    scores = list(zip(*(table.column(Table.FIRST_MOVE + slot) for slot in range(rules.slots)), strict=True))
    indices = [index for index, row in enumerate(scores) if row[0] != UNKNOWN]
    reading = rules.keywords() | {name: given[name] for name in READING if name in given}
    is_stack = len(getattr(positions, "shape", ())) > 1
    return Exam(
        rules,
        indices,
        [stones[index] for index in indices],
        [scores[index] for index in indices],
        lambda place: game(positions[indices[place]], **reading),
        (lambda places: positions[indices[places]]) if is_stack else None,
        len(scores) - len(indices),
    ), ending if isinstance(ending, LimitError) else None


@functools.cache
def slots_by_name(rules: Rules) -> dict[Any, int]:
    return {move: slot for slot, move in enumerate(rules.moves(range(rules.slots)))}


def slot_of(answer: Any, rules: Rules, scores: Sequence[int]) -> int:
    """The move that an answer names, or -1. Of a policy, the greatest entry, and of equals an open one."""
    if isinstance(answer, str):
        return slots_by_name(rules).get(answer, -1)
    try:
        shape, values = flattened(answer)
    except InputError:
        return -1
    if not all(hasattr(value, "__float__") and value == value for value in values):
        return -1
    if not shape:
        return int(values[0]) if not isinstance(values[0], bool) and values[0] in range(rules.slots) else -1
    if len(values) != rules.slots:
        return slot_of(values[0], rules, scores) if len(values) == 1 else -1
    return max(range(rules.slots), key=lambda slot: (values[slot], scores[slot] != FULL_COLUMN))


def answers_in_batches(agent: Callable[[Any], Any], exam: Exam) -> list[Any]:
    import numpy as np

    answers: list[Any] = []
    for first in range(0, len(exam.indices), BATCH_SIZE):
        places = range(first, min(first + BATCH_SIZE, len(exam.indices)))
        if exam.stack:
            given = agent(exam.stack(slice(places.start, places.stop)))
        else:
            given = agent(np.stack([exam.game(place).board.array() for place in places]))
        given = given.tolist() if hasattr(given, "tolist") else given
        if not isinstance(given, Sequence) or len(given) != len(places):
            raise InputError(
                f"the agent must return a column or a policy for each of its {len(places)} boards"
            )
        answers += given
    return answers


def worst_of(exam: Exam, slots: Sequence[int]) -> tuple[Miss, ...]:
    losses = {}
    for place, (slot, scores) in enumerate(zip(slots, exam.scores, strict=True)):
        best, after = max(scores), FULL_COLUMN if slot < 0 else scores[slot]
        if after == FULL_COLUMN:
            losses[place] = -FULL_COLUMN
        elif after < best and after * best <= 0:
            losses[place] = best - after

    def miss(place: int) -> Miss:
        slot, scores = slots[place], exam.scores[place]
        best = exam.rules.moves(each for each, score in enumerate(scores) if score == max(scores))
        is_legal = losses[place] != -FULL_COLUMN
        column, after = (exam.rules.moves([slot])[0], scores[slot]) if is_legal else (None, None)
        return Miss(exam.indices[place], exam.game(place), column, max(scores), after, tuple(best))

    # A replay buffer holds its commonest position many times over.
    misses: dict[str, Miss] = {}
    for found in map(miss, sorted(losses, key=losses.__getitem__, reverse=True)):
        misses.setdefault(found.game.board, found)
        if len(misses) == MOST_MISSES:
            break
    return tuple(misses.values())


def judge(exam: Exam, answers: Sequence[Any]) -> Grade:
    slots = [slot_of(answer, exam.rules, scores) for answer, scores in zip(answers, exam.scores, strict=True)]
    numbers = array("h")
    for stones, slot, scores in zip(exam.stones, slots, exam.scores, strict=True):
        numbers.extend((stones, slot, *scores))
    rows = dict(perform("grade", numbers.tobytes(), slots=exam.rules.slots))
    total = Tally(*map(sum, zip(*rows.values(), strict=True)))
    return Grade({ply: Tally(*row) for ply, row in rows.items()}, total, exam.skipped, worst_of(exam, slots))


@takes(GRADE)
def grade(
    agent: Callable[[Any], Any],
    n: int | None = None,
    *,
    positions: Arrays | Array | Iterable[Position] | None = None,
    batched: bool = False,
    **keywords: Unpack[k.Grade],
) -> Grade:
    """Judge an agent's move in each of `positions`, or else in `n` that `dataset` holds out for tests.

    The agent is called in this thread with a Game, and returns a column from 0 or a policy, whose
    greatest entry is its move. If it is `batched`, it gets a stack of boards and returns one of those for
    each: rows of `positions` if that is an array, and otherwise boards as `Arrays` has them. An answer
    that cannot be played is counted as illegal. Where fewer than `n` positions exist, it is judged on all.

    A LimitError has the grade of the positions that were solved by then as `partial`.
    """
    given = {name: value for name, value in {"n": n, **keywords}.items() if value is not None}
    GRADE.check(given)
    heeded = DRAWING if positions is None else () if isinstance(positions, Arrays) else SOLVER.parameters
    for name in given:
        if name not in heeded and name not in WATCHING:
            raise InputError(
                f"{name} needs positions" if positions is None else f"{name} does not go with these positions"
            )
    if isinstance(positions, Arrays):
        exam, limit = labelled_exam(positions), None
    else:
        exam, limit = drawn_exam(given) if positions is None else own_exam(positions, given)
    if not exam.indices:
        raise limit or InputError("none of the positions is of a game that goes on")
    if batched:
        found = judge(exam, answers_in_batches(agent, exam))
    else:
        found = judge(exam, [agent(exam.game(place)) for place in range(len(exam.indices))])
    if limit:
        limit.partial = found
        raise limit
    return found
