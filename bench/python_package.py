"""The Python package beside two others and the command line, and data sets. See docs/training.md.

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
BY_STONES = dict(enumerate([20] * 8 + [500] * 4 + [20] * 4 + [60] * 6 + [1000] * 4 + [5000] * 11))
# Not timed, since the first call of either package sets up its table.
WARMING = [3, 3, 3, 3, 3, 2, 2]
QUICK = "--no-cache --threads 1"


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
    score_all: Any
    if solver == "bitbully":
        import bitbully

        agent = bitbully.BitBully(opening_book="12-ply-dist")

        def score_all(games: list[list[int]]) -> Any:
            return [agent.score_all_moves(bitbully.Board(game)) for game in games]
    else:
        import inarow

        ours = inarow.Solver(threads=2 if solver == "two-threads" else 1, memory="64M")

        def score_all(games: list[list[int]]) -> Any:
            if solver == "loop":
                return [ours.column_scores(game) for game in games]
            return ours.column_scores_of_all(games)

    score_all([WARMING])
    start = time.perf_counter()
    rows = score_all(moves)
    print(time.perf_counter() - start)
    for row in rows:
        scores = [row[column] for column in sorted(row)] if solver == "bitbully" else row
        print(*(score for score in scores if score is not None))


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--python", metavar="PROGRAM", help=f"a Python with inarow, {' and '.join(PEERS)}")
    parser.add_argument(
        "--race-stones", type=int, nargs=2, default=(0, 36), metavar="N", help="the least and the most stones"
    )


def race(bench: Any, name: str, cases: list[list[str]], commands: list[list[str]], runs: int) -> Any:
    results = bench.race(commands, stdin="".join(f"{moves}\n" for moves, _ in cases), runs=runs)
    for command, result in zip(commands, results, strict=True):
        scores = [line.split()[-1] for line in result.stdout.splitlines()]
        bench.expect(f"{name}, {' '.join(command)}", scores, [score for _, score in cases])
    return results


def race_columns(bench: Any, name: str, stones: str, count: int, solvers: Iterable[str]) -> list[Any]:
    """The time for a position of each solver. They must agree."""
    import dataclasses

    drawing = f"dataset -n {count} --stones {stones} --split any --score-only --no-cache"
    lines = bench.measure([bench.inarow, *drawing.split()], statuses=(0, 2)).stdout.splitlines()
    commands = [[bench.options.python, __file__, solver, "columns"] for solver in solvers]
    games = "".join(f"{line.partition(' ')[0]}\n" for line in lines)
    # A large sample is of quick positions, and one pause would spoil its time.
    rounds = [bench.race(commands, stdin=games) for _ in range(3 if count >= 500 else 1)]
    scores = [result.stdout.splitlines()[1:] for result in rounds[0]]
    bench.expect(name, (len(scores[0]), scores), (len(lines), [scores[0]] * len(scores)))
    return [
        dataclasses.replace(runs[0], seconds=min(float(each.stdout.split()[0]) for each in runs) / len(lines))
        for runs in zip(*rounds, strict=True)
    ]


def race_by_stones(bench: Any) -> None:
    least, most = bench.options.race_stones
    for stones, count in BY_STONES.items():
        if least <= stones <= most and bench.wants(name := f"python columns, {stones} stones"):
            theirs, loop, batch = race_columns(bench, name, str(stones), count, ("bitbully", "loop", "batch"))
            bench.report(f"{name}, a call", loop, theirs, "bitbully", 1)
            bench.report(f"{name}, in a batch", batch, theirs, "bitbully", 1)
    if bench.wants(name := "python columns, two threads"):
        one, two = race_columns(bench, name, "14-30", 3000, ("batch", "two-threads"))
        bench.report(name, two, one, "one thread", 1.8)


def time_datasets(bench: Any) -> None:
    import compare

    if bench.wants(name := "dataset, the default"):
        if against := bench.options.against:
            # The default range of stones, five times over. With both splits, both draw the same rows.
            drawing = f"dataset -n 115 {QUICK}".split()
            earlier = compare.earlier_program(against, bench.options.build)
            ours, theirs = bench.race([[bench.inarow, *drawing, "--split", "any"], [earlier, *drawing]])
            bench.expect(name, ours.stdout, theirs.stdout)
            bench.report(name, ours, theirs, "version 1.0.0", 8)
        else:
            bench.skip(name, "needs --against, with version 1.0.0")
    for win_in, count in (3, 400), (8, 40):
        if bench.options.against and bench.wants(name := f"puzzles, a win in {win_in}"):
            making = f"puzzles --win-in {win_in} -n {count} --seed 1 --threads 1".split()
            earlier = compare.earlier_program(bench.options.against, bench.options.build)
            ours, theirs = bench.race([[bench.inarow, *making], [earlier, *making]], runs=3)
            bench.expect(name, ours.stdout, theirs.stdout)
            bench.report(name, ours, theirs, "earlier program", compare.LEAST_RATIO)
    if bench.wants(name := "dataset, a million rows"):
        drawing = [bench.inarow, *f"dataset --stones 28-32 --score-only {QUICK} -n".split()]
        tenth, whole = (bench.measure([*drawing, rows]) for rows in (100_000, 1_000_000))
        bench.expect(name, whole.stdout.count("\n"), 1_000_000)
        bench.report(name, whole, tenth, "a tenth of them", max_bytes=tenth.peak_bytes + (8 << 20))


def run(bench: Any) -> None:
    options = bench.options
    time_datasets(bench)
    if not options.python:
        bench.skip("the Python package", "needs --python")
        return
    script = [options.python, __file__]
    race_by_stones(bench)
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
