"""Boards and games."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, get_args

from inarow._declared import LIMITS, READING, RULES, Keywords, takes
from inarow._library import Engine, Wanted, perform
from inarow._packing import Rules, pack, pack_game

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from inarow import _keywords as k

Colour: TypeAlias = Literal["black", "white"]
Outcome: TypeAlias = Literal["black", "white", "draw", "ongoing"]
Moves: TypeAlias = tuple[Any, ...]
"""Columns from 0, or without gravity, cells such as "b2"."""

OUTCOMES = get_args(Outcome)
CELL_NUMBERS = bytes.maketrans(b"OBW", b"\0\1\2")
GAME = Keywords.of("game", "solve", [*RULES, *READING, "column", "scores", *LIMITS])


class Board(str):
    """A board as its line of text, top row first: "BWBO/WBWB/BWBW/WBWO". A notebook draws it."""

    __slots__ = ()

    @property
    def width(self) -> int:
        return len(self.partition("/")[0])

    @property
    def height(self) -> int:
        return self.count("/") + 1

    def array(self) -> NDArray[np.int8]:
        """Of shape (height, width), top row first: 0 is empty, 1 Black and 2 White."""
        import numpy as np

        cells = bytearray(self.encode().translate(CELL_NUMBERS, b"/"))
        return np.frombuffer(cells, np.int8).reshape(self.height, self.width)

    def _repr_svg_(self, caption: str = "") -> str:
        return str(perform("draw", self.encode(), caption=caption))


@dataclass(frozen=True)
class Game:
    """A game so far, as `inarow.game` makes it."""

    moves: Moves
    board: Board
    connect: int
    to_move: Colour
    outcome: Outcome
    legal_moves: Moves = field(repr=False)
    gravity: bool = field(default=True, repr=False)

    def play(self, column: int | str) -> Game:
        """The game after one more move."""
        return replay(self._rules(), (*self.moves, column))

    def _rules(self) -> Rules:
        return Rules(self.board.width, self.board.height, self.connect, self.gravity)

    def _packed(self) -> bytes:
        return pack_game(self._rules(), self.moves)

    def _repr_svg_(self) -> str:
        captions = {"ongoing": f"{self.to_move.title()} to move", "draw": "A draw"}
        return self.board._repr_svg_(captions.get(self.outcome, f"{self.outcome.title()} has won"))


class Array(Protocol):
    """An array of numpy, PyTorch or JAX."""

    @property
    def shape(self) -> Any: ...
    def tolist(self) -> Any: ...


class State(Protocol):
    """A state of OpenSpiel."""

    def get_game(self) -> Any: ...
    def history(self) -> Any: ...


Position: TypeAlias = str | Game | Sequence[Any] | Mapping[str, Any] | Array | State


def to_game(numbers: list[int]) -> Game:
    """From what Engine::examine gives."""
    width, height, connect, gravity, outcome, count, *slots = numbers
    rules, played = Rules(width, height, connect, bool(gravity)), slots[:count]
    cells, landing = bytearray(b"O" * width + b"/") * height, [height - 1] * width
    for number, slot in enumerate(played):
        row, column = (landing[slot], slot) if gravity else divmod(slot, width)
        landing[column] -= 1
        cells[row * (width + 1) + column] = b"BW"[number % 2]
    moves, legal = tuple(rules.moves(played)), tuple(rules.moves(slots[count:]))
    board = Board(cells[:-1].decode())
    return Game(moves, board, connect, OUTCOMES[count % 2], OUTCOMES[outcome], legal, rules.gravity)


@functools.lru_cache(maxsize=64)
def reader(arguments: tuple[tuple[str, str], ...]) -> Engine:
    """It has no state, so threads may share it."""
    return Engine({"question": GAME.question, "arguments": arguments}, None)


def replay(rules: Rules, moves: Sequence[Any]) -> Game:
    return to_game(reader(()).examine(Wanted.GAME, pack_game(rules, moves), {}))


@functools.lru_cache(maxsize=64)
def read_size(text: str) -> tuple[int, int]:
    width, height = perform("check", question="solve", arguments=[("board", text)])["board"].split("x")
    return int(width), int(height)


def size_in(request: Mapping[str, Any]) -> tuple[int, int] | None:
    """The width and the height, if the arguments give them."""
    return next((read_size(text) for name, text in request["arguments"] if name == "board"), None)


@takes(GAME)
def game(position: Position = (), **keywords: Unpack[k.Game]) -> Game:
    """Read a position. For a board, the moves are those of some game that reaches it."""
    request = GAME.request(keywords)
    return to_game(
        reader(request["arguments"]).examine(Wanted.GAME, pack(position, size_in(request)), keywords)
    )
