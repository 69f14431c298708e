"""Short cases of every engine, in turn with an earlier program. See docs/methods/benchmarks.md."""

import argparse
import csv
import random
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

ROOT = Path(__file__).resolve().parent.parent
LEAST_RATIO = 0.95
SOLVE = "solve --no-cache --memory 64M"


class Measured(Protocol):
    @property
    def stdout(self) -> str: ...


class Bench(Protocol):
    """What this module needs of `measure.Bench`."""

    options: argparse.Namespace
    inarow: str

    def wants(self, name: str) -> bool: ...
    def race(self, commands: Sequence[Sequence[str]], stdin: str, runs: int) -> list[Measured]: ...
    def expect(self, what: str, got: object, wanted: object) -> None: ...
    def report(self, name: str, ours: Measured, theirs: Measured, against: str, at_least: float) -> None: ...
    def skip(self, name: str, reason: str) -> None: ...


@dataclass(frozen=True)
class Case:
    name: str
    arguments: str
    runs: int
    stdin: Callable[[], str] = str
    long: bool = False
    # What the two outputs must share.
    gist: Callable[[str], object] = str


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--against", metavar="COMMIT|PROGRAM", help="an earlier commit, or its built program")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def earlier_program(against: str, build: Path) -> Path:
    """A commit is built once, in the build folder."""
    if Path(against).is_file():
        return Path(against).resolve()
    commit = output_of("git", "-C", ROOT, "rev-parse", "--verify", f"{against}^{{commit}}").strip()
    source = build / "against" / commit
    program = source / "build" / "inarow"
    if not program.exists():
        source.mkdir(parents=True, exist_ok=True)
        steps: list[list[str | Path]] = [
            ["git", "-C", ROOT, "archive", "--output", source / "source.tar", commit],
            ["tar", "-xf", "source.tar"],
            ["cmake", "-S", ".", "-B", "build", "-G", "Ninja", "-DINAROW_BUILD_TESTS=OFF"],
            ["cmake", "--build", "build", "--target", "inarow_program"],
        ]
        for step in steps:
            subprocess.run(step, cwd=source, stdout=sys.stderr, check=True)
    return program


def slide4_boards(count: int) -> str:
    generator = random.Random(1)
    boards = ("".join(generator.sample("B" * 7 + "W" * 7 + "OO", 16)) for _ in range(count))
    return "".join(f"{cells[:4]}/{cells[4:8]}/{cells[8:12]}/{cells[12:]}\n" for cells in boards)


def hard_boards() -> str:
    lines = (ROOT / "tests" / "data" / "slide" / "hard.csv").read_text().splitlines()
    rows = csv.DictReader(line for line in lines if not line.startswith("#"))
    return "".join(f"{row['board']}\n" for row in rows if row["connect"] == "8")


def cases(program: str) -> Iterator[Case]:
    def positions(count: int) -> str:
        return output_of(program, "sample", "-n", str(count))

    def games(count: int, moves: int) -> str:
        lines = output_of(program, "sample", "-n", str(count), "--outcome", "ongoing", "--game").splitlines()
        return "".join(f"{line.split()[-1][:moves]}\n" for line in lines)

    long_rows = "BBWBBBWWBWBBB/WBOBWWBWWWWBW/WWWWBWWBOWBWB/BBBWBBWWBBBWW\n"
    yield Case("count 7x6", "count", 21)
    yield Case("count 8x7", "count --board 8x7", 3, long=True)
    yield Case("count 8x8", "count --board 8x8", 1, long=True)
    yield Case("count 7x5 by stones, one thread", "count --board 7x5 --by stones --threads 1", 9)
    yield Case("count 20x4", "count --board 20x4", 9)
    yield Case("count 4x8", "count --board 4x8", 9)
    yield Case("sample 300,000", "sample -n 300000", 9)
    yield Case("sample 6x5 from tables", "sample --board 6x5 --stones 14 -n 1000", 9, gist=len)
    yield Case("legal, 200,000 lines", "legal --batch", 5, lambda: positions(200_000))
    yield Case("shortest 13x4", "shortest --connect 13", 101, lambda: long_rows)
    yield Case("shortest, hard 8x8 boards", "shortest --batch --connect 8", 101, hard_boards)
    yield Case("shortest, 400,000 lines", "shortest --batch", 9, lambda: slide4_boards(50_000) * 8)
    yield Case("survey 5x5, 12 + 11", "survey --board 5x5 --connect 5 --black 12 --white 11", 9)
    yield Case("solve 6x6, one thread", f"{SOLVE} --board 6x6 --threads 1 --format csv 3", 3)
    yield Case("solve, 200 middle games", f"{SOLVE} --batch --threads 1", 3, lambda: games(200, 16))
    yield Case("solve, 30,000 lines", f"{SOLVE} --batch", 5, lambda: games(30_000, 42))
    yield Case("answer connect3", "answer connect3", 101, lambda: "2\n2 3\n")
    yield Case("answer slide4", "answer slide4", 101, lambda: "OOBB\nBWWB\nBWBW\nWBWW\n")


def run(bench: Bench) -> None:
    if not bench.options.against:
        bench.skip("compare with an earlier commit", "needs --against")
        return
    earlier = str(earlier_program(bench.options.against, bench.options.build))
    for case in cases(earlier):
        if bench.wants(case.name) and (bench.options.long or not case.long):
            commands = [[program, *case.arguments.split()] for program in (bench.inarow, earlier)]
            ours, theirs = bench.race(commands, case.stdin(), case.runs)
            bench.expect(case.name, case.gist(ours.stdout), case.gist(theirs.stdout))
            bench.report(case.name, ours, theirs, "earlier", LEAST_RATIO)
