"""Exact answers about Connect Four and other k-in-a-row games.

Integers are columns from 0. A string of digits counts from 1, as on the command line.
"""

from inarow import _declared, _others
from inarow._asking import Reply, ask
from inarow._engines import Choice, Player, Solver
from inarow._errors import CheckError, Error, InputError, InputWarning, Interrupted, LimitError, StorageError
from inarow._grading import Grade, Interval, Miss, Tally, grade
from inarow._labels import Arrays, Labels, Targets
from inarow._library import FULL_COLUMN, UNKNOWN, Progress
from inarow._others import *  # noqa: F403
from inarow._positions import Board, Game, Position, game
from inarow._questions import (
    book,
    count,
    dataset,
    dataset_arrays,
    explain,
    legal,
    list_positions,
    puzzles,
    referee,
    review,
    sample,
    shortest,
    solve,
    survey,
)
from inarow._results import (
    Answer,
    Book,
    Cell,
    Chance,
    CountRow,
    Estimate,
    ExplainedMove,
    Explanation,
    Labelled,
    Legality,
    Puzzle,
    Result,
    Review,
    ReviewedMove,
    Ruling,
    Sample,
    Shortest,
    Slide,
    Solution,
    Survey,
    Threat,
)

__version__: str = _declared.DECLARED["version"]
__all__ = [
    "FULL_COLUMN",
    "UNKNOWN",
    "Answer",
    "Arrays",
    "Board",
    "Book",
    "Cell",
    "Chance",
    "CheckError",
    "Choice",
    "CountRow",
    "Error",
    "Estimate",
    "ExplainedMove",
    "Explanation",
    "Game",
    "Grade",
    "InputError",
    "InputWarning",
    "Interrupted",
    "Interval",
    "Labelled",
    "Labels",
    "Legality",
    "LimitError",
    "Miss",
    "Player",
    "Position",
    "Progress",
    "Puzzle",
    "Reply",
    "Result",
    "Review",
    "ReviewedMove",
    "Ruling",
    "Sample",
    "Shortest",
    "Slide",
    "Solution",
    "Solver",
    "StorageError",
    "Survey",
    "Tally",
    "Targets",
    "Threat",
    "ask",
    "book",
    "count",
    "dataset",
    "dataset_arrays",
    "explain",
    "game",
    "grade",
    "legal",
    "list_positions",
    "puzzles",
    "referee",
    "review",
    "sample",
    "shortest",
    "solve",
    "survey",
]
__all__ += _others.__all__

# Tracebacks and pickles name the package, not the private module.
for _error in (CheckError, Error, InputError, InputWarning, Interrupted, LimitError, StorageError):
    _error.__module__ = __name__
