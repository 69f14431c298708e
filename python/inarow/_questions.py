"""A function for each question. Its keywords are the question's declared parameters."""

from __future__ import annotations

import dataclasses
import operator
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

from inarow._asking import Asking, Document
from inarow._declared import RULES, Keywords, takes
from inarow._engines import Solver
from inarow._errors import Error, InputError
from inarow._labels import Arrays
from inarow._library import FULL_COLUMN, Wanted
from inarow._packing import Rules
from inarow._positions import Board, Game, Moves, Position, read_size, replay
from inarow._results import (
    Book,
    Chance,
    CountRow,
    Estimate,
    ExplainedMove,
    Explanation,
    Labelled,
    Legality,
    Puzzle,
    Review,
    ReviewedMove,
    Ruling,
    Sample,
    Shortest,
    Slide,
    Solution,
    Survey,
    Threat,
    from_zero,
    read_count,
    read_moves,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from inarow import _keywords as k

Size: TypeAlias = str | tuple[int, int]
Sizes: TypeAlias = tuple[range, int | range] | tuple[int, range]

COUNT = Keywords.of("count", "count")
SAMPLE = Keywords.of("sample", "sample")
LIST = Keywords.of("list_positions", "list")
LEGAL = Keywords.of("legal", "legal")
REFEREE = Keywords.of("referee", "referee")
SOLVE = Keywords.of("solve", "solve")
BOOK = Keywords.of("book", "book")
REVIEW = Keywords.of("review", "review")
EXPLAIN = Keywords.of("explain", "explain")
DATASET = Keywords.of("dataset", "dataset")
PUZZLES = Keywords.of("puzzles", "puzzles")
SHORTEST = Keywords.of("shortest", "shortest")
SURVEY = Keywords.of("survey", "survey")


def moves_of(row: dict[str, Any], name: str, first: int = 1) -> Moves | None:
    """Takes the moves out of a row that has a board."""
    text = row.pop(name, None)
    return None if text is None else read_moves(text, Board(row["board"]).width, first)


@overload
def count(
    *,
    board: Size | None = None,
    by: None = None,
    random_play: Literal[False] = False,
    estimate: Literal[False] = False,
    **keywords: Unpack[k.Count],
) -> int: ...
@overload
def count(*, board: Sizes, by: None = None, **keywords: Unpack[k.Count]) -> list[CountRow]: ...
@overload
def count(
    *,
    board: Size | Sizes | None = None,
    by: str | Sequence[str],
    random_play: Literal[False] = False,
    estimate: Literal[False] = False,
    **keywords: Unpack[k.Count],
) -> list[CountRow]: ...
@overload
def count(
    *, board: Size | Sizes | None = None, random_play: Literal[True], **keywords: Unpack[k.Count]
) -> list[Chance]: ...
@overload
def count(
    *,
    board: Size | None = None,
    by: str | Sequence[str] | None = None,
    estimate: Literal[True],
    **keywords: Unpack[k.Count],
) -> Estimate: ...
@takes(COUNT)
def count(
    *,
    board: Size | Sizes | None = None,
    by: str | Sequence[str] | None = None,
    random_play: bool = False,
    estimate: bool = False,
    **keywords: Unpack[k.Count],
) -> Any:
    """Count positions, or with `games` sequences of moves: an int, or with `by` the rows of a table.

    `random_play` gives a Chance for each outcome. A range of boards, such as `(range(1, 21), 4)`, gives
    the rows of each in turn, and a LimitError has those that were known by then as `partial`.
    """
    given = {"board": board, "by": by or None, "random_play": random_play, "estimate": estimate, **keywords}

    def read(reply: Document) -> Any:
        if "count" in reply.members:
            return read_count(reply.members["count"])
        if estimate:
            return Estimate.from_row(reply.rows[0])
        return [(Chance if random_play else CountRow).from_row(row) for row in reply.rows]

    return Asking(COUNT, given).whole(read)


def to_sample(row: dict[str, Any]) -> Sample:
    return Sample.from_row(row, moves=moves_of(row, "game"))


@takes(SAMPLE)
def sample(n: int | None = None, **keywords: Unpack[k.Sample]) -> Iterator[Sample]:
    """Draw `n` uniformly random positions, under the conditions of `count`. A board may come twice."""
    return Asking(SAMPLE, {"n": n, **keywords}).stream(to_sample)


@takes(LIST)
def list_positions(**keywords: Unpack[k.List]) -> Iterator[Sample]:
    """Give every position behind a count, in alphabetical order."""
    return Asking(LIST, keywords).stream(to_sample)


@takes(LEGAL)
def legal(position: Position, **keywords: Unpack[k.Legal]) -> Legality:
    """Say whether a board or a list of moves is a position, with a game that reaches it or the reason."""

    def read(reply: Document) -> Legality:
        (row,) = reply.rows
        moves = moves_of(row, "game", reply.first_column)
        own = {name: row[name] for name in ("legal", "board", "reason")}
        return Legality.from_row(own, moves=(moves or ()) if row["legal"] == "yes" else None)

    return Asking(LEGAL, keywords, position).whole(read)


@takes(REFEREE)
def referee(position: Position, **keywords: Unpack[k.Referee]) -> Ruling:
    """Say who has won, whose turn it is, or which move is illegal."""
    return Asking(REFEREE, keywords, position).whole(lambda reply: Ruling.from_row(reply.rows[0]))


@overload
def solve(
    position: Position = (), *, estimate: Literal[False] = False, **keywords: Unpack[k.Solve]
) -> Solution: ...
@overload
def solve(position: Position = (), *, estimate: Literal[True], **keywords: Unpack[k.Solve]) -> Estimate: ...
@takes(SOLVE)
def solve(position: Position = (), *, estimate: bool = False, **keywords: Unpack[k.Solve]) -> Any:
    """Say who wins a position, and how. For more than one, a Solver is quicker."""

    def read(reply: Document) -> Solution | Estimate:
        (row,), first = reply.rows, reply.first_column
        if estimate:
            return Estimate.from_row(row)
        row["board"] = row.pop("position")
        return Solution.from_row(row, first, moves=moves_of(row, "moves", first))

    return Asking(SOLVE, {"estimate": estimate, **keywords}, position).whole(read)


@takes(BOOK)
def book(file: str | os.PathLike[str], **keywords: Unpack[k.Book]) -> Book:
    """Build an opening book in `file`, or carry on with the one that is there."""
    return Asking(BOOK, {"file": file, **keywords}).whole(lambda reply: Book.from_row(reply.rows[0]))


def rules_of(reply: Document) -> Rules:
    question = reply.question
    return Rules(*read_size(question["board"]), question["connect"], not question.get("no_gravity"))


@takes(REVIEW)
def review(moves: Position, **keywords: Unpack[k.Review]) -> Review:
    """Judge each move of a game: best if it keeps the score, good if it keeps the outcome, or a blunder.

    It works from the last move back. A LimitError has a Review as `partial`, whose first moves are unknown.
    """

    def read(reply: Document) -> Review:
        rules, first = rules_of(reply), reply.first_column
        game = replay(rules, read_moves(reply.members["moves"], rules.width, first))
        judged = tuple(ReviewedMove.from_row(row, first) for row in reply.rows)
        return Review.from_row({"deciding_move": reply.members["deciding_move"]}, moves=judged, game=game)

    return Asking(REVIEW, keywords, moves).whole(read)


@takes(EXPLAIN)
def explain(
    position: Position = (), *, move: int | str | None = None, **keywords: Unpack[k.Explain]
) -> Explanation:
    """Give the threats on the board, and why each move wins or loses, or only `move`."""

    def read(reply: Document) -> Explanation:
        found, first = reply.members, reply.first_column
        board = Board(found["position"])
        return Explanation(
            board,
            read_moves(found["moves"], board.width, first),
            found["to_move"],
            tuple(Threat.from_row(each, first) for each in found["threats"]),
            tuple(ExplainedMove.from_row(row, first) for row in reply.rows),
        )

    if move is None or isinstance(move, str):
        return Asking(EXPLAIN, {"move": move, **keywords}, position).whole(read)
    try:
        typed = operator.index(move) + (0 if keywords.get("zero_based") else 1)
        return Asking(EXPLAIN, {"move": typed, **keywords}, position).whole(read)
    except InputError as error:
        if error.parameter == "move":
            error.args = (f"move must be an open column, from 0, or without gravity a cell, not {move}",)
        raise


def to_labelled(row: dict[str, Any]) -> Labelled:
    scores = tuple(row.pop(name) for name in list(row) if name.startswith("score_"))
    return Labelled.from_row(row, moves=moves_of(row, "moves"), scores=scores)


@takes(DATASET)
def dataset(n: int | None = None, **keywords: Unpack[k.Dataset]) -> Iterator[Labelled]:
    """Give `n` distinct positions with every column's score, spread evenly over a range of stones."""
    return Asking(DATASET, {"n": n, **keywords}).stream(to_labelled)


def to_arrays(rows: list[dict[str, Any]], given: Mapping[str, Any]) -> Arrays:
    import numpy as np

    solver = Solver(**{name: given[name] for name in RULES if name in given}, no_book=True)
    table, _ = solver._table([row["board"] for row in rows], Wanted.GAME, {}, strict=True)
    read = table.labels(not given.get("score_only"))
    read.score[:] = [row["score"] for row in rows]
    scores = (score for row in rows for name, score in row.items() if name.startswith("score_"))
    read.scores.flat[:] = np.fromiter((FULL_COLUMN if score is None else score for score in scores), np.int16)
    return Arrays(*(getattr(read, each.name) for each in dataclasses.fields(Arrays)))


@takes(DATASET)
def dataset_arrays(n: int | None = None, **keywords: Unpack[k.Dataset]) -> Arrays:
    """Give the positions of `dataset` as numpy arrays. An error has those before it as `partial`."""
    return gather(Asking(DATASET, {"n": n, **keywords}), keywords)


def gather(asking: Asking, given: Mapping[str, Any]) -> Arrays:
    """A piece at a time, since a row takes thirty times the memory of its part of the arrays."""
    import numpy as np

    pieces: list[Arrays] = []
    rows: list[dict[str, Any]] = []

    def joined() -> Arrays:
        pieces.append(to_arrays(rows, given))
        names = [name for name, each in vars(pieces[0]).items() if hasattr(each, "ndim")]
        whole: dict[str, Any] = {
            name: np.concatenate([vars(piece)[name] for piece in pieces]) for name in names
        }
        return dataclasses.replace(pieces[0], **whole)

    try:
        for row in asking.rows():
            rows.append(row)
            if len(rows) == 8192:
                pieces.append(to_arrays(rows, given))
                rows.clear()
    except Error as error:
        if pieces or rows:
            error.partial = joined()
        raise
    return joined()


@takes(PUZZLES)
def puzzles(n: int | None = None, **keywords: Unpack[k.Puzzles]) -> Iterator[Puzzle]:
    """Make `n` puzzles of play with `win_in`, or sliding boards with `black`, `white` and `distance`."""
    asking = Asking(PUZZLES, {"n": n, **keywords})
    return asking.stream(lambda row: Puzzle.from_row(row, moves=moves_of(row, "moves")))


@takes(SHORTEST)
def shortest(board: Position, **keywords: Unpack[k.Shortest]) -> Shortest:
    """Find the fewest slides that make a line. A LimitError has what was known by then as `partial`."""

    def read(reply: Document) -> Shortest:
        found = reply.members
        slides = found.get("moves")
        moves = slides and [
            Slide(each["colour"], from_zero(each["from"]), from_zero(each["to"])) for each in slides
        ]
        return Shortest.from_row(
            found, board=Board(reply.question["board"]), moves=None if moves is None else tuple(moves)
        )

    return Asking(SHORTEST, keywords, board.board if isinstance(board, Game) else board).whole(read)


@takes(SURVEY)
def survey(**keywords: Unpack[k.Survey]) -> Survey:
    """Solve every sliding board of a family, and count the boards at each distance."""

    def read(reply: Document) -> Survey:
        boards, found = {row["distance"]: int(row["boards"]) for row in reply.rows}, reply.members
        unsolvable = boards.pop("none", 0)
        hardest = (
            (tuple(map(Board, found["hardest"])), int(found["hardest_classes"])) if "hardest" in found else ()
        )
        return Survey(tuple(boards.values()), unsolvable, *hardest)

    return Asking(SURVEY, keywords).whole(read)
