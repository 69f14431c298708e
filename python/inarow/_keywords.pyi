"""Written by `.ci/steps/python --stubs` from the declarations in src/request."""

import os
import threading
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Literal, TypedDict

from inarow._library import Progress

class Book(TypedDict, total=False):
    board: str | tuple[int, int] | None
    connect: int | None
    depth: int | None
    sweep: str | os.PathLike[str] | None
    pack: str | os.PathLike[str] | None
    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    progress: bool | Callable[[Progress], object] | None
    stop: threading.Event | None

class Call(TypedDict, total=False):
    zero_based: bool | None
    one_based: bool | None
    first_player: str | int | tuple[int, int] | range | None
    to_move: str | int | tuple[int, int] | range | None
    bottom_row_first: bool | None
    empty: str | int | tuple[int, int] | range | None
    weak: bool | None
    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    progress: bool | Callable[[Progress], object] | None
    stop: threading.Event | None

class Count(TypedDict, total=False):
    connect: int | None
    no_gravity: bool | None
    first_column: int | str | None
    outcome: Literal['black', 'white', 'draw', 'ongoing'] | None
    last_row: int | str | None
    last_column: int | str | None
    stones: int | None
    pattern: str | int | tuple[int, int] | range | None
    up_to_mirror: bool | None
    up_to_symmetry: bool | None
    games: bool | None
    no_book: bool | None
    double_check: bool | None
    checkpoint: str | os.PathLike[str] | None
    spill: str | os.PathLike[str] | None
    svg: str | os.PathLike[str] | None
    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    progress: bool | Callable[[Progress], object] | None
    stop: threading.Event | None

class Dataset(TypedDict, total=False):
    board: str | tuple[int, int] | None
    connect: int | None
    no_gravity: bool | None
    number: int | None
    stones: str | int | tuple[int, int] | range | None
    seed: int | None
    split: Literal['train', 'test', 'any'] | None
    play: Literal['beginner', 'easy', 'medium', 'hard', 'perfect'] | None
    shard: str | int | tuple[int, int] | range | None
    skip: int | None
    all: bool | None
    unforced: bool | None
    up_to_mirror: bool | None
    score_only: bool | None
    book: str | os.PathLike[str] | None
    no_book: bool | None
    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    progress: bool | Callable[[Progress], object] | None
    stop: threading.Event | None

class Explain(TypedDict, total=False):
    board: str | tuple[int, int] | None
    connect: int | None
    no_gravity: bool | None
    lang: Literal['en', 'zh'] | None
    zero_based: bool | None
    one_based: bool | None
    scores: bool | None
    first_player: str | int | tuple[int, int] | range | None
    to_move: str | int | tuple[int, int] | range | None
    bottom_row_first: bool | None
    empty: str | int | tuple[int, int] | range | None
    column: str | int | tuple[int, int] | range | None
    book: str | os.PathLike[str] | None
    no_book: bool | None
    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    progress: bool | Callable[[Progress], object] | None
    stop: threading.Event | None

class Game(TypedDict, total=False):
    board: str | tuple[int, int] | None
    connect: int | None
    no_gravity: bool | None
    zero_based: bool | None
    one_based: bool | None
    first_player: str | int | tuple[int, int] | range | None
    to_move: str | int | tuple[int, int] | range | None
    bottom_row_first: bool | None
    empty: str | int | tuple[int, int] | range | None
    column: str | int | tuple[int, int] | range | None
    scores: bool | None
    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    progress: bool | Callable[[Progress], object] | None
    stop: threading.Event | None

class Grade(TypedDict, total=False):
    board: str | tuple[int, int] | None
    connect: int | None
    no_gravity: bool | None
    number: int | None
    stones: str | int | tuple[int, int] | range | None
    seed: int | None
    split: Literal['train', 'test', 'any'] | None
    play: Literal['beginner', 'easy', 'medium', 'hard', 'perfect'] | None
    shard: str | int | tuple[int, int] | range | None
    skip: int | None
    all: bool | None
    unforced: bool | None
    up_to_mirror: bool | None
    book: str | os.PathLike[str] | None
    no_book: bool | None
    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    zero_based: bool | None
    one_based: bool | None
    first_player: str | int | tuple[int, int] | range | None
    to_move: str | int | tuple[int, int] | range | None
    bottom_row_first: bool | None
    empty: str | int | tuple[int, int] | range | None
    progress: bool | Callable[[Progress], object] | None
    stop: threading.Event | None

class Legal(TypedDict, total=False):
    board: str | tuple[int, int] | None
    connect: int | None
    no_gravity: bool | None
    zero_based: bool | None
    one_based: bool | None
    scores: bool | None
    first_player: str | int | tuple[int, int] | range | None
    to_move: str | int | tuple[int, int] | range | None
    bottom_row_first: bool | None
    empty: str | int | tuple[int, int] | range | None
    column: str | int | tuple[int, int] | range | None
    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    progress: bool | Callable[[Progress], object] | None
    stop: threading.Event | None

class List(TypedDict, total=False):
    board: str | tuple[int, int] | None
    connect: int | None
    no_gravity: bool | None
    first_column: int | str | None
    outcome: Literal['black', 'white', 'draw', 'ongoing'] | None
    last_row: int | str | None
    last_column: int | str | None
    stones: int | None
    pattern: str | int | tuple[int, int] | range | None
    up_to_mirror: bool | None
    up_to_symmetry: bool | None
    most: int | None
    game: bool | None
    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    progress: bool | Callable[[Progress], object] | None
    stop: threading.Event | None

class Player(TypedDict, total=False):
    seed: int | None
    effort: int | None
    board: str | tuple[int, int] | None
    connect: int | None
    no_gravity: bool | None
    no_book: bool | None
    zero_based: bool | None
    one_based: bool | None
    first_player: str | int | tuple[int, int] | range | None
    to_move: str | int | tuple[int, int] | range | None
    bottom_row_first: bool | None
    empty: str | int | tuple[int, int] | range | None
    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    progress: bool | Callable[[Progress], object] | None
    stop: threading.Event | None

class Prove(TypedDict, total=False):
    out: str | os.PathLike[str] | None
    board: str | tuple[int, int] | None
    connect: int | None
    no_gravity: bool | None
    zero_based: bool | None
    one_based: bool | None
    scores: bool | None
    first_player: str | int | tuple[int, int] | range | None
    to_move: str | int | tuple[int, int] | range | None
    bottom_row_first: bool | None
    empty: str | int | tuple[int, int] | range | None
    column: str | int | tuple[int, int] | range | None
    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    progress: bool | Callable[[Progress], object] | None
    stop: threading.Event | None

class Puzzles(TypedDict, total=False):
    board: str | tuple[int, int] | None
    connect: int | None
    black: int | None
    white: int | None
    distance: int | None
    number: int | None
    seed: int | None
    unique: bool | None
    win_in: int | None
    stones: str | int | tuple[int, int] | range | None
    no_gravity: bool | None
    no_book: bool | None
    reasons: bool | None
    lang: Literal['en', 'zh'] | None
    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    progress: bool | Callable[[Progress], object] | None
    stop: threading.Event | None

class Referee(TypedDict, total=False):
    board: str | tuple[int, int] | None
    connect: int | None
    no_gravity: bool | None
    zero_based: bool | None
    one_based: bool | None
    scores: bool | None
    first_player: str | int | tuple[int, int] | range | None
    to_move: str | int | tuple[int, int] | range | None
    bottom_row_first: bool | None
    empty: str | int | tuple[int, int] | range | None
    column: str | int | tuple[int, int] | range | None
    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    progress: bool | Callable[[Progress], object] | None
    stop: threading.Event | None

class Review(TypedDict, total=False):
    board: str | tuple[int, int] | None
    connect: int | None
    no_gravity: bool | None
    from_move: int | None
    svg: str | os.PathLike[str] | None
    no_reasons: bool | None
    lang: Literal['en', 'zh'] | None
    zero_based: bool | None
    one_based: bool | None
    scores: bool | None
    first_player: str | int | tuple[int, int] | range | None
    to_move: str | int | tuple[int, int] | range | None
    bottom_row_first: bool | None
    empty: str | int | tuple[int, int] | range | None
    column: str | int | tuple[int, int] | range | None
    book: str | os.PathLike[str] | None
    no_book: bool | None
    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    progress: bool | Callable[[Progress], object] | None
    stop: threading.Event | None

class Sample(TypedDict, total=False):
    board: str | tuple[int, int] | None
    connect: int | None
    no_gravity: bool | None
    first_column: int | str | None
    outcome: Literal['black', 'white', 'draw', 'ongoing'] | None
    last_row: int | str | None
    last_column: int | str | None
    stones: int | None
    pattern: str | int | tuple[int, int] | range | None
    up_to_mirror: bool | None
    up_to_symmetry: bool | None
    samples: int | None
    seed: int | None
    game: bool | None
    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    progress: bool | Callable[[Progress], object] | None
    stop: threading.Event | None

class Shortest(TypedDict, total=False):
    connect: int | None
    first: Literal['black', 'white', 'either'] | None
    all: bool | None
    table: str | os.PathLike[str] | None
    svg: str | os.PathLike[str] | None
    first_player: str | int | tuple[int, int] | range | None
    bottom_row_first: bool | None
    empty: str | int | tuple[int, int] | range | None
    column: str | int | tuple[int, int] | range | None
    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    progress: bool | Callable[[Progress], object] | None
    stop: threading.Event | None

class Solve(TypedDict, total=False):
    board: str | tuple[int, int] | None
    connect: int | None
    no_gravity: bool | None
    weak: bool | None
    analyze: bool | None
    no_line: bool | None
    checkpoint: str | os.PathLike[str] | None
    zero_based: bool | None
    one_based: bool | None
    scores: bool | None
    first_player: str | int | tuple[int, int] | range | None
    to_move: str | int | tuple[int, int] | range | None
    bottom_row_first: bool | None
    empty: str | int | tuple[int, int] | range | None
    column: str | int | tuple[int, int] | range | None
    book: str | os.PathLike[str] | None
    no_book: bool | None
    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    progress: bool | Callable[[Progress], object] | None
    stop: threading.Event | None

class Solver(TypedDict, total=False):
    no_gravity: bool | None
    book: str | os.PathLike[str] | None
    no_book: bool | None
    zero_based: bool | None
    one_based: bool | None
    first_player: str | int | tuple[int, int] | range | None
    to_move: str | int | tuple[int, int] | range | None
    bottom_row_first: bool | None
    empty: str | int | tuple[int, int] | range | None
    weak: bool | None
    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    progress: bool | Callable[[Progress], object] | None
    stop: threading.Event | None

class Survey(TypedDict, total=False):
    board: str | tuple[int, int] | None
    connect: int | None
    black: int | None
    white: int | None
    hardest: bool | None
    number: int | None
    save: str | os.PathLike[str] | None
    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    n: int | None
    progress: bool | Callable[[Progress], object] | None
    stop: threading.Event | None

class Verify(TypedDict, total=False):
    file: str | os.PathLike[str] | None
    threads: int | None
    memory: int | str | None
    time_limit: float | str | timedelta | None
    progress: bool | Callable[[Progress], object] | None
    stop: threading.Event | None
