"""A function for each question. Its keywords are the question's declared parameters."""

from __future__ import annotations

import json
import os
from array import array
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

from inarow import _native
from inarow._asking import document, pieces, rows
from inarow._declared import LIMITS, Keywords, size_of, takes
from inarow._errors import LimitError
from inarow._jobs import finish
from inarow._positions import CELL_NUMBERS, Board, Game, Position, plain, replay, to_game, with_rules
from inarow._results import (
    FULL_COLUMN,
    Arrays,
    Book,
    Chance,
    CountRow,
    Estimate,
    Labelled,
    Legality,
    Moves,
    Puzzle,
    Review,
    ReviewedMove,
    Ruling,
    Sample,
    Shortest,
    Slide,
    Solution,
    Survey,
    from_zero,
    read_count,
    read_moves,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from inarow import _keywords as k

Size: TypeAlias = str | tuple[int, int]
Sizes: TypeAlias = tuple[range, int | range] | tuple[int, range]

GAME = Keywords.of("game", "solve", ["board", "connect", "first_player", *LIMITS])
COUNT = Keywords.of("count", "count")
SAMPLE = Keywords.of("sample", "sample")
LIST = Keywords.of("list_positions", "list")
LEGAL = Keywords.of("legal", "legal")
REFEREE = Keywords.of("referee", "referee")
SOLVE = Keywords.of("solve", "solve")
BOOK = Keywords.of("book", "book")
REVIEW = Keywords.of("review", "review")
DATASET = Keywords.of("dataset", "dataset")
PUZZLES = Keywords.of("puzzles", "puzzles")
SHORTEST = Keywords.of("shortest", "shortest")
SURVEY = Keywords.of("survey", "survey")


def moves_of(row: dict[str, Any], name: str, first: int = 1) -> Moves | None:
    """Takes the moves out of a row that has a board."""
    text = row.pop(name, None)
    return None if text is None else read_moves(text, Board(row["board"]).width > 9, first)


@takes(GAME)
def game(position: Position = (), **keywords: Unpack[k.Game]) -> Game:
    """Read a position of the drop game. For a board, the moves are those of some game that reaches it."""
    given = with_rules(position, keywords, GAME.parameters)
    return to_game(finish(_native.read(plain(position), GAME.read(given)), given))


def read_counts(text: str, random_play: bool = False, estimate: bool = False) -> Any:
    reply = json.loads(text)
    if "rows" not in reply:
        return read_count(reply["count"])
    if estimate:
        return Estimate.from_row(reply["rows"][0])
    return [(Chance if random_play else CountRow).from_row(row) for row in reply["rows"]]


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
    text = ""
    try:
        for piece in pieces(COUNT, given):
            text += piece
    except LimitError as error:
        if text:
            error.limit, error.partial = json.loads(text)["limit"], read_counts(text, random_play)
        raise
    return read_counts(text, random_play, estimate)


def samples(keywords: Keywords, given: Mapping[str, Any]) -> Iterator[Sample]:
    return (Sample.from_row(row, moves=moves_of(row, "game")) for row in rows(keywords, given))


@takes(SAMPLE)
def sample(n: int | None = None, **keywords: Unpack[k.Sample]) -> Iterator[Sample]:
    """Draw `n` uniformly random positions, under the conditions of `count`. A board may come twice."""
    return samples(SAMPLE, {"n": n, **keywords})


@takes(LIST)
def list_positions(**keywords: Unpack[k.List]) -> Iterator[Sample]:
    """Give every position behind a count, in alphabetical order."""
    return samples(LIST, keywords)


def judge(keywords: Keywords, given: Mapping[str, Any], position: Position) -> tuple[dict[str, Any], int]:
    """The row, and its first column. Numbers go as they are, since an illegal move is an answer here."""
    if isinstance(position, Game) and not position.moves:
        position = position.board
    elif plain(position) == (0, []):  # To these questions, no text is no input.
        width, height = size_of(given)
        position = "/".join(["O" * width] * height)
    numeric = not isinstance(position, Game) and not isinstance(plain(position), str)
    return document(keywords, given, position, ("zero-based", str(numeric)))["rows"][0], 0 if numeric else 1


@takes(LEGAL)
def legal(position: Position, **keywords: Unpack[k.Legal]) -> Legality:
    """Say whether a board or a list of moves is a position, with a game that reaches it or the reason."""
    row, first = judge(LEGAL, keywords, position)
    moves = moves_of(row, "game", first)
    return Legality.from_row(row, moves=(moves or ()) if row["legal"] == "yes" else None)


@takes(REFEREE)
def referee(position: Position, **keywords: Unpack[k.Referee]) -> Ruling:
    """Say who has won, whose turn it is, or which move is illegal."""
    return Ruling.from_row(judge(REFEREE, keywords, position)[0])


@takes(SOLVE)
def solve(position: Position = (), **keywords: Unpack[k.Solve]) -> Solution:
    """Say who wins a position, and how. For more than one, a Solver is quicker."""
    row = document(SOLVE, keywords, position)["rows"][0]
    row["board"] = row.pop("position")
    return Solution.from_row(row, moves=moves_of(row, "moves"))


@takes(BOOK)
def book(file: str | os.PathLike[str], **keywords: Unpack[k.Book]) -> Book:
    """Build an opening book in `file`, or carry on with the one that is there."""
    return Book.from_row(document(BOOK, {"file": file, **keywords})["rows"][0])


@takes(REVIEW)
def review(moves: Position, **keywords: Unpack[k.Review]) -> Review:
    """Judge each move of a game: best if it keeps the score, good if it keeps the outcome, or a blunder."""
    reply = document(REVIEW, keywords, moves)
    question = reply["question"]
    width, height = map(int, question["board"].split("x"))
    played = width, height, question["connect"], read_moves(reply["moves"], width > 9)
    judged = tuple(map(ReviewedMove.from_row, reply["rows"]))
    return Review(judged, reply["deciding_move"], None if question.get("no_gravity") else replay(played))


def labelled(row: dict[str, Any]) -> Labelled:
    scores = tuple(row.pop(name) for name in list(row) if name.startswith("score_"))
    return Labelled.from_row(row, moves=moves_of(row, "moves"), scores=scores)


@takes(DATASET)
def dataset(n: int | None = None, **keywords: Unpack[k.Dataset]) -> Iterator[Labelled]:
    """Give `n` distinct positions with every column's score, spread evenly over a range of stones."""
    return map(labelled, rows(DATASET, {"n": n, **keywords}))


@takes(DATASET)
def dataset_arrays(n: int | None = None, **keywords: Unpack[k.Dataset]) -> Arrays:
    """Give the positions of `dataset` as numpy arrays."""
    import numpy as np

    cells, labels = bytearray(), array("h")
    for each in dataset(n, **keywords):
        cells += each.board.encode().translate(CELL_NUMBERS, b"/")
        labels.extend(
            [each.stones, each.score, *(FULL_COLUMN if score is None else score for score in each.scores)]
        )
    width, height = size_of(keywords)
    table = np.array(labels, np.int16).reshape(-1, 2 if keywords.get("score_only") else 2 + width)
    stones, score, scores = table[:, 0].copy(), table[:, 1].copy(), table[:, 2:].copy()
    boards = np.frombuffer(cells, np.int8).reshape(-1, height, width)
    return Arrays(boards, stones, (1 + stones % 2).astype(np.int8), score, scores)


@takes(PUZZLES)
def puzzles(n: int | None = None, **keywords: Unpack[k.Puzzles]) -> Iterator[Puzzle]:
    """Make `n` drop puzzles with `win_in`, or sliding boards with `black`, `white` and `distance`."""
    return (Puzzle.from_row(row, moves=moves_of(row, "moves")) for row in rows(PUZZLES, {"n": n, **keywords}))


def to_shortest(text: str) -> Shortest:
    reply = json.loads(text)
    board = reply.pop("question")["board"]
    del reply["version"], reply["command"]
    slides = [
        Slide(each["colour"], from_zero(each["from"]), from_zero(each["to"]))
        for each in reply.get("moves", ())
    ]
    return Shortest.from_row(reply, board=Board(board), moves=tuple(slides) if "moves" in reply else None)


@takes(SHORTEST)
def shortest(board: Position, **keywords: Unpack[k.Shortest]) -> Shortest:
    """Find the fewest slides that make a line. A LimitError has what was known by then as `partial`."""
    text = ""
    try:
        for piece in pieces(SHORTEST, keywords, board.board if isinstance(board, Game) else board):
            text += piece
    except LimitError as error:
        error.partial = to_shortest(text) if text else None
        raise
    return to_shortest(text)


@takes(SURVEY)
def survey(**keywords: Unpack[k.Survey]) -> Survey:
    """Solve every sliding board of a family, and count the boards at each distance."""
    reply = document(SURVEY, keywords)
    boards = {row["distance"]: int(row["boards"]) for row in reply["rows"]}
    unsolvable = boards.pop("none", 0)
    if "hardest" not in reply:
        return Survey(tuple(boards.values()), unsolvable)
    return Survey(
        tuple(boards.values()), unsolvable, tuple(map(Board, reply["hardest"])), int(reply["hardest_classes"])
    )
