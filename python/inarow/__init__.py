"""Exact answers about Connect Four and other k-in-a-row games.

Integers are columns from 0. A string of digits counts from 1, as on the command line.
"""

from inarow import _native
from inarow._asking import Reply, ask
from inarow._engines import Choice, Grade, Player, Solver, Tally, grade
from inarow._errors import CheckError, Error, InputError, InputWarning, Interrupted, LimitError, StorageError
from inarow._jobs import Progress
from inarow._positions import Board, Game, Position
from inarow._questions import (
    book,
    count,
    dataset,
    dataset_arrays,
    game,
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
    FULL_COLUMN,
    Arrays,
    Book,
    Cell,
    Chance,
    CountRow,
    Estimate,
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
)

__version__: str = _native.version()
__all__ = [
    "FULL_COLUMN",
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
    "Game",
    "Grade",
    "InputError",
    "InputWarning",
    "Interrupted",
    "Labelled",
    "Legality",
    "LimitError",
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
    "ask",
    "book",
    "count",
    "dataset",
    "dataset_arrays",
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

# Tracebacks and pickles name the package, not the private module.
for _error in (CheckError, Error, InputError, InputWarning, Interrupted, LimitError, StorageError):
    _error.__module__ = __name__
