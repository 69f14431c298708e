"""The Python package beside two others, and beside the command line. See docs/python.md.

Run as a script, it is one contestant: it prints the score of each game on standard input.
"""

from __future__ import annotations

import sys

# Importing typing or argparse would add to the contestants' times.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser
    from collections.abc import Iterable
    from typing import Any

# Name, and how many of its lines are timed.
SETS = [("L2_R2", 1000), ("L1_R2", 25)]
PEERS = ("bitbully", "connect-four-ai")
# Numbers of stones, and how many positions of each are timed.
BY_STONES = {stones: 20 if 8 <= stones < 16 else 200 for stones in range(37)}


def scores_by(solver: str, games: list[str], book: bool) -> Iterable[int]:
    if solver == "bitbully":
        import bitbully

        agent = bitbully.BitBully(opening_book="12-ply-dist" if book else None)
        return (agent.mtdf(bitbully.Board([int(digit) - 1 for digit in moves])) for moves in games)
    if solver == "connect-four-ai":
        import connect_four_ai

        rival = connect_four_ai.Solver()
        if not book:
            rival.load_opening_book("")  # Failing to load a book drops its built-in one.
        return (rival.solve(connect_four_ai.Position.from_moves(moves)) for moves in games)
    import inarow

    ours = inarow.Solver(no_book=not book, threads=None if solver == "all-cores" else 1, memory="64M")
    return map(ours.score, games) if solver == "loop" else ours.scores(games)


def time_columns(solver: str, games: list[str]) -> None:
    """Prints the seconds that the calls alone took, and then the scores of each game's open columns."""
    import time

    moves = [[int(digit) - 1 for digit in game] for game in games]
    rows: Any
    if solver == "bitbully":
        import bitbully

        agent = bitbully.BitBully(opening_book="12-ply-dist")
        start = time.perf_counter()
        rows = [agent.score_all_moves(bitbully.Board(game)) for game in moves]
        print(time.perf_counter() - start)
        rows = [[row[column] for column in sorted(row)] for row in rows]
    else:
        import inarow

        ours = inarow.Solver(threads=1, memory="64M")
        start = time.perf_counter()
        rows = (
            ours.column_scores_of_all(moves)
            if solver == "batch"
            else [ours.column_scores(game) for game in moves]
        )
        print(time.perf_counter() - start)
    for row in rows:
        print(*(score for score in row if score is not None))


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--python", metavar="PROGRAM", help=f"a Python with inarow, {' and '.join(PEERS)}")


def race(bench: Any, name: str, cases: list[list[str]], commands: list[list[str]], runs: int) -> Any:
    results = bench.race(commands, stdin="".join(f"{moves}\n" for moves, _ in cases), runs=runs)
    for command, result in zip(commands, results, strict=True):
        scores = [line.split()[-1] for line in result.stdout.splitlines()]
        bench.expect(f"{name}, {' '.join(command)}", scores, [score for _, score in cases])
    return results


def race_by_stones(bench: Any, script: list[str]) -> None:
    import dataclasses

    for stones, count in BY_STONES.items():
        if not bench.wants(name := f"python columns, {stones} stones"):
            continue
        drawing = [
            bench.inarow,
            "dataset",
            "-n",
            count,
            "--stones",
            stones,
            "--split",
            "any",
            "--score-only",
            "--no-cache",
        ]
        games = [
            line.partition(" ")[0] for line in bench.measure(drawing, statuses=(0, 2)).stdout.splitlines()
        ]
        commands = [[*script, solver, "columns"] for solver in ("bitbully", "loop", "batch")]
        results = bench.race(commands, stdin="".join(f"{game}\n" for game in games))
        scores = [result.stdout.splitlines()[1:] for result in results]
        bench.expect(name, scores[1:], [scores[0]] * 2)
        theirs, loop, batch = (
            dataclasses.replace(result, seconds=float(result.stdout.split()[0]) / len(games))
            for result in results
        )
        bench.report(f"{name}, a call", loop, theirs, "bitbully", 1)
        bench.report(f"{name}, in a batch", batch, theirs, "bitbully", 1)


def run(bench: Any) -> None:
    options = bench.options
    if not options.python:
        bench.skip("the Python package", "needs --python")
        return
    script = [options.python, __file__]
    race_by_stones(bench, script)
    if not options.solver_sets:
        bench.skip("the Python package on Pons's sets", "needs --solver-sets")
        return
    for test_set, count in SETS:
        lines = (options.solver_sets / f"Test_{test_set}").read_text().splitlines()
        cases = [line.split() for line in lines[:count]]
        for book in ("no-book", "book"):
            if bench.wants(name := f"python {test_set}, {count} lines, {book}"):
                ours, *peers = race(
                    bench, name, cases, [[*script, each, book] for each in ("loop", *PEERS)], 1
                )
                for peer, result in zip(PEERS, peers, strict=True):
                    bench.report(name, ours, result, peer, 3 if book == "no-book" else None)
        if bench.wants(name := f"python {test_set}, {count} lines, batch"):
            program = [
                bench.inarow,
                "solve",
                "--batch",
                "--no-book",
                "--no-cache",
                "--memory",
                "64M",
                "--threads",
                "1",
            ]
            commands = [program, [*script, "batch", "no-book"], [*script, "all-cores", "no-book"]]
            theirs, one_core, all_cores = race(bench, name, cases, commands, 3)
            bench.report(name, one_core, theirs, "command line", 1 / 1.2)
            bench.report(f"{name}, all cores", all_cores, one_core, "one core")


if __name__ == "__main__" and sys.argv[2] == "columns":
    time_columns(sys.argv[1], sys.stdin.read().splitlines())
elif __name__ == "__main__":
    print(*scores_by(sys.argv[1], sys.stdin.read().split(), sys.argv[2] == "book"), sep="\n")
