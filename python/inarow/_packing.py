"""Packs each form of a position into the bytes that python/native/positions.cpp reads."""

from __future__ import annotations

import functools
import json
import struct
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from inarow._errors import InputError


class Rules(NamedTuple):
    width: int
    height: int
    connect: int
    gravity: bool

    @property
    def slots(self) -> int:
        """How many moves there are to score: the columns, or without gravity the cells, top row first."""
        return self.width if self.gravity else self.width * self.height

    def moves(self, slots: Iterable[int]) -> list[Any]:
        """Without gravity a move is the name of its cell."""
        if self.gravity:
            return list(slots)
        return [f"{letters(slot % self.width)}{self.height - slot // self.width}" for slot in slots]

    def keywords(self) -> dict[str, Any]:
        return {"board": (self.width, self.height), "connect": self.connect, "no_gravity": not self.gravity}


def letters(column: int) -> str:
    """After z comes aa."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("a") + column % 26)


class Form:
    TEXT, LIST, MOVES, BOARD, PLANES_FIRST, PLANES_LAST, WAITING_PLANES = range(7)


# The form, the width, the height, K, and 1 or -1 for gravity. 0 is not stated.
HEAD = struct.Struct("=5h")
LENGTH = struct.Struct("=I")
TEXT, LIST = HEAD.pack(Form.TEXT, 0, 0, 0, 0), HEAD.pack(Form.LIST, 0, 0, 0, 0)
LARGEST = 2**15 - 1
LISTS = list, tuple


def with_rules(packed: bytes, rules: Rules) -> bytes:
    form, width, height, *_ = HEAD.unpack_from(packed)
    if width and (width, height) != rules[:2]:
        raise InputError(f"the board is {width}x{height}, but the game has {rules.width}x{rules.height}")
    if not all(0 < number <= LARGEST for number in rules[:3]):
        raise InputError(f"no game is {rules.width}x{rules.height} with {rules.connect} in a row")
    return HEAD.pack(form, *rules[:3], 1 if rules.gravity else -1) + packed[HEAD.size :]


def rules_in(packed: bytes) -> Rules | None:
    _, width, height, connect, gravity = HEAD.unpack_from(packed)
    return Rules(width, height, connect, gravity > 0) if connect else None


def pack_game(rules: Rules, moves: Sequence[Any]) -> bytes:
    if rules.gravity:
        return HEAD.pack(Form.MOVES, *rules[:3], 1) + pack_numbers(moves)
    if not all(isinstance(move, str) and move.isalnum() for move in moves):
        raise InputError("without gravity, moves are cells such as 'b2', not columns")
    return HEAD.pack(Form.TEXT, *rules[:3], -1) + ",".join(moves).encode()


@functools.lru_cache(maxsize=256)
def packer(numbers: int) -> Callable[..., bytes]:
    return struct.Struct(f"={numbers}h").pack


def pack_numbers(items: Sequence[Any]) -> bytes:
    try:
        return packer(len(items))(*items)
    except (struct.error, TypeError):
        pass
    for item in items:
        if not hasattr(item, "__float__") or not abs(item) <= LARGEST or item != int(item):
            raise InputError(f"columns and cells must be small whole numbers, not {item!r}")
    return packer(len(items))(*map(int, items))


@functools.lru_cache(maxsize=64)
def head_of(shape: tuple[int, ...], size: tuple[int, int] | None) -> bytes:
    """For an array of numbers. `size` is the board's width and height, if they are known."""
    if len(shape) == 1:
        return LIST
    if 0 in shape or max(shape) > LARGEST:
        raise InputError(f"no board has the shape {shape}")
    layouts = {(Form.BOARD, shape[1], shape[0])} if len(shape) == 2 else set()
    if len(shape) == 3 and shape[0] <= 3:
        layouts.add((Form.BOARD if shape[0] == 1 else Form.PLANES_FIRST, shape[2], shape[1]))
    if len(shape) == 3 and shape[2] <= 2:
        layouts.add((Form.BOARD if shape[2] == 1 else Form.PLANES_LAST, shape[1], shape[0]))
    if len(layouts) > 1 and size:
        layouts = {layout for layout in layouts if layout[1:] == size}
    if len(layouts) > 1:
        raise InputError(f"the planes of the shape {shape} may be first or last; give a board of two axes")
    if not layouts:
        raise InputError(f"a board has the shape (height, width), or two planes first or last, not {shape}")
    return HEAD.pack(*layouts.pop(), 0, 0)


def flattened(items: Any) -> tuple[tuple[int, ...], list[Any]]:
    """The shape and the items of an array or of nested lists."""
    if hasattr(items, "ravel") and hasattr(items, "tolist"):
        return tuple(items.shape), items.ravel().tolist()
    shape: list[int] = []
    level = [items]
    while level:
        level = [item.tolist() if hasattr(item, "tolist") else item for item in level]
        if not isinstance(level[0], Sequence) or isinstance(level[0], str | bytes | bytearray):
            break
        shape.append(len(level[0]))
        if len(shape) > 4 or not all(isinstance(row, Sequence) and len(row) == shape[-1] for row in level):
            raise InputError("the rows of a board must be of one length")
        level = [item for row in level for item in row]
    return tuple(shape), level


def pack_json(value: Any) -> bytes:
    def plain(other: Any) -> Any:
        return other.tolist() if hasattr(other, "tolist") else dict(other)

    return TEXT + json.dumps(value, ensure_ascii=False, default=plain).encode(errors="replace")


def pack_mapping(mapping: Mapping[str, Any], size: tuple[int, int] | None) -> bytes:
    """All but the observations of PettingZoo and Kaggle is left to the reader, which goes by the keys."""
    if not mapping:
        raise InputError("an empty mapping is no position")
    if "configuration" in mapping:
        return pack_json(mapping)
    if "observation" in mapping:
        packed = pack(mapping["observation"], size)
        form, *rest = HEAD.unpack_from(packed)
        # PettingZoo gives the side that waits its own stones first, and a mask without a move.
        if "action_mask" not in mapping or any(flattened(mapping["action_mask"])[1]) or form == Form.BOARD:
            return packed
        if form != Form.PLANES_LAST:
            raise InputError("with no move in its action_mask, an observation must have two planes, last")
        return HEAD.pack(Form.WAITING_PLANES, *rest) + packed[HEAD.size :]
    shape, cells = flattened(mapping.get("board", ""))
    if len(shape) == 1 and cells and hasattr(cells[0], "__float__") and "current_player" not in mapping:
        return HEAD.pack(Form.BOARD, 0, 0, 0, 0) + pack_numbers(cells)
    return pack_json(mapping)


def pack_state(state: Any) -> bytes:
    """A state of OpenSpiel, by its games connect_four, mnk and tic_tac_toe."""
    name, given = state.get_game().get_type().short_name, state.get_game().get_parameters()
    if name == "connect_four":
        rules = Rules(given.get("columns", 7), given.get("rows", 6), given.get("x_in_row", 4), True)
    elif name in ("mnk", "tic_tac_toe"):
        rules = Rules(given.get("m", 3), given.get("n", 3), given.get("k", 3), False)
    else:
        raise InputError(f"OpenSpiel's game must be connect_four, mnk or tic_tac_toe, not {name}")
    cells = [".xo".index(cell) for cell in str(state) if cell in ".xo"]
    # A state that was made from a board lacks the moves up to there.
    if len(state.history()) == len(cells) - cells.count(0):
        return pack_game(rules, rules.moves(state.history()))
    return with_rules(HEAD.pack(Form.BOARD, 0, 0, 0, 0) + pack_numbers(cells), rules)


def pack(position: Any, size: tuple[int, int] | None = None) -> bytes:
    # The commonest forms come first, since a late position is solved in a microsecond.
    if isinstance(position, LISTS):
        try:
            return LIST + packer(len(position))(*position)
        except (struct.error, TypeError):
            pass
    elif isinstance(position, str):
        return TEXT + position.encode(errors="replace")
    elif hasattr(position, "ravel") and getattr(position.dtype, "kind", None) == "i" and position.ndim:
        return head_of(position.shape, size) + pack_numbers(position.ravel().tolist())
    elif hasattr(position, "_packed"):
        return bytes(position._packed())
    elif isinstance(position, Mapping):
        return pack_mapping(position, size)
    elif hasattr(position, "get_game"):
        return pack_state(position)
    shape, items = flattened(position)
    if not shape:
        raise TypeError(f"a position is text, a list, an array or a Game, not {type(position).__name__}")
    if items and all(item is None or isinstance(item, str) for item in items):
        return pack_json(position)
    return head_of(shape, size) + pack_numbers(items)


def is_single(positions: Any, size: tuple[int, int]) -> bool:
    """Whether what should be many positions is one board."""
    if isinstance(positions, str | bytes | Mapping) or not isinstance(positions, Iterable):
        return True
    rows = size[::-1]
    shapes = (rows, (*rows, 2)) if rows != (2, 2) else (rows,)
    if hasattr(positions, "shape"):
        return len(positions.shape) == 0 or tuple(positions.shape) in shapes
    if not isinstance(positions, Sequence) or len(positions) != rows[0]:
        return False
    try:
        shape, items = flattened(positions)
    except InputError:
        return False
    return shape in shapes and all(
        item in (-1, 0, 1, 2) or (isinstance(item, str) and len(item) < 2) for item in items
    )


def pack_many(positions: Any, size: tuple[int, int]) -> bytes:
    """Each after its length. One that cannot be packed is left empty, which the library finds illegal."""
    if hasattr(positions, "__array_interface__") and positions.dtype.kind in "biuf" and positions.ndim > 1:
        return pack_stack(positions, size)
    pieces = []
    for position in positions:
        try:
            packed = pack(position, size)
        except (InputError, TypeError):
            packed = b""
        pieces.append(LENGTH.pack(len(packed)) + packed)
    return b"".join(pieces)


def pack_stack(stack: Any, size: tuple[int, int]) -> bytes:
    import numpy as np

    if len(stack) == 0:
        return b""
    head, rows = head_of(stack.shape[1:], size), np.asarray(stack).reshape(len(stack), -1)
    if HEAD.unpack(head)[1:3] not in ((0, 0), size):
        raise InputError(f"arrays of the shape {stack.shape[1:]} are no boards of {size[0]}x{size[1]}")
    start = np.frombuffer(LENGTH.pack(len(head) + 2 * rows.shape[1]) + head, np.int16)
    table = np.empty((len(rows), len(start) + rows.shape[1]), np.int16)
    table[:, : len(start)] = start
    numbers = table[:, len(start) :]
    with np.errstate(invalid="ignore"):
        numbers[:] = rows
    numbers[numbers != rows] = LARGEST  # No position holds it.
    return table.tobytes()
